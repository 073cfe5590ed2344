"""What is remembered of each declared file, under the id of its coverage."""

from mousecat.core.models import Model
from mousecat.core.records import Collection


class Reading(Model):
    """`slugs` names every record of the file that may not be gone.

    `state` is a digest of the file's stamp and declaration. With none, it is to be read again.
    """

    state: str | None
    slugs: list[str]


READINGS = Collection("file-readings", Reading, keeps_history=False)
