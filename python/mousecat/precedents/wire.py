"""What the page receives."""

from mousecat.core.models import Model
from mousecat.questions.model import Answer


class RulingSummary(Model):
    """`key` is its item's. `verdict` is what was chosen, and `remarks` what was written."""

    key: str
    ref: str
    question: str
    verdict: str
    remarks: str
    answered_at: str
    corrected: bool


class Offer(Model):
    """`draft` is the ruling as an answer to this question, if it can be given as one.

    It `is_successor` if the question resembled a ruling that this one has superseded.
    """

    ruling: RulingSummary
    draft: Answer | None
    is_successor: bool


class ItemPrecedent(Model):
    """`can_supersede` says whether the item's own answer is a ruling, or will be."""

    offer: Offer | None
    can_supersede: bool


class Successors(Model):
    rulings: list[RulingSummary]


class RulingsExport(Model):
    project: str
    count: int
    markdown: str


class PrecedentsWire(Model):
    """Never sent: it gathers the types to generate."""

    precedent: ItemPrecedent
    successors: Successors
    export: RulingsExport
