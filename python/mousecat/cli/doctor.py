"""`mousecatd doctor`."""

import click

from mousecat import __version__
from mousecat.cli.output import Output, with_output
from mousecat.core.home import Home
from mousecat.doctor.examination import examine
from mousecat.doctor.findings import Finding


@click.command()
@with_output
def doctor(output: Output) -> None:
    """Check the installation, and say how to fix each fault. Exits 1 if there is one."""
    home = Home.find()
    findings = list(examine(home))
    failures = sum(finding.status == "failed" for finding in findings)
    report = {
        "schema": "mousecat.doctor/1",
        "ok": not failures,
        "version": __version__,
        "home": str(home.root),
        "checks": [finding._asdict() for finding in findings],
    }
    verdict = f"Faults: {failures}." if failures else "No fault found."
    output.show(report, "\n".join([*_lines(findings), verdict]))
    if failures:
        raise SystemExit(1)


def _lines(findings: list[Finding]) -> list[str]:
    width = max(len(finding.check) for finding in findings)
    lines = []
    for check, status, message, fix in findings:
        label = f"{status.upper() if status == 'failed' else status:6}  {check:{width}}  "
        lines.append(label + message)
        if fix:
            lines.append(" " * len(label) + fix)
    return lines
