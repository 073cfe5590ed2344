"""What the editors of JSON and TOML have in common."""

from abc import ABC, abstractmethod
from typing import Any

# The keys and list positions that lead from the top of a document to one value.
Keys = tuple[Any, ...]


class DocumentError(ValueError):
    """The text is not what its host reads."""


class Document(ABC):
    """An edit changes `text` only where it must, and `data` follows."""

    text: str
    data: dict[str, Any]

    @abstractmethod
    def set(self, keys: Keys, value: Any) -> None:
        """Missing objects on the way are made. The position after a list's last appends."""

    @abstractmethod
    def delete(self, keys: Keys) -> None: ...

    def get(self, keys: Keys) -> Any:
        value: Any = self.data
        for key in keys:
            try:
                value = value[key]
            except (LookupError, TypeError):
                return None
        return value

    def object_at(self, keys: Keys) -> dict[str, Any]:
        return dict(self._expect(keys, dict, "an object"))

    def list_at(self, keys: Keys) -> list[Any]:
        return list(self._expect(keys, list, "a list"))

    def update(self, keys: Keys, wanted: Any) -> None:
        """Value by value, so that comments among them stay."""
        current = self.get(keys)
        if current == wanted:
            return
        if not (isinstance(current, dict) and isinstance(wanted, dict)):
            self.set(keys, wanted)
            return
        for key, value in wanted.items():
            self.update((*keys, key), value)
        for key in current:
            if key not in wanted:
                self.delete((*keys, key))

    def _expect(self, keys: Keys, kind: type, described: str) -> Any:
        if len(keys) > 1:
            self.object_at(keys[:-1])
        value = self.get(keys)
        if value is not None and not isinstance(value, kind):
            raise DocumentError(f"{'.'.join(keys)} must be {described}")
        return value or kind()


def nested(keys: Keys, value: Any) -> Any:
    """`value`, inside the objects and lists that `keys` lead through."""
    for key in reversed(keys):
        value = [value] if isinstance(key, int) else {key: value}
    return value
