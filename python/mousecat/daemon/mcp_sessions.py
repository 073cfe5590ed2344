"""Session ids for clients of the handshake era, with no state behind them.

The id carries the client's name, which such a client says only once. So a restart costs it nothing.
"""

import secrets
from urllib.parse import quote, unquote

_NAME_CHARS = 80


def new_session_id(client_name: str) -> str:
    return f"{secrets.token_hex(12)}.{quote(client_name[:_NAME_CHARS], safe='')}"


def client_name_in(session_id: str) -> str:
    return unquote(session_id.partition(".")[2])[:_NAME_CHARS]
