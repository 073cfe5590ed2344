"""Finding a person, and reading what the producer says of them."""

import re

from playwright.sync_api import expect

from browser.inspecting import crowd, only, rows_in
from support.observations import episode, now_ms, observation, people

pytest_plugins = ["browser.inspecting_fixtures"]

SCROLLED = "(pane) => pane.scrollTop"


def test_a_person_is_shown_in_separate_parts(panels, start_town):
    start_town().observe()
    panels.inspect()
    assert rows_in(panels.region("Synopsis")) == {"Doing": "Mending nets", "Place": "Dock"}
    assert rows_in(panels.region("Live facts")) == {"Hunger": "62%"}
    expect(panels.part("Events")).to_contain_text(re.compile(r"Ate bread at the store\.Hour 6\.25"))
    expect(panels.region("Synopsis")).to_be_hidden()
    assert rows_in(panels.part("Provenance"))["Body"] == "physiology · observed"

    cognition = panels.part("Cognition")
    expect(panels.region("Model ordinary")).to_contain_text("The store has bread (held)80%")
    assert rows_in(panels.region("Model associative")) == {
        "Evidence": "Ate bread at the store.",
        "Missing": "A look at the store before dawn",
    }
    cognition.get_by_text("Succeeded").click()
    scores = cognition.get_by_role("table", name="Predictions against the outcome")
    expect(scores.get_by_role("cell")).to_have_text(["80%", "yes", "0.04", "40%", "yes", "0.36"])
    assert rows_in(panels.region("Decisions"))["Capabilities: cook"] == "yes"
    assert not re.search(r'[{}"]', panels.inspector.text_content())


def test_names_are_the_producers_and_only_a_stated_success_is_one(panels, start_town):
    at = now_ms()
    fisher, _ = people(at)
    unobserved = {name: value for name, value in episode().items() if name != "outcome"}
    tidal = {**unobserved["proposals"][0], "modelId": "tide-table", "actionId": "castNets"}
    unobserved |= {"proposals": [tidal], "disagreement": False}
    unobserved |= {"selectedModelId": "tide-table", "selectedActionId": "castNets"}
    fisher["cognition"]["episodes"] = [
        {**unobserved, "id": "cut", "status": "censored", "worldHours": 5},
        {**unobserved, "id": "open", "status": "attempted"},
    ]
    start_town().observe(at=at, people=[fisher])
    panels.inspect()
    panels.part("Cognition")
    decisions = panels.region("Decisions")
    expect(decisions.locator(".badge")).to_have_text(["Not observed", "Censored"])
    decisions.get_by_text("Cast nets").last.click()
    expect(decisions).to_contain_text("Tide table proposed castNets")
    expect(decisions).to_contain_text("It counts for no model and against none.")


def test_the_inspection_goes_stale_by_its_own_clock(panels, start_town):
    town = start_town()
    at = now_ms()
    panels.page.clock.set_fixed_time((at + 2_900) / 1000)
    town.observe(at=at)
    panels.inspect()
    stale = panels.inspector.get_by_text("Stale")
    expect(panels.inspector).to_contain_text("Sampled")
    expect(stale).to_be_hidden()
    panels.page.clock.set_fixed_time((at + 3_100) / 1000)
    expect(stale).to_be_visible()
    expect(panels.state).to_have_text("live")
    town.observe(at=at + 1_000)
    expect(stale).to_be_hidden()


def test_a_failed_inspection_and_a_failed_section_say_why(panels, start_town):
    at = now_ms()
    fisher, _ = people(at)
    fisher["sections"][0] |= {"status": "failed", "message": "No body.", "rows": []}
    failed = {**observation(at)["inspection"], "status": "failed", "message": "The probe broke."}
    start_town().observe(at=at, people=[fisher], inspection=failed)
    panels.inspect()
    expect(panels.inspector).to_contain_text("Failed The probe broke.")
    expect(panels.region("Live facts")).to_have_text("Body FailedNo body.")


def test_a_person_has_an_address_that_an_enlarged_camera_keeps(panels, start_town):
    odd = {"id": "a/b #1%", "label": "The stranger"}
    start_town().observe(people=[odd, *crowd(2)])
    panels.inspect("The stranger")
    assert panels.page.url.endswith("#/simulation/town/person/a%2Fb%20%231%25")
    panels.page.reload()
    expect(panels.name).to_have_text("The stranger")
    expect(panels.cameras).to_have_count(2)
    panels.press("e", "n")
    expect(panels.name).to_have_text("Villager 0")
    expect(panels.cameras).to_have_count(1)
    panels.press("x")
    expect(panels.inspector).to_be_hidden()
    panels.page.go_back()
    expect(panels.name).to_have_text("Villager 0")


def test_someone_who_drops_out_stays_as_they_were_last_seen(panels, start_town):
    town = start_town()
    town.observe()
    panels.inspect()
    town.observe(people=crowd(1))
    expect(panels.inspector).to_contain_text("This is the last that it said of them.")
    expect(panels.region("Synopsis")).to_contain_text("Mending nets")
    expect(panels.people.get_by_role("option")).to_have_text(
        ["The fisher unavailable", "Villager 0"]
    )
    town.observe()
    expect(panels.inspector).not_to_contain_text("Unavailable")


def test_a_full_list_draws_only_what_is_near_and_is_searched_by_keys(panels, start_town):
    start_town().observe(people=crowd(2_048))
    expect(panels.region("People")).to_contain_text("People 2,048")
    panels.people.evaluate("(list) => list.scrollTo(0, list.scrollHeight)")
    expect(panels.person("Villager 2047")).to_be_in_viewport()
    assert panels.people.get_by_role("option").count() < 40
    panels.press("/")
    panels.type("villager 204")
    expect(panels.region("People")).to_contain_text("10 of 2,048")
    panels.press("ArrowDown", "ArrowDown", "Enter")
    expect(panels.name).to_have_text("Villager 2040")
    panels.type("x")
    expect(panels.region("People")).to_contain_text("No one matches.")


def test_nothing_that_arrives_moves_the_focus_a_scroll_or_a_draft(panels, start_town):
    def sample(town, title, others):
        at = now_ms()
        fisher, _ = people(at)
        fisher["summary"] = "\n".join(f"Fact {number}: {title}" for number in range(60))
        town.observe(at=at, title=title, people=[fisher, *crowd(others)])
        panels.has_heard(title)

    town = start_town(only("speak"))
    sample(town, "first", 200)
    panels.inspect()
    expect(panels.region("Synopsis")).to_contain_text("first")
    panes = [panels.people, panels.inspector.locator(".inspector-body")]
    for pane in panes:
        pane.evaluate("(pane) => pane.scrollTo(0, 280)")
    panels.speech.fill("Mind the")

    sample(town, "later", 300)
    town.end()
    expect(panels.state).to_have_text("ended")
    following = start_town(only("speak"), sessionId="run-2")
    expect(panels.state).to_have_text("live")
    sample(following, "again", 250)
    expect(panels.region("Synopsis")).to_contain_text("again")

    panels.type(" tide")
    expect(panels.speech).to_have_value("Mind the tide")
    assert [pane.evaluate(SCROLLED) for pane in panes] == [280, 280]


def test_an_open_decision_outlasts_the_producers_list(panels, start_town):
    town = start_town()
    town.observe()
    panels.inspect()
    panels.part("Cognition").get_by_text("Succeeded").click()
    expect(panels.region("Decisions").get_by_role("table")).to_be_visible()
    at = now_ms()
    fisher, _ = people(at)
    fisher["cognition"]["episodes"] = []
    town.observe(at=at, people=[fisher])
    expect(panels.region("Decisions")).to_contain_text("The producer no longer lists this.")
    expect(panels.region("Decisions").get_by_role("table")).to_be_visible()
