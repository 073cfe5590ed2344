"""Starts `mousecatd serve` for each line of input, with its slow imports already done.

Each prints one line: that it is ready, why it is not, or that it crashed before it could say.
"""

import json
import os
import sys
from importlib import import_module

from mousecat.cli import main

import_module("mousecat.daemon.process")

for _ in sys.stdin:
    read_end, write_end = os.pipe()
    if not (child := os.fork()):
        os.dup2(write_end, sys.stdout.fileno())
        main(["serve", "--json", "--port", "0"])
    os.close(write_end)
    with os.fdopen(read_end) as reports:
        print(reports.readline().strip() or json.dumps({"ok": False}), flush=True)
        os.waitpid(child, 0)
