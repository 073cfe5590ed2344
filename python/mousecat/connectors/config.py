"""The config file's `upstreams` and `connectors` tables. A bad entry costs only itself."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.inputs import Input, Label, WholeNumber, accepted, list_of, no_nul, parse
from mousecat.core.models import Model
from mousecat.core.redaction import redact

# A grant's name holds an upstream's, between `:` and `/`.
_UPSTREAM_NAME = re.compile(r"[^\s:/\x00-\x1f\x7f][^:/\x00-\x1f\x7f]{0,63}")
_VARIABLE_NAME = re.compile(r"[A-Za-z_][\w.()-]{0,127}", re.ASCII)
_MOST_WORDS = 1_000


def _variable_name(text: str) -> str:
    if not _VARIABLE_NAME.fullmatch(text) or redact(text) != text:
        raise ValueError("must be the name of an environment variable, not its value")
    return text


def _environment(sent: object) -> object:
    if not isinstance(sent, dict):
        return sent
    # Checked here, because an error's path would quote a key, which may be a pasted `NAME=value`.
    if not all(_VARIABLE_NAME.fullmatch(name) for name in sent):
        raise ValueError("has a key that is not the name of an environment variable")
    return {
        name: str(value).lower() if isinstance(value, bool) else value
        for name, value in sent.items()
        if value is not None
    }


def _web_address(text: str) -> str:
    text = text.strip()
    try:
        parts = urlsplit(text)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or not text.isprintable() or " " in parts.netloc:
        raise ValueError("must be an http:// or https:// address")
    if "@" in parts.netloc:
        raise ValueError("must not hold a credential; name its variable in tokenEnv")
    return text


_Word = Annotated[str, AfterValidator(no_nul)]
Variable = Annotated[str, AfterValidator(_variable_name)]
Environment = Annotated[dict[str, _Word], BeforeValidator(_environment), Field(repr=False)]
_Address = Annotated[str, AfterValidator(_web_address)]


class ConnectorSettings(Input):
    """How to reach one upstream. An adapter's own keys are kept in `adapter_settings`."""

    model_config = ConfigDict(extra="allow")

    enabled: bool = True
    kind: Literal["external-mcp", "integration-adapter"] = "external-mcp"
    transport: Literal["stdio", "http", "streamable-http", "cli-json"] = "stdio"
    timeout_ms: WholeNumber = Field(default=10_000, gt=0, le=limits.UPSTREAM_CALL_SECONDS * 1000)
    # A first `npx` downloads its package.
    start_timeout_ms: WholeNumber = Field(default=60_000, gt=0, le=600_000)
    cancellation_grace_ms: WholeNumber = Field(default=1_000, ge=100, le=5_000)
    consequential: Annotated[list[Label], list_of(_MOST_WORDS)] = []

    command: _Word | None = None
    args: Annotated[list[_Word], list_of(_MOST_WORDS)] = []
    cwd: _Word | None = None
    env: Environment = {}

    url: Annotated[_Address | None, accepted("url", "endpoint", "baseUrl")] = None
    exact_url: bool = False
    token_env: Annotated[Variable | None, accepted("tokenEnv", "bearerTokenEnv")] = None

    adapter: Label | None = None
    executable_path: _Word | None = None
    executable_sha256: Label | None = None

    # `read_upstreams` sets these four. With an error, only `enabled` and the transport are kept.
    configuration_error: str | None = None
    config_folder: Path = Path()
    # What the adapter's file held, so that an edit to it counts as one to this entry.
    manifest: Any = Field(default=None, repr=False)
    # The `tokenEnv` of every connector: a child process inherits them all, and may echo them.
    token_variables: frozenset[str] = frozenset()

    @classmethod
    def as_fields(cls, sent: Any) -> Any:
        if not isinstance(sent, dict):
            return sent
        fields = {key: value for key, value in sent.items() if value not in (None, "")}
        if isinstance(auth := fields.get("auth"), dict) and "bearerTokenEnv" not in fields:
            fields.setdefault("tokenEnv", auth.get("tokenEnv"))
        if "transport" not in fields and "command" not in fields:
            if fields.keys() & {"url", "endpoint", "baseUrl"}:
                fields["transport"] = "http"
            elif fields.get("kind") == "integration-adapter" or "adapter" in fields:
                fields["transport"] = "cli-json"
        if fields.get("transport") == "cli-json":
            fields.setdefault("kind", "integration-adapter")
        return fields

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if (self.kind == "integration-adapter") != (self.transport == "cli-json"):
            raise ValueError("kind integration-adapter and transport cli-json go together")
        if self.transport == "stdio" and not self.command:
            raise ValueError("a stdio connector needs a command")
        if self.is_http and not self.url:
            raise ValueError("an HTTP connector needs a url")
        if self.is_http and self.adapter_settings.keys() & {"token", "bearerToken", "headers"}:
            raise ValueError("a credential belongs in the variable that tokenEnv names")
        return self

    @property
    def is_http(self) -> bool:
        return self.transport in ("http", "streamable-http")

    @property
    def adapter_settings(self) -> dict[str, Any]:
        return self.model_extra or {}

    @property
    def endpoint(self) -> str:
        parts = urlsplit(self.url or "")
        if not self.exact_url and "mcp" not in parts.path.split("/"):
            parts = parts._replace(path=f"{parts.path.rstrip('/')}/mcp")
        return parts._replace(fragment="").geturl()

    def path_of(self, written: str) -> Path:
        """A relative path starts at the config file, wherever the daemon was started."""
        # Unlike `Path.expanduser`, this does not raise for an unknown user.
        return self.config_folder / os.path.expanduser(written)  # noqa: PTH111


class UpstreamSettings(Model):
    name: str
    label: str
    enabled: bool = True
    connector: ConnectorSettings | None = None


class _UpstreamEntry(Input):
    enabled: bool = True
    label: Label | None = None
    connector: Any = None


def read_upstreams(
    upstreams: Mapping[str, Any], connectors: Mapping[str, Any], folder: Path
) -> dict[str, UpstreamSettings]:
    """Every name in either table. `connectors.NAME` wins over `upstreams.NAME.connector`."""
    tables = {
        name: (upstreams.get(name), connectors.get(name)) for name in {**upstreams, **connectors}
    }
    read = [_read_upstream(name, *entries, folder) for name, entries in tables.items()]
    tokens = frozenset(
        each.connector.token_env for each in read if each.connector and each.connector.token_env
    )
    shared = {"token_variables": tokens}
    return {
        each.name: each.model_copy(
            update={"connector": each.connector and each.connector.model_copy(update=shared)}
        )
        for each in read
    }


def _read_upstream(
    name: str, upstream: object, connector: object, folder: Path
) -> UpstreamSettings:
    entry = _UpstreamEntry()
    table = f"upstreams.{name}"
    try:
        if not _UPSTREAM_NAME.fullmatch(name):
            message = "a name has 1 to 64 characters, and no colon or slash."
            raise Refusal("invalid-input", message, field="arguments")
        entry = parse(_UpstreamEntry, {} if upstream is None else upstream)
        if connector is None:
            connector, table = entry.connector, f"{table}.connector"
        else:
            table = f"connectors.{name}"
        settings = None if connector is None else _read_connector(connector, folder)
    except Refusal as refusal:
        is_whole = refusal.details["field"] == "arguments"
        reason = refusal.message.removeprefix("arguments: ")
        settings = _broken(connector, f"{table}: {reason}" if is_whole else f"{table}.{reason}")
    label = entry.label or name
    return UpstreamSettings.model_construct(
        name=name, label=label, enabled=entry.enabled, connector=settings
    )


def _read_connector(sent: object, folder: Path) -> ConnectorSettings:
    derived = {"configuration_error": None, "config_folder": folder, "manifest": None}
    settings = parse(ConnectorSettings, sent).model_copy(update=derived)
    if settings.transport != "cli-json":
        return settings
    # Imported here, so that only a daemon with an adapter pays for it.
    from mousecat.connectors.cli_json import with_manifest

    return with_manifest(settings)


def _broken(sent: object, error: str) -> ConnectorSettings:
    fields = ConnectorSettings.as_fields(sent) if isinstance(sent, dict) else {}
    kept: dict[str, Any] = {"enabled": fields.get("enabled") is not False}
    if fields.get("transport") in ("http", "streamable-http"):
        kept["transport"] = fields["transport"]
    elif fields.get("transport") == "cli-json":
        kept |= {"transport": "cli-json", "kind": "integration-adapter"}
    return ConnectorSettings.model_construct(configuration_error=error, **kept)
