"""Thin keep-alive clients. A heavier one would add to both sides of a ratio and flatter it."""

import json
import time
from http.client import HTTPConnection

from mousecat.core.home import Home
from mousecat.core.models import Json

STATELESS = "2026-07-28"
HANDSHAKE = "2025-11-25"

QUESTION: Json = {
    "prompt": "Which store should hold the firing logs?",
    "description": "About 40 writes a minute from one kiln, and a weekly report.",
    "options": [
        {"label": "SQLite", "description": "One file, no server.", "recommended": True},
        {"label": "Postgres", "description": "Ready for a second studio."},
        {"label": "Flat files", "description": "Simplest; reports get slow."},
    ],
    "projectRef": "kiln",
    "sessionId": "bench",
}

_META = "io.modelcontextprotocol/"


class Host:
    def __init__(self, port: int, revision: str = STATELESS, token: str | None = None) -> None:
        self._connection = HTTPConnection("127.0.0.1", port)
        self._headers = {
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
            "MCP-Protocol-Version": revision,
            **({"Authorization": f"Bearer {token}"} if token else {}),
        }
        self._revision = revision

    def close(self) -> None:
        self._connection.close()

    def send(self, tool: str, arguments: Json) -> None:
        meta: Json = {"progressToken": 1}
        headers = self._headers
        if self._revision == STATELESS:
            headers = {**headers, "Mcp-Method": "tools/call", "Mcp-Name": tool}
            meta |= {
                f"{_META}protocolVersion": STATELESS,
                f"{_META}clientInfo": {"name": "claude-code", "version": "1"},
                f"{_META}clientCapabilities": {},
            }
        params = {"name": tool, "arguments": arguments, "_meta": meta}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        self._connection.request("POST", "/mcp", json.dumps(body).encode(), headers)

    def receive(self) -> Json:
        if (result := self.receive_any()).get("ok") is False:
            raise RuntimeError(f"the call was refused: {result}")
        return result

    def receive_any(self) -> Json:
        """The result is the whole of a JSON reply, or the last event of a stream."""
        body = self._connection.getresponse().read()
        result = json.loads(body.rpartition(b"\ndata: ")[2])["result"]
        content: Json = result.get("structuredContent") or json.loads(result["content"][0]["text"])
        return content

    def tool_names(self) -> list[str]:
        headers = {**self._headers, "MCP-Protocol-Version": HANDSHAKE}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
        self._connection.request("POST", "/mcp", json.dumps(body).encode(), headers)
        listed = json.load(self._connection.getresponse())["result"]["tools"]
        return [tool["name"] for tool in listed]

    def call(self, tool: str, arguments: Json) -> Json:
        self.send(tool, arguments)
        return self.receive()

    def ask(self, **changes: object) -> str:
        return str(self.call("mousecat_ask", {**QUESTION, **changes})["interactionId"])

    def start_waiting(self, interaction_id: str) -> None:
        arguments = {"action": "await", "interactionId": interaction_id, "waitMs": 3_600_000}
        self.send("mousecat_widget", arguments)

    def receive_answer(self) -> None:
        if (result := self.receive())["status"] != "answered":
            raise RuntimeError(f"the wait ended without an answer: {result}")


class Operator:
    def __init__(self, port: int, home: Home) -> None:
        self._connection = HTTPConnection("127.0.0.1", port)
        key = home.operator_key.read_text()
        self._headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}

    def send_answer(self, interaction_id: str) -> None:
        responses = [{"itemId": "item-1", "selectedOption": "SQLite"}]
        values = {"interactionId": interaction_id, "responses": responses}
        self._post("/api/command", {"commandId": "respond", "values": values})

    def receive(self) -> Json:
        reply: Json = json.load(self._connection.getresponse())
        if not reply["ok"]:
            raise RuntimeError(f"the request was refused: {reply}")
        return reply

    def sign_in_link(self) -> str:
        self._post("/api/invitations", {})
        return str(self.receive()["url"])

    def forget_feed(self, id: str) -> None:
        self._connection.request("DELETE", f"/api/feeds/{id}", headers=self._headers)
        self.receive()

    def until_waiting(self, calls: int) -> None:
        while True:
            self._connection.request("GET", "/api/status", headers=self._headers)
            if self.receive()["counts"]["waitingCalls"] == calls:
                return
            time.sleep(0.001)

    def _post(self, path: str, body: Json) -> None:
        self._connection.request("POST", path, json.dumps(body).encode(), self._headers)
