"""Keeping the files that projects declare in the history."""
