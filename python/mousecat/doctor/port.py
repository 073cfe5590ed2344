"""The port that a start would take is the daemon's, or free. Whoever has it is sent nothing."""

from collections.abc import Iterator

from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.daemon.listener import listen
from mousecat.daemon.next_start import next_launch, next_port
from mousecat.doctor.findings import Finding, failed, passed
from mousecat.doctor.service import restart_advice
from mousecat.service.control import Service


def check(home: Home) -> Iterator[Finding]:
    try:
        launch = next_launch(home)
        wanted = next_port(home)
    except Refusal as refusal:
        yield failed("config", refusal.message, "Mend that file. Mousecat cannot start until then.")
        return
    serving = home.serving_port()
    has_service = Service(home).manager.is_installed
    if serving is not None and (wanted in (0, serving) or not has_service):
        yield passed("port", f"This home's daemon has port {serving}.")
    elif obstacle := _obstacle(wanted):
        choose = "run `mousecatd service install --port N`"
        if launch.port is None and not has_service:
            choose = f"set `port` in {launch.config or home.config}"
        yield failed("port", obstacle, f"Free the port, or {choose} and then `mousecatd setup`.")
    elif serving is not None:
        message = f"The daemon is on port {serving}, and the service will take {wanted}."
        yield failed("port", message, restart_advice(home))
    else:
        yield passed("port", f"Port {wanted} is free." if wanted else "Any free port will do.")


def _obstacle(port: int) -> str | None:
    try:
        listen(port).close()
    except Refusal as refusal:
        if refusal.code == "port-in-use":
            return f"Port {port} is taken by a program that is not this home's daemon."
        return f"Port {port} cannot be used by your user."
    return None
