"""Surfaces, groups and drafts, as the protocol has them."""

import json

import pytest

from support.projects import folder_with, group_of, surface_at

GRAPH = "development.continuity-graph/1"


def documents(*entries):
    return {"governingDocuments": list(entries)}


def sources(**fields):
    return {"dataSources": [{"name": "map", "path": "map.json", "format": "json", **fields}]}


FAULTS = [
    ({"surfaceId": "two  words"}, "id-invalid"),
    ({"projectRef": None}, "project-ref-required"),
    ({"projectKind": "-"}, "project-kind-invalid"),
    ({"root": None}, "root-required"),
    ({"root": "relative/kiln"}, "root-required"),
    ({"identityMarkers": []}, "identity-marker-invalid"),
    ({"identityMarkers": ["../x"]}, "identity-marker-invalid"),
    (documents(), "governing-document-required"),
    (documents({"path": "a"}), "document-role-invalid"),
    (documents({"role": "a", "path": "a"}, {"role": "A", "path": "b"}), "document-role-invalid"),
    (documents({"role": "a", "path": "a"}, {"role": "b", "path": "./a"}), "document-path-invalid"),
    *(
        (documents({"role": "a", "path": path}), "document-path-invalid")
        for path in ("/a", "a/../../b", "a\\b", "~/a", "C:/a", "a\0b", "a" * 513)
    ),
    ({"interactionIds": [str(n) for n in range(257)]}, "interaction-ids-invalid"),
    (sources(format="csv"), "data-source-invalid"),
    (sources(maxBytes=2**30), "data-source-invalid"),
    (sources(schema="other/1"), "data-schema-invalid"),
    (sources(schema=GRAPH, format="text"), "data-schema-invalid"),
    ({"extra": [{"RenderCode": "x"}]}, "executable-or-secret-field-rejected"),
]


def test_each_fault_has_its_code(projects, kiln):
    for fields, fault in FAULTS:
        reply = projects("register", surface=surface_at(kiln) | fields)
        assert reply["code"] == f"project-surface-{fault}", (fields, reply)
    for root, fault in {"absent": "root-unreadable", "README.md": "root-not-a-directory"}.items():
        reply = projects("register", surface=surface_at(kiln / root))
        assert reply["code"] == f"project-surface-{fault}"
    assert projects("list")["registered"] == []


def test_calls_that_name_nothing_known(projects, kiln):
    projects("register", surface=surface_at(kiln))
    assert projects("register")["code"] == "project-surface-required"
    assert projects("describe")["code"] == "project-surface-or-ref-required"
    assert projects("describe", surfaceId="no")["code"] == "unknown-project-surface"
    assert projects("describe", projectRef="no")["code"] == "unknown-project-surface"
    assert projects("describe", groupId="no")["code"] == "unknown-project-group"
    unknown_source = projects("data", surfaceId="kiln", source="no")
    assert unknown_source["code"] == "project-surface-data-source-unknown"
    assert projects("explode")["code"] == "unknown-project-surface-action"


def test_a_surface_is_described_replaced_and_unregistered(projects, kiln):
    surface = surface_at(kiln, "README.md", "ABSENT.md", **sources(schema=GRAPH), unknown=1)
    registered = projects("register", surface=json.dumps(surface | {"surfaceId": " Kiln "}))
    assert registered["schema"] == "mousecat.projects.register/1"
    (source,) = registered["surface"]["dataSources"]
    assert (source["schema"], source["maxBytes"]) == (GRAPH, 16 * 2**20)

    page = projects("describe", projectRef="Kiln")["page"]
    assert page["identityMarkers"] == [{"path": "README.md", "exists": True}]
    readme, absent = page["governingDocuments"]
    assert readme["excerpt"] == ["# Kiln", "", "Firing schedules for the studio."]
    assert (readme["bytes"], readme["truncated"], readme["required"]) == (41, False, True)
    assert (absent["exists"], absent["excerpt"]) == (False, [])
    assert (page["dataSources"][0]["schema"], page["dataSources"][0]["exists"]) == (GRAPH, False)

    projects("register", surface=surface_at(kiln, "AGENTS.md"))
    (replaced,) = projects("list")["registered"]
    assert [each["path"] for each in replaced["governingDocuments"]] == ["AGENTS.md"]
    assert projects("unregister", surfaceId="kiln")["ok"]
    assert projects("list")["registered"] == []


def test_groups_nest_but_never_in_a_circle(projects, kiln):
    projects("register", surface=surface_at(kiln))
    projects("register", group=group_of("ceramics", "kiln"))
    assert projects("register", group=group_of("studio", "ceramics", "kiln"))["ok"]
    for group, fault in [
        (group_of("ceramics", "studio"), "member-invalid"),
        (group_of("ceramics", "ceramics"), "member-invalid"),
        (group_of("empty"), "member-invalid"),
        (group_of("other", "absent"), "member-unknown"),
        (group_of("no id", "kiln"), "id-invalid"),
        (group_of("other", "kiln", label=" "), "label-required"),
        (group_of("other", "kiln", html="<b>"), "executable-or-secret-field-rejected"),
    ]:
        assert projects("register", group=group)["code"] == f"project-group-{fault}"

    inner, surface = projects("describe", groupId="studio")["members"]
    assert inner["group"]["memberSurfaceIds"] == ["kiln"]
    assert surface["page"]["root"] == str(kiln)
    projects("unregister", surfaceId="kiln")
    assert projects("describe", groupId="ceramics")["members"][0]["missing"]


def test_two_groups_put_at_once_do_not_close_a_circle(agent, projects, kiln):
    projects("register", surface=surface_at(kiln))
    for id in "ab":
        projects("register", group=group_of(id, "kiln"))
    calls = [
        agent.start("mousecat_projects", action="register", group=group_of(outer, inner))
        for outer, inner in ("ab", "ba")
    ]
    assert sorted(call.result()["ok"] for call in calls) == [False, True]


def test_long_lists_page_without_loss(agent, projects, roots):
    names = [f"doc-{n:02}.md" for n in range(40)]
    root = folder_with(roots / "long", dict.fromkeys(names, f"{'word ' * 15}\n" * 20))
    for id in "abcd":
        projects("register", surface=surface_at(root, *names, id=id))

    def pages(reply):
        return [reply, *pages(agent.follow(reply["next"]))] if "next" in reply else [reply]

    described = pages(projects("describe", surfaceId="a"))
    assert [d["path"] for each in described for d in each["page"]["governingDocuments"]] == names
    listed = pages(projects("list"))
    assert [s["surfaceId"] for each in listed for s in each["registered"]] == list("abcd")
    assert min(len(described), len(listed)) > 1
    assert max(len(json.dumps(each)) for each in described + listed) < 11_000


def test_drafts_say_why_a_folder_does_not_qualify(projects, roots, kiln, elsewhere):
    git = {".git/HEAD": ""}
    folder_with(kiln, git)
    folder_with(roots / "no-ledger", {**git, "README.md": "", "AGENTS.md": ""})
    folder_with(roots / "one", {**git, "CHANGELOG.md": ""})
    folder_with(roots / "plain")
    (roots / "link").symlink_to(elsewhere)
    drafts = projects("discover")["drafts"]
    assert [each["evidence"].get("reason") for each in drafts] == [
        None,
        "no-governing-ledger",
        "fewer-than-two-governing-candidates",
        "not-a-git-repository",
    ]
    roles = [each["role"] for each in drafts[0]["draft"]["governingDocuments"]]
    assert roles == ["readme", "instructions", "history"]
    assert projects("register", surface=drafts[0]["draft"])["ok"]

    plain = projects("draft", root=str(roots / "plain"))
    assert plain["draft"] is None
    assert projects("register", surface=plain["proposal"])["ok"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_remotes_show_no_credentials(projects, kiln, line_end):
    shown_as = {
        "https://me:hunter2@forge.example/kiln.git": "https://forge.example/kiln.git",
        "https://hunter2@forge.example/kiln.git": "https://forge.example/kiln.git",
        '"https://me:hun/ter2@x@forge.example/kiln"': "https://forge.example/kiln",
        "https://forge.example/kiln?private_token=hunter2": "https://forge.example/kiln",
        "https://forge.example/kiln?t=a@hunter2": "https://[secret-redacted]",
        "hunter2@forge.example:kiln.git": "forge.example:kiln.git",
        "git@forge.example:kiln.git": "git@forge.example:kiln.git",
    }
    lines = [f'[remote "r{at}"]{line_end}\turl = {url}' for at, url in enumerate(shown_as)]
    folder_with(kiln, {".git/config": line_end.join(lines)})
    remotes = projects("draft", root=str(kiln))["evidence"]["gitRemotes"]
    assert [remote["url"] for remote in remotes] == list(shown_as.values())
