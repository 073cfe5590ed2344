"""Reading the file, and making one of its records fit to store."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from mousecat.archive.importing.importer import Timestamp
from mousecat.core import limits
from mousecat.core.clock import timestamp_of
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.core.redaction import redact_json

SCHEMA = "mousecat.local-state/1"

_INFORMATIONAL = ("schema", "savedAt", "policy", "runtime")


@dataclass(frozen=True)
class StateFile:
    lists: Json
    folder: Path
    saved_at: str


def read_state(path: Path) -> StateFile:
    with path.open("rb") as file:
        is_too_large = path.stat().st_size > limits.IMPORT_BYTES
        if is_too_large or len(content := file.read(limits.IMPORT_BYTES + 1)) > limits.IMPORT_BYTES:
            raise Refusal("limit-exceeded", f"{path} is larger than {limits.IMPORT_BYTES} bytes.")
    try:
        state = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise _invalid(path, f"it cannot be read as JSON ({error})") from None
    schema = state.get("schema") if isinstance(state, dict) else None
    if schema != SCHEMA:
        found = f"its schema is {str(schema)[:80]!r}" if schema else "it names no schema"
        raise _invalid(path, f"{found}, and a state.json has {SCHEMA!r}")
    try:
        saved_at = TypeAdapter(Timestamp).validate_python(state.get("savedAt"))
    except ValidationError:
        saved_at = timestamp_of(path.stat().st_mtime)
    lists = {key: value for key, value in state.items() if value and key not in _INFORMATIONAL}
    folder = path.absolute().parent
    return StateFile(lists, folder.parent if folder.name == ".mousecat" else folder, saved_at)


def cleaned(record: Any) -> Any:
    """JavaScript cuts text in the middle of an emoji, and the half that is left becomes a `?`."""
    return redact_json(json.loads(json.dumps(record, ensure_ascii=False).encode(errors="replace")))


def _invalid(path: Path, cause: str) -> Refusal:
    return Refusal("state-file-invalid", f"{path}: {cause}. Nothing was imported.")
