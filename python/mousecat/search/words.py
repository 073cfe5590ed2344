"""How text becomes the words that are indexed and searched for.

Text is folded here, in Python, so that a snippet can find its way back to the original.
"""

import re
import unicodedata
from functools import lru_cache

from tantivy import Filter, TextAnalyzer, TextAnalyzerBuilder, Tokenizer

# These scripts mark no boundary between words, so each character is one, and a word is a phrase.
_SOUTHEAST_ASIAN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_CJK = "\u3005\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\U00020000-\U000323af"
_EMOJI = "\u2600-\u27bf\U0001f300-\U0001faff"
_UNSPACED = _SOUTHEAST_ASIAN + _CJK + _EMOJI
# Python's \w leaves out the vowel signs of these scripts.
_INDIC = "\u0900-\u0963\u0966-\u0dff"
_LETTER = f"(?:[^\\W_{_UNSPACED}]|[{_INDIC}])"

# The first branch keeps C++ and F# apart from C and F.
WORD = re.compile(f"[a-z](?:\\+\\+|#)|{_LETTER}+|[{_UNSPACED}]")
INSIDE_WORD = re.compile(f"(?<={_LETTER}){_LETTER}")

_FOLDABLE = re.compile(f"[^\\x00-\\x7f{_UNSPACED}][^a-zA-Z{_UNSPACED}]*")
# Accents, Hebrew and Arabic vowel points, and characters that show nothing.
_IGNORED = re.compile("[\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u00ad\u200c\u200d\ufe0f]")
_PASSAGE = re.compile(r".{1,1000}\S{0,1500}", re.DOTALL)
_ALL_BUT_WORDS_TO_SPACES = {code: " " for code in range(128) if not chr(code).isalnum()}
# Room for a SHA-256 digest.
_LONGEST_WORD_BYTES = 100


def _splitter() -> TextAnalyzerBuilder:
    builder = TextAnalyzerBuilder(Tokenizer.whitespace())
    return builder.filter(Filter.remove_long(_LONGEST_WORD_BYTES))


def _whole(change: Filter) -> TextAnalyzer:
    return TextAnalyzerBuilder(Tokenizer.raw()).filter(change).build()


# Each takes `spaced` text.
AS_WRITTEN = _splitter().build()
STEMMED = _splitter().filter(Filter.stemmer("english")).build()

_TO_ASCII = _whole(Filter.ascii_fold())
_TO_STEM = _whole(Filter.stemmer("english"))


def fold(text: str) -> str:
    """Without case or accents. Each character of the composed text is folded on its own."""
    if text.isascii():
        return text.lower()
    return _FOLDABLE.sub(lambda run: "".join(map(fold_character, run[0])), composed(text)).lower()


def spaced(text: str) -> str:
    """Its folded words. Tantivy could split by `WORD` itself, but takes five times as long."""
    folded = fold(text)
    if folded.isascii() and "++" not in folded and "#" not in folded:
        return folded.translate(_ALL_BUT_WORDS_TO_SPACES)
    return " ".join(
        piece if piece.isascii() and piece.isalnum() else " ".join(WORD.findall(piece))
        for piece in folded.split()
    )


def composed(text: str) -> str:
    """By passages, since the time to sort a run of accents grows with its square."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize("NFC", passage) for passage in passages(text))


def passages(text: str) -> list[str]:
    """Short pieces that end at white space if there is any."""
    return _PASSAGE.findall(text)


@lru_cache(maxsize=4096)
def fold_character(character: str) -> str:
    if not character.isalnum() or not _FOLDABLE.match(character):
        return _IGNORED.sub("", character).lower()
    bare = composed(_IGNORED.sub("", unicodedata.normalize("NFKD", character).casefold()))
    return "".join(_TO_ASCII.analyze(bare)).lower()


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    return "".join(_TO_STEM.analyze(word))
