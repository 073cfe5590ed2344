"""One local workspace shared by AI coding hosts and the person who runs them."""

__version__ = "0.1.0"
