"""Plays `claude mcp add-json` and `claude mcp remove`, and notes each call."""

import json
import os
import sys
from pathlib import Path

with Path(sys.argv[0]).with_name("calls").open("a") as calls:
    print(json.dumps(sys.argv[1:]), file=calls)

path = Path.home() / ".claude.json"
state = json.loads(path.read_text())
# As a running Claude Code may, at any moment.
state.update(json.loads(os.environ.get("STAND_IN_SAVES", "{}")))
servers = state.setdefault("mcpServers", {})
match sys.argv[1:]:
    case ["mcp", "remove", "--scope", "user", name]:
        del servers[name]
    case ["mcp", "add-json", "--scope", "user", name, entry] if name not in servers:
        if refusal := os.environ.get("STAND_IN_REFUSES"):
            sys.exit(refusal)
        servers[name] = json.loads(entry)
    case _:
        sys.exit("not understood")
path.write_text(json.dumps(state, indent=2))
