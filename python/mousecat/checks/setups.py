"""The model and host profile that one host has pinned in one project."""

import trio

from mousecat.checks import checklists
from mousecat.checks.manifests import model_digest
from mousecat.checks.model import ModelClass
from mousecat.checks.requests import SetupWorkspace
from mousecat.core.actions import Call
from mousecat.core.errors import Refusal
from mousecat.core.models import Model, digest
from mousecat.core.records import Collection, Write
from mousecat.core.store import Store

# Raise it when the tools' arguments or a model's prompts change their meaning.
_TOOLS_VERSION = 1
CONTRACT = digest([_TOOLS_VERSION, checklists.VERSION, checklists.CHECKLISTS])[:16]

_REPLACE = "Call setup_workspace with replace:true. Policies and pins do not carry over."
_AS_CALLERS_KNOW = {"context_limit": "effective_context_limit", "contract": "version of the tools"}


class Setup(Model):
    project: str
    host: str
    repository: str
    ollama_model: str | None
    model_digest: str
    model_class: ModelClass
    context_limit: int
    runtime_kind: str
    runtime_version: str | None
    contract: str

    @property
    def profile_id(self) -> str:
        return digest([self.runtime_kind, self.runtime_version, self.context_limit, self.contract])


SETUPS = Collection("check-setups", Setup)


async def pin(store: Store, call: Call, project: str, sent: SetupWorkspace) -> tuple[Setup, bool]:
    """Also returns whether anything changed."""
    setup = Setup(
        project=project,
        host=call.host,
        repository=sent.repository or project,
        ollama_model=sent.ollama_model,
        model_digest=sent.model_digest or await _digest_now(sent.ollama_model or ""),
        model_class=sent.model_class,
        context_limit=sent.effective_context_limit,
        runtime_kind=sent.runtime_kind or call.client,
        runtime_version=sent.runtime_version,
        contract=CONTRACT,
    )
    id = _id_of(project, call.host)

    def plan() -> list[Write]:
        current = store.get(SETUPS, id)
        if current and current.value == setup:
            return []
        if current and not sent.replace:
            differing = (name for name, value in setup if getattr(current.value, name) != value)
            changed = [_AS_CALLERS_KNOW.get(name, name) for name in differing]
            message = f"This workspace is set up with another {', '.join(changed)}. {_REPLACE}"
            raise Refusal("setup-conflict", message)
        return [SETUPS.put(id, setup, current)]

    return setup, bool(await store.transact(plan))


async def current_setup(store: Store, host: str, project: str) -> Setup | None:
    """It refuses if the model or the contract is no longer the one that was pinned."""
    record = store.get(SETUPS, _id_of(project, host))
    if record is None:
        return None
    await check_for_drift(record.value)
    return record.value


async def require_setup(store: Store, host: str, project: str) -> Setup:
    if setup := await current_setup(store, host, project):
        return setup
    message = "No model is pinned here. First call mousecat_verify's setup_workspace."
    raise Refusal("setup-required", message)


async def check_for_drift(setup: Setup) -> None:
    if setup.contract != CONTRACT:
        raise Refusal("contract-drift", f"The tools have changed since the setup. {_REPLACE}")
    if setup.ollama_model and await _digest_now(setup.ollama_model) != setup.model_digest:
        raise Refusal("model-drift", f"{setup.ollama_model} has other weights now. {_REPLACE}")


async def _digest_now(name: str) -> str:
    return await trio.to_thread.run_sync(model_digest, name, abandon_on_cancel=True)


def _id_of(project: str, host: str) -> str:
    return f"{project}/{host}"
