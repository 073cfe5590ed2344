"""The operator's commands on hosts, the same through the daemon or straight on the store."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal, assert_never

from pydantic import Field

from mousecat.access.grants import allows, upstream_of
from mousecat.access.hosts import Hosts
from mousecat.access.model import GRANTS, Host, HostListing, HostSummary, grantable
from mousecat.core.clock import timestamp
from mousecat.core.inputs import Input, Label, list_of
from mousecat.core.models import Json

_TEN_YEARS = 10 * 365 * 24 * 3600


class HostCommand(Input):
    action: Literal["list", "add", "grant", "ungrant", "revoke"]
    name: Label = ""
    grant: Label = ""
    grants: Annotated[list[Label], list_of(100)] = []
    expires_in_seconds: float | None = Field(None, gt=0, le=_TEN_YEARS)
    max_wait_ms: int | None = Field(None, gt=0, le=_TEN_YEARS * 1000)


async def administer(hosts: Hosts, command: HostCommand, upstreams: Collection[str] | None) -> Json:
    """`upstreams` are the names in the config, if it can be read."""
    issued = {}
    match command.action:
        case "list":
            summaries = [_summary(hosts, host) for host in hosts.all()]
            listing = HostListing(hosts=summaries, grant_allows=GRANTS)
            return {"schema": "mousecat.hosts/1", "ok": True, **listing.to_json()}
        case "add":
            issued["token"] = await hosts.add(
                command.name, command.grants, command.expires_in_seconds, command.max_wait_ms
            )
        case "grant":
            await hosts.grant(command.name, command.grant, command.expires_in_seconds)
        case "ungrant":
            await hosts.ungrant(command.name, command.grant)
        case "revoke":
            await hosts.revoke(command.name)
        case unknown:
            assert_never(unknown)
    host = _summary(hosts, hosts.find(command.name).value).to_json()
    given = {"add": command.grants, "grant": [command.grant]}.get(command.action, [])
    warnings = [] if upstreams is None else list(_warnings_of(given, upstreams))
    return {"schema": "mousecat.host/1", "ok": True, **host, **issued, "warnings": warnings}


def _warnings_of(grants: list[str], upstreams: Collection[str]) -> Iterator[str]:
    """Not a refusal, because a grant may be given before its upstream is configured."""
    for grant in grants:
        upstream = upstream_of(grant)
        if upstream is not None and upstream not in upstreams:
            known = ", ".join(upstreams) or "none"
            yield f"{grant} allows nothing yet: the config has no {upstream!r}. It has: {known}."


def _summary(hosts: Hosts, host: Host) -> HostSummary:
    host = host.without_lapsed()
    standing = host.standing(timestamp())
    return HostSummary(
        **host.model_dump(exclude={"token_hash", "pins"}),
        allows={grant: allows(grant) for grant in host.grants},
        suspended=hosts.suspended(host),
        status=standing,
        grantable=grantable(host, standing),
        last_seen_at=hosts.last_seen(host),
    )
