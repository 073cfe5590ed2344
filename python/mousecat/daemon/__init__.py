"""The only place that wires features together."""
