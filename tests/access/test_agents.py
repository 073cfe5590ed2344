import subprocess

import pytest

from support.hosts import HANDSHAKE


def origin(daemon, id):
    return daemon.records(id, "interactions")[0]["value"]


def agent_names(daemon, ids):
    return [origin(daemon, id)["agent"]["name"] for id in ids]


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    subprocess.run(["git", "-C", folder, *identity, *arguments], check=True, capture_output=True)


def test_agents_that_say_nothing_of_themselves_never_look_like_one(daemon, host):
    asked = [host.start("mousecat_ask", prompt="?") for _ in range(5)]
    daemon_names = agent_names(daemon, [call.result()["interactionId"] for call in asked])
    daemon.restart()
    assert len({*daemon_names, *agent_names(daemon, [host.ask("?")])}) == 6


def test_the_issued_session_id_keeps_an_agent_one(daemon, host):
    first = host.call("mousecat_ask", prompt="?", cwd="/somewhere/kiln")
    second = host.ask("?", sessionId=first["sessionId"])
    assert len(set(agent_names(daemon, [first["interactionId"], second]))) == 1
    assert origin(daemon, second)["project"]["ref"] == "kiln"


def test_an_mcp_session_is_one_agent_even_across_a_restart(daemon, connect):
    one, other = (connect(daemon, name="cursor-vscode", mode=HANDSHAKE) for _ in range(2))
    ids = [one.ask("?"), other.ask("?")]
    daemon.restart()
    ids.append(one.ask("?"))
    first, second, third = agent_names(daemon, ids)
    assert first == third != second
    assert origin(daemon, ids[2])["agent"]["client"] == "Cursor"


def test_codex_threads_are_agents(daemon, host):
    results = [host.raw("mousecat_ask", {"prompt": "?"}, meta={"threadId": t}) for t in "aba"]
    ids = [result.structured_content["interactionId"] for result in results]
    first, second, third = agent_names(daemon, ids)
    assert first == third != second


def test_a_session_id_does_not_reach_across_hosts(daemon, host, connect):
    named = connect(daemon, token=daemon.add_host("named"))
    agents = [origin(daemon, each.ask("?", sessionId="s"))["agent"] for each in (host, named)]
    assert agents[0]["id"] != agents[1]["id"]
    assert [agent["verified"] for agent in agents] == [False, True]


def test_worktrees_are_one_project_with_their_own_branches(daemon, host, tmp_path):
    main, tree = tmp_path / "kiln", tmp_path / "elsewhere"
    (main / "src").mkdir(parents=True)
    git(main, "init", "-b", "trunk")
    git(main, "commit", "--allow-empty", "-m", "Start")
    git(main, "worktree", "add", "-b", "fix/probes", str(tree))
    projects = [
        origin(daemon, host.ask("?", cwd=str(at)))["project"] for at in (main / "src", tree)
    ]
    assert projects == [
        {"ref": "kiln", "root": str(main), "branch": "trunk"},
        {"ref": "kiln", "root": str(main), "branch": "fix/probes"},
    ]
    chosen = origin(daemon, host.ask("?", cwd=str(tree), projectRef="studio"))["project"]
    assert (chosen["ref"], chosen["branch"]) == ("studio", "fix/probes")


@pytest.mark.parametrize("cwd", ["/no/such/kiln", "C:\\src\\kiln", "kiln", "/nul\0/kiln/"])
def test_a_folder_that_cannot_be_read_still_names_the_project(daemon, host, cwd):
    assert origin(daemon, host.ask("?", cwd=cwd))["project"]["ref"] == "kiln"
