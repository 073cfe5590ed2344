"""The entry in the system's menu, which runs `mousecatd open --app` for one home."""

import os
import shlex
from abc import abstractmethod
from contextlib import suppress
from pathlib import Path

import platformdirs

from mousecat.core.files import write_durably
from mousecat.service.launch import own_command
from mousecat.service.marked_file import TEMPLATES, MarkedFile, back_up
from mousecat.service.run_key import script_values
from mousecat.service.shell_link import shell_link


class Shortcut(MarkedFile):
    @abstractmethod
    def companions(self) -> dict[Path, bytes]:
        """Its other files, which are the same for every home."""

    @property
    def entry(self) -> Path:
        """What the user clicks."""
        return self.path

    def content(self) -> str:
        return self.render(own_command("open", "--app"))

    def add(self) -> list[Path]:
        """Returns the backups of whatever was in the way."""
        content, was_ours, backups = self.content(), self.is_installed, []
        for path, data in self.companions().items():
            if not was_ours and path.exists() and path.read_bytes() != data:
                backups.append(back_up(path))
            path.parent.mkdir(parents=True, exist_ok=True)
            write_durably(path, data)
        if backup := self.write(content):
            backups.append(backup)
        self.path.chmod(0o700)
        return backups

    def remove(self) -> None:
        for path in (*self.companions(), self.path):
            path.unlink(missing_ok=True)


class DesktopEntry(Shortcut):
    # An entry can set no variable, and has no terminal in which to fail.
    _SCRIPT = (
        'MOUSECAT_HOME="$0" "$@" || '
        'notify-send "Mousecat did not open" "Run mousecatd doctor to see why."'
    )

    @property
    def path(self) -> Path:
        return platformdirs.user_data_path("applications") / "mousecat.desktop"

    def quoted(self, command: list[str]) -> dict[str, str]:
        words = map(_exec_word, [self._SCRIPT, str(self.home.root), *command])
        return {
            "command": _desktop_string(f"/bin/sh -c {' '.join(words)}"),
            "icon": _desktop_string(str(self._icon)),
        }

    def companions(self) -> dict[Path, bytes]:
        return _copies(self._icon)

    @property
    def _icon(self) -> Path:
        return platformdirs.user_data_path("icons") / "mousecat.png"


class AppBundle(Shortcut):
    @property
    def entry(self) -> Path:
        return Path.home() / "Applications" / "Mousecat.app"

    @property
    def path(self) -> Path:
        return self.entry / "Contents" / "MacOS" / "open-mousecat"

    def quoted(self, command: list[str]) -> dict[str, str]:
        return {"command": shlex.join(command), "home": shlex.quote(str(self.home.root))}

    def companions(self) -> dict[Path, bytes]:
        contents = self.entry / "Contents"
        return _copies(contents / "Info.plist", contents / "Resources" / "mousecat.icns")

    def remove(self) -> None:
        super().remove()
        for folder in ("Contents/MacOS", "Contents/Resources", "Contents", "."):
            # One that holds a backup stays.
            with suppress(OSError):
                (self.entry / folder).rmdir()


class StartMenuEntry(Shortcut):
    """A link can set no variable and would show a console, so it runs a script."""

    encoding = "utf-16"

    @property
    def entry(self) -> Path:
        return Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Mousecat.lnk")

    @property
    def path(self) -> Path:
        return Path(os.environ["LOCALAPPDATA"], "Mousecat", "open-mousecat.vbs")

    def quoted(self, command: list[str]) -> dict[str, str]:
        return script_values(command, self.home)

    def companions(self) -> dict[Path, bytes]:
        # Windows expands these, so no character of the user's name needs quoting.
        link = shell_link(
            target=r"%SystemRoot%\System32\wscript.exe",
            arguments=rf'"%LOCALAPPDATA%\Mousecat\{self.path.name}"',
            icon=r"%LOCALAPPDATA%\Mousecat\mousecat.ico",
        )
        return {self.entry: link, **_copies(self.path.with_name("mousecat.ico"))}


def _copies(*paths: Path) -> dict[Path, bytes]:
    return {path: (TEMPLATES / path.name).read_bytes() for path in paths}


def _exec_word(text: str) -> str:
    escaped = "".join(f"\\{letter}" if letter in '"`$\\' else letter for letter in text)
    return '"' + escaped.replace("%", "%%") + '"'


def _desktop_string(text: str) -> str:
    """Every value is unescaped once, before `Exec` is split into words."""
    return text.replace("\\", "\\\\")
