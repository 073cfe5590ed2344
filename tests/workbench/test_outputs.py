import json

from mousecat.core import limits
from support.gate import everything_in
from support.images import encoded, png
from support.lab_upstream import SCHEMA
from support.workbenches import GRAPH, REPRESENTATION, TABLE, layer, view

KEY = "ghp_" + "a1B2" * 9


def shown(daemon, bench):
    return daemon.get("/api/workbenches/detail", id=bench.id)["representation"]


def of(*views, **fields):
    return {**REPRESENTATION, "views": views, **fields}


def test_the_page_gets_every_form_and_the_host_only_an_outline(daemon, bench, mousecatd, tmp_path):
    operated = bench.show()
    outline = operated["representation"]
    assert (outline["workbenchId"], outline["projectRef"]) == (bench.id, "project:kiln")
    assert not any("content" in each for each in outline["views"])

    table, text, image, graph = (each["content"] for each in shown(daemon, bench)["views"])
    assert table["rows"] == TABLE["rows"]
    assert [column["layerRef"] for column in table["columns"]] == [None, "rates"]
    assert text["passages"] == [{"text": "It ran <b>late</b>.", "layerRef": None}]
    assert daemon.http.get(f"/api/attachments/{image['image']['sha256']}").content == png(40, 30)
    assert [node["label"] for node in graph["nodes"]] == ["element", "Late"]
    assert (graph["edges"][0]["source"], graph["edges"][0]["label"]) == ("element", "may explain")

    assert json.loads(mousecatd("store", "check", "--json").stdout)["problems"] == []
    assert mousecatd("backup", str(tmp_path / "all.zip")).exit_code == 0
    assert image["image"]["sha256"].encode() in (tmp_path / "all.zip").read_bytes()
    exported = mousecatd("export").stdout
    assert "It ran <b>" in exported
    assert operated["receipt"]["inputDigest"] not in exported


def test_a_sweep_deletes_the_image_of_a_replaced_representation(daemon, home, bench, mousecatd):
    bench.show()
    bench.show(of(view("image", {"data": encoded(png(seed=1))}, "sketch")))
    daemon.stop()
    assert "Deleted 1 attachment" in mousecatd("store", "sweep").stdout
    assert [path.read_bytes() for path in home.attachments.iterdir()] == [png(seed=1)]


def test_content_may_lie_in_the_result_or_be_attached(daemon, home, bench):
    views = [
        view("table", None, "log", "rates", artifactRef="#/result/0/a~1b"),
        view("image", {}, "sketch"),
        view("text", [f"The key is {KEY}", {"text": "Why?", "layerRef": "cause"}], "cause"),
        view("mesh", {"vertices": []}, "sketch", artifactRef="kiln:meshes/7"),
    ]
    output = {"schema": SCHEMA, "result": [{"a/b": TABLE}], "representation": of(*views)}
    attached = {"type": "image", "mimeType": "image/png", "data": encoded(png(8, 6))}
    assert bench.operate("say-state", {"structuredContent": output, "content": [attached]})["ok"]
    table, image, text, mesh = (each["content"] for each in shown(daemon, bench)["views"])
    assert (table["rows"], image["image"]["width"], mesh) == (TABLE["rows"], 8, None)
    assert text["passages"][0]["text"] == "The key is [secret-redacted]"
    assert KEY.encode() not in everything_in(home)


def test_a_tool_that_knows_nothing_of_mousecat_is_passed_through(bench):
    for said, result in [
        ('{"sourceVector": 7}', {"sourceVector": 7}),
        ("1.10", "1.10"),
        ("{", "{"),
    ]:
        assert (
            bench.operate("say", {"content": [{"type": "text", "text": said}]})["result"] == result
        )
    failed = bench.operate(
        "say", {"content": [{"type": "text", "text": "No such"}], "isError": True}
    )
    assert failed["code"] == failed["receipt"]["code"] == "project-workbench-operation-failed"
    assert failed["message"].endswith("No such")


def test_a_faulty_output_is_named_and_replaces_nothing(monkeypatch, daemon, bench):
    bench.show()
    before = shown(daemon, bench)
    unsourced = {**layer("log", "source-fact"), "sourceRefs": []}
    for representation, cause in [
        ("a picture", "must be an object"),
        (of(layers=[layer("log", "hunch")]), "evidenceClass"),
        (of(layers=[unsourced]), "must have sourceRefs"),
        (of(view("text", "Unlabelled")), "layerRefs"),
        (of(view("text", "Mislabelled", "rumour")), "no layer rumour"),
        (of(view("table", TABLE, "log")), "rates is not one of its layerRefs"),
        (of(view("table", {"columns": ["a"], "rows": [[1, 2]]}, "log")), "has 2 cells"),
        (of(view("table", {"columns": ["a"], "rows": [[{}]]}, "log")), "rows[0]"),
        (of(view("graph", {**GRAPH, "nodes": []}, "log")), "which is no node"),
        (of(view("image", {"data": encoded(png()[:-20])}, "log")), "not a usable PNG"),
        (of(view("image", {}, "log")), "no image number 1"),
        (of(view("text", None, "log", artifactRef="#/result/none")), "nothing at"),
        (of(workbenchId="another"), "another workbench"),
        (of(projectRef="harbour"), "is not project:kiln"),
    ]:
        refused = bench.show(representation)
        assert refused["code"] == "project-workbench-output-invalid", representation
        assert cause in refused["message"]
    assert "schema is lab.state/1" in bench.show(schema="lab.state/2")["message"]
    foreign = bench.show(sourceVector=[{"authority": "svn", "sourceRevision": "1"}])
    assert foreign["code"] == "project-workbench-source-authority-mismatch"
    monkeypatch.setattr(limits, "OPERATION_OUTPUT_BYTES", 1000)
    assert "larger than 1000" in bench.show()["message"]
    assert (shown(daemon, bench), bench.state) == (before, "active")


def test_a_representation_of_an_older_source_is_stale_from_the_start(daemon, bench):
    older = of(sourceVector=[{"authority": "git", "sourceRevision": "r0"}])
    assert bench.show(older)["representation"]["freshness"] == "stale"
    assert (shown(daemon, bench)["freshness"], bench.state) == ("stale", "active")
