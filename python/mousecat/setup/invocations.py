"""The command lines that we put in hosts' files, and knowing one of them again."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path, PureWindowsPath
from typing import NamedTuple, Self

import platformdirs

from mousecat.core.home import Home

# -P keeps a folder named mousecat in the agent's project from being imported.
_MODULE = ["-P", "-m", "mousecat"]
_PLAIN_WORD = re.compile(r"[\w.:\\/-]+")
# PowerShell takes typographic quotes for plain ones.
_QUOTES = "'\u2018\u2019\u201a\u201b"
_POWERSHELL_WORD = re.compile(r"'((?:[^']|'')*)'|(\S+)")


def mousecatd(*arguments: str) -> list[str]:
    """Absolute, because a desktop host does not have the shell's PATH."""
    return [sys.executable, *_MODULE, *arguments]


def default_home() -> Path:
    return platformdirs.user_data_path("mousecat", appauthor=False)


def home_arguments(home: Home) -> list[str]:
    """A host need not pass on the variables by which this home was found."""
    is_default = home.root == default_home() and not os.environ.get("XDG_DATA_HOME")
    return [] if is_default else ["--home", str(home.root)]


def is_other_home(named: Path, home: Home) -> bool:
    """What was registered for a home that has since moved or gone is ours to repair."""
    return named.is_dir() and named.resolve() != home.root.resolve()


class Invocation(NamedTuple):
    program: str
    arguments: list[str]

    @classmethod
    def among(cls, words: object, command: str) -> Self | None:
        """If the words run `mousecatd COMMAND`, however it was installed."""
        if not (isinstance(words, list) and words and all(isinstance(w, str) for w in words)):
            return None
        program, *rest = words
        # This reads either kind of slash.
        if PureWindowsPath(program).stem.lower() == "mousecatd":
            leads = [[command]]
        else:
            leads = [[*_MODULE, command], [*_MODULE[1:], command]]
        for lead in leads:
            if rest[: len(lead)] == lead:
                return cls(program, rest[len(lead) :])
        return None

    def option(self, name: str) -> str | None:
        for word, following in zip(self.arguments, [*self.arguments[1:], None], strict=False):
            if word == name:
                return following
            if word.startswith(f"{name}="):
                return word.partition("=")[2]
        return None

    def fault(self) -> str | None:
        if shutil.which(self.program) is None:
            return f"{self.program} is gone"
        is_script = PureWindowsPath(self.program).stem.lower() == "mousecatd"
        folder = Path(self.program).parent.resolve()
        if not is_script and folder != Path(sys.executable).parent.resolve():
            return f"{self.program} belongs to another installation"
        return None


def shell_line(words: list[str]) -> str:
    """For sh, or on Windows for PowerShell. A line that needs no quotes suits cmd as well."""
    if sys.platform != "win32":
        return shlex.join(words)
    line = " ".join(word if _PLAIN_WORD.fullmatch(word) else _quoted(word) for word in words)
    return f"& {line}" if line.startswith("'") else line


def words_of(line: str) -> list[str]:
    if sys.platform == "win32":
        found = _POWERSHELL_WORD.findall(line.removeprefix("& "))
        return [plain or re.sub(rf"([{_QUOTES}])\1", r"\1", quoted) for quoted, plain in found]
    try:
        return shlex.split(line)
    except ValueError:
        return []


def _quoted(word: str) -> str:
    return "'" + re.sub(f"[{_QUOTES}]", r"\g<0>\g<0>", word) + "'"
