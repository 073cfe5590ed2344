"""What Mousecat knows about the programs that call it."""
