"""What every command shares: `--json`, and one way to fail."""

import functools
import json
from collections.abc import Callable
from typing import Any

import click

from mousecat.core.errors import Refusal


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
            click.echo(f"mousecatd: {refusal.message}", err=True)
            raise SystemExit(1) from None

    return run


def _first_refusal(error: BaseException) -> Refusal:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error if isinstance(error, Refusal) else Refusal("system-error", str(error))
