"""What `mousecat_verify` takes."""

import shlex
import sys
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    AliasChoices,
    AliasGenerator,
    BeforeValidator,
    ConfigDict,
    Field,
    WithJsonSchema,
    model_validator,
)
from pydantic.alias_generators import to_camel

from mousecat.checks.model import Category, Level, ModelClass
from mousecat.core import limits
from mousecat.core.actions import ActionInput
from mousecat.core.clock import as_timestamp
from mousecat.core.inputs import (
    Identifier,
    Input,
    Label,
    Sha256,
    Text,
    WholeNumber,
    everyday,
    list_of,
    no_nul,
    unquoted,
)

_MOST_WORDS = 500
_SHELL_WORDS = {"&&", "||", "|", ";", "&", ">", ">>", "<", "2>&1"}


class SnakeInput(Input):
    """Its documented names are snake_case. The camelCase of the other tools is accepted too."""

    model_config = ConfigDict(
        alias_generator=AliasGenerator(
            validation_alias=lambda name: AliasChoices(name, to_camel(name))
        )
    )


def _words(sent: Any) -> Any:
    words = unquoted(sent, "[")
    if not isinstance(words, str):
        return words
    if len(words) > limits.PROMPT_CHARS:
        raise ValueError(f"is longer than {limits.PROMPT_CHARS:,} characters; give it as a list")
    # On Windows, a backslash is part of a path.
    words = shlex.split(words.replace("\\", "\\\\") if sys.platform == "win32" else words)
    if operator := next((word for word in words if word in _SHELL_WORDS), None):
        raise ValueError(f"there is no shell to read {operator}; put the steps in a script")
    return words


def _not_an_option(revision: str) -> str:
    if revision.startswith("-"):
        raise ValueError("must be a commit, branch or tag")
    return revision


Word = Annotated[Label, AfterValidator(no_nul)]
Words = Annotated[list[Word], list_of(_MOST_WORDS)]
Argv = Annotated[
    list[Word],
    Field(min_length=1, max_length=_MOST_WORDS),
    BeforeValidator(_words),
    WithJsonSchema({"type": "string"}),
]
WaitMs = Annotated[
    float | None,
    everyday("How long to wait, for an approval too.", aliases=("waitMs", "wait_ms")),
]


class InWorkspace(SnakeInput, ActionInput):
    workspace: Annotated[Word, everyday("An absolute path in a project that the operator added.")]


class Checks(SnakeInput):
    test_command: Annotated[Argv | None, everyday("No shell. With none given, they are found.")] = (
        None
    )
    lint_command: Annotated[Argv | None, everyday()] = None
    build_command: Annotated[Argv | None, everyday()] = None
    allowed_paths: Annotated[
        Words | None, everyday("Files, folders or globs outside which nothing may change.")
    ] = None
    timeout_sec: float = Field(120, gt=0, le=limits.CHECK_SECONDS, description="For each check.")


class ScopedChecks(Checks):
    base: Annotated[Word, AfterValidator(_not_an_option)] | None = Field(
        None, description="Commits since this one count as changes too."
    )

    @model_validator(mode="after")
    def _has_a_use_for_base(self) -> Self:
        if self.base and self.allowed_paths is None:
            raise ValueError("base is for the scope check, which needs allowed_paths")
        return self


class Verify(ScopedChecks, InWorkspace):
    wait_ms: WaitMs = None


class VerifyAndRecord(Verify):
    task_category: Category = "unknown"
    retry_count: WholeNumber = Field(0, ge=0, le=1_000, description="Attempts before this one.")


class OnJob(SnakeInput, ActionInput):
    job_id: Annotated[Identifier, everyday()]
    wait_ms: WaitMs = None


class Audit(InWorkspace):
    receipt_hash: Sha256
    after: Annotated[Label, AfterValidator(as_timestamp)] = Field(description="ISO 8601, or UTC.")


class SetupWorkspace(InWorkspace):
    repository: Identifier | None = Field(None, description="owner/name. By default, the project.")
    ollama_model: Annotated[Identifier | None, everyday("To pin for mousecat_execute.")] = None
    model_digest: Sha256 | None = Field(None, description="In place of ollama_model.")
    model_class: ModelClass = "unknown"
    effective_context_limit: WholeNumber = Field(8192, ge=1024, le=2**21, description="In tokens.")
    runtime_kind: Identifier | None = Field(None, description="By default, this client's name.")
    runtime_version: Identifier | None = None
    replace: bool = Field(False, description="Needed to change what is pinned.")

    @model_validator(mode="after")
    def _names_one_model(self) -> Self:
        if (self.ollama_model is None) == (self.model_digest is None):
            raise ValueError("give exactly one of ollama_model and model_digest")
        return self


class Protocol(SnakeInput, ActionInput):
    task_description: Text = ""
    complexity: Level = "medium"
