"""`mousecatd status`."""

import click

from mousecat.cli.output import Output, with_output
from mousecat.core.daemon_client import request
from mousecat.core.home import Home

_TEXT = """\
Mousecat {version} is running (pid {pid}).
url     {url}
mcpUrl  {mcpUrl}
home    {home}
Open questions: {counts[openQuestions]}. Approvals: {counts[pendingApprovals]}. \
Waiting calls: {counts[waitingCalls]}. Open pages: {counts[openPages]}."""


@click.command()
@with_output
def status(output: Output) -> None:
    """Report on the daemon. Exits 1 if it is not running."""
    report = request(Home.find(), "/api/status")
    output.show(report, _TEXT.format_map(report))
