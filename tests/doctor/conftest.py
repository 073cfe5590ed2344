import json

import pytest

from mousecat.doctor import examination
from support.machine import machine  # noqa: F401


@pytest.fixture(autouse=True)
def home(home, machine):  # noqa: F811
    machine.use_any_port()
    return machine.home


@pytest.fixture
def faults(mousecatd, monkeypatch):
    """`faults("store")` runs those checks, and gives each failure followed by its fix."""

    def run(*checks):
        monkeypatch.setattr(examination, "CHECKS", checks)
        result = mousecatd("doctor", "--json")
        report = json.loads(result.stdout)
        failures = [found for found in report["checks"] if found["status"] == "failed"]
        assert (result.exit_code, report["ok"]) == ((1, False) if failures else (0, True))
        return "\n".join(found["message"] + " " + found["fix"] for found in failures)

    return run
