"""The one way in which Mousecat itself asks the operator for consent."""
