"""One pass through a host's whole lifecycle, with a real answer from the operator."""

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from mousecat.sdk.harness.blocking import HostAdapter
from mousecat.sdk.harness.errors import MousecatError, ToolError
from mousecat.sdk.harness.fields import Json
from mousecat.sdk.harness.results import Result, StillPendingError

_OBSERVED = "observed"
_LONGEST_WAIT_SECONDS = 60
_SEAM = {
    "id": "host-conformance",
    "prompt": "Do you see this conformance check?",
    "description": "A host is testing its link to Mousecat. Choose **Observed**, with no note.",
    "options": [
        {"label": "Observed", "value": _OBSERVED, "recommended": True},
        {"label": "Something is wrong", "value": "not-observed"},
    ],
    "allowFreeform": False,
}
_ROUND_TRIP = "operator-decision-round-trip"
_CHECKED = [
    "transport-session",
    "runtime-status",
    "bound-host-identity",
    _ROUND_TRIP,
    "contextual-continuation",
    "host-session-closure",
]
_DISCOVERY = "provider-discovery-when-configured"
_READ = "provider-read-when-configured"
_PUBLIC_CONTINUATION = ("frameworkRef", "previousSkillRef", "availableSkillRefs", "fixedNextSkill")


class UpstreamRead(NamedTuple):
    """A capability that needs no payload. `on_approval` hears of each card that the call raises."""

    upstream: str
    capability: str
    on_approval: Callable[[str], None]


def run_conformance(
    host: HostAdapter,
    seconds: float,
    on_waiting: Callable[[], None],
    read: UpstreamRead | None = None,
) -> Json:
    """Returns the receipt. However it ends, the question is withdrawn and the session closed."""
    identity = host.identity
    _require(host.status().get("ok") is True, "runtime-status", "the status is not ok")
    # Named here, so that it can be withdrawn even if the invoke is interrupted.
    id = f"conformance-{uuid.uuid4().hex[:16]}"
    with _tidying_on_failure(host, id):
        session = host.heartbeat()
        is_echoed = (session["id"], session["facts"]["host"]) == (
            identity.session_id,
            identity.host,
        )
        _require(is_echoed, "bound-host-identity", "the heartbeat names another host or session")

        integration = _integration(host, read, seconds) if read else None

        asked = host.invoke("crucible", [_SEAM], title="Host conformance", interaction_id=id)
        # It is pending, unless a scripted operator was quicker than the reply.
        _require(asked.interaction_id == id, _ROUND_TRIP, "the skill opened no question")
        source = asked.data["intake"]["source"]
        is_echoed = (source["sessionId"], source["host"]) == (identity.session_id, identity.host)
        _require(is_echoed, "bound-host-identity", "the skill names another host or session")

        on_waiting()
        framework = _decision(host, asked, seconds).data["continuation"]["framework"]
        is_capable = framework["resultRef"] and framework["resultToken"]
        is_open = bool(is_capable) and framework["fixedNextSkill"] is None
        _require(is_open, "contextual-continuation", "the result cannot be routed freely")

        is_closed = host.close_session()["status"] == "closed"
        _require(is_closed, "host-session-closure", "the session stayed open")
    return {
        "schema": "mousecat.sdk-host-conformance/1",
        "ok": True,
        "profileId": identity.profile_id,
        "host": identity.host,
        "provider": identity.provider,
        "sessionId": identity.session_id,
        "interactionId": id,
        "decisionStatus": "answered",
        "continuation": {name: framework[name] for name in _PUBLIC_CONTINUATION},
        "integration": integration,
        "hostSessionClosed": True,
        "checkedRequirements": [*_CHECKED, _DISCOVERY, _READ] if read else _CHECKED,
        "skippedRequirements": [] if read else [_DISCOVERY, _READ],
    }


def _integration(host: HostAdapter, read: UpstreamRead, seconds: float) -> Json:
    """The receipt's part, which holds nothing that the upstream said."""
    tools = _forwarded(host, read, "tools/list", seconds, _DISCOVERY)["tools"]
    is_offered = any((each["name"], each["access"]) == (read.capability, "read") for each in tools)
    _require(is_offered, _DISCOVERY, f"{read.upstream} does not offer {read.capability} as a read")
    result = _forwarded(host, read, read.capability, seconds, _READ)
    return {
        "upstream": read.upstream,
        "capability": read.capability,
        "adapterRef": result.get("adapterRef"),
        "toolCount": len(tools),
    }


def _forwarded(
    host: HostAdapter, read: UpstreamRead, capability: str, seconds: float, requirement: str
) -> Json:
    arguments: Json = {"upstream": read.upstream, "capability": capability, "unpaged": True}
    deadline = time.monotonic() + seconds
    while True:
        try:
            result: Json = host.call("mousecat_invoke", arguments)["result"]
            return result
        except ToolError as error:
            if "approval" not in error.details:
                raise _failure(requirement, str(error), "conformance-failed") from None
        if (left := deadline - time.monotonic()) <= 0:
            cause = f"the operator did not approve {capability} within {seconds:g} s"
            raise _failure(requirement, cause, "conformance-timed-out")
        if "waitMs" not in arguments:
            read.on_approval(capability)
        arguments["waitMs"] = min(left, _LONGEST_WAIT_SECONDS) * 1000


def _decision(host: HostAdapter, asked: Result, seconds: float) -> Result:
    try:
        result = host.wait(asked, timeout=seconds)
    except StillPendingError:
        cause = f"the operator did not answer within {seconds:g} s"
        raise _failure(_ROUND_TRIP, cause, "conformance-timed-out") from None
    if result.status != "answered":
        cause = f"the question was {result.status}, not answered"
        raise _failure(_ROUND_TRIP, cause, f"conformance-{result.status}")
    if result.answers[0].value != _OBSERVED:
        cause = 'the answer was not "Observed", with no note'
        raise _failure(_ROUND_TRIP, cause, "conformance-wrong-answer")
    return result


@contextmanager
def _tidying_on_failure(host: HostAdapter, interaction_id: str) -> Iterator[None]:
    """The first failure stays the one that is raised; a note on it says what was left."""
    try:
        yield
    except BaseException as failure:
        try:
            with _unless_unknown():
                host.withdraw(interaction_id, "The conformance check ended.")
            with _unless_unknown():
                host.close_session()
        except MousecatError as error:
            failure.add_note(
                f"Its session and card ({interaction_id}) may be left: {error.message}"
            )
        raise


@contextmanager
def _unless_unknown() -> Iterator[None]:
    try:
        yield
    except ToolError as error:
        if error.code not in ("unknown-interaction", "unknown-session"):
            raise


def _require(holds: bool, requirement: str, cause: str) -> None:
    if not holds:
        raise _failure(requirement, cause, "conformance-failed")


def _failure(requirement: str, cause: str, code: str) -> MousecatError:
    return MousecatError(code, f"{requirement} failed: {cause}.", {"requirement": requirement})
