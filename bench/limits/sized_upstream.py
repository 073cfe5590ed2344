"""A stdio MCP server whose messages and lists are exactly as large as they are told to be.

Run as a script with a folder. `listing.json` there has the `pages`, `entries` and `bytes` of its
list of resources. Its tool `say` takes the `bytes` or the `values` of the message that answers.
"""

import json
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]

_FIXED: dict[str, Json] = {
    "initialize": {
        "protocolVersion": "2025-06-18",
        "capabilities": {"tools": {}, "resources": {}},
        "serverInfo": {"name": "sized", "version": "1"},
    },
    "ping": {},
    "tools/list": {"tools": [{"name": "say", "inputSchema": {"type": "object"}}]},
}


def _compact(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"))


def _say(reply: Json, wanted: Json) -> None:
    said: Json = {"text": "", "zeros": [0]}
    reply["result"] = {"content": [], "structuredContent": said}
    values = sum(map(_compact(reply).count, ",[{"))
    said["zeros"] += [0] * (wanted.get("values", 0) - values)
    said["text"] = "x" * (wanted.get("bytes", 0) - len(_compact(reply)))


def _page(number: int, listing: Json) -> Json:
    pages = listing["pages"]
    entries = range(number, listing["entries"], pages)
    resources = [{"uri": f"kiln://{at}", "name": "A firing", "description": ""} for at in entries]
    page: Json = {"resources": resources}
    if number + 1 < pages:
        page["nextCursor"] = str(number + 1)
    share = len(range(number, listing["bytes"], pages))
    resources[0]["description"] = "x" * (share - len(_compact(page)))
    return page


def _serve(folder: Path) -> None:
    for request in map(json.loads, sys.stdin):
        if "id" not in request:
            continue
        reply = {"jsonrpc": "2.0", "id": request["id"]}
        method, params = request["method"], request.get("params") or {}
        if method == "tools/call":
            _say(reply, params.get("arguments", {}))
        elif method == "resources/list":
            listing = json.loads((folder / "listing.json").read_text())
            reply["result"] = _page(int(params.get("cursor", 0)), listing)
        elif method in _FIXED:
            reply["result"] = _FIXED[method]
        else:
            reply["error"] = {"code": -32601, "message": "Method not found"}
        print(_compact(reply), flush=True)


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
