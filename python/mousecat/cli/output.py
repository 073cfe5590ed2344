"""What every command shares: `--json`, one way to fail, and text that stays text."""

import functools
import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click

from mousecat.core.errors import Refusal, innermost

# These would steer the terminal, or turn round the text that follows them.
_STEERING = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Output:
    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json

    def show(self, data: dict[str, Any], text: str) -> None:
        click.echo(json.dumps(data) if self.as_json else text)


def with_output(command: Callable[..., None]) -> Callable[..., None]:
    """Give the command an `Output` as its first argument, and report its refusals."""

    @click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
    @functools.wraps(command)
    def run(as_json: bool, **options: Any) -> None:
        try:
            command(Output(as_json), **options)
        except* (Refusal, OSError) as failures:
            refusal = _first_refusal(failures)
            if as_json:
                click.echo(json.dumps(refusal.to_json()))
            click.echo(f"mousecatd: {printable(refusal.message)}", err=True)
            raise SystemExit(1) from None

    return run


def _first_refusal(error: BaseException) -> Refusal:
    error = innermost(error)
    return error if isinstance(error, Refusal) else Refusal("system-error", str(error))


def printable(text: str) -> str:
    return _STEERING.sub("\ufffd", text.replace("\r\n", "\n"))


def styled(text: str, **style: Any) -> str:
    plain = printable(text)
    return click.style(plain, **style) if plain and any(style.values()) else plain


def one_line(value: object, **style: Any) -> str:
    """A line break would let outside text pass for a line of ours."""
    return styled(" ".join(str(value).split()), **style)


def section(title: str, lines: Iterable[str]) -> str:
    """Nothing, if there are no lines. They must be printable already."""
    body = "".join(f"\n  {line}" for line in lines)
    return body and styled(title, bold=True) + body


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def columns(rows: Iterable[Sequence[object]]) -> list[str]:
    cells = [[one_line("" if cell is None else cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
