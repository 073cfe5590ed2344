import json
from contextlib import suppress

import psutil
import pytest
import trio

from mousecat.connectors.config import read_upstreams
from mousecat.connectors.upstream import McpConnector
from support.daemons import DaemonProcess, eventually
from support.gate import KILN, Agent
from support.upstreams import StdioUpstream
from support.upstreams.driving import call, failure, settings_of, until


async def start_a_family(connector):
    pids = (await call(connector, "spawn"))["structuredContent"]["pids"]
    return [psutil.Process(pid) for pid in pids]


def are_gone(processes):
    def is_alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return not any(map(is_alive, processes))


@pytest.mark.posix("/bin/sh")
async def test_a_stop_ends_the_child_and_its_children(tmp_path):
    async with trio.open_nursery() as daemon:
        settings = settings_of(StdioUpstream(tmp_path).config())
        family = await start_a_family(McpConnector(daemon, "kiln", settings, lambda: None))
        assert not are_gone(family)
        daemon.cancel_scope.cancel()
    await until(lambda: are_gone(family))


@pytest.mark.posix("/bin/sh")
async def test_a_crash_leaves_no_grandchild(tmp_path, reach):
    kiln = reach(StdioUpstream(tmp_path).config())
    family = await start_a_family(kiln)
    assert (await failure(call(kiln, "crash")))["code"] == "connector-exited"
    await until(lambda: are_gone(family))


@pytest.mark.posix("/bin/sh")
def test_children_die_with_a_daemon_that_is_killed(home, tmp_path, connect):
    home.root.mkdir(mode=0o700)
    home.config.write_text(json.dumps({"connectors": {"kiln": StdioUpstream(tmp_path).config()}}))
    with DaemonProcess(home) as daemon:
        result = Agent(daemon, connect, "potter", [KILN]).invoke("spawn")["result"]
        family = [psutil.Process(pid) for pid in result["structuredContent"]["pids"]]
        assert not are_gone(family)
        daemon.kill()
        eventually(lambda: are_gone(family), seconds=30)


@pytest.mark.posix("a program without an extension")
async def test_a_relative_command_starts_at_the_config_file(tmp_path, nursery):
    entry = StdioUpstream(tmp_path).config()
    (tmp_path / "server").symlink_to(entry["command"])
    settings = read_upstreams({}, {"kiln": entry | {"command": "./server"}}, tmp_path)["kiln"]
    connector = McpConnector(nursery, "kiln", settings.connector, lambda: None)
    assert (await call(connector, "echo", cone=6))["structuredContent"] == {"cone": 6}
