"""Each platform's own command for a notice. Outside text is never a script, option or markup."""

import base64
import html
import json
import os
import platform
from collections.abc import Callable
from dataclasses import dataclass

from mousecat.hosts.programs import installed_program
from mousecat.notifications.model import Notice

_APP = "Mousecat"
_ICON = "dialog-question"
_FREEDESKTOP_SOUND = "message-new-instant"
_POWERSHELL = "System32/WindowsPowerShell/v1.0/powershell.exe"

_APPLESCRIPT = (
    "display notification (item 3 of argv) with title (item 1 of argv) subtitle (item 2 of argv)"
)

# Windows shows toasts only for a registered app, so this borrows PowerShell's own identity.
_TOAST_SCRIPT = r"""
$ErrorActionPreference = 'Stop'
$ProgressPreference = 'SilentlyContinue'
try {
  $notice = [Console]::In.ReadToEnd() | ConvertFrom-Json
  $manager = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]
  $xml = $manager::GetTemplateContent('ToastText02')
  $lines = $xml.GetElementsByTagName('text')
  $null = $lines.Item(0).AppendChild($xml.CreateTextNode($notice.title))
  $null = $lines.Item(1).AppendChild($xml.CreateTextNode($notice.body))
  if (-not $notice.sound) {
    $audio = $xml.CreateElement('audio')
    $audio.SetAttribute('silent', 'true')
    $null = $xml.DocumentElement.AppendChild($audio)
  }
  $app = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe'
  $manager::CreateToastNotifier($app).Show([Windows.UI.Notifications.ToastNotification]::new($xml))
} catch {
  [Console]::Error.WriteLine($_.Exception.Message)
  exit 1
}
"""  # noqa: E501


@dataclass(frozen=True)
class Invocation:
    arguments: list[str]
    stdin: bytes = b""


def _notify_send(notice: Notice, sound: bool) -> Invocation:
    hint = f"string:sound-name:{_FREEDESKTOP_SOUND}" if sound else "boolean:suppress-sound:true"
    # It reads backslash escapes in the body, and so would turn `\074` back into `<`.
    body = _without_markup(notice.body).replace("\\", "\\\\")
    options = [f"--app-name={_APP}", f"--icon={_ICON}", f"--hint={hint}"]
    return Invocation([*options, "--", notice.title, body])


def _gdbus(notice: Notice, sound: bool) -> Invocation:
    hint = f"'sound-name': <'{_FREEDESKTOP_SOUND}'>" if sound else "'suppress-sound': <true>"
    return Invocation(
        [
            *("call", "--session", "--dest=org.freedesktop.Notifications"),
            "--object-path=/org/freedesktop/Notifications",
            "--method=org.freedesktop.Notifications.Notify",
            *(_variant(_APP), "uint32 0", _variant(_ICON)),
            *(_variant(notice.title), _variant(_without_markup(notice.body))),
            *("@as []", f"{{{hint}}}", "int32 -1"),
        ]
    )


def _osascript(notice: Notice, sound: bool) -> Invocation:
    statement = f'{_APPLESCRIPT} sound name "Glass"' if sound else _APPLESCRIPT
    script = ["-e", "on run argv", "-e", statement, "-e", "end run"]
    # Options end at the first plain argument, which is ours.
    return Invocation([*script, _APP, notice.title, notice.body])


def _powershell(notice: Notice, sound: bool) -> Invocation:
    script = base64.b64encode(_TOAST_SCRIPT.encode("utf-16-le")).decode()
    # As ASCII, it reads the same in every code page.
    data = json.dumps({"title": notice.title, "body": notice.body, "sound": sound})
    return Invocation(["-NoProfile", "-NonInteractive", "-EncodedCommand", script], data.encode())


def _without_markup(body: str) -> str:
    """A freedesktop body may hold links and images. Its title is always plain."""
    return html.escape(body, quote=False)


def _variant(text: str) -> str:
    """A string in GVariant's text format."""
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


@dataclass(frozen=True)
class Notifier:
    name: str
    invocation: Callable[[Notice, bool], Invocation]
    # A login service's PATH is short, and in WSL has no Windows folders.
    usual_path: str | None = None

    def locate(self) -> str | None:
        on_the_path = installed_program(self.name)
        return on_the_path or (self.usual_path and installed_program(self.usual_path))


def notifiers() -> list[Notifier]:
    """Those that this system may have, best first."""
    system = platform.system()
    if system == "Darwin":
        return [Notifier("osascript", _osascript)]
    if system == "Windows":
        windows = os.environ.get("SYSTEMROOT", "C:/Windows")
        return [Notifier("powershell.exe", _powershell, f"{windows}/{_POWERSHELL}")]
    freedesktop = [Notifier("notify-send", _notify_send), Notifier("gdbus", _gdbus)]
    if "microsoft" in platform.release().lower():
        from_wsl = Notifier("powershell.exe", _powershell, f"/mnt/c/Windows/{_POWERSHELL}")
        return [from_wsl, *freedesktop]
    return freedesktop
