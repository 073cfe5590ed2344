"""The grant rules that the actions of several features share."""

from typing import Any

from mousecat.access.model import OBSERVER, OPERATOR_INTERACTION
from mousecat.core.actions import GrantRule

AS_MUCH_AS_HELD: GrantRule[Any] = GrantRule(
    f"`{OPERATOR_INTERACTION}` for its own host's part, or `{OBSERVER}` for every host's",
    lambda call, request: OBSERVER if OBSERVER in call.grants else OPERATOR_INTERACTION,
)
BY_SCOPE: GrantRule[Any] = GrantRule(
    f"`{OPERATOR_INTERACTION}`, or `{OBSERVER}` with the scope `all`",
    lambda call, request: OBSERVER if request.scope == "all" else OPERATOR_INTERACTION,
)
