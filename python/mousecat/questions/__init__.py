"""Questions from agents, and the operator's answers."""
