"""The `observation` message, with the clocks, numbers and ids that its author left out.

What the author wrote always wins, and a part of the wrong shape is passed on as it is: the daemon
has the rules, leaves out only that part, and says why.
"""

from collections.abc import Mapping
from typing import Any

from mousecat.core import limits
from mousecat.core.clock import unix_ms
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.feeds.observation.fields import CLOCK_SKEW_MS, SITE_ID
from mousecat.sdk.values import encoded, plain

_UNKNOWN_TIME = {"worldHours": None, "capturedAtUnixMs": 0}
_KEYS_IN_THE_FORMAT = {
    "sites": "feeds",
    "graph": "observationGraph",
    "command_actions": "commandActions",
}


class Observer:
    """Lasts as long as a session, within which numbers and clocks do not go back."""

    def __init__(self) -> None:
        self._sequence = 0
        self._now = 0
        self._event_clocks: dict[str, Json] = {}

    def message(self, world_hours: float, **given: Any) -> bytes:
        """`given` are the arguments of `Feed.observe`, which are not changed."""
        self._sequence += 1
        self._read_clock()
        parts = plain({name: part for name, part in given.items() if part is not None})
        clocks = {"capturedAtUnixMs": self._now, "worldHours": world_hours}
        if "people" in parts or "inspection" in parts:
            inspection = parts.setdefault("inspection", {})
            _fill(inspection, sequence=self._sequence, status="available", **clocks)
        self._complete_people(_objects(parts.get("people")), clocks)
        if "sites" in parts:
            parts["sites"] = self._placed(parts["sites"])
        _complete_graph(parts.get("graph"), clocks)
        _complete_study(parts.get("study"), self._now, world_hours)
        renamed = {_KEYS_IN_THE_FORMAT.get(name, name): part for name, part in parts.items()}
        message = encoded({"type": "observation", **renamed})
        if len(message) > limits.MANIFEST_BYTES:
            raise _too_large(len(message), parts)
        return message

    def _read_clock(self) -> None:
        now = unix_ms()
        if now < self._now - CLOCK_SKEW_MS:
            # The system's clock was set back, so the daemon would refuse the times kept here.
            self._now, self._event_clocks = now, {}
        self._now = max(self._now, now)

    def _complete_people(self, people: list[Json], clocks: Json) -> None:
        """An event keeps the clocks of the first observation that had it."""
        earlier, self._event_clocks = self._event_clocks, {}
        for person in people:
            for section in _objects(person.get("sections")):
                _fill(section, source="", perspective="", status="available")
            for event in _objects(person.get("events")):
                key = repr((person.get("id"), event.get("id")))
                self._event_clocks[key] = earlier.get(key, clocks)
                _fill(event, source="", stage="", **self._event_clocks[key])
            _fill(
                person.get("cognition"),
                schema="simulation.cognition/1",
                actorId=person.get("id"),
                sequence=self._sequence,
            )

    def _placed(self, sites: object) -> list[Json]:
        if not isinstance(sites, Mapping):
            raise Refusal("invalid-input", "sites: must map cameras' names to what they show.")
        for name, site in sites.items():
            if not SITE_ID.fullmatch(name):
                rule = "must be up to 48 lower-case letters, digits and hyphens, a letter first"
                raise Refusal("invalid-input", f"sites: the camera's name {name[:64]!r} {rule}.")
            _fill(site, id=name, siteId=name, label=name, capturedAtUnixMs=self._now)
        for site in _objects(list(sites.values())):
            if "aim" in site:
                site["camera"] = site.pop("aim")
            if site.get("viewport") is not None:
                _fill(site, cameraControls={"viewport": site["viewport"]})
            _fill(site.get("cameraControls"), capturedAtUnixMs=self._now)
            _fill(site.get("overlay"), capturedAtUnixMs=self._now)
        return list(sites.values())


def _complete_graph(graph: object, clocks: Json) -> None:
    if not isinstance(graph, dict):
        return
    _fill(graph, schema="simulation.observation-graph/1", status="available", nodes=[], edges=[])
    if graph["status"] != "available":
        _fill(graph, worldHours=None)
    _fill(graph, **clocks)
    # When a record was made is evidence, so it is never guessed.
    for record in (*_objects(graph["nodes"]), *_objects(graph["edges"])):
        _fill(record.get("source"), **_UNKNOWN_TIME)


def _complete_study(study: object, now: int, world_hours: float) -> None:
    if isinstance(study, dict):
        _fill(study, updatedAtUnixMs=now, worldHours=world_hours)
        _fill(
            study,
            accumulatedWorldHours=study["worldHours"],
            canCheckpoint=study.get("status") == "running",
            canContinue=study.get("status") == "saved",
        )


def _fill(part: object, **defaults: object) -> None:
    if isinstance(part, dict):
        for key, value in defaults.items():
            part.setdefault(key, value)


def _objects(rows: object) -> list[Json]:
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def _too_large(size: int, parts: Json) -> Refusal:
    largest, name = max((len(encoded(part)), name) for name, part in parts.items())
    message = (
        f"The observation takes {size} bytes, {largest} of them in `{name}`; "
        f"the limit is {limits.MANIFEST_BYTES}."
    )
    return Refusal("limit-exceeded", message)
