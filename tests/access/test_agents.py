import subprocess

import pytest

from mousecat.core.redaction import SECRET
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


POINTERS = {
    ".git": "gitdir: {tmp}/private",
    "linked/commondir": "{tmp}/private/.git",
    "linked/HEAD": "ref: refs/heads/private",
}


@pytest.mark.parametrize(("pointer", "line"), POINTERS.items(), ids=POINTERS)
def test_a_linked_pointer_file_is_not_read(daemon, host, tmp_path, pointer, line):
    work = tmp_path / "work"
    for repository in (tmp_path / "private", work / "linked"):
        repository.mkdir(parents=True)
        git(repository, "init", "-b", "private", *["--bare"] * (pointer != "linked/commondir"))
    (work / ".git").write_text("gitdir: linked")
    (tmp_path / "target").write_text(line.format(tmp=tmp_path))
    (work / pointer).unlink(missing_ok=True)
    (work / pointer).symlink_to(tmp_path / "target")
    project = origin(daemon, host.ask("?", cwd=str(work)))["project"]
    assert project == {"ref": "work", "root": str(work), "branch": None}


def test_a_pointer_counts_only_if_it_leads_to_a_repository(daemon, host, tmp_path):
    work = tmp_path / "work"
    (work / "linked").mkdir(parents=True)
    (work / ".git").write_text("gitdir: linked")
    (work / "linked" / "commondir").write_text("any line")
    (work / "linked" / "HEAD").write_text("ref: refs/heads/any")
    project = origin(daemon, host.ask("?", cwd=str(work)))["project"]
    assert project == {"ref": "work", "root": str(work), "branch": None}


@pytest.mark.parametrize(
    ("head", "branch"),
    [
        ("ref: refs/heads/größe/1.2", "größe/1.2"),
        ("ref: refs/heads/ghp_" + "a1B2" * 9, SECRET),
        ("ref: refs/heads/.invalid", None),
        ("ref: refs/heads/some other words", None),
        ("a note on ref: refs/heads/main", None),
        ("0" * 40, None),
    ],
)
def test_only_a_branchs_name_is_shown_as_a_branch(daemon, host, tmp_path, head, branch):
    git(tmp_path, "init")
    (tmp_path / ".git" / "HEAD").write_text(head, encoding="utf-8")
    assert origin(daemon, host.ask("?", cwd=str(tmp_path)))["project"]["branch"] == branch
