"""A host's file on disk: read as it was saved, and replaced whole, after a backup."""

import codecs
import itertools
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mousecat.core.errors import Refusal
from mousecat.core.files import write_durably
from mousecat.core.limits import MIB
from mousecat.setup.documents import DocumentError

# Claude Code keeps each project's state in its file, which grows to megabytes.
CONFIG_BYTES = 64 * MIB


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Whatever is wrong with the file becomes a refusal that names it."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise _malformed(path, f"save it as UTF-8 ({error})") from None
    except OSError as error:
        raise _malformed(path, f"it cannot be read ({error.strerror})") from None
    except DocumentError as error:
        raise _malformed(path, str(error)) from None


def _malformed(path: Path, cause: str) -> Refusal:
    return Refusal("host-config-malformed", f"{path}: {cause}.", path=str(path))


class ConfigFile:
    """`text` has no byte order mark, and its lines end in LF if they all ended in CRLF."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._content = _content_of(path)
        text = self._content.decode("utf-8-sig")
        self._newline = "\r\n" if 0 < text.count("\n") == text.count("\r\n") else "\n"
        self.text = text.replace(self._newline, "\n")

    def check_writable(self) -> None:
        target = self.path.resolve()
        folder = next(parent for parent in target.parents if parent.exists())
        for each in (target, folder):
            if each.exists() and not os.access(each, os.W_OK):
                message = f"{self.path} cannot be changed, because {each} is read-only."
                raise Refusal("host-config-read-only", message, path=str(self.path))

    def back_up(self) -> Path | None:
        """Beside the file, for its owner's eyes only, and never over an earlier backup."""
        if not self._content:
            return None
        backups = (Path(f"{self.path}.mousecat-{number}.bak") for number in itertools.count(1))
        backup = next(each for each in backups if not each.exists())
        write_durably(backup, self._content)
        return backup

    def check_unchanged(self) -> None:
        if _content_of(self.path) != self._content:
            message = f"{self.path} changed while it was being edited. Run setup again."
            raise Refusal("host-config-changed", message, path=str(self.path))

    def write(self, text: str) -> None:
        """Through any link, and with the mode that the file had. A new file is private."""
        target = self.path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        encoding = "utf-8-sig" if self._content.startswith(codecs.BOM_UTF8) else "utf-8"
        write_durably(target, text.replace("\n", self._newline).encode(encoding))
        if mode is not None:
            target.chmod(mode)


def _content_of(path: Path) -> bytes:
    try:
        if path.stat().st_size > CONFIG_BYTES:
            raise DocumentError(f"it is larger than {CONFIG_BYTES // MIB} MiB")
        return path.read_bytes()
    except FileNotFoundError:
        return b""
