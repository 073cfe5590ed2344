"""The page of settings, from the model that reads the config file."""

import json
from collections.abc import Iterator

from pydantic import BaseModel

from mousecat.daemon.config import Config


def config_page() -> Iterator[str]:
    yield "# Config reference\n"
    yield "[Running the daemon](running.md#config) says where the file is and how it is read.\n"
    yield "| Key | Default | |\n|---|---|---|"
    yield from _rows(Config(), prefix="")


def _rows(defaults: BaseModel, prefix: str) -> Iterator[str]:
    for name, field in type(defaults).model_fields.items():
        key, value = f"{prefix}{field.alias}", getattr(defaults, name)
        if isinstance(value, BaseModel):
            yield from _rows(value, f"{key}.")
        elif not field.exclude:
            if not field.description:
                raise ValueError(f"the setting {key} has no description")
            yield f"| `{key}` | {f'`{json.dumps(value)}`' if value else ''} | {field.description} |"
