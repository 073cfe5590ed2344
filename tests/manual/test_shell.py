"""Every shell example in the manual, run by bash on a user's machine in a temporary folder."""

import json
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from mousecat.daemon.config import load_config
from support.checks import Repository
from support.daemons import ThreadedDaemon
from support.feeds import muxed_by_ffmpeg
from support.folders import Folder
from support.harnesses import choose_first_options
from support.machine import machine  # noqa: F401
from support.manual import PAGES, ROOT, examples_in
from support.one_call import call_tool
from support.projects import KILN, folder_with
from support.upstreams import real
from support.worlds import export, world

pytestmark = pytest.mark.linux("systemd")

# What has a run of its own elsewhere, or starts a program that is not ours.
NOT_RUN = ("make ", "codex ", "npm ", "cargo ", ".venv/bin/python ", "pip ", "curl ")
EXAMPLES = {
    f"{page} {at}": text
    for page in PAGES
    for at, text in enumerate(examples_in(page, "sh"))
    if not text.startswith(NOT_RUN)
}
FILES = {
    **KILN,
    "README.md": "# Kiln\n\n## Schedule\n\nCool slowly.\n",
    "pyproject.toml": "",
}


class Reader:
    """Has the projects, hosts and files that the manual speaks of."""

    def __init__(self, user):
        self.user = user
        self.home = user.home
        self.kiln = user.root / "code" / "kiln"
        self.kiln.parent.mkdir()
        Repository(self.kiln, FILES)
        self.stand_ins = {}

    def run(self, script):
        for printed, actual in self.stand_ins.items():
            script = script.replace(printed, actual)
        command = [self.user.root / "bin/bash", "-eo", "pipefail", "-c", script]
        done = subprocess.run(command, cwd=self.kiln, input="y\n", capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    def call(self, tool, **arguments):
        result, _ = call_tool(self.home, f"mousecat_{tool}", arguments)
        assert "code" not in result, result
        return result

    def add_kiln(self):
        self.run("mousecatd project add .")

    def allow_checks(self):
        self.add_kiln()
        self.run("mousecatd host grant local tool-invocation:checks:kiln; mousecatd host add codex")

    def record_a_receipt(self):
        self.allow_checks()
        receipt = self.call("verify", action="verify_and_record", workspace=str(self.kiln))
        self.stand_ins = {"$HASH": receipt["receipt_hash"], "$STARTED": "2026-01-01T00:00:00Z"}

    def propose_a_policy(self):
        self.allow_checks()
        place = {"workspace": str(self.kiln)}
        self.call("verify", action="setup_workspace", ollama_model="coder:7b", **place)
        proposed = self.call("execute", action="policy_propose", rounds=2, rationale="-", **place)
        self.stand_ins = {"3fa9c2d1e0.1": proposed["candidate_id"]}

    def ask(self):
        asked = self.call("ask", prompt="Which log store?")
        self.stand_ins = {"q-0199c3a0-5b1e-7c42-9d3f-1f0a6c2b7e55": asked["interactionId"]}

    def claim_a_namespace(self):
        self.call("registry", **json.loads(examples_in("registry.md", "json")[0]))

    def keep_transcripts(self):
        folder_with(self.user.root / "transcripts/kiln", {"README.md": "# Older\n"})

    def export_a_world(self):
        self.add_kiln()
        export(self.kiln / "exports/yard.json", world())

    def run_a_producer(self):
        Folder(self.user.root / "runs/harbour").publish()

    def film(self):
        clip = self.kiln / "clip.mp4"
        clip.write_bytes(b"".join(muxed_by_ffmpeg(4, key_every=2)))
        piping = f"import sys; sys.stdout.buffer.write(open({str(clip)!r}, 'rb').read())"
        self.user.add_program("ffmpeg", piping)
        self.stand_ins = {"run.mp4": "clip.mp4", " --loop": "", "640,720": "64,64", "=640": "=64"}

    def back_up(self):
        self.run("mousecatd backup ~/mousecat-2026-03-01.zip")

    def keep_a_node_state(self):
        state = (ROOT / "tests/archive/state.json").read_bytes()
        folder_with(self.user.root / "work/.mousecat", {"state.json": state})

    def install_hosts(self):
        self.user.add_program("claude", (ROOT / "tests/setup/claude_stand_in.py").read_text())


PREPARATIONS = {
    "README.md 1": Reader.install_hosts,
    "adapters.md 0": Reader.add_kiln,
    "data.md 1": Reader.back_up,
    "data.md 4": Reader.keep_a_node_state,
    "feeds.md 0": Reader.film,
    "folder-feeds.md 0": Reader.run_a_producer,
    "history.md 0": Reader.ask,
    "hosts.md 0": Reader.install_hosts,
    "media.md 0": Reader.film,
    "policies.md 0": Reader.propose_a_policy,
    "projects.md 0": Reader.keep_transcripts,
    "registry.md 0": Reader.claim_a_namespace,
    "verification.md 0": Reader.allow_checks,
    "verification.md 1": Reader.allow_checks,
    "verification.md 2": Reader.record_a_receipt,
    "workbench.md 0": Reader.add_kiln,
    "worlds.md 0": Reader.export_a_world,
}


@pytest.fixture
def programs():
    """Found before the machine empties the path."""
    names = ("bash", "date", "git", "jq", "node")
    own = Path(sysconfig.get_path("scripts"), "mousecatd")
    return {
        "mousecatd": own,
        "python3": sys.executable,
        **{name: shutil.which(name) for name in names},
    }


@pytest.fixture
def reader(programs, machine, ollama):  # noqa: F811
    for name, path in programs.items():
        if path:
            (machine.root / "bin" / name).symlink_to(path)
    notes = folder_with(machine.root / "notes", {"glazes.md": "Celadon"})
    machine.home.create()
    config = {"port": 0, "connectors": {"files": real.filesystem(notes)}}
    machine.home.config.write_text(json.dumps(config))
    (machine.root / "src").symlink_to(machine.root / "code")
    return Reader(machine)


@pytest.mark.parametrize("name", EXAMPLES)
def test_it_runs(reader, name):
    script = EXAMPLES[name].replace("/srv/notes", str(reader.user.root / "notes"))
    if " jq " in script and not shutil.which("jq"):
        pytest.skip("jq is not installed")
    with ExitStack() as running:
        if "mousecatd service" in script:
            reader.run("mousecatd service start --detached")
        else:
            daemon = running.enter_context(
                ThreadedDaemon(reader.home, load_config(reader.home, None))
            )
        if prepare := PREPARATIONS.get(name):
            prepare(reader)
        if "--wait" in script or "conformance" in script:
            running.enter_context(ThreadPoolExecutor(1)).submit(choose_first_options, daemon)
        reader.run(script)
