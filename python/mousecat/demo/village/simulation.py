"""The village with its cameras, and what each of the feed's commands does to them."""

from collections import Counter
from collections.abc import Mapping, Set
from typing import Any

from mousecat.demo.village import layout
from mousecat.demo.village.backdrop import Backdrop
from mousecat.demo.village.cameras import Camera
from mousecat.demo.village.model import Activity, Village
from mousecat.demo.village.renderer import Scene
from mousecat.demo.village.shapes import Picture

FRAMES_PER_SECOND = 30
COMMANDS = ("pause", "resume", "speed", "pan", "zoom", "auto")
CONTROLS = {"left": -1, "right": 1, "up": -1j, "down": 1j}


class Simulation:
    def __init__(self, village: Village, backdrops: dict[float, Backdrop]) -> None:
        self.village, self._backdrops = village, backdrops
        self.paused = False
        self.speed = 1
        self.cameras = {
            "square": Camera(lambda: layout.WELL.centre - 12j, zoom=3),
            "fields": Camera(lambda: layout.WHEAT.centre + 30j, zoom=2),
            "pond": Camera(lambda: layout.POND - 10 - 42j, zoom=3),
            "follow": Camera(lambda: village.followed.position - 14j, zoom=3),
        }

    def obey(self, name: str, camera: str | None, arguments: Mapping[str, Any]) -> str | None:
        """Carry out a validated command, or return the reason for refusing it."""
        match name, self.cameras.get(camera or ""):
            case "pause" | "resume", _:
                self.paused = name == "pause"
            case "speed", _:
                self.speed = int(arguments["value"])
            case "pan", Camera() as aimed:
                aimed.pan(complex(arguments["dx"], arguments["dy"]))
            case "zoom", Camera() as aimed:
                if not aimed.zoom(arguments["value"]):
                    return "The camera can zoom no further that way."
            case "auto", Camera() as aimed:
                aimed.auto()
            case _:
                return f"Name one of the cameras: {', '.join(self.cameras)}."
        return None

    def tick(self, held: Set[str] = frozenset()) -> bool:
        """Advance by one frame. False if that leaves nothing new to show."""
        for _ in range(0 if self.paused else self.speed):
            self.village.step(1 / FRAMES_PER_SECOND, sum(CONTROLS[control] for control in held))
        moved = [camera.glide(paused=self.paused) for camera in self.cameras.values()]
        return any(moved) or not self.paused

    def pictures(self) -> dict[str, Picture]:
        scene = Scene(self.village, self._backdrops)
        return {name: scene.film(camera) for name, camera in self.cameras.items()}

    def telemetry(self) -> dict[str, str | int]:
        followed = self.village.followed
        doing = Counter(villager.activity for villager in self.village.villagers)
        return {
            "speed": self.speed,
            "Following": f"{followed.trade}, {followed.activity}",
            "Position": f"{followed.position.real:.0f}, {followed.position.imag:.0f}",
            **{activity.capitalize(): doing[activity] for activity in Activity},
        }
