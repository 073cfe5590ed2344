"""`mousecatd service`."""

from pathlib import Path

import click

from mousecat.cli.output import Output, with_output
from mousecat.core.home import Home
from mousecat.service.control import Service
from mousecat.service.launch import Launch

_detached = click.option("--detached", is_flag=True, help="Without the system's service manager.")


@click.group()
def service() -> None:
    """Run the daemon from login onwards. No administrator is needed."""


@service.command()
@click.option("--port", type=click.IntRange(0, 65535), help="In place of the config's.")
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="In place of the home's config.toml.",
)
@click.option("--dry-run", is_flag=True, help="Show what would be written, and change nothing.")
@with_output
def install(output: Output, port: int | None, config: Path | None, dry_run: bool) -> None:
    """Start Mousecat now and at every login, and add its shortcut. Options left out are kept."""
    from mousecat.daemon.config import load_config
    from mousecat.daemon.listener import listen

    home = Home.find()
    controlled, earlier = Service(home), Launch.remembered(home)
    launch = Launch(
        earlier.port if port is None else port,
        earlier.config if config is None else str(config.absolute()),
    )
    settings = load_config(home, Path(launch.config) if launch.config else None)
    path, content = controlled.manager.path, controlled.manager.render(launch.command())
    shortcut = controlled.shortcut
    companions = [str(companion) for companion in shortcut.companions()]
    plan = {
        "path": str(path),
        "content": content,
        "command": launch.command(),
        "shortcut": {"path": str(shortcut.path), "content": shortcut.content(), "with": companions},
    }
    if dry_run:
        news = (
            f"Would write {path}:\n\n{content}\n"
            f"Would write {shortcut.path}, with {' and '.join(companions)}:\n\n{shortcut.content()}"
        )
        _show(output, controlled, "install", news, plan=plan)
        return
    # Under a service manager, this failure would be seen by no one.
    wanted_port = settings.port if launch.port is None else launch.port
    if wanted_port != home.serving_port():
        listen(wanted_port).close()
    backups = controlled.install(launch)
    news = f"Wrote {path}. {controlled.shortcut_news(backups)}"
    _show(output, controlled, "install", news, plan=plan)


@service.command()
@_detached
@with_output
def start(output: Output, detached: bool) -> None:
    """Start the daemon in the background."""
    controlled = Service(Home.find())
    controlled.start(detached=detached)
    _show(output, controlled, "start")


@service.command()
@with_output
def stop(output: Output) -> None:
    """Stop this home's daemon, however it was started."""
    controlled = Service(Home.find())
    was_running = controlled.home.serving_port() is not None
    controlled.stop()
    _show(output, controlled, "stop", "Stopped it." if was_running else "")


@service.command()
@_detached
@with_output
def restart(output: Output, detached: bool) -> None:
    """Stop the daemon and start it again, as after an upgrade."""
    controlled = Service(Home.find())
    is_running = controlled.home.serving_port() is not None
    detached = detached or (is_running and not controlled.manager.is_installed)
    if not detached:
        controlled.check_can_start()
    controlled.stop()
    controlled.start(detached=detached)
    _show(output, controlled, "restart")


@service.command()
@with_output
def status(output: Output) -> None:
    """Say whether the service is installed, and whether this home's daemon answers."""
    _show(output, Service(Home.find()), "status")


@service.command()
@click.option("-n", "--lines", type=click.IntRange(1), default=50, help="How many; 50 by default.")
@with_output
def logs(output: Output, lines: int) -> None:
    """Print the end of the daemon's log."""
    path = Home.find().log
    text = path.read_text("utf-8", errors="replace") if path.exists() else ""
    last = text.splitlines()[-lines:]
    output.show({"ok": True, "path": str(path), "lines": last}, "\n".join(last) or "No log yet.")


@service.command()
@with_output
def uninstall(output: Output) -> None:
    """Stop the daemon and remove the service and its shortcut. Your workspace stays."""
    controlled = Service(Home.find())
    controlled.uninstall()
    _show(output, controlled, "uninstall")


def _show(
    output: Output, controlled: Service, action: str, news: str = "", plan: object = None
) -> None:
    report = controlled.report()
    if report["running"]:
        state = f"running at {report['operatorUrl']}"
    else:
        state = "not answering" if report["managedProcessAlive"] else "not running"
    installed = "installed" if report["installed"] else "not installed"
    text = f"{news}\nMousecat is {state}. Its login service is {installed}.".lstrip()
    output.show({**report, "action": action, "plan": plan}, text)
