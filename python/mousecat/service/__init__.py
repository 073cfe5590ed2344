"""Keeping the daemon running: as a login service, or detached."""
