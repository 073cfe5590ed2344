"""`mousecatd model`."""

import shutil
from pathlib import Path

import click

from mousecat.cli.output import Output, with_output
from mousecat.core.home import Home
from mousecat.precedents.meaning import files


@click.group()
def model() -> None:
    """Add or remove the model that matches precedents by meaning."""


@model.command()
@click.option(
    "--from",
    "source",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help=f"Copy it from this folder, which has the files of {files.NAME}, and download nothing.",
)
@with_output
def install(output: Output, source: Path | None) -> None:
    """Download the model (24 MB) from Hugging Face into the home."""
    home = Home.find()
    home.create()
    folder = files.folder_in(home.root)
    files.install(folder, source)
    report = {"model": files.NAME, "revision": files.REVISION, "folder": str(folder)}
    output.show(report, f"Installed {files.NAME} in {folder}. No restart is needed.")


@model.command()
@with_output
def remove(output: Output) -> None:
    """Delete the model. Precedents are then matched by their words alone."""
    folder = files.folder_in(Home.find().root)
    was_installed = folder.exists()
    if was_installed:
        shutil.rmtree(folder)
    text = f"Removed {folder}." if was_installed else "The model is not installed."
    output.show({"removed": was_installed}, text)
