"""`mousecatd hook`. It runs on every tool call, so it loads only the standard library."""
