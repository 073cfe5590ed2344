"""Removing secret-shaped values from text before it is stored.

Every repeat is bounded or possessive, so the cost stays linear in the text.
"""

import re
from typing import Any

SECRET = "[secret-redacted]"
SENSITIVE = "[sensitive-redacted]"

_PRIVATE_KEY = re.compile(
    r"""-----BEGIN[A-Z0-9 ]{1,40}PRIVATE[ ]KEY(?:[ ]BLOCK)?-----
    (?: (?:[^-]|-(?!----))*+ -{5,6}END[A-Z0-9 ]{1,40}-----    # a whole block
      | (?:(?:\s|\\n)++[A-Za-z0-9+/=]{16,}+)++ )              # or one that was cut short
    """,
    re.VERBOSE,
)
_API_KEY = re.compile(
    r"""(?<![A-Za-z0-9])(?:
      eyJ[\w-]{8,512}+\.[\w-]{2,}+\.[\w-]{8,}+                # JWT
    | sk-(?=[\w-]{0,40}[A-Za-z0-9]{16})[\w-]{20,}+            # OpenAI, Anthropic
    | [sr]k_(?:live|test)_[A-Za-z0-9]{16,}+                   # Stripe
    | gh[pousr]_[A-Za-z0-9]{20,}+ | github_pat_\w{20,}+
    | glpat-[\w-]{20,}+
    | xox[abeprs]-[A-Za-z0-9-]{10,}+                          # Slack
    | (?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Za-z0-9])                # AWS
    | AIza[\w-]{35}                                           # Google
    | (?:npm|hf)_[A-Za-z0-9]{30,}+ | pypi-AgE[\w-]{40,}+ | xai-[A-Za-z0-9]{40,}+
    | continuation-[0-9a-f]{8}-[0-9a-f-]{27}
    | mousecat_(?:host|operator|browser|namespace|workbench)_[\w-]{40,}+
    )""",
    re.VERBOSE | re.ASCII,
)
# These keep their lead-in. Each is a secret only if its value looks random, which prose does not.
_LABELLED = re.compile(
    r"""(?P<lead>
        bearer[ \t]{1,8}
      | authorization["']?:[ ]?["']?basic[ ]
      | (?:api[_-]?key|secret|token|password|access[_-]key)["']?[ ]?[:=][ ]?["']?
    )(?P<value>[\w~+/-]{8,}+(?:\.[\w~+/-]++)*+=*+)
    (?!\()                                                    # a function's name is no secret
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
# Those two are tried at every letter, which is slow. So each is first tried only around a hint,
# which begins with a rare character at most `_LONGEST_LEAD` into a match. `bearer` has none.
_API_KEY_HINT = re.compile(r"[-_AJ][\w.-]{10,}+", re.ASCII)
_LABELLED_HINT = re.compile(r"""[:=][ ]?["']?(?i:basic[ ])?[\w~+/-]{8}""", re.ASCII)
_LONGEST_LEAD = 16
_URL_PASSWORD = re.compile(r"(://[^\s:/@]{0,100}+:)(?![$<{*])[^\s/@]{3,200}+(?=@)")
# A forge takes a token as the user's name.
_URL_USER = re.compile(r"(?P<lead>://)(?P<value>[\w.~+=-]{12,500}+)(?=(?::[^\s/@]{0,200}+)?@)")
_HTTP_USER = re.compile(r"(https?://)(?![$<{*])[^\s:/@]{1,500}+(?=@)")
SECRET_FIELD = re.compile(r"(secret|token|password|cookie|(private|api)[ _-]?key)$", re.IGNORECASE)
_WORD_BREAK = re.compile(
    r"""[-_./]
    | (?<=[a-z])(?=[A-Z][a-z]{2})
    | (?:(?<=\d)|(?<=[A-Z]{3}))(?=[A-Z][a-z]{4})              # utf8Decoder, JWTDecoder
    | (?<=[a-z]{3})(?=(?:Id|[A-Z]{2,4})\b)                    # sessionId, fromURL
    """,
    re.VERBOSE,
)
_WORD = re.compile(r"[A-Z]?[a-z]{0,20}\d{0,4}|[A-Z]{1,20}\d{0,4}|OAuth2?")
# As in base64url, sha256sum, k8s, i18n and e2e, but not in passw0rd.
_NUMBERED_WORD = re.compile(r"[A-Za-z][a-z]{0,11}(?:2|8|11|16|18|32|64|128|256|512)[a-z]{1,12}")
_SHORTEST_SECRET = 12


def redact(text: str) -> str:
    if len(text) < _SHORTEST_SECRET:
        return text
    if "-----BEGIN" in text:
        text = _PRIVATE_KEY.sub(_redact_keeping_lines, text)
    if _matches_near(_API_KEY_HINT, _API_KEY, text):
        text = _API_KEY.sub(SECRET, text)
    if "@" in text:
        text = _URL_PASSWORD.sub(lambda match: match[1] + SECRET, text)
        text = _HTTP_USER.sub(lambda match: match[1] + SECRET, text)
        text = _URL_USER.sub(_redact_if_random, text)
    assigns = ":" in text or "=" in text
    if (assigns and _matches_near(_LABELLED_HINT, _LABELLED, text)) or "bearer" in text.lower():
        text = _LABELLED.sub(_redact_if_random, text)
    return text


def redact_json(value: Any) -> Any:
    """Redact every string in a JSON value, and whatever text a field such as `password` holds."""
    if isinstance(value, str):
        return redact(value)
    if isinstance(value, list):
        return [redact_json(entry) for entry in value]
    if isinstance(value, dict):
        return {redact(key): _redact_field(key, entry) for key, entry in value.items()}
    return value


def _matches_near(hint: re.Pattern[str], pattern: re.Pattern[str], text: str) -> bool:
    end = 0
    while found := hint.search(text, end):
        start, end = found.span()
        if pattern.search(text, max(start - _LONGEST_LEAD, 0), end):
            return True
    return False


def _redact_field(name: str, value: Any) -> Any:
    if isinstance(value, str) and SECRET_FIELD.search(name):
        return SECRET
    return redact_json(value)


def _redact_keeping_lines(match: re.Match[str]) -> str:
    """Comments cite line numbers, and in a diff each line needs its sign."""
    before = match.string[max(match.start() - 2, 0) : match.start()].removeprefix("\n")
    sign = before if before in ("+", "-", " ") else ""
    return SECRET + f"\n{sign}" * match[0].count("\n")


def _redact_if_random(match: re.Match[str]) -> str:
    words = _WORD_BREAK.split(match["value"])
    if all(_WORD.fullmatch(word) or _NUMBERED_WORD.fullmatch(word) for word in words):
        return match[0]
    return match["lead"] + SECRET
