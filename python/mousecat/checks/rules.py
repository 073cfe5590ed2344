"""The grants that the actions of `mousecat_verify` and `mousecat_execute` need."""

from typing import Any

from mousecat.access.model import ANONYMOUS, CHECKS_PREFIX, OPERATOR_INTERACTION
from mousecat.core.actions import Call, GrantRule
from mousecat.core.errors import Refusal


def _refuse_anonymous(call: Call, request: object) -> None:
    if call.host == ANONYMOUS:
        message = "A caller with no token never runs or pins anything. See `mousecatd host add`."
        raise Refusal("permit-required", message)


def _grant_of_a_named_host(call: Call, request: object) -> str:
    _refuse_anonymous(call, request)
    return OPERATOR_INTERACTION


AS_NAMED_HOST: GrantRule[Any] = GrantRule(
    f"a host's token, and `{OPERATOR_INTERACTION}`", _grant_of_a_named_host
)
# The handler checks this one, since the project takes a look at the disk to find.
TO_RUN_CODE: GrantRule[Any] = GrantRule(f"`{CHECKS_PREFIX}PROJECT`", _refuse_anonymous)
