"""`python -m mousecat.demo.village HOME` publishes the village until its standard input closes."""

import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from mousecat.demo.village.backdrop import paint_backdrops
from mousecat.demo.village.model import Village
from mousecat.demo.village.simulation import COMMANDS, CONTROLS, FRAMES_PER_SECOND, Simulation
from mousecat.sdk import Feed


def _play_frame(simulation: Simulation, feed: Feed) -> None:
    for command in feed.commands():
        if reason := simulation.obey(command.name, command.camera, command.arguments):
            command.reject(reason)
    if simulation.tick(feed.held):
        clock, telemetry = simulation.village.clock, simulation.telemetry()
        feed.publish(simulation.pictures(), clock=clock, telemetry=telemetry)


def _read_to_end() -> None:
    # Not through sys.stdin, whose lock a daemon thread must not hold when Python exits.
    while os.read(sys.stdin.fileno(), 4096):
        pass


def main(home: Path) -> None:
    reader = threading.Thread(target=_read_to_end, daemon=True)
    reader.start()
    simulation = Simulation(Village(), paint_backdrops())
    with Feed(
        "village", label="Village", home=home, commands=COMMANDS, controls=list(CONTROLS)
    ) as feed:
        due = time.monotonic()
        while reader.is_alive():
            _play_frame(simulation, feed)
            # On a busy machine the village slows down; it does not rush to catch up afterwards.
            due = max(due + 1 / FRAMES_PER_SECOND, time.monotonic())
            reader.join(due - time.monotonic())


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Usage: python -m mousecat.demo.village HOME_FOLDER")
    with suppress(KeyboardInterrupt):
        main(Path(sys.argv[1]))
