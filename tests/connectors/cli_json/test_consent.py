import json

import pytest

from mousecat.daemon.config import Config
from support.daemons import ThreadedDaemon
from support.gate import KILN, Agent
from support.programs import manifest


@pytest.mark.posix("#! scripts")
def test_editing_a_manifest_suspends_the_grants_on_it(home, tmp_path, kilnctl, connect):
    file = tmp_path / "kiln.json"
    file.write_text(json.dumps(manifest()))
    with ThreadedDaemon(home, Config(connectors={"kiln": kilnctl.entry(file)})) as daemon:
        potter = Agent(daemon, connect, "potter", [KILN])
        file.write_text(json.dumps(manifest(), indent=4))
        daemon.restart()
        assert potter.listed["suspended"] == []

        file.write_text(json.dumps(manifest(capability={"args": ["empty"]})))
        assert potter.invoke("kiln.get")["result"]["result"]["args"] == ["get"]
        daemon.restart()
        assert potter.listed["suspended"] == [KILN]


def test_the_config_can_make_a_capability_consequential(home, tmp_path, kilnctl, connect):
    file = tmp_path / "kiln.json"
    file.write_text(json.dumps(manifest()))
    entry = kilnctl.entry(file, consequential=["kiln.get"])
    with ThreadedDaemon(home, Config(connectors={"kiln": entry})) as daemon:
        refused = Agent(daemon, connect, "potter", [KILN]).invoke("kiln.get")
    assert (refused["consequential"], kilnctl.runs) == (True, [])
