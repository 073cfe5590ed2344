"""The server named `mousecat` in a host's file: whose it is, and what it should say."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from mousecat.core.home import DEFAULT_PORT, Home, url_of
from mousecat.setup.catalog import KnownHost
from mousecat.setup.invocations import Invocation, is_other_home, mousecatd

Entry = dict[str, Any]

_OWN_URL = re.compile(r"http://(?:127\.0\.0\.1|localhost):([0-9]{1,5})/mcp/?(\?tools=core)?")
# Hosts refuse an entry that mixes the two kinds.
_STDIO_KEYS = {"command", "args", "env", "env_vars", "envFile", "cwd"}
_HTTP_KEYS = {"url", "httpUrl", "headers", "http_headers", "env_http_headers", "headersHelper"}
# Each would contradict what we write.
_SUPERSEDED_KEYS = {"type", "transportType", "url", "httpUrl", "bearer_token_env_var"}


class Access(NamedTuple):
    """How one host reaches this home. The port or the token may not be known yet."""

    home: Home
    port: int | None
    token: str | None
    # One that has just been replaced, and that the host's file still holds.
    former_token: str | None = None


class Bridged(NamedTuple):
    invocation: Invocation
    core_tools: bool


class Direct(NamedTuple):
    port: int
    token: str | None
    core_tools: bool


class ForeignEntryError(Exception):
    """Its message says what has taken our name."""


def recognise(host: KnownHost, entry: object, access: Access) -> Bridged | Direct:
    """Ours is what `setup` wrote, or what someone wrote by hand to reach the same daemon."""
    if isinstance(entry, dict):
        if bridged := _bridged(entry, access.home):
            return bridged
        if direct := _direct(host, entry, access):
            return direct
    raise ForeignEntryError("is not this Mousecat")


def _bridged(entry: Entry, home: Home) -> Bridged | None:
    arguments = entry.get("args")
    words = [entry.get("command"), *arguments] if isinstance(arguments, list) else []
    invocation = Invocation.among(words, "mcp")
    if invocation is None:
        return None
    named = invocation.option("--home") or _object(entry, "env").get("MOUSECAT_HOME")
    if named and is_other_home(Path(str(named)), home):
        raise ForeignEntryError(f"belongs to the Mousecat home {named}")
    return Bridged(invocation, invocation.option("--tools") == "core")


def _direct(host: KnownHost, entry: Entry, access: Access) -> Direct | None:
    url = _OWN_URL.fullmatch(str(entry.get("httpUrl") or entry.get("url")))
    if url is None:
        return None
    authorization = _object(entry, host.headers_key).get("Authorization", "")
    direct = Direct(int(url[1]), str(authorization).removeprefix("Bearer ") or None, bool(url[2]))
    if direct.token is None:
        is_ours_on_an_old_port = direct.port == DEFAULT_PORT
    else:
        is_ours_on_an_old_port = direct.token in (access.token, access.former_token)
    return direct if access.port in (None, direct.port) or is_ours_on_an_old_port else None


def wanted_entry(host: KnownHost, current: Entry | None, access: Access, *, http: bool) -> Entry:
    """What the user added stays: approved tools, a longer time-out, the short tool list."""
    known = None if current is None else recognise(host, current, access)
    core_tools = known is not None and known.core_tools
    dropped = _SUPERSEDED_KEYS | (_STDIO_KEYS if http else _HTTP_KEYS)
    entry = {key: value for key, value in (current or {}).items() if key not in dropped}
    if kind := host.http_type if http else host.stdio_type:
        entry["type"] = kind
    if http and host.url_key:
        port = access.port or (known.port if isinstance(known, Direct) else DEFAULT_PORT)
        entry[host.url_key] = f"{url_of(port)}/mcp{'?tools=core' if core_tools else ''}"
        authorization = {"Authorization": f"Bearer {access.token}"}
        entry[host.headers_key] = _object(entry, host.headers_key) | authorization
    else:
        program, *arguments = bridge_command(host, access.home)
        entry["command"] = program
        entry["args"] = [*arguments, "--tools", "core"] if core_tools else arguments
    return entry | raised_timeouts(host, entry)


def raised_timeouts(host: KnownHost, entry: Entry) -> dict[str, int]:
    """Those that are missing or too short, as they should be."""
    return {
        key: least
        for key, least in host.timeouts.items()
        if not (isinstance(entry.get(key), int | float) and entry[key] >= least)
    }


def is_switched_off(entry: Entry) -> bool:
    return entry.get("enabled") is False or entry.get("disabled") is True


def bridge_command(host: KnownHost, home: Home) -> list[str]:
    """It always names the home, so that another home's `setup` knows to leave it alone."""
    return mousecatd("mcp", "--host", host.name, "--home", str(home.root))


def _object(entry: Entry, key: str) -> Entry:
    value = entry.get(key)
    return value if isinstance(value, dict) else {}
