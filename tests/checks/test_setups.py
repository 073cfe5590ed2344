import pytest

from mousecat.checks import setups
from support.checks import TEST
from support.ollama import WEIGHTS

OTHER = "b2" * 32


def test_a_setup_repeats_and_changes_only_with_replace(agent, ollama):
    first = agent.set_up()
    assert (first["configured"], first["model_digest"]) == (True, f"sha256:{WEIGHTS}")
    assert agent.set_up() == {**first, "configured": False}
    replaced = agent.set_up(effective_context_limit=4096, replace=True)
    assert replaced["execution_profile_id"] != first["execution_profile_id"]


def test_a_conflict_names_the_argument_that_differs(agent):
    pinned = {"ollama_model": None, "model_digest": WEIGHTS}
    changes = {
        "repository": "studio/other",
        "model_digest": OTHER,
        "model_class": "local-large",
        "effective_context_limit": 4096,
        "runtime_kind": "other",
        "runtime_version": "2",
    }
    assert agent.set_up(**pinned)["configured"]
    for name, value in changes.items():
        refused = agent.set_up(**pinned | {name: value})
        assert refused["code"] == "setup-conflict"
        assert f"another {name}." in refused["message"]


@pytest.mark.parametrize(
    ("name", "source", "path"),
    [
        ("plain", "models.example/library", "plain/latest"),
        ("team/coder:7b", "models.example/team", "coder/7b"),
        ("hub.example/team/coder:Q4_K_M", "hub.example/team", "coder/Q4_K_M"),
    ],
)
def test_a_name_finds_its_manifest(agent, ollama, name, source, path):
    ollama.pull(path, OTHER, source)
    assert agent.set_up(ollama_model=name)["model_digest"] == f"sha256:{OTHER}"


def test_a_model_that_cannot_be_identified_is_refused(agent, ollama):
    ollama.pull("twice/latest", OTHER)
    ollama.pull("twice/latest", WEIGHTS, "hub.example/library")
    ollama.pull("cloud/latest", OTHER).write_text('{"layers": null}')
    ollama.pull("broken/latest", OTHER).write_text("{")
    for name in ("absent", "../library/coder:7b", "cod*:7b", "twice", "cloud", "broken"):
        assert agent.set_up(ollama_model=name)["code"] == "model-unavailable", name
    assert "exactly one" in agent.set_up(model_digest=OTHER)["message"]


@pytest.mark.parametrize("drift", ["model", "contract"])
def test_drift_stops_recording_and_replacing_leaves_the_pins(agent, ollama, monkeypatch, drift):
    agent.set_up()
    assert agent.execute("compute_scaling_pin", variations=5)["is_pinned"]
    if drift == "model":
        ollama.pull("coder/7b", OTHER)
    else:
        monkeypatch.setattr(setups, "CONTRACT", "newer")
    assert agent.verify("verify_and_record", test_command=TEST)["code"] == f"{drift}-drift"
    assert agent.mend()["code"] == f"{drift}-drift"
    assert agent.set_up()["code"] == "setup-conflict"
    assert agent.set_up(replace=True)["configured"]
    assert not agent.execute("compute_scaling_status")["is_pinned"]
