"""A host's own prompts, captured by its hooks and put on the wall."""
