"""Which questions a project lists."""

import json

from support.projects import folder_with, group_of, surface_at


def ids(reply, part="live"):
    return [thread["interactionId"] for thread in reply["threads"][part]]


def test_work_belongs_by_ref_by_folder_or_by_association(agent, projects, kiln):
    asks = {
        "by-ref": {"projectRef": "project:kiln"},
        "by-name": {"projectRef": "Kiln"},
        "by-folder": {"cwd": str(kiln / "docs")},
        "associated": {},
        "other": {"projectRef": "harbour"},
    }
    for id, fields in asks.items():
        agent.ask("?", interactionId=id, sessionId=id, **fields)
    associated = ["associated", "by-ref", "never-asked", "x" * 512]
    projects("register", surface=surface_at(kiln, interactionIds=associated))

    belonging = ["associated", "by-folder", "by-name", "by-ref"]
    assert ids(projects("threads", surfaceId="kiln")) == belonging
    assert ids(projects("describe", surfaceId="kiln")) == belonging
    assert ids(projects("describe", projectRef="harbour")) == ["other"]
    assert ids(projects("threads")) == ["other", *belonging]
    for id in asks:
        agent.widget("close", interactionId=id, sessionId=id)
    assert ids(projects("threads", projectRef="kiln"), "archived") == belonging


def test_a_folder_of_projects_does_not_take_their_work(agent, projects, operator, roots, kiln):
    operator("add", root=str(roots), id="all")
    operator("add", root=str(kiln), id="oven")
    asked = agent.ask("?", cwd=str(kiln))
    assert ids(projects("threads", surfaceId="oven")) == [asked]
    assert ids(projects("threads", surfaceId="all")) == []
    projects("register", group=group_of("inner", "oven"))
    projects("register", group=group_of("outer", "inner"))
    assert ids(projects("threads", groupId="outer")) == [asked]


def test_a_thread_counts_its_items(daemon, agent, projects):
    asked = agent.ask(
        items=[{"prompt": f"{n}?"} for n in range(5)], projectRef="kiln", title="Five"
    )
    daemon.answer(asked, "item-1", notes="yes")
    daemon.answer(asked, "item-2", command="hold", notes="no")
    daemon.answer(asked, "item-3", command="defer")
    agent.widget("close", interactionId=asked, itemIds=["item-4"])
    (thread,) = projects("threads", projectRef="kiln")["threads"]["live"]
    counts = [thread[f"{name}Count"] for name in ("item", "open", "deferred", "held", "withdrawn")]
    assert (thread["title"], thread["status"], counts) == ("Five", "open", [5, 1, 1, 1, 1])
    assert thread["updatedAt"] > thread["createdAt"]


def test_threads_page_live_first_then_newest_first(agent, projects):
    asked = [agent.ask("long " * 60, projectRef=("kiln", "Kiln")[n % 2]) for n in range(45)]
    for id in asked[20:]:
        agent.widget("close", interactionId=id)
    pages = [projects("threads", projectRef="kiln")]
    while "next" in pages[-1]:
        pages.append(agent.follow(pages[-1]["next"]))
    assert [id for page in pages for id in ids(page)] == asked[19::-1]
    assert [id for page in pages for id in ids(page, "archived")] == asked[:19:-1]
    assert max(len(json.dumps(page)) for page in pages) < 10_000
    assert projects("threads", page="nonsense")["code"] == "invalid-input"


def test_association_gives_no_authority_and_shows_nothing_sensitive(
    daemon, connect, agent, projects, kiln
):
    owner = connect(daemon, token=daemon.add_host("owner"))
    plain = owner.ask("Which cone?", projectRef="harbour")
    owner.ask("The vault's code?", sensitive=True, interactionId="vault", projectRef="hush")
    projects("register", surface=surface_at(kiln, interactionIds=[plain, "vault"]))

    listed = projects("threads", surfaceId="kiln")
    assert ids(listed) == ["[sensitive-redacted]", plain]
    assert listed["threads"]["live"][1]["projectRef"] == "harbour"
    shown = json.dumps([listed, projects("threads")])
    assert not any(word in shown for word in ("vault", "hush"))
    assert agent.widget("close", interactionId=plain)["code"] == "interaction-not-owned"


def test_the_page_reaches_work_that_no_project_holds(daemon, agent, operator, roots):
    operator("add", root=str(folder_with(roots / "kiln")))
    agent.ask("?", sessionId="a", cwd=str(roots / "kiln" / "docs"))
    agent.ask("?", sessionId="b", projectRef="project:Harbour")
    lone = agent.ask("?", sessionId="c")
    daemon.answer(lone, notes="yes")

    nodes = daemon.get("/api/projects")["nodes"]
    assert [(node["kind"], node["label"], node["refs"]) for node in nodes] == [
        ("surface", "kiln", ["kiln"]),
        ("seen", "Harbour", ["harbour"]),
        ("unassigned", "No project", []),
    ]
    (thread,) = daemon.get("/api/projects/threads", kind="unassigned")["archived"]
    assert thread["interactionId"] == lone


def test_the_history_agrees_on_what_is_a_projects_work(daemon, agent, projects, operator, kiln):
    operator("add", root=str(kiln), id="oven")
    asked = agent.ask("Which cone?", cwd=str(kiln / "docs"))
    daemon.answer(asked, notes="Six")
    assert ids(projects("threads", surfaceId="oven"), "archived") == [asked]
    rulings = daemon.get("/api/history", project="oven", standing="answered")["records"]
    assert [each["title"] for each in rulings] == ["Which cone?"]
