"""Reading an observation from the keys of a manifest, or of a pushed message.

Nothing here refuses the whole: a part that is invalid is left out, with a diagnostic.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from mousecat.core import limits
from mousecat.core.pacing import Steps, at_once
from mousecat.feeds.declarations import WHOLE_PICTURE
from mousecat.feeds.observation.fields import Count, Text160, Text4096, Word, is_in_the_future
from mousecat.feeds.observation.graph import ObservationGraph
from mousecat.feeds.observation.model import GraphOutline, Observation, Scene
from mousecat.feeds.observation.people import Inspection, Person, check_detail
from mousecat.feeds.observation.sifting import Sieve
from mousecat.feeds.observation.sites import (
    PlacedSite,
    ProducerPanel,
    Site,
    placed,
    placed_as_main,
)
from mousecat.feeds.observation.study import Study, check_state

_MOST_PANELS = 8
_DETAILS = ("sections", "events", "cognition")
_OF_THE_MAIN_PICTURE = ("camera", "viewport", "cameraControls")
_OF_A_SITE = (*_OF_THE_MAIN_PICTURE, "overlay", "assignedSubjectId")


def read_observation(sent: Mapping[str, Any], previous: Observation | None) -> Observation:
    """`previous` is the last one of the same run. This touches no state, so a thread may run it."""
    return at_once(reading_observation(sent, previous))


def reading_observation(
    sent: Mapping[str, Any], previous: Observation | None
) -> Steps[Observation]:
    sieve = Sieve()
    inspection, is_behind = _inspection(sieve, sent, previous)
    if previous and is_behind:
        people = previous.people
    else:
        people = yield from _people(sieve, sent, inspection)
    sites = read_sites(sieve, sent)
    yield
    graph = sieve.value(sent, "observationGraph", ObservationGraph)
    yield
    scene = Scene(
        title=sieve.value(sent, "title", Text160) or "",
        summary=sieve.value(sent, "summary", Text4096) or "",
        sites=sites,
        names={id: people[id].label if id in people else None for id in _subjects(sites)},
        people=len(people),
        inspection=inspection,
        panels=_panels(sieve, sent),
        cognition=next(
            (each.cognition.settings for each in people.values() if each.cognition), None
        ),
        study=_study(sieve, sent),
        graph=graph
        and GraphOutline(status=graph.status, nodes=len(graph.nodes), edges=len(graph.edges)),
        command_actions=_command_actions(sieve, sent),
        communication_binding_epoch=sieve.value(sent, "communicationBindingEpoch", Count),
    )
    return Observation(scene, people, graph, sieve.diagnostics)


def _inspection(
    sieve: Sieve, sent: Mapping[str, Any], previous: Observation | None
) -> tuple[Inspection | None, bool]:
    """One that has gone back in time yields to the one before, and so do its people."""
    inspection: Inspection | None = sieve.value(sent, "inspection", Inspection)
    earlier = previous.scene.inspection if previous else None
    if not (inspection and earlier):
        return inspection, False
    clock_was_set_back = is_in_the_future(earlier.captured_at_unix_ms)
    is_older = inspection.captured_at_unix_ms < earlier.captured_at_unix_ms
    if inspection.sequence < earlier.sequence or (is_older and not clock_was_set_back):
        sieve.note("inspection", f"is older than number {earlier.sequence}, which is shown")
        return earlier, True
    return inspection, False


def _people(
    sieve: Sieve, sent: Mapping[str, Any], inspection: Inspection | None
) -> Steps[dict[str, Person]]:
    people: dict[str, Person] = {}
    for at, row in enumerate(sieve.rows(sent, "people", limits.PEOPLE_PER_FEED)):
        yield
        path = f"people[{at}]"
        person = sieve.row(path, row, Person, ("summary", *_DETAILS))
        if person is None:
            continue
        if person.id in people:
            sieve.note(path, f"the person {person.id!r} is listed twice")
            continue
        if person.sections or person.events or person.cognition:
            person = _vouched_for(sieve, path, person, inspection)
        people[person.id] = person
    return people


def _vouched_for(sieve: Sieve, path: str, person: Person, inspection: Inspection | None) -> Person:
    kept = Person.model_construct(id=person.id, label=person.label, summary=person.summary)
    for name in _DETAILS:
        if detail := getattr(person, name):
            with sieve.part(f"{path}.{name}"):
                candidate = kept.model_copy(update={name: detail})
                check_detail(candidate, inspection)
                kept = candidate
    return kept


def read_sites(sieve: Sieve, sent: Mapping[str, Any]) -> list[PlacedSite]:
    sites: dict[str, PlacedSite] = {}
    for at, row in enumerate(sieve.rows(sent, "feeds", limits.CAMERAS_PER_FEED - 1)):
        if site := sieve.row(f"feeds[{at}]", row, Site, _OF_A_SITE):
            site = placed(site)
            if site.camera_id in sites:
                sieve.note(f"feeds[{at}]", f"{site.site_id or site.id!r} is listed twice")
            else:
                sites[site.camera_id] = site
    if any(site.role == "site" for site in sites.values()):
        return list(sites.values())
    return [*_main(sieve, sent), *sites.values()]


def _main(sieve: Sieve, sent: Mapping[str, Any]) -> list[PlacedSite]:
    """The manifest's own picture, which is shown unless sites take its place."""
    own = {key: sent[key] for key in _OF_THE_MAIN_PICTURE if key in sent}
    if not (own or "image" in sent):
        return []
    row = {
        **own,
        "id": WHOLE_PICTURE,
        "label": "",
        "capturedAtUnixMs": sent.get("capturedAtUnixMs"),
    }
    site = sieve.row("", row, Site, (*_OF_THE_MAIN_PICTURE, "capturedAtUnixMs"))
    return [placed_as_main(site)] if site else []


def _subjects(sites: list[PlacedSite]) -> Iterable[str]:
    for site in sites:
        yield from site.aim.person_ids if site.aim else ()
        if site.assigned_subject_id:
            yield site.assigned_subject_id
        if site.overlay:
            yield site.overlay.person_id


def _panels(sieve: Sieve, sent: Mapping[str, Any]) -> list[ProducerPanel]:
    rows = enumerate(sieve.rows(sent, "panels", _MOST_PANELS))
    panels = (sieve.row(f"panels[{at}]", row, ProducerPanel) for at, row in rows)
    labels = {panel.id: panel.label or panel.id for panel in panels if panel}
    return [ProducerPanel(id=id, label=label) for id, label in labels.items()]


def _command_actions(sieve: Sieve, sent: Mapping[str, Any]) -> list[str] | None:
    """No list offers every command, so one that is at fault must not count as none."""
    if sent.get("commandActions") is None:
        return None
    rows = sieve.rows(sent, "commandActions", limits.COMMANDS_PER_FEED)
    by_path = {f"commandActions[{at}]": row for at, row in enumerate(rows)}
    return [name for path in by_path if (name := sieve.value(by_path, path, Word))]


def _study(sieve: Sieve, sent: Mapping[str, Any]) -> Study | None:
    study: Study | None = sieve.value(sent, "study", Study)
    if study:
        with sieve.part("study"):
            check_state(study, sent.get("state"))
            return study
    return None
