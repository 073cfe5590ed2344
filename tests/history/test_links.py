COMMIT = "9f2fcc7a" * 5
OLD, NEW = "a1" * 32, "b2" * 32


def targets(result, part="links"):
    return [(link["target"], link["status"]) for link in result[part]]


def citing(history, ref):
    return [link["ref"] for link in history.show(ref)["backlinks"]]


def test_what_prose_cites_becomes_a_link_and_a_backlink(history):
    history.note("fix", aliases=[COMMIT], title="The fix")
    evidence = history.file("run.json", "{}", aliases=[OLD])
    text = f"Per note:fix, plan-sha256:{OLD} and {COMMIT[:9]}, but not note:lost."
    ruling = history.decide("Ship it?", description=text)
    shown = history.show(ruling)
    assert text in shown["record"]["body"]
    assert targets(shown) == [
        ("note:fix", "resolved"),
        (OLD, "resolved"),
        (COMMIT[:9], "resolved"),
        ("note:lost", "unresolved"),
    ]
    assert citing(history, "note:fix") == citing(history, evidence) == [ruling]
    assert history.show(COMMIT[:7].upper())["record"]["title"] == "The fix"


def test_a_declared_link_keeps_its_relation_at_both_ends(history):
    link = {"relation": "tested-by", "target": "note:later", "basis": "Same schedule"}
    history.note("first", "See note:later and note:first.", links=[link])
    history.note("later")
    assert history.show("note:first")["links"] == [
        {**link, "ref": "note:later", "title": "A note", "status": "resolved"}
    ]
    (backlink,) = history.show("note:later")["backlinks"]
    assert (backlink["relation"], backlink["ref"]) == ("tested-by", "note:first")
    history.note("first", "No longer.")
    assert citing(history, "note:later") == citing(history, "note:first") == []


def test_citing_an_item_cites_its_ask_but_no_other_item(history):
    id = history.host.ask(items=[{"prompt": "A?"}, {"prompt": "B?"}])
    history.note("a", f"See {id}#item-1.")
    assert citing(history, id) == citing(history, f"{id}#item-1") == ["note:a"]
    assert citing(history, f"{id}#item-2") == []


def test_an_alias_never_displaces_an_exact_id(history):
    history.note("alias", aliases=[COMMIT])
    history.decide("The exact one?", interactionId=COMMIT)
    history.note("citing", f"See {COMMIT}.")
    assert history.show(COMMIT)["record"]["title"] == "The exact one?"
    assert (citing(history, COMMIT), citing(history, "note:alias")) == (["note:citing"], [])


def test_an_ambiguous_alias_gives_its_bearers(history):
    history.note("a", aliases=[COMMIT])
    history.note("b", aliases=[COMMIT[:8] + "0" * 32])
    history.note("citing", f"See {COMMIT[:7]}.")
    result = history.show(COMMIT[:7])
    assert (result["ok"], result["status"], result["requested"]) == (False, "ambiguous", COMMIT[:7])
    assert {each["ref"] for each in result["candidates"]} == {"note:a", "note:b"}
    assert targets(history.show("note:citing")) == [(COMMIT[:7], "ambiguous")]
    assert history.show(COMMIT[:9])["record"]["ref"] == "note:a"


def test_a_missing_target_gives_what_resembles_or_cites_it(history):
    history.note("kiln/firing-7")
    history.note("citing", f"See {COMMIT}.")
    for missing, candidate in (("note:kiln/fir", "note:kiln/firing-7"), (COMMIT, "note:citing")):
        page = history.daemon.get("/api/history/record", ref=missing)
        assert page["status"] == "unresolved"
        assert [each["ref"] for each in page["candidates"]] == [candidate]


def test_the_digest_of_a_changed_file_opens_it_as_it_was(history):
    pinned = f"source:kiln:run.json@sha256:{OLD}"
    ref = history.file("run.json", "Before", aliases=[OLD, pinned])
    history.file("run.json", "After", aliases=[NEW])
    bodies = [history.show(name)["record"]["body"] for name in (OLD, pinned, NEW, ref)]
    assert bodies == ["Before", "Before", "After", "After"]
    never = history.show(f"{ref}@sha256:{'c3' * 32}")
    assert (never["status"], never["candidates"][0]["ref"]) == ("unresolved-revision", ref)


def test_a_section_that_is_gone_can_be_cited_but_not_found(history):
    ref = history.file("README.md#old", "Cobalt")
    history.file("README.md#old", "Cobalt", gone=True)
    assert history.find("cobalt") == history.find() == []
    assert "no longer in its file" in history.show(ref)["hint"]


def test_long_lists_of_links_page(history):
    history.note("hub", " ".join(f"note:spoke-{number}" for number in range(200)))
    first = history.show("note:hub")
    rest = history.pages(history.host.follow(first["more"]["links"]))
    listed = [link["target"] for page in (first, *rest) for link in page["links"]]
    assert listed == [f"note:spoke-{number}" for number in range(200)]
