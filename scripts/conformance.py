"""Run the official MCP conformance suite and the Inspector's schema check on a throwaway daemon.

The suite needs Node 22 or later. Its other scenarios need fixture tools that Mousecat lacks.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

SUITES = {
    "@modelcontextprotocol/conformance@0.1.16": [
        "server-initialize",
        "ping",
        "tools-list",
        "dns-rebinding-protection",
    ],
    "@modelcontextprotocol/conformance@0.2.0-alpha.12": [
        "http-header-validation",
        "server-stateless",
    ],
}
NEED_A_FIXTURE_TOOL = [
    "server-stateless:sep-2575-server-rejects-undeclared-capability",
    "server-stateless:sep-2575-missing-capability-http-400",
]
INSPECTOR = "@modelcontextprotocol/inspector@2.12.0"


def checks(mcp_url: str, excused: Path) -> dict[str, list[str]]:
    options = ["--url", mcp_url, "--expected-failures", str(excused)]
    commands = {
        scenario: [suite, "server", *options, "--scenario", scenario]
        for suite, scenarios in SUITES.items()
        for scenario in scenarios
    }
    for name, url in (("full", mcp_url), ("core", f"{mcp_url}?tools=core")):
        listing = ["--cli", url, "--transport", "http", "--method", "tools/list", "--strict"]
        commands[f"inspector, {name} tool list"] = [INSPECTOR, *listing]
    return commands


def passes(name: str, command: list[str], folder: str) -> bool:
    run = subprocess.run(["npx", "--yes", *command], cwd=folder, capture_output=True, text=True)
    print(f"{'FAILED' if run.returncode else 'passed'}  {name}")
    if run.returncode:
        print(run.stdout, run.stderr)
    return not run.returncode


def main() -> int:
    serve = [sys.executable, "-m", "mousecat", "serve", "--json", "--port", "0"]
    with tempfile.TemporaryDirectory() as folder:
        excused = Path(folder, "excused.yaml")
        excused.write_text(json.dumps({"server": NEED_A_FIXTURE_TOOL}))
        environment = {**os.environ, "MOUSECAT_HOME": folder}
        with subprocess.Popen(serve, env=environment, stdout=subprocess.PIPE) as daemon:
            try:
                assert daemon.stdout
                commands = checks(json.loads(daemon.stdout.readline())["mcpUrl"], excused)
                outcomes = [passes(name, command, folder) for name, command in commands.items()]
            finally:
                daemon.terminate()
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
