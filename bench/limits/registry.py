"""What hosts register: skills, frameworks, adapters, references and the facts of a session."""

from functools import partial
from typing import Any

from pydantic_core import to_json

from bench.largest import numbered
from bench.limits.area import Area, accepted, expect, padded, text_of
from bench.limits.rig import Rig
from mousecat.core import limits
from mousecat.core.models import Json
from support import workbenches

area = Area()


def _register(rig: Rig, namespace: str, **descriptors: Any) -> Json:
    return rig.host.call(
        "mousecat_registry", action="register", namespace=namespace, revision=1, **descriptors
    )


@area.drives("REGISTRATION_BYTES")
def _registration(rig: Rig, limit: int) -> None:
    def register(size: int) -> Json:
        _, skills = padded(size, lambda text: (None, [{"id": f"s{size}", "unread": text}]))
        return _register(rig, f"size-{size}", skills=skills)

    rig.either_side(limit, register)


@area.drives("REGISTERED_SKILLS")
def _skills_and_frameworks(rig: Rig, limit: int) -> None:
    # The probe before has registered one.
    accepted(_register(rig, "many", skills=[{"id": id} for id in numbered(limit - 1)]))
    rig.refused(lambda: _register(rig, "more", skills=[{"id": "one-more"}]), limit)
    rig.one_too_many(limit, lambda at: _register(rig, f"f{at}", framework={"id": f"f{at}"}))


@area.drives("PROJECT_ADAPTERS")
def _adapters(rig: Rig, limit: int) -> None:
    register = partial(workbenches.register, rig.host)
    token = accepted(register())["namespaceToken"]
    rig.one_too_many(limit, lambda number: register(token, adapterId=f"kiln.a{number}"), held=1)


@area.drives("CREDENTIAL_REFERENCES")
def _references(rig: Rig, limit: int) -> None:
    add = partial(rig.host.call, "mousecat_credentials", action="register-reference")
    rig.one_too_many(limit, lambda number: add(upstream=f"u{number}"))


@area.drives("RESULT_PAGE_BYTES")
def _pages(rig: Rig, limit: int) -> None:
    """Of the references that the probe before has left."""
    pages = [rig.host.call("mousecat_credentials")]
    while "next" in pages[-1]:
        pages.append(rig.host.follow(pages[-1]["next"]))
    sizes = [sum(len(to_json(each)) for each in page["refs"]) for page in pages]
    expect(len(pages) > 1 and limit * 0.95 < max(sizes) <= limit, sizes)
    upstreams = sorted(each["upstream"] for page in pages for each in page["refs"])
    expect(upstreams == sorted(f"u{at}" for at in range(limits.CREDENTIAL_REFERENCES)), upstreams)


@area.drives("SESSION_FACTS_BYTES")
def _facts(rig: Rig, limit: int) -> None:
    start = partial(rig.host.call, "mousecat_session", action="start", sessionId="s1")
    rig.either_side(limit, lambda size: start(facts=text_of(size)))
