"""Daemon processes that start in a fraction of the usual time, for tests that need very many."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def forking_daemons():
    """Yields a function that starts one, once the one before has ended, and gives its report."""
    server = [sys.executable, Path(__file__).with_name("fork_server.py")]
    with subprocess.Popen(server, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as forks:

        def start():
            forks.stdin.write(b"\n")
            forks.stdin.flush()
            return json.loads(forks.stdout.readline())

        yield start
