"""Reads the home's own store, in a process of its own, and prints any refusal as JSON.

A damaged store can crash the process that maps it. And here the daemon neither waits for a copy
nor has to keep its map from growing during one.
"""

import json
import sys
from pathlib import Path

import lmdb

from mousecat.core.database import DATA_FILE, open_to_read, require_known_format
from mousecat.core.errors import Refusal


def read_store(folder: str, is_served: bool, target: str | None, compact: bool) -> None:
    while True:
        try:
            with open_to_read(Path(folder), beside_a_writer=is_served) as env:
                require_known_format(env, f"The store in {folder}")
                if target:
                    env.copy(target, compact=compact)
            return
        except lmdb.MapResizedError:
            # The daemon outgrew our map between its opening and the start of the copy.
            if target:
                Path(target, DATA_FILE).unlink(missing_ok=True)


if __name__ == "__main__":
    try:
        read_store(**json.load(sys.stdin))
    except Refusal as refusal:
        print(json.dumps(refusal.to_json()))
    except lmdb.Error as error:
        sys.exit(str(error))
