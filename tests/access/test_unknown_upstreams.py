"""A grant on an upstream that the config lacks is given, with a warning."""

import json
from contextlib import nullcontext

import pytest

from mousecat.daemon.config import load_config
from support.daemons import ThreadedDaemon

IS_WARNED_OF = {
    "tool-invocation": False,
    "tool-invocation:upstream:kiln": False,
    "tool-invocation:capability:kiln/echo": False,
    "tool-invocation:feed:village": False,
    "tool-invocation:upstream:kilm": True,
    "tool-invocation:upstream:kiln/echo": True,
    "tool-invocation:capability:kilm/echo": True,
}


@pytest.mark.parametrize("is_served", [False, True])
def test_the_operator_is_told_of_a_mistyped_upstream(home, mousecatd, is_served):
    home.create()
    home.config.write_text("[upstreams.kiln]\nenabled = false\n")
    with ThreadedDaemon(home, load_config(home, None)) if is_served else nullcontext():
        options = [word for grant in IS_WARNED_OF for word in ("--grant", grant)]
        added = mousecatd("host", "add", "ci", *options, "--json")
        assert len(json.loads(added.stdout)["warnings"]) == added.stderr.count("It has: kiln") == 3
        for grant, is_warned_of in IS_WARNED_OF.items():
            given = mousecatd("host", "grant", "ci", grant)
            assert (given.exit_code, grant in given.stderr) == (0, is_warned_of), grant


def test_a_broken_config_does_not_stop_a_revocation(home, mousecatd):
    mousecatd("host", "add", "ci")
    home.config.write_text("[")
    assert mousecatd("host", "revoke", "ci").exit_code == 0
