import base64
import json
import logging
from urllib.parse import quote

import pytest

from mousecat.connectors.config import read_upstreams
from mousecat.connectors.upstream.secrets import Secrets, secrets_of
from mousecat.core.redaction import SECRET
from support.upstreams import StdioUpstream
from support.upstreams.driving import call, failure, outcome, until

# No pattern would take it for a secret.
TOKEN = "plain kiln words"


@pytest.fixture(autouse=True)
def _token(monkeypatch):
    monkeypatch.setenv("KILN", TOKEN)


async def test_a_token_is_sent_and_never_comes_back(over_http, reach):
    kiln = reach(over_http(token=TOKEN).config(tokenEnv="KILN"))
    said = json.loads((await call(kiln, "leak"))["content"][0]["text"])
    assert said["authorization"] == f"Bearer {SECRET}"

    error = await failure(call(kiln, "leak", as_error=True))
    assert error["error"]["data"] == {"sent": f"Bearer {SECRET}"}
    assert TOKEN not in json.dumps(error)


@pytest.mark.parametrize("value", ["", "two\nlines"])
async def test_an_unusable_token_is_named_and_nothing_sent(over_http, reach, monkeypatch, value):
    monkeypatch.setenv("KILN", value)
    fake = over_http()
    error = await failure(call(reach(fake.config(tokenEnv="KILN")), "echo"))
    assert outcome(error) == ("not-configured", "not-dispatched")
    assert "KILN" in error["message"]
    assert not fake.messages()


async def test_a_refused_token_is_an_http_error(over_http, reach):
    error = await failure(call(reach(over_http(token="other").config(tokenEnv="KILN")), "echo"))
    assert (*outcome(error), error["status"]) == ("http-error", "not-dispatched", 401)


@pytest.mark.parametrize("status", [302, 307])
async def test_no_redirect_leads_to_another_origin(over_http, reach, status):
    fake, elsewhere = over_http(), over_http()
    fake.replies["tools/call"] = (status, {"Location": elsewhere.url})
    error = await failure(call(reach(fake.config(tokenEnv="KILN")), "echo"))
    assert (error["code"], error["status"]) == ("connector-http-error", status)
    assert not elsewhere.connections


async def test_a_child_gets_its_variables_and_cannot_echo_the_secret_ones(tmp_path, reach):
    env = {"KILN_KEY": "${KILN}", "OPAQUE": "q7Zx91LmPw3Rt8Vb", "COLOUR": "celadon green"}
    kiln = reach(StdioUpstream(tmp_path).config(env=env))
    seen = json.loads((await call(kiln, "leak"))["content"][0]["text"])["env"]
    assert [seen[name] for name in env] == [SECRET, SECRET, "celadon green"]
    assert "PATH" in seen


@pytest.mark.posix("/bin/sh")
async def test_a_secret_on_stderr_is_scrubbed(reach, caplog):
    caplog.set_level(logging.INFO)
    args = ["-c", 'echo "Bad key: $KILN_KEY" >&2; exit 1']
    kiln = reach({"command": "/bin/sh", "args": args, "env": {"KILN_KEY": TOKEN}})
    kiln.start()
    await until(lambda: kiln.health.problem)
    assert kiln.health.problem.endswith(f"Bad key: {SECRET}")
    assert "connector-exited" in caplog.text
    assert TOKEN not in caplog.text


async def test_a_reference_to_an_unset_variable_is_named(tmp_path, reach):
    kiln = reach(StdioUpstream(tmp_path).config(env={"KEY": "${KILN_ABSENT}"}))
    assert "KILN_ABSENT" in (await failure(call(kiln, "echo")))["message"]


def test_what_a_child_inherits_is_scrubbed_too(tmp_path):
    entries = {"a": {"command": "a"}, "b": {"url": "http://b.invalid", "tokenEnv": "OF_B"}}
    inherited = {
        "OF_B": "belongs to b",
        "FORGE_TOKEN": "forge words",
        "DATABASE_URL": "postgres://me:hunter22@db/logs",
        "MAX_TOKENS": "1000000",
        "SSH_AUTH_SOCK": "/run/agent",
    }
    secrets = secrets_of(read_upstreams({}, entries, tmp_path)["a"].connector, inherited)
    scrubbed = [SECRET, SECRET, f"postgres://me:{SECRET}@db/logs", "1000000", "/run/agent"]
    assert secrets.scrub(list(inherited.values())) == scrubbed


def test_a_secret_is_found_in_its_usual_encodings():
    value = 'pä"ss/wo\\rd'
    encoded = base64.b64encode(value.encode()).decode().rstrip("=")
    said = {value: [json.dumps(value), quote(value, safe=""), encoded, 12345678, 5]}
    expected = {SECRET: [f'"{SECRET}"', SECRET, SECRET, SECRET, 5]}
    assert Secrets([value, "12345678"]).scrub(said) == expected
