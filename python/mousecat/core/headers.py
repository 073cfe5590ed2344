"""What our own clients tell the daemon about who is calling."""

AGENT = "mousecat-agent"
# Percent-encoded.
WORKING_DIRECTORY = "mousecat-cwd"
# Sent by `setup` and `doctor`, whose calls do not mean that the host itself was seen.
PROBE = "mousecat-probe"
