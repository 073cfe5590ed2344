"""Asking Git for lists of names."""

import os
from collections.abc import Iterable
from pathlib import Path

import trio

# Python leaves it beside every module that a test imports, whether or not the project ignores it.
BYTECODE = "__pycache__"

_PATIENCE_SECONDS = 60
# A repository's own config must not get a program started, or a file written beside its index.
_OVERRIDES = (
    *("-c", "core.fsmonitor=false"),
    *("-c", f"core.hooksPath={os.devnull}"),
    *("-c", "core.splitIndex=false"),
)


class GitError(Exception):
    """Git is missing, or refused. The text is its own."""


async def git(
    folder: Path, *arguments: str, lines: Iterable[str] = (), index: Path | None = None
) -> list[str]:
    """What it prints, split at NULs. It reads `lines`, and uses `index` in place of its own."""
    variables = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    # No remote is contacted, not even for an object that a partial clone lacks.
    variables |= {"GIT_ALLOW_PROTOCOL": "none", "GIT_OPTIONAL_LOCKS": "0"}
    if index:
        variables["GIT_INDEX_FILE"] = str(index)
    try:
        with trio.fail_after(_PATIENCE_SECONDS):
            done = await trio.run_process(
                ["git", *_OVERRIDES, *arguments],
                cwd=folder,
                env=variables,
                stdin=os.fsencode("".join(f"{line}\0" for line in lines)),
                capture_stdout=True,
                capture_stderr=True,
                check=False,
            )
    except OSError as error:
        raise GitError(f"git could not be started: {error.strerror}") from None
    except trio.TooSlowError:
        raise GitError(f"git did not answer within {_PATIENCE_SECONDS} s") from None
    if done.returncode != 0:
        raise GitError(done.stderr.decode(errors="replace").strip().partition("\n")[0])
    return list(filter(None, os.fsdecode(done.stdout).split("\0")))


async def git_line(folder: Path, *arguments: str) -> str:
    return "".join(await git(folder, *arguments)).removesuffix("\n")
