"""Starting the processes under measurement, each in a throwaway home."""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from mousecat.core.home import Home

MOUSECATD = str(Path(sysconfig.get_path("scripts")) / "mousecatd")


@dataclass(frozen=True)
class Running:
    port: int
    pid: int

    def megabytes(self) -> float:
        return psutil.Process(self.pid).memory_info().rss / 1e6

    def heap_megabytes(self) -> float:
        """Without mapped files, such as the store, whose pages the system takes back at will."""
        memory = psutil.Process(self.pid).memory_info()
        return (memory.rss - getattr(memory, "shared", 0)) / 1e6


@contextmanager
def throwaway_home() -> Iterator[Home]:
    with tempfile.TemporaryDirectory(prefix="mousecat-bench-") as folder:
        yield Home(Path(folder))


def environment(home: Home) -> dict[str, str]:
    """An installed program has its bytecode, so the checkout may write its own."""
    return {
        **os.environ,
        "MOUSECAT_HOME": str(home.root),
        "MOUSECAT_NOTIFICATIONS": "off",
        "PYTHONDONTWRITEBYTECODE": "",
    }


@contextmanager
def mousecat(home: Home, **variables: str) -> Iterator[Running]:
    command = [MOUSECATD, "serve", "--json", "--port", "0"]
    with _started(command, environment(home) | variables) as running:
        yield running


@contextmanager
def echo_server() -> Iterator[Running]:
    with throwaway_home() as home:
        command = [sys.executable, "-m", "bench.echo_server", str(home.root)]
        with _started(command, environment(home)) as running:
            yield running


@contextmanager
def _started(command: list[str], env: dict[str, str]) -> Iterator[Running]:
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout
            url = json.loads(child.stdout.readline())["url"]
            yield Running(int(url.rpartition(":")[2]), child.pid)
        finally:
            child.terminate()
