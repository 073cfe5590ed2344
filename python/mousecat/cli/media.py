"""`mousecatd media`."""

from typing import IO

import click

from mousecat import _media
from mousecat.cli.output import Output, with_output
from mousecat.core.errors import Refusal

_PIECE_BYTES = 1 << 20

_TEXT = """\
Verified {codec}, {width} by {height}.
Samples: {samples}. Key frames: {keyframes}. Fragments: {fragments}.
sha256  {sha256}"""


@click.group()
def media() -> None:
    """Check video files. Needs no daemon."""


@media.command()
@click.argument("file")
@with_output
def verify(output: Output, file: str) -> None:
    """Verify the H.264 track of an MP4 file, or of standard input (-). Exits 1 at a fault."""
    with click.open_file(file, "rb") as source:
        summary = _read(source)
    report = {
        "ok": True,
        "codec": summary.track.codec,
        "width": summary.track.width,
        "height": summary.track.height,
        "samples": summary.samples,
        "keyframes": summary.keyframes,
        "fragments": summary.fragments,
        "sha256": summary.sha256,
    }
    output.show(report, _TEXT.format_map(report))


def _read(source: IO[bytes]) -> _media.Summary:
    reader = _media.Reader()
    try:
        while piece := source.read(_PIECE_BYTES):
            reader.push(piece)
        return reader.finish()
    except _media.MediaError as fault:
        raise Refusal("invalid-media", str(fault)) from None
