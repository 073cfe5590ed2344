"""Taking the port. This loads nothing heavy, so that a taken port is reported at once."""

import errno
import socket
import sys

from mousecat.core.errors import Refusal
from mousecat.core.home import DEFAULT_PORT

_BACKLOG = 1024


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port), backlog=_BACKLOG)
    except OSError as error:
        remedy = "Choose another with `--port N` (0 for any), or set `port` in config.toml."
        if error.errno != errno.EADDRINUSE:
            message = f"Port {port} cannot be used: {error.strerror}. {remedy}"
            raise Refusal("port-unavailable", message, port=port) from None
        suspect = " (OpenTelemetry collectors use it too)" if port == DEFAULT_PORT else ""
        message = f"Port {port} is taken by another program{suspect}. {remedy}"
        raise Refusal("port-in-use", message, port=port) from None


def allow_open_files(count: int) -> None:
    """Each parked call holds a socket, and the usual allowance is 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if most == resource.RLIM_INFINITY else min(count, most)
        if allowed != resource.RLIM_INFINITY and allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
