"""Registering Mousecat in each host's own files, and taking it out again."""
