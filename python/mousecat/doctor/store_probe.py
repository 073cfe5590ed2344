"""Reads the whole of a store that no daemon has open, and prints its format."""

import sys

import lmdb


def _read_through(folder: str) -> int:
    # Without a lock, LMDB touches no file, not even lock.mdb.
    with lmdb.open(folder, readonly=True, lock=False, max_dbs=16, lib_version=0) as store:
        with store.begin() as transaction:
            names = [bytes(name) for name, _ in transaction.cursor()]
        found = 0
        for name in names:
            with store.begin(db=store.open_db(name, create=False)) as transaction:
                if sum(1 for _ in transaction.cursor()) != transaction.stat()["entries"]:
                    sys.exit(f"entries are missing from {name.decode()}")
                if name == b"meta":
                    found = int(transaction.get(b"format") or 0)
        return found


if __name__ == "__main__":
    print(_read_through(sys.argv[1]))
