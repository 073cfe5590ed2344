"""What every feature stands on: the store, actions, errors, limits and redaction."""
