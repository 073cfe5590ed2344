"""Matching by meaning, with a sentence model that the operator may install."""
