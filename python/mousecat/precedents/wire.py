"""What the page receives."""

from mousecat.core.models import Model


class PrecedentsWire(Model):
    """Never sent: it gathers the types to generate."""
