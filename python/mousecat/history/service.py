from pathlib import Path

import trio

from mousecat.core.store import Store


class History:
    @classmethod
    def start(cls, nursery: trio.Nursery, store: Store, indexes: Path) -> "History":
        return cls()
