"""Showing the page: in a window of its own, or in the default browser."""

import os
import platform
import shutil
import subprocess
import sys
import threading
from pathlib import Path

from mousecat.service.launching import NO_CONSOLE, TOKEN_VARIABLE

# A browser that cannot start says so at once. One that can may not return until it is closed.
_WINDOW_SECONDS = 1
_TAB_SECONDS = 5
_OPEN_TAB = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.argv[1]))"

_LINUX_COMMANDS = (
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "brave-browser",
    "brave",
    "microsoft-edge",
    "microsoft-edge-stable",
    "vivaldi",
)
_FLATPAKS = (
    "com.google.Chrome",
    "org.chromium.Chromium",
    "com.brave.Browser",
    "com.microsoft.Edge",
)
_MAC_APPS = ("Google Chrome", "Chromium", "Brave Browser", "Microsoft Edge", "Vivaldi")
# Edge is last because everyone has it, so any other was chosen.
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "BraveSoftware/Brave-Browser/Application/brave.exe",
    "Vivaldi/Application/vivaldi.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
_WINDOWS_FOLDER_VARIABLES = ("LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)")

MAC_APPLICATIONS = Path("/Applications")
SYSTEM_FLATPAK = Path("/var/lib/flatpak")
WSL_DRIVE = Path("/mnt/c")


def is_over_ssh() -> bool:
    return _any_is_set("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")


def is_in_wsl() -> bool:
    has_its_kernel = "microsoft" in platform.release().lower()
    return has_its_kernel or _any_is_set("WSL_DISTRO_NAME", "WSL_INTEROP")


def open_window(link: str) -> bool:
    """In the app mode of the first Chromium-family browser that starts."""
    if not _has_screen():
        return False
    return any(_starts([browser, f"--app={link}"], _WINDOW_SECONDS) for browser in _app_browsers())


def open_tab(link: str) -> bool:
    # With no screen, the choice would be a text browser. An editor's remote terminal sets BROWSER.
    if not (_has_screen() or _any_is_set("BROWSER")):
        return False
    return _starts([sys.executable, "-P", "-c", _OPEN_TAB, link], _TAB_SECONDS)


def _has_screen() -> bool:
    """One that the user is looking at."""
    if platform.system() in ("Darwin", "Windows") or is_in_wsl():
        return not is_over_ssh()
    return _any_is_set("DISPLAY", "WAYLAND_DISPLAY")


def _app_browsers() -> list[str]:
    places: list[Path | str]
    if platform.system() == "Darwin":
        folders = [MAC_APPLICATIONS, Path.home() / "Applications"]
        programs = [f"{name}.app/Contents/MacOS/{name}" for name in _MAC_APPS]
        places = [folder / program for program in programs for folder in folders]
    elif platform.system() == "Windows":
        folders = [
            Path(os.environ[name]) for name in _WINDOWS_FOLDER_VARIABLES if _any_is_set(name)
        ]
        places = [folder / program for program in _WINDOWS_PROGRAMS for folder in folders]
    else:
        folders = [SYSTEM_FLATPAK, Path.home() / ".local/share/flatpak"]
        places = [*_LINUX_COMMANDS]
        places += [folder / "exports/bin" / name for name in _FLATPAKS for folder in folders]
        if is_in_wsl():
            folders = [WSL_DRIVE / "Program Files", WSL_DRIVE / "Program Files (x86)"]
            places[:0] = [folder / program for program in _WINDOWS_PROGRAMS for folder in folders]
    return [found for place in places if (found := shutil.which(str(place)))]


def _starts(command: list[str], patience: float) -> bool:
    """Apart from the terminal, so that closing either leaves the other."""
    try:
        browser = subprocess.Popen(
            command,
            env={name: value for name, value in os.environ.items() if name != TOKEN_VARIABLE},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=NO_CONSOLE,
        )
    except OSError:
        return False
    reaper = threading.Thread(target=browser.wait, daemon=True)
    reaper.start()
    reaper.join(patience)
    return browser.returncode in (None, 0)


def _any_is_set(*variables: str) -> bool:
    return any(os.environ.get(name) for name in variables)
