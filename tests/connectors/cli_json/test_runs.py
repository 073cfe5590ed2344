import json

import psutil
import pytest
import trio
import trio.testing

from mousecat.connectors.cli_json import CliConnector
from support.programs import Program, manifest
from support.upstreams.driving import failure, until

HIDDEN = "[credential-redacted]"
KEY = "k9-Zx81-qPw3-Lm40"
HANGS = "import time; time.sleep(120)"


@pytest.fixture
def clock():
    return trio.testing.MockClock(rate=1)


def connector_of(settings):
    assert settings.configuration_error is None
    return CliConnector("kiln", settings, lambda: None)


async def run(connector, seconds=None, **payload):
    [capability] = await connector.capabilities()
    return (await connector.call(capability, payload, seconds)).result["result"]


@pytest.mark.posix("#! scripts")
async def test_a_program_gets_no_shell_and_only_allowed_variables(configured, monkeypatch):
    for name in ("KILN_SITE", "KILN_MODE", "OTHER"):
        monkeypatch.setenv(name, "inherited")
    written = manifest(allowedEnvKeys=["KILN_SITE", "KILN_MODE"], env={"NO_COLOR": 1})
    kiln = connector_of(configured(written, env={"KILN_MODE": "${OTHER}!"}))
    seen = await run(kiln, name="a b; $(echo) 'c'")
    assert (seen["args"], seen["stdin"], seen["cwd"]) == (["get", "a b; $(echo) 'c'"], "", "/")
    # Python adds one for its locale.
    passed = {each for each in seen["env"] if not each.startswith(("LC_", "__CF"))}
    assert passed == {"KILN_SITE=inherited", "KILN_MODE=inherited!", "NO_COLOR=1"}
    assert kiln.health.state == "ready"


@pytest.mark.posix("#! scripts")
async def test_a_large_payload_goes_to_standard_input(configured, tmp_path):
    kiln = connector_of(configured(manifest(capability={"stdin": True}), cwd="."))
    seen = await run(kiln, plan="x" * 500_000)
    assert (json.loads(seen["stdin"]), seen["cwd"]) == ({"plan": "x" * 500_000}, str(tmp_path))


@pytest.mark.posix("#! scripts")
@pytest.mark.parametrize(
    ("sending", "names"),
    [
        ({"args": ["{kiln}"]}, ["kiln"]),
        ({"args": ["{kiln}:{cones}"]}, ["kiln", "cones"]),
        ({"args": [["--cone", "{cones}"], ["--last", "{last}"]]}, ["cones"]),
        ({"args": ["--in={kiln}", "at={cones|json}", "fixed=1"]}, ["in", "at"]),
        ({"args": [{"if": "draft", "then": ["-d"]}, {"if": "last", "then": ["-l"]}]}, ["draft"]),
        ({"args": [], "stdin": True}, ["kiln", "cones", "draft"]),
    ],
)
async def test_a_result_names_each_field_however_it_was_sent(configured, sending, names):
    schema = {
        "properties": {name: {} for name in ("kiln", "cones", "draft", "last")},
        "required": ["kiln", "cones"],
    }
    kiln = connector_of(configured(manifest(capability={"inputSchema": schema, **sending})))
    [capability] = await kiln.capabilities()
    answer = await kiln.call(capability, {"kiln": "big", "cones": [6, 10], "draft": True}, None)
    assert answer.result["request"]["fieldNames"] == names


@pytest.mark.posix("#! scripts")
async def test_each_call_verifies_the_program(configured, kilnctl):
    pinned = kilnctl.entry("")["executableSha256"]
    kiln = connector_of(configured(manifest(), executableSha256=f"SHA256:{pinned.upper()}"))
    original = kilnctl.path.read_bytes()
    await run(kiln)

    kilnctl.path.write_bytes(original + b"\n")
    error = await failure(run(kiln))
    assert error["code"] == "integration-executable-digest-mismatch"
    assert (error["outcome"], kiln.health.state) == ("not-dispatched", "failed")
    kilnctl.path.unlink()
    assert (await failure(run(kiln)))["code"] == "integration-executable-unreadable"
    kilnctl.path.write_bytes(original)
    assert (await failure(run(kiln)))["code"] == "integration-spawn-failed"
    assert len(kilnctl.runs) == 1

    kilnctl.path.chmod(0o700)
    await run(kiln)
    assert (kiln.health.state, kiln.health.problem) == ("ready", None)


async def test_a_variable_that_the_manifest_does_not_allow_is_refused(configured, kilnctl):
    error = await failure(run(connector_of(configured(manifest(), env={"KILN_MODE": "fast"}))))
    assert (error["code"], kilnctl.runs) == ("integration-environment-key-rejected", [])
    assert "KILN_MODE" in error["message"]


@pytest.mark.posix("#! scripts")
@pytest.mark.parametrize(("access", "outcome"), [("read", "not-observed"), ("write", "unknown")])
@pytest.mark.parametrize(
    ("behaviour", "code"),
    [
        ("print('{}'); sys.exit('The kiln is cold')", "command-failed"),
        ("print('Firing')", "invalid-json"),
        ("print(6)", "invalid-json"),
        ("print('[1e999]')", "invalid-json"),
        ("while True: print('x' * 9999)", "output-limit"),
        ("print('x' * 6000, file=sys.stderr); print([0] * 2000)", "output-limit"),
    ],
)
async def test_a_failure_says_what_is_known(configured, tmp_path, access, outcome, behaviour, code):
    written = manifest(capability={"access": access}, maxOutputBytes=10_000)
    kiln = connector_of(configured(written, Program(tmp_path, behaviour=behaviour)))
    error = await failure(run(kiln, confirm=True))
    assert (error["code"], error["outcome"]) == (f"integration-{code}", outcome)


@pytest.mark.posix("#! scripts")
async def test_the_manifest_caps_the_time_and_the_program_is_ended(configured, tmp_path, clock):
    program = Program(tmp_path, behaviour=HANGS)
    kiln = connector_of(configured(manifest(maxTimeoutMs=60_000), program))

    async def pass_the_time():
        await until(lambda: program.runs)
        clock.jump(60)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(pass_the_time)
        error = await failure(run(kiln, seconds=3600))
    assert (error["code"], error["timeoutMs"]) == ("integration-timeout", 60_000)
    assert error["dispatchPhase"] == "request-sent"
    assert not psutil.pid_exists(program.runs[0]["pid"])


@pytest.mark.posix("#! scripts")
async def test_a_helper_that_keeps_the_pipes_open_costs_no_result(configured, tmp_path):
    program = Program(tmp_path, behaviour=f"if os.fork(): print('\\ufeff[6]')\nelse: {HANGS}")
    assert await run(connector_of(configured(manifest(), program))) == [6]


@pytest.mark.posix("#! scripts")
async def test_no_credential_comes_back(configured, tmp_path, monkeypatch):
    monkeypatch.setenv("KILN_KEY", KEY)
    behaviour = """
said = [os.environ["KILN_KEY"], "use glpat-abc.01 now", "Bearer abc", {"runners_Token": [1]}]
sys.exit(str(said)) if "fail" in sys.argv else print(json.dumps(said))"""
    program = Program(tmp_path, behaviour=behaviour)
    kiln = connector_of(configured(manifest(allowedEnvKeys=["KILN_KEY"]), program))
    assert await run(kiln) == [HIDDEN, f"use {HIDDEN} now", HIDDEN, {"runners_Token": HIDDEN}]
    message = (await failure(run(kiln, name="fail")))["message"]
    assert f"status 1: ['{HIDDEN}', 'use {HIDDEN} now'" in message
