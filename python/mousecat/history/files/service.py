import trio

from mousecat.core.store import Store
from mousecat.projects.service import Projects


class Files:
    @classmethod
    def start(cls, nursery: trio.Nursery, store: Store, projects: Projects) -> "Files":
        return cls()
