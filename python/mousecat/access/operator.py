"""The operator's key, and the browsers that it has signed in."""

import secrets

import trio

from mousecat.access.tokens import new_token, token_hash
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.models import Model
from mousecat.core.records import Collection
from mousecat.core.store import Store

INVITATION_SECONDS = 5 * 60


class Browser(Model):
    """Stored under the hash of its token. It is valid only beside the key that invited it."""

    key_hash: str
    signed_in_at: str


BROWSERS = Collection("browsers", Browser, keeps_history=False)


class Operator:
    def __init__(self, store: Store, key: str) -> None:
        self._store = store
        self._key_hash = token_hash(key)
        self._invitation_deadlines: dict[str, float] = {}

    def recognises(self, token: str | None) -> bool:
        if not token:
            return False
        presented = token_hash(token)
        if secrets.compare_digest(presented, self._key_hash):
            return True
        browser = self._store.get(BROWSERS, presented)
        return browser is not None and browser.value.key_hash == self._key_hash

    def invite(self, url: str) -> str:
        """A link that signs one browser in. Its secret is in the fragment, which is never sent."""
        now = trio.current_time()
        invitation = secrets.token_urlsafe(32)
        deadlines = {key: end for key, end in self._invitation_deadlines.items() if end > now}
        deadlines[token_hash(invitation)] = now + INVITATION_SECONDS
        self._invitation_deadlines = deadlines
        return f"{url}/#invite={invitation}"

    async def sign_in(self, invitation: str) -> str:
        deadline = self._invitation_deadlines.pop(token_hash(invitation), None)
        if deadline is None or deadline <= trio.current_time():
            message = "This link was used already or has expired. Run `mousecatd open` again."
            raise Refusal("invitation-invalid", message, http_status=401)
        token = new_token("browser")
        browser = Browser(key_hash=self._key_hash, signed_in_at=timestamp())
        await self._store.transact(lambda: [BROWSERS.create(token_hash(token), browser)])
        return token

    async def sign_out(self, token: str) -> None:
        id = token_hash(token)
        await self._store.transact(lambda: [BROWSERS.discard(id, self._store.get(BROWSERS, id))])
