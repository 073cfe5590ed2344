"""Removing `-- x` and adding `++ y` reads like the header of a file."""

import pytest
from playwright.sync_api import expect

PAIR = "--- x\n+++ y\n"
NEXT_FILE = "--- two.sql\n+++ two.sql\n@@ -1 +1 @@\n kept\n"


@pytest.mark.parametrize(
    "hunks",
    [
        f"@@ -1,3 +1,3 @@\n first\n{PAIR} last\n",
        f"@@ -1 +1 @@\n{PAIR}@@ -9 +9 @@\n later\n",
        f"@@ -1,40 +1,40 @@\n{PAIR} last\n",
        f"@@\n{PAIR}",
    ],
    ids=["inside a hunk", "ending a hunk", "with wrong counts", "without numbers"],
)
def test_changed_lines_are_not_taken_for_a_header(wall, host, hunks):
    host.ask("May I merge?", description=f"--- a/one.sql\n+++ b/one.sql\n{hunks}{NEXT_FILE}")
    expect(wall.card.get_by_role("deletion")).to_have_text(["-- x"])
    expect(wall.card.get_by_role("insertion")).to_have_text(["++ y"])
    expect(wall.card.locator(".diff-line.file")).to_have_text(["one.sql", "two.sql"])
