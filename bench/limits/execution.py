"""What a local model is shown, what it answers, and the copy in which that is tried."""

import json
import os
from functools import partial
from typing import Any

from bench.largest import numbered
from bench.limits.area import Area, accepted, refusal
from bench.limits.checks import kiln_of
from bench.limits.rig import Rig
from mousecat.core.models import Json
from support.checks import BROKEN, CHECK, MENDED, TEST
from support.ollama import MODEL, fenced

area = Area()

_MENDING = fenced(ramp_py=MENDED)


def _workspace(rig: Rig) -> str:
    """With its test failing again, and a model pinned."""
    root = kiln_of(rig)
    for file in root.glob("*.*"):
        if file.is_file():
            file.unlink()
    (root / "ramp.py").write_text(BROKEN)
    (root / "check.py").write_text(CHECK)
    model = {"ollama_model": MODEL, "effective_context_limit": 2**18}
    accepted(
        rig.host.call("mousecat_verify", action="setup_workspace", workspace=str(root), **model)
    )
    return str(root)


def _execute(rig: Rig, workspace: str, reply: object, **task: Any) -> Json:
    """A reply that breaks a rule fails its round, and the model is told why."""
    rig.ollama.say(reply)
    rig.ollama.chats.clear()
    task = {"instruction": "Cap ramp_rate at 150.", **task}
    work = {"workspace": workspace, "task": task, "test_command": TEST}
    result = rig.host.call("mousecat_execute", action="agent_execute", **work)
    rig.ollama.replies.clear()
    if "code" in result or result["status"] == "applied":
        return result
    return refusal(rig.ollama.prompts[1:2] or result)


@area.drives("EDITED_FILES")
def _files(rig: Rig, limit: int) -> None:
    def change(count: int) -> Json:
        others = fenced(**{f"{name}_py": "cone = 6\n" for name in numbered(count - 1)})
        return _execute(rig, _workspace(rig), _MENDING + others)

    rig.either_side(limit, change, f"more than {limit} files")


@area.drives("EDITED_FILE_BYTES")
def _file(rig: Rig, limit: int) -> None:
    def text(size: int) -> str:
        return ("# Cone 6 needs a slow ramp.\n" * size)[: size - 1] + "\n"

    def write(size: int) -> Json:
        return _execute(rig, _workspace(rig), _MENDING + fenced(notes_py=text(size)))

    def read(size: int) -> Json:
        workspace = _workspace(rig)
        (kiln_of(rig) / "notes.py").write_text(text(size))
        return _execute(rig, workspace, _MENDING, files=["notes.py"])

    rig.either_side(limit, write, f"larger than {limit} bytes")
    rig.either_side(limit, read, f"at most {limit} bytes")


@area.drives("MODEL_REPLY_BYTES")
def _reply(rig: Rig, limit: int) -> None:
    def answer(size: int) -> Json:
        message = {"role": "assistant", "content": _MENDING}
        body = {"message": message, "done": True}
        room = size - len(json.dumps(body))
        message["content"] += ("That caps the ramp. " * (room // 20 + 1))[:room]
        return _execute(rig, _workspace(rig), (200, body))

    rig.either_side(limit, answer)


@area.drives("CANDIDATES_PER_SCOPE")
def _policies(rig: Rig, limit: int) -> None:
    propose = partial(
        rig.host.call, "mousecat_execute", action="policy_propose", workspace=_workspace(rig)
    )
    rig.one_too_many(limit, lambda number: propose(temperature_schedule=[number / 100]))


@area.drives("COPIED_BYTES")
def _copied(rig: Rig, limit: int) -> None:
    def copy(size: int) -> Json:
        workspace = _workspace(rig)
        bulk = kiln_of(rig) / "firings.bin"
        bulk.touch()
        os.truncate(bulk, size - len(BROKEN) - len(CHECK))
        return _execute(rig, workspace, _MENDING)

    rig.either_side(limit, copy)
