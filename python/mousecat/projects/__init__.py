"""Project folders that Mousecat may read, and the work that belongs to each."""
