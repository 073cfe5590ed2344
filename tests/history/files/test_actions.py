from functools import partial

import pytest

from support.daemons import eventually


@pytest.fixture
def history(daemon, connect):
    return partial(connect(daemon, token=daemon.add_host("agent")).call, "mousecat_history")


def test_index_returns_once_the_file_can_be_found(project, history):
    project.write("README.md", "# Kiln\n\nA controller.\n\n## Cooling\n\nAnneal overnight.\n")
    project.declare({"path": "README.md", "label": "Handbook"})
    record = history(action="index", surfaceId="Kiln", path="./README.md")["record"]
    assert (record["ref"], record["title"]) == ("source:kiln:README.md", "Handbook")
    hits = history(query="anneal")["records"]
    assert [hit["ref"] for hit in hits] == ["source:kiln:README.md#cooling"]
    assert history(action="index", surfaceId="kiln", path="README.md")["record"] == record


def test_a_section_that_is_gone_can_be_cited_but_is_not_found(project, history):
    project.write("README.md", "# Cooling\n\nAnneal overnight.\n")
    project.declare("README.md")
    project.settle()
    project.write("README.md", "Nothing here.")
    assert history(action="index")["counts"] == {"indexed": 1, "missing": 0, "unavailable": 0}
    assert history(query="anneal")["total"] == 0
    assert history(ref="source:kiln:README.md#cooling")["record"]["body"] == "Anneal overnight."


def test_index_says_why_it_cannot(project, history):
    project.write("old.md", b"caf\xe9")
    project.write("other.md", "Not declared.")
    project.declare("old.md", "absent.md")
    for surface, path, code, words in (
        ("harbour", "old.md", "surface-not-registered", "no registered project"),
        ("harbour", None, "surface-not-registered", "no registered project"),
        (None, "old.md", "surface-not-registered", "must name the project"),
        ("kiln", "other.md", "source-not-declared", "not a file that this project declares"),
        ("kiln", "../kiln/old.md", "source-not-declared", "not a file that this project declares"),
        ("kiln", "old.md", "source-unavailable", "not UTF-8"),
        ("kiln", "absent.md", "source-unavailable", "does not exist"),
    ):
        refusal = history(action="index", surfaceId=surface, path=path)
        assert refusal["code"] == f"history-{code}"
        assert words in refusal["message"]


def test_coverage_comes_in_pages_with_the_gaps_first(project, history):
    paths = [f"docs/{number:03}.md" for number in range(100)]
    for path in paths:
        project.write(path, "Words.")
    project.write("old.md", b"caf\xe9")
    project.declare("absent.md", "old.md", sources=["docs"])
    project.settle()
    pages = [history(action="coverage", project="Kiln")]
    while "next" in pages[-1]:
        pages.append(history(action="coverage", project="Kiln", after=pages[-1]["next"]))
    assert len(pages) > 1
    assert [f["path"] for page in pages for f in page["files"]] == ["old.md", "absent.md", *paths]
    assert pages[-1]["counts"] == {"indexed": 100, "missing": 1, "unavailable": 1}
    assert [file["path"] for file in history(query="words")["coverage"]] == ["old.md", "absent.md"]


def test_the_operators_coverage_filters_and_follows_changes(project, daemon):
    project.declare("README.md", "LOG.md")
    project.settle()
    assert daemon.get("/api/coverage")["counts"]["missing"] == 2
    project.write("LOG.md", "Fired.")
    project.settle()
    page = daemon.get("/api/coverage", project="project:kiln", status="indexed")
    assert [file["path"] for file in page["files"]] == ["LOG.md"]
    assert (page["counts"], page["next"]) == ({"indexed": 1, "missing": 1, "unavailable": 0}, None)
    other = daemon.get("/api/coverage", project="harbour")
    assert (other["files"], sum(other["counts"].values())) == ([], 0)
    for wrong in ({"status": "fine"}, {"after": "nonsense"}):
        assert daemon.get("/api/coverage", **wrong)["code"] == "invalid-input"
    project.remove()
    eventually(lambda: not any(daemon.get("/api/coverage")["counts"].values()))


def test_a_host_that_may_not_read_learns_nothing_of_the_files(project, host):
    project.write("README.md", "# Private plans")
    project.declare("README.md")
    for call in (
        {"action": "coverage"},
        {"action": "index", "surfaceId": "kiln", "path": "README.md"},
    ):
        result = host.call("mousecat_history", **call)
        assert "Private" not in str(result)
        assert "files" not in result
