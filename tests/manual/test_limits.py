"""`python -m bench limits` drives every row of the limits page, or says why it does not."""

import importlib
from pathlib import Path

from mousecat.core import limits

ROOT = Path(__file__).parents[2]


def test_each_stated_limit_has_a_probe_or_an_exemption(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    suite = importlib.import_module("bench.limits")
    stated = {name for name in vars(limits) if name.isupper()} - {"KIB", "MIB"}
    driven = {name for area in suite.AREAS.values() for name, _ in area.probes}
    assert stated - driven == set(suite.EXEMPT)
    assert driven <= stated
