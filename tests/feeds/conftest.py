import base64
import json

import pytest

from support.feeds import RawProducer, decode_image


class Agent:
    """A named host that uses `mousecat_feed` on the feed `sim`."""

    def __init__(self, host):
        self.host = host
        # The client lists the tools after its first call, which some tests leave it no time for.
        self.call("list")

    def call(self, action, **arguments):
        return self.start(action, **arguments).result()

    def start(self, action, **arguments):
        return self.host.start("mousecat_feed", **{"action": action, "feedId": "sim", **arguments})

    def look(self, **arguments):
        """The result, with its `image` and the decoded `picture`."""
        result = self.host.raw("mousecat_feed", {"action": "frame", "feedId": "sim", **arguments})
        assert not result.is_error, result
        text, image = result.content
        content = base64.b64decode(image.data)
        extras = {"image": content, "mimeType": image.mime_type, "picture": decode_image(content)}
        return {**json.loads(text.text), **extras}


@pytest.fixture
def new_agent(connect):
    def create(daemon, name="agent", grants=()):
        return Agent(connect(daemon, token=daemon.add_host(name, grants=list(grants))))

    return create


@pytest.fixture
def agent(daemon, new_agent):
    return new_agent(daemon)


@pytest.fixture
def pilot(daemon, new_agent):
    return new_agent(daemon, "pilot", ["tool-invocation:feed:sim"])


@pytest.fixture
def producer(daemon):
    commands = ["pause", "resume", "speed", "pan", "zoom"]
    with RawProducer(daemon, label="Sim", commands=commands, controls=["left", "fire"]) as raw:
        raw.start()
        yield raw
