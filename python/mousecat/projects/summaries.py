"""What a data source holds, in brief. Every call blocks."""

import os
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from pydantic_core import from_json, to_json

from mousecat.core import limits
from mousecat.core.models import Json
from mousecat.core.redaction import redact, redact_json
from mousecat.projects.confinement import cause_of, files_within, open_within
from mousecat.projects.drafting import label_from
from mousecat.projects.excerpts import decoded, first_lines, lines_of, look_at
from mousecat.projects.model import DataSource
from mousecat.projects.wire import DataSummary

_MOST_KEYS = 32
_KEY_CHARS = 100
_FILE_NAMES = 25
_SAMPLED_ROWS = 5
_SAMPLED_ENTRIES = 3
_SAMPLED_LINES = 40
_SAMPLE_BYTES = 6 * limits.KIB
_REMEMBERED_FROM_BYTES = 256 * limits.KIB


def summarise(root: str, source: DataSource) -> DataSummary:
    summary = DataSummary(
        **dict(look_at(root, source.path)),
        name=source.name,
        label=source.label or label_from(source.name),
        format=source.format,
    )
    if not summary.exists:
        return summary
    try:
        facts = _of_folder(root, source) if summary.is_directory else _of_file(root, source)
    except (OSError, UnicodeDecodeError) as error:
        facts = {"problem": cause_of(error)}
    return summary.model_copy(update=facts)


def _of_folder(root: str, source: DataSource) -> Json:
    most = limits.INDEXED_FILES_PER_PROJECT
    paths = list(islice(files_within(root, source.path), most + 1))
    names = (str(PurePosixPath(path).relative_to(source.path)) for path in paths[:_FILE_NAMES])
    return {
        "files": min(len(paths), most),
        "file_names": [redact(name.encode(errors="replace").decode()) for name in names],
        "truncated": len(paths) > most,
    }


def _of_file(root: str, source: DataSource) -> Json:
    with open_within(root, source.path) as file:
        status = os.fstat(file.fileno())
    if status.st_size < _REMEMBERED_FROM_BYTES:
        return _read(root, source)
    version = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return _remembered(root, source, version)


@lru_cache(maxsize=limits.DATA_SOURCES_PER_PROJECT)
def _remembered(root: str, source: DataSource, version: tuple[int, ...]) -> Json:
    """The page asks again after every change to any file, and parsing holds the GIL."""
    return _read(root, source)


def _read(root: str, source: DataSource) -> Json:
    with open_within(root, source.path) as file:
        content = file.read(source.max_bytes)
        truncated = bool(file.read(1))
        text = decoded(content, is_whole=not truncated)
        if source.format == "text":
            sample, _ = first_lines(file, _SAMPLED_LINES)
            facts = {"rows": len(lines_of(text)), **_sampled(sample)}
        elif source.format == "jsonl":
            # The limit cut the last line short, which is no fault of the file's.
            facts = _of_rows(lines_of(text + " ")[:-1] if truncated else lines_of(text))
        elif truncated:
            facts = {"problem": f"it is larger than its maxBytes of {source.max_bytes}"}
        else:
            facts = _of_json(text)
    empty: Json = {"rows": 0, "parse_failures": 0, "keys": [], "sample_rows": []}
    return {**empty, "truncated": truncated, **facts}


def _of_rows(lines: list[str]) -> Json:
    rows = failures = 0
    keys: dict[str, None] = {}
    sample: list[Any] = []
    for line in filter(str.strip, lines):
        try:
            row = from_json(line, allow_inf_nan=False)
        except ValueError:
            failures += 1
            continue
        rows += 1
        if isinstance(row, dict) and len(keys) < _MOST_KEYS:
            keys |= dict.fromkeys(row)
        if len(sample) < _SAMPLED_ROWS:
            sample.append(row)
    return {"rows": rows, "parse_failures": failures, "keys": _named(keys), **_sampled(sample)}


def _of_json(text: str) -> Json:
    try:
        value = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        return {"parse_failures": 1, "problem": f"it is not JSON: {error}"}
    entries = value if isinstance(value, list) else [value]
    keys = dict.fromkeys(key for entry in entries if isinstance(entry, dict) for key in entry)
    return {"rows": len(entries), "keys": _named(keys), **_sampled(entries[:_SAMPLED_ENTRIES])}


def _named(keys: Iterable[str]) -> list[str]:
    return [redact(key)[:_KEY_CHARS] for key in islice(keys, _MOST_KEYS)]


def _sampled(rows: list[Any]) -> Json:
    """As many as fit a result."""
    sample: list[Any] = []
    for row in rows:
        if len(to_json([*sample, row])) > _SAMPLE_BYTES:
            break
        sample.append(redact_json(row))
    return {"sample_rows": sample, "sample_truncated": len(sample) < len(rows)}
