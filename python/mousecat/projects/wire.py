"""What the page receives."""

from mousecat.core.models import Model


class ProjectsWire(Model):
    """Never sent: it gathers the types to generate."""
