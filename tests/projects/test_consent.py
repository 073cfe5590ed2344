"""Which folders are read, and who decides."""

import json

import pytest

from support.projects import folder_with, group_of, projects_of, surface_at

REFUSED = "project-surface-permit-required"


def cards(daemon):
    return daemon.get("/api/approvals")["records"]


def decide(daemon, decision):
    (card,) = cards(daemon)
    return daemon.post(
        "/api/approvals", id=card["id"], revision=card["revision"], decision=decision
    )


def paths_of(reply):
    surface = reply["surface"]
    return [each["path"] for each in surface["governingDocuments"] + surface["dataSources"]]


def test_a_folder_under_the_roots_needs_no_card(daemon, projects, kiln):
    assert projects("register", surface=surface_at(kiln))["ok"]
    assert cards(daemon) == []


def test_any_other_folder_is_read_only_after_its_card(daemon, projects, elsewhere):
    surface = surface_at(elsewhere, "README.md", ".env")
    assert projects("register", surface=surface)["code"] == REFUSED
    assert projects("register", surface=surface)["approval"]["status"] == "pending"
    assert projects("list")["registered"] == []
    folder = cards(daemon)[0]["value"]["folder"]
    assert (folder["root"], folder["paths"]) == (str(elsewhere), ["README.md", ".env"])
    assert folder["privatePaths"] == [".env"]

    assert decide(daemon, "always")["code"] == "invalid-input"
    assert decide(daemon, "once")["ok"]
    assert projects("register", surface=surface)["surface"]["permittedBy"] == "approval"
    daemon.restart()
    page = projects("describe", surfaceId="kiln")["page"]
    assert page["governingDocuments"][0]["excerpt"][0] == "# Kiln"


@pytest.mark.parametrize("action", ["register", "draft"])
def test_a_refusal_is_the_same_whatever_is_there(projects, elsewhere, action):
    (elsewhere / "link").symlink_to(elsewhere / "docs")
    replies = []
    for name in ("docs", "absent", "README.md", "link"):
        root = elsewhere / name
        reply = projects(action, root=str(root), surface=surface_at(root))
        replies.append({**reply, "approval": reply["approval"]["status"]})
    assert replies[0]["code"] == REFUSED
    assert all(reply == replies[0] for reply in replies)


def test_an_approval_covers_its_files_and_no_others(daemon, projects, elsewhere):
    projects("register", surface=surface_at(elsewhere, "README.md", "AGENTS.md"))
    decide(daemon, "once")
    assert projects("register", surface=surface_at(elsewhere, "README.md", "AGENTS.md"))["ok"]
    assert projects("register", surface=surface_at(elsewhere, interactionIds=["q"]))["ok"]
    assert projects("register", surface=surface_at(elsewhere, "CHANGELOG.md"))["code"] == REFUSED
    assert projects("register", surface=surface_at(elsewhere, id="twin"))["code"] == REFUSED
    assert projects("draft", root=str(elsewhere))["code"] == REFUSED


def test_an_approval_is_for_one_host_and_one_use(daemon, connect, projects, elsewhere):
    other = projects_of(connect(daemon, token=daemon.add_host("other")))
    projects("draft", root=str(elsewhere))
    decide(daemon, "once")
    assert other("draft", root=str(elsewhere))["code"] == REFUSED
    assert projects("draft", root=str(elsewhere))["ok"]
    assert projects("draft", root=str(elsewhere))["code"] == REFUSED


def test_a_no_stands(daemon, projects, elsewhere):
    projects("register", surface=surface_at(elsewhere))
    decide(daemon, "no")
    assert projects("register", surface=surface_at(elsewhere))["code"] == "permit-denied"
    assert cards(daemon) == []


def test_a_link_that_is_turned_after_the_approval_needs_another(daemon, projects, roots, elsewhere):
    link = roots / "kiln"
    link.symlink_to(elsewhere)
    assert projects("register", surface=surface_at(link))["code"] == REFUSED
    assert cards(daemon)[0]["value"]["folder"]["root"] == str(elsewhere)
    decide(daemon, "once")
    link.unlink()
    link.symlink_to(elsewhere / "docs")
    assert projects("register", surface=surface_at(link))["code"] == REFUSED
    assert cards(daemon)[0]["value"]["folder"]["root"] == str(elsewhere / "docs")


def test_lying_beside_or_climbing_out_of_the_roots_is_not_under_them(projects, roots, elsewhere):
    beside = folder_with(roots.with_name("roots-2"))
    for root in (beside, roots / ".." / "elsewhere" / "kiln", folder_with(roots / ".hidden")):
        assert projects("register", surface=surface_at(root))["code"] == REFUSED


@pytest.mark.parametrize("path", [".env", ".git/config", "deploy/id_rsa", "conf/secrets.yml"])
def test_a_private_file_needs_a_card_even_in_an_open_folder(projects, operator, kiln, path):
    operator("add", root=str(kiln))
    assert projects("register", surface=surface_at(kiln, path))["code"] == REFUSED


def test_a_host_extends_the_operators_project_but_takes_nothing_away(projects, operator, elsewhere):
    added = paths_of(operator("add", root=str(elsewhere)))
    extended = projects("register", surface=surface_at(elsewhere, "NOTES.md"))
    assert set(paths_of(extended)) == {"NOTES.md", *added}
    assert set(paths_of(projects("register", surface=surface_at(elsewhere)))) == set(added)

    moved = projects("register", surface=surface_at(elsewhere / "docs"))
    assert moved["code"] == "project-surface-operator-owned"
    assert projects("unregister", surfaceId="kiln")["code"] == "project-surface-operator-owned"


def test_removing_a_folder_closes_what_hosts_registered_in_it(projects, operator, elsewhere):
    operator("add", root=str(elsewhere))
    docs = surface_at(elsewhere / "docs", "glazes.md", id="docs")
    docs["dataSources"] = [{"name": "adr", "path": "adr", "format": "text"}]
    assert projects("register", surface=docs)["surface"]["readable"]

    operator("remove", id="kiln")
    described = projects("describe", surfaceId="docs")
    assert described["page"] is None
    assert "mousecatd project allow docs" in described["surface"]["hint"]
    assert projects("data", surfaceId="docs", source="adr")["code"] == REFUSED
    assert projects("register", surface=docs)["code"] == REFUSED

    operator("allow", id="docs")
    assert projects("data", surfaceId="docs", source="adr")["summary"]["files"] == 1


def test_a_root_that_leaves_the_config_is_closed(daemon, projects, kiln):
    projects("register", surface=surface_at(kiln))
    daemon.config = type(daemon.config)()
    daemon.restart()
    assert projects("describe", surfaceId="kiln")["page"] is None
    assert daemon.get("/api/projects/contents", id="kiln")["documents"] == []


def test_a_caller_with_no_token_reads_and_changes_nothing_unasked(daemon, host, projects, kiln):
    projects("register", surface=surface_at(kiln))
    anonymous = projects_of(host)
    for action, fields in {
        "list": {},
        "describe": {"surfaceId": "kiln"},
        "unregister": {"surfaceId": "kiln"},
        "register": {"group": group_of("studio", "kiln")},
    }.items():
        assert anonymous(action, **fields)["code"] == REFUSED
    assert anonymous("register", surface=surface_at(kiln, id="mine"))["code"] == REFUSED
    assert anonymous("list", permit={"profileId": "operator-interaction"})["code"] == REFUSED
    assert [each["surfaceId"] for each in projects("list")["registered"]] == ["kiln"]


def test_permits_mean_what_the_protocol_says(projects, kiln):
    reader, writer = {"profileId": "observer"}, {"id": "operator-interaction"}
    assert projects("register", surface=surface_at(kiln), permit=reader)["code"] == REFUSED
    assert projects("register", surface=surface_at(kiln), permit=writer)["ok"]
    assert all(projects("list", permit=permit)["ok"] for permit in (reader, writer))


def test_a_hosts_token_opens_no_operator_route(daemon, elsewhere):
    headers = {"Authorization": f"Bearer {daemon.add_host('agent')}"}
    command = {"action": "add", "root": str(elsewhere)}
    assert daemon.http.post("/api/projects", json=command, headers=headers).status_code == 401


@pytest.mark.parametrize(
    ("name", "is_read"),
    [("kiln", True), (".github", True), (".notes", False), ("secrets", False), ("a/.b/c", False)],
)
def test_the_roots_open_an_imported_folder_unless_it_is_private(
    projects, mousecatd, roots, tmp_path, name, is_read
):
    surface = surface_at(folder_with(roots / name))
    state = {"schema": "mousecat.local-state/1", "projectSurfaces": [surface]}
    (tmp_path / "state.json").write_text(json.dumps(state))
    assert mousecatd("import", str(tmp_path / "state.json")).exit_code == 0
    described = projects("describe", surfaceId="kiln")
    assert (described["surface"]["readable"], described["page"] is not None) == (is_read, is_read)


def test_a_private_folder_closes_with_its_project_though_one_around_it_stays(
    projects, operator, elsewhere
):
    hidden = folder_with(elsewhere / ".notes")
    operator("add", root=str(elsewhere))
    operator("add", root=str(hidden), id="notes")
    assert projects("register", surface=surface_at(hidden, id="mine"))["ok"]
    operator("remove", id="notes")
    assert projects("describe", surfaceId="mine")["page"] is None


def test_moving_a_project_closes_what_hosts_registered_where_it_was(projects, operator, elsewhere):
    operator("add", root=str(elsewhere))
    assert projects("register", surface=surface_at(elsewhere, id="mine"))["ok"]
    operator("add", root=str(elsewhere.rename(elsewhere.with_name("moved"))), id="kiln")
    folder_with(elsewhere)
    assert projects("describe", surfaceId="mine")["page"] is None


def test_files_that_no_card_named_close_with_their_folder(daemon, projects, operator, elsewhere):
    operator("add", root=str(elsewhere))
    approved = surface_at(elsewhere, ".env", id="mine")
    projects("register", surface=approved)
    decide(daemon, "once")
    assert projects("register", surface=approved)["ok"]
    assert projects("register", surface=surface_at(elsewhere, ".env", "AGENTS.md", id="mine"))["ok"]
    operator("remove", id="kiln")
    assert projects("describe", surfaceId="mine")["page"] is None


def test_a_marker_does_not_tell_whether_a_private_file_exists(daemon, projects, kiln):
    assert projects("register", surface=surface_at(kiln, identityMarkers=[".git"]))["ok"]
    probing = surface_at(kiln, identityMarkers=[".git", ".env"])
    assert projects("register", surface=probing)["code"] == REFUSED
    decide(daemon, "once")
    assert all(projects("register", surface=probing)["ok"] for _ in range(2))


def test_a_caller_with_no_token_cannot_find_out_the_operators_projects(host, operator, elsewhere):
    operator("add", root=str(elsewhere))
    for root, id in ((elsewhere, "kiln"), (elsewhere.parent, "kiln"), (elsewhere, "other")):
        assert projects_of(host)("register", surface=surface_at(root, id=id))["code"] == REFUSED


def test_allowing_opens_the_folder_that_was_shown(daemon, projects, operator, elsewhere, tmp_path):
    operator("add", root=str(elsewhere))
    projects("register", surface=surface_at(elsewhere / "docs", id="docs"))
    operator("remove", id="kiln")
    (elsewhere / "docs").rename(elsewhere / "aside")
    (elsewhere / "docs").symlink_to(other := folder_with(tmp_path / "other"))
    refused = daemon.post("/api/projects", action="allow", id="docs")
    assert (refused["ok"], str(other) in refused["message"]) == (False, True)
    assert operator("add", root=str(other), id="docs")["surface"]["root"] == str(other)
