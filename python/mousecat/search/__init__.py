"""Search indexes, which are derived from the store and can always be rebuilt."""
