"""The config file's `execution` table."""

import ipaddress
import os
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import Field

from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.inputs import Input, Label, list_of

_OLLAMA_PORT = 11434


class ExecutionSettings(Input):
    ollama_url: Label | None = Field(
        default=None, description="A loopback address. By default `OLLAMA_HOST`, or port 11434."
    )
    unreviewed: Annotated[list[Label], list_of(limits.PROJECTS)] = Field(
        default=[],
        description="Projects in which a model's change that passes is applied without a card",
    )

    def local_ollama(self) -> str:
        """It takes the forms of OLLAMA_HOST, and refuses any that leaves this machine."""
        written = (self.ollama_url or os.environ.get("OLLAMA_HOST", "")).strip().strip("\"'")
        try:
            parts = urlsplit(written if "://" in written else f"http://{written}")
            name = parts.hostname if parts.hostname not in (None, "localhost") else "127.0.0.1"
            address, port = ipaddress.ip_address(name or ""), parts.port or _OLLAMA_PORT
            if parts.scheme != "http" or not (address.is_loopback or address.is_unspecified):
                raise ValueError
        except ValueError:
            message = "execution.ollamaUrl, or else OLLAMA_HOST, must be a loopback http address."
            raise Refusal("ollama-not-local", message) from None
        # A server that listens everywhere listens here too.
        if address.version == 6:
            return f"http://[::1]:{port}"
        return f"http://{'127.0.0.1' if address.is_unspecified else address}:{port}"
