"""Starts `mousecatd serve` for each line of input, with its slow imports already done."""

import os
import sys
from importlib import import_module

from mousecat.cli import main

import_module("mousecat.daemon.process")

for _ in sys.stdin:
    if child := os.fork():
        os.waitpid(child, 0)
    else:
        main(["serve", "--json", "--port", "0"])
