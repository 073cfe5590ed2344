"""The config file: TOML or JSON, with keys of later versions passed over."""

import json
import tomllib
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from mousecat.bulletin.fields import MOST_LINKS
from mousecat.connectors.config import UpstreamSettings, read_upstreams
from mousecat.core.errors import Refusal
from mousecat.core.home import DEFAULT_PORT, Home
from mousecat.core.inputs import Input, Label, WholeNumber, list_of, parse
from mousecat.core.limits import MIB, BulletinCapacity, Capacity
from mousecat.execution.settings import ExecutionSettings

_CONFIG_BYTES = MIB
_MOST_ROOTS = 100


# Its entries are read one by one, so that a bad one cannot stop the daemon.
_Table = Annotated[dict[str, Any], BeforeValidator(lambda sent: sent or {}), Field(repr=False)]


class Limits(Input):
    open_questions_per_host: WholeNumber = Field(
        default=Capacity.open_questions_per_host, gt=0, description="Open questions of one host"
    )
    parked_calls: WholeNumber = Field(
        default=Capacity.parked_calls, gt=0, description="Calls waiting at once, over all hosts"
    )


class BulletinLimits(Input):
    records: WholeNumber = Field(
        default=BulletinCapacity.records, gt=0, description="Ideas that are not pruned"
    )
    revisions: WholeNumber = Field(
        default=BulletinCapacity.revisions,
        ge=2,
        description="Revisions of one idea. The last is kept for pruning.",
    )
    links: WholeNumber = Field(
        default=BulletinCapacity.links,
        ge=0,
        le=MOST_LINKS,
        description=f"Links of one idea, at most {MOST_LINKS:,}",
    )
    bytes: WholeNumber = Field(
        default=BulletinCapacity.bytes,
        gt=0,
        description="All revisions of the ideas that are not pruned, as stored",
    )


class ProjectSettings(Input):
    roots: Annotated[list[Label], list_of(_MOST_ROOTS)] = Field(
        default=[],
        description="Folders under which a host may register a [project](projects.md) unasked",
    )


class NativeViews(Input):
    registry_path: Annotated[str, Field(pattern=r"^[^\x00]*$")] | None = Field(
        default=None,
        description="The file in which producers list their [folder feeds](folder-feeds.md)",
    )

    def beside(self, config: Path) -> "NativeViews":
        """A relative path starts at the config file, wherever the daemon was started."""
        if not self.registry_path:
            return NativeViews()
        path = config.absolute().parent / Path(self.registry_path).expanduser()
        return self.model_copy(update={"registry_path": str(path)})


class Config(Input):
    port: WholeNumber = Field(
        default=DEFAULT_PORT, ge=0, le=65535, description="0 takes any free port"
    )
    host_profile: Label = Field(
        default="local-dev", description="A label, reported by `mousecat_status`"
    )
    adapter_profile: Label = Field(
        default="generic-mcp",
        description="The default [profile](adapters.md) of `mousecat_host_state`",
    )
    limits: Limits = Limits()
    bulletin: BulletinLimits = BulletinLimits()
    projects: ProjectSettings = ProjectSettings()
    native_views: NativeViews = NativeViews()
    execution: ExecutionSettings = ExecutionSettings()
    connectors: _Table = Field(
        default={}, description="A table of [settings](connectors.md#settings) for each upstream"
    )
    upstreams: _Table = Field(
        default={}, description="An older form, with those under `NAME.connector`"
    )
    # Where the file was; `load_config` sets it.
    folder: Annotated[Any, Field(exclude=True)] = Path()

    @property
    def upstream_settings(self) -> dict[str, UpstreamSettings]:
        return read_upstreams(self.upstreams, self.connectors, self.folder)

    @property
    def capacity(self) -> Capacity:
        return Capacity(**dict(self.limits))

    @property
    def bulletin_capacity(self) -> BulletinCapacity:
        return BulletinCapacity(**dict(self.bulletin))

    def feed_registries(self, home: Home) -> list[Path]:
        """The one that producers edit comes first, and then that of `mousecatd feed add`."""
        configured = [Path(path)] if (path := self.native_views.registry_path) else []
        return list(dict.fromkeys([*configured, home.feed_registry]))


def load_config(home: Home, chosen: Path | None) -> Config:
    """The home's own file may be absent; one that was named must exist."""
    if chosen is None and not home.config.exists():
        return Config()
    path = chosen or home.config
    try:
        if path.stat().st_size > _CONFIG_BYTES:
            raise ValueError(f"it is larger than {_CONFIG_BYTES} bytes")
        text = path.read_text("utf-8-sig")
        # No TOML document can start with a brace.
        is_json = path.suffix.lower() == ".json" or text.lstrip().startswith("{")
        config = parse(Config, json.loads(text) if is_json else tomllib.loads(text))
        located = {
            "native_views": config.native_views.beside(path),
            "folder": path.absolute().parent,
        }
        return config.model_copy(update=located)
    except UnicodeDecodeError as error:
        raise Refusal("config-invalid", f"{path}: save it as UTF-8 ({error}).") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise Refusal("config-invalid", f"{path}: {error}") from None
