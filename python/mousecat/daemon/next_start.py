"""The options, config and port that the daemon's next start would use."""

from contextlib import suppress
from pathlib import Path

from mousecat.core.home import Home
from mousecat.daemon.config import Config, load_config
from mousecat.service.control import Service
from mousecat.service.launch import Launch


def next_launch(home: Home) -> Launch:
    remembered, manager = Launch.remembered(home), Service(home).manager
    if manager.is_installed:
        # `doctor` reports a service's file that cannot be read.
        with suppress(ValueError, LookupError):
            return Launch.of(manager.read().command)
    return remembered


def next_config(home: Home) -> Config:
    return _config_of(home, next_launch(home))


def next_port(home: Home) -> int:
    """0 for any."""
    launch = next_launch(home)
    config = _config_of(home, launch)
    return config.port if launch.port is None else launch.port


def _config_of(home: Home, launch: Launch) -> Config:
    return load_config(home, Path(launch.config) if launch.config else None)
