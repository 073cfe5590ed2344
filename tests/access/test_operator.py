import httpx2
import pytest
import trio

from mousecat.access.operator import INVITATION_SECONDS, Operator
from mousecat.core.errors import Refusal
from mousecat.core.store import Store
from support.daemons import PLAIN


def sign_in(daemon, link):
    invitation = link.partition("#invite=")[2]
    return httpx2.post(f"{daemon.url}/api/session", json={"invitation": invitation}, **PLAIN)


def status_with(daemon, token):
    return daemon.http.get("/api/status", headers={"Authorization": f"Bearer {token}"}).status_code


def test_a_link_signs_one_browser_in_until_it_signs_out(daemon):
    link = daemon.sign_in_link()
    signed_in = sign_in(daemon, link)
    assert "set-cookie" not in signed_in.headers
    assert sign_in(daemon, link).status_code == 401

    token = signed_in.json()["token"]
    daemon.restart()
    assert status_with(daemon, token) == 200
    daemon.http.delete("/api/session", headers={"Authorization": f"Bearer {token}"})
    assert status_with(daemon, token) == 401


def test_a_new_operator_key_signs_every_browser_out(daemon):
    token = sign_in(daemon, daemon.sign_in_link()).json()["token"]
    daemon.home.operator_key.unlink()
    daemon.restart()
    assert status_with(daemon, token) == 401
    assert status_with(daemon, daemon.home.operator_key.read_text()) == 200


async def test_a_link_expires(tmp_path, autojump_clock):
    async with Store.open(tmp_path) as store:
        operator = Operator(store, "key")
        in_time, late = (operator.invite("").partition("=")[2] for _ in range(2))
        await trio.sleep(INVITATION_SECONDS - 1)
        assert operator.recognises(await operator.sign_in(in_time))
        await trio.sleep(1)
        with pytest.raises(Refusal, match="expired"):
            await operator.sign_in(late)
