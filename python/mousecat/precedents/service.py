from pathlib import Path

import trio

from mousecat.core.actions import Call
from mousecat.core.models import Json
from mousecat.core.store import Store
from mousecat.questions.model import Interaction, Item


class Precedents:
    @classmethod
    def start(cls, nursery: trio.Nursery, store: Store, indexes: Path) -> "Precedents":
        return cls()

    async def annotate(self, call: Call, interaction: Interaction, items: list[Item]) -> Json:
        return {}
