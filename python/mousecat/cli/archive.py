"""`mousecatd backup`, `restore`, `export`, `import` and `store`."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from mousecat.archive import wording
from mousecat.archive.progress import Progress, silently
from mousecat.cli.output import Output, with_output
from mousecat.cli.ownership import owned_or_served
from mousecat.core.errors import Refusal
from mousecat.core.home import Home

_EXISTING_FILE = click.Path(dir_okay=False, path_type=Path)
_force = click.option("--force", is_flag=True, help="Replace FILE if it exists.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@_force
@with_output
def backup(output: Output, file: Path, force: bool) -> None:
    """Save the workspace to one file, whether or not the daemon is running."""
    from mousecat.archive.backup import back_up
    from mousecat.archive.files import check_target

    home = Home.find()
    check_target(file, home, force=force)
    with _progress(output) as progress, _copy_of_store(home, progress, compact=True) as copy:
        report = back_up(home, copy, file, progress, force=force)
    output.show(report, wording.of_backup(report))


@click.command()
@click.argument("file", type=_EXISTING_FILE)
@click.option("--replace", is_flag=True, help="Take the place of the home's store, which is kept.")
@with_output
def restore(output: Output, file: Path, replace: bool) -> None:
    """Verify a backup, and make it the workspace. The daemon must be stopped."""
    from mousecat.archive.restore import restore

    home = Home.find()
    with _owned(home), _progress(output) as progress:
        report = restore(home, file, progress, replace=replace)
    output.show(report, wording.of_restore(report))


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, path_type=Path), default="-")
@_force
@with_output
def export(output: Output, file: Path, force: bool) -> None:
    """Write every record and revision as JSON Lines, to FILE or standard output."""
    from mousecat.archive.copying import require_sound_pages
    from mousecat.archive.export import export
    from mousecat.archive.files import check_target, new_file
    from mousecat.archive.snapshot import Snapshot

    home = Home.find()
    is_printed = str(file) == "-"
    if not is_printed:
        check_target(file, home, force=force)
    with (
        _progress(output, is_in_the_way=is_printed and sys.stdout.isatty()) as progress,
        _copy_of_store(home, progress, compact=True) as copy,
    ):
        require_sound_pages(copy)
        with (
            Snapshot.open(copy) as snapshot,
            _standard_output() if is_printed else new_file(file, force=force) as lines,
        ):
            ending = export(snapshot, lines, progress)
    if unreadable := ending["unreadable"]:
        message = (
            f"All was exported but {wording.counted(len(unreadable), 'damaged revision')}, "
            "which the last line lists. Run `mousecatd store check`."
        )
        raise Refusal("export-incomplete", message)
    if not is_printed:
        counts = {"records": ending["records"], "revisions": ending["revisions"]}
        report = {"ok": True, "file": str(file), **counts}
        output.show(report, wording.of_export(report))


@click.command("import")
@click.argument("file", type=_EXISTING_FILE)
@click.option(
    "--host",
    default="anonymous",
    metavar="NAME",
    help="The host that is to own the questions. By default, callers without a token.",
)
@with_output
def import_state(output: Output, file: Path, host: str) -> None:
    """Take over a .mousecat/state.json. Running it again only adds what is new."""
    from mousecat.archive.importing.state_file import read_state
    from mousecat.cli.importing import run_import

    with _progress(output) as progress:
        progress("Reading the file", None)
        report = run_import(Home.find(), read_state(file), host, progress)
    output.show(report, wording.of_import(report))


@click.group()
def store() -> None:
    """Examine the store, or delete the images that it no longer needs."""


@store.command()
@with_output
def check(output: Output) -> None:
    """Verify every record, list and attachment. Exits 1, saying what to do, on any fault."""
    from mousecat.archive.checking import check, unreadable_report
    from mousecat.core.damage import UNREADABLE

    home = Home.find()
    try:
        with _progress(output) as progress, _copy_of_store(home, progress, compact=False) as copy:
            report = check(copy, home.attachments, progress)
    except Refusal as refusal:
        if refusal.code != UNREADABLE:
            raise
        report = unreadable_report([str(refusal.details["cause"])])
    output.show(report, wording.of_check(report))
    if not report["ok"]:
        raise SystemExit(1)


@store.command()
@with_output
def sweep(output: Output) -> None:
    """Delete the attachments that no record names. The daemon must be stopped."""
    from mousecat.archive.sweeping import sweep

    home = Home.find()
    _require_store(home)
    with _owned(home), _progress(output) as progress:
        report = sweep(home, progress)
    output.show(report, wording.of_sweep(report))


def _require_store(home: Home) -> None:
    from mousecat.core.database import has_data

    if not has_data(home.store):
        raise Refusal("no-store", f"There is no store in {home.root}. Is MOUSECAT_HOME right?")


@contextmanager
def _owned(home: Home) -> Iterator[None]:
    with owned_or_served(home) as serving_port:
        if serving_port:
            message = f"Mousecat is running for {home.root}. Run `mousecatd service stop` first."
            raise Refusal("home-in-use", message)
        yield


@contextmanager
def _copy_of_store(home: Home, progress: Progress, *, compact: bool) -> Iterator[Path]:
    from mousecat.archive.copying import LiveStore

    _require_store(home)
    progress("Copying the store", None)
    with tempfile.TemporaryDirectory(prefix="mousecat-") as folder:
        # The home is let go at once, so that a daemon can start while the copy is read.
        with owned_or_served(home) as serving_port:
            LiveStore(home, serving_port is not None).copy_to(Path(folder), compact=compact)
        yield Path(folder)


@contextmanager
def _progress(output: Output, *, is_in_the_way: bool = False) -> Iterator[Progress]:
    if output.as_json or is_in_the_way or not sys.stderr.isatty():
        yield silently
        return
    from mousecat.archive.terminal import progress_bar

    with progress_bar() as progress:
        yield progress


@contextmanager
def _standard_output() -> Iterator[BinaryIO]:
    try:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        # As under `| head`. Python would complain again when it flushes on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise SystemExit(1) from None
