"""How a home's daemon is started in the background. The home remembers it."""

import json
import sys
from itertools import pairwise
from typing import NamedTuple, Self

from mousecat.core.errors import Refusal
from mousecat.core.files import write_durably
from mousecat.core.home import Home


def own_command(*arguments: str) -> list[str]:
    # -P keeps a folder named mousecat in the working directory from being imported.
    return [sys.executable, "-P", "-m", "mousecat", *arguments]


class Launch(NamedTuple):
    """`config` is an absolute path. What is None is left to the home's own config."""

    port: int | None = None
    config: str | None = None

    @classmethod
    def remembered(cls, home: Home) -> Self:
        try:
            fields = json.loads(home.service_record.read_bytes())
            return cls(fields.get("port"), fields.get("config"))
        except FileNotFoundError:
            return cls()
        except (ValueError, AttributeError):
            message = f"{home.service_record} is damaged. Delete it, and install the service again."
            raise Refusal("service-record-invalid", message) from None

    @classmethod
    def of(cls, command: list[str]) -> Self:
        following = dict(pairwise(command))
        port = following.get("--port")
        return cls(None if port is None else int(port), following.get("--config"))

    def remember(self, home: Home) -> None:
        home.create()
        write_durably(home.service_record, json.dumps(self._asdict()).encode())

    def command(self) -> list[str]:
        command = own_command("serve", "--no-open")
        if self.port is not None:
            command += ["--port", str(self.port)]
        if self.config is not None:
            command += ["--config", self.config]
        return command
