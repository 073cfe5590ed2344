"""What the tool reference says that each action needs is what the daemon asks for."""

import json
import re
from pathlib import Path

from mousecat.access.model import NAMED_HOST_GRANTS

PAGE = Path(__file__).parents[2] / "docs/tools.md"
ACTION = re.compile(r"^Needs (.+)\.\n\n```json\n(.+)$", re.MULTILINE)


def documented_calls():
    for section in PAGE.read_text("utf-8").split("\n## `")[1:]:
        for needs, example in ACTION.findall(section):
            yield section.partition("`")[0], json.loads(example), needs


def test_a_host_with_no_grant_is_asked_for_one_that_the_reference_names(agent):
    calls = list(documented_calls())
    assert len(calls) == PAGE.read_text("utf-8").count("```json")
    potter = agent()
    for grant in NAMED_HOST_GRANTS:
        potter.change("ungrant", grant)
    for tool, example, needs in calls:
        reply = potter.host.call(tool, **example)
        if "grant" in reply:
            assert f"`{reply['grant'].partition(':')[0]}" in needs, (tool, example)
        elif reply.get("ok", True):
            assert needs == "no grant", (tool, example)
