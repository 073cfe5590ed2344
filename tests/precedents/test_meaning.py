import logging
import shutil
import subprocess
import sys
import threading

import pytest
from click.testing import CliRunner

from mousecat.cli.model import model as model_command
from mousecat.precedents.meaning import files
from mousecat.precedents.meaning import model as loading
from support.daemons import eventually

FORMAT = "How should prices be represented in the database?"
FORMATS = ["Integer cents", "Decimal", "Float"]
REWORDED = "What column type do you want for money amounts?"
REWORDED_FORMATS = ["NUMERIC with two places", "Integer cents"]


@pytest.fixture(scope="session")
def source():
    """The hub's client keeps it in the user's cache. A failed download fails the tests."""
    return files.download()


@pytest.fixture
def folder(home):
    return files.folder_in(home.root)


@pytest.fixture
def installed(source):
    assert model("install", "--from", source).exit_code == 0


def model(*arguments):
    return CliRunner().invoke(model_command, list(map(str, arguments)), catch_exceptions=False)


def offered(court, prompt=REWORDED, options=REWORDED_FORMATS):
    """From the card, which waits for the model to load."""
    offer = court.offer(court.ask(prompt, options))
    return offer and offer["ruling"]["ref"]


def test_a_running_daemon_follows_its_installing_and_removal(court, source, folder):
    ruling = court.rule("Integer cents", FORMAT, FORMATS)
    assert offered(court) is None

    assert model("install", "--from", source).exit_code == 0
    assert offered(court) == ruling.ref
    assert court.ask(REWORDED, REWORDED_FORMATS).offered == [ruling.ref]

    assert "Removed" in model("remove").output
    assert offered(court) is None
    assert list(folder.parent.iterdir()) == []
    assert "not installed" in model("remove").output


@pytest.mark.usefixtures("installed")
@pytest.mark.parametrize(
    ("prompt", "options"),
    [
        ("How should weights be represented in the database?", FORMATS),
        ("Who may change prices in the database?", ["Managers", "Anyone"]),
        ("Prices come from the database. Which font do you want them in?", ["Inter", "Times"]),
    ],
)
def test_a_look_alike_gets_nothing(court, prompt, options):
    court.rule("Integer cents", FORMAT, FORMATS)

    assert offered(court, prompt, options) is None


@pytest.mark.usefixtures("installed")
def test_the_latest_of_many_repeats_fills_the_draft_and_stays_once_answered(court, daemon):
    for _ in range(10):
        court.rule("Float", FORMAT, FORMATS)
    latest = court.rule("Integer cents", FORMAT, FORMATS)
    case = court.ask(REWORDED, REWORDED_FORMATS)

    assert court.offer(case)["draft"]["choices"] == [1]

    daemon.answer(case.id, value="NUMERIC with two places")
    assert court.offer(case)["ruling"]["ref"] == latest.ref


@pytest.mark.usefixtures("installed")
def test_a_damaged_model_leaves_the_words_until_it_is_installed_again(
    court, source, folder, caplog
):
    (folder / files.WEIGHTS).write_bytes(b"cut short")
    ruling = court.rule("Integer cents", FORMAT, FORMATS)
    same_words = "Prices are about to go into the database. What is best to represent them?"

    assert offered(court, same_words, FORMATS) == ruling.ref
    assert offered(court) is None
    [warning] = [each for each in caplog.records if each.levelno == logging.WARNING]
    assert "model_quantized.onnx is damaged" in warning.getMessage()

    model("install", "--from", source)
    assert offered(court) == ruling.ref


@pytest.mark.usefixtures("installed")
@pytest.mark.hurried
def test_an_ask_does_not_wait_for_a_slow_load(court, monkeypatch):
    ruling = court.rule("Integer cents", FORMAT, FORMATS)
    may_load, load = threading.Event(), loading._load
    monkeypatch.setattr(loading, "_load", lambda folder: may_load.wait(30) and load(folder))
    items = [
        {"prompt": REWORDED, "options": REWORDED_FORMATS},
        {"prompt": FORMAT, "options": FORMATS},
    ]

    result = eventually(lambda: (asked := court.call(items=items)).get("precedents") and asked)
    may_load.set()

    assert [each["itemId"] for each in result["precedents"]] == ["item-2"]
    assert result["precedentsIncomplete"]
    assert offered(court) == ruling.ref


@pytest.mark.usefixtures("installed")
@pytest.mark.parametrize("fault", ["is missing", "is damaged"])
def test_a_wrong_folder_is_refused_and_changes_nothing(source, folder, tmp_path, fault):
    wrong = shutil.copytree(folder, tmp_path / "wrong")
    (wrong / files.WEIGHTS).unlink()
    if fault == "is damaged":
        (wrong / files.WEIGHTS).write_text("version https://git-lfs.github.com/spec/v1\n")
    before = files.stamp_of(folder)

    result = model("install", "--from", wrong)

    assert result.exit_code == 1
    assert f"model_quantized.onnx {fault}" in result.output
    assert files.stamp_of(folder) == before


def test_a_download_leaves_only_the_model(folder):
    assert model("install").exit_code == 0

    files.check(folder)
    assert list(folder.parent.iterdir()) == [folder]


def test_a_failed_download_says_so(folder, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)

    result = model("install")

    assert (result.exit_code, folder.exists()) == (1, False)
    assert "could not be downloaded" in result.output


def test_without_the_extra_the_command_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)

    result = model("install")

    assert result.exit_code == 1
    assert "needs onnxruntime" in result.output
    assert "`meaning` extra" in result.output


def test_the_daemon_starts_without_the_libraries_and_they_load_without_telemetry():
    check = """
import os, sys, mousecat.daemon.server
assert not {"onnxruntime", "tokenizers", "huggingface_hub"} & set(sys.modules)
import mousecat.precedents.meaning.encoder
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1" and "huggingface_hub" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", check], check=True)
