"""Draws the icons of the page and the shortcuts. Run it after changing the favicon.

Its argument is the path of a Chromium, if Playwright has none of its own.
"""

import struct
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
FAVICON = ROOT / "web" / "src" / "shell" / "favicon.svg"
PAGE_SIDES = (192, 512)
WINDOWS_SIDES = (16, 32, 48, 256)
MAC_TYPES = {128: b"ic07", 256: b"ic08", 512: b"ic09"}


def draw(sides: set[int], chromium: str | None) -> dict[int, bytes]:
    pictures = {}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto(FAVICON.as_uri())
        for side in sides:
            page.set_viewport_size({"width": side, "height": side})
            pictures[side] = page.screenshot(omit_background=True)
    return pictures


def ico(pictures: dict[int, bytes]) -> bytes:
    header, entry = struct.Struct("<HHH"), struct.Struct("<BBxxHHII")
    directory, images = header.pack(0, 1, len(WINDOWS_SIDES)), b""
    for side in WINDOWS_SIDES:
        offset = header.size + entry.size * len(WINDOWS_SIDES) + len(images)
        # A side of 256 is written as 0.
        directory += entry.pack(side % 256, side % 256, 1, 32, len(pictures[side]), offset)
        images += pictures[side]
    return directory + images


def icns(pictures: dict[int, bytes]) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(body)) + body

    return chunk(b"icns", b"".join(chunk(kind, pictures[side]) for side, kind in MAC_TYPES.items()))


def main(chromium: str | None = None) -> None:
    pictures = draw({*PAGE_SIDES, *WINDOWS_SIDES, *MAC_TYPES}, chromium)
    for side in PAGE_SIDES:
        (ROOT / "web" / "public" / "app" / f"icon-{side}.png").write_bytes(pictures[side])
    (ROOT / "systemd" / "mousecat.png").write_bytes(pictures[256])
    (ROOT / "windows" / "mousecat.ico").write_bytes(ico(pictures))
    (ROOT / "launchd" / "mousecat.icns").write_bytes(icns(pictures))


if __name__ == "__main__":
    main(*sys.argv[1:])
