"""What the stdio bridge tells the daemon about the agent behind it."""

AGENT = "mousecat-agent"
# Percent-encoded.
WORKING_DIRECTORY = "mousecat-cwd"
