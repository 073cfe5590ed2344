"""The villagers and their day. The same seed and the same steps give the same world.

Needs grow from 0 to 1. Whoever finishes something sees to their most urgent need, or works if
none is pressing. The hour adds urgency of its own: company in the evening, and sleep at night.
"""

import math
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random

from mousecat.demo.village import layout
from mousecat.demo.village.layout import Place

SECONDS_PER_HOUR = 15
PACE = 36  # map units a second
_PRESSING = 0.65


class Need(StrEnum):
    HUNGER = "hunger"
    THIRST = "thirst"
    TIREDNESS = "tiredness"
    COMPANY = "company"


class Activity(StrEnum):
    WALKING = "walking"
    WORKING = "working"
    EATING = "eating"
    DRINKING = "drinking"
    TALKING = "talking"
    SLEEPING = "sleeping"


_HOURS_TO_FILL = {Need.HUNGER: 15, Need.THIRST: 13, Need.TIREDNESS: 26, Need.COMPANY: 20}
# What meets each need, and the hours that it takes to meet it in full.
_REMEDIES = {
    Need.HUNGER: (Activity.EATING, 0.6),
    Need.THIRST: (Activity.DRINKING, 0.4),
    Need.TIREDNESS: (Activity.SLEEPING, 7.0),
    Need.COMPANY: (Activity.TALKING, 1.6),
}
WORKPLACES = {
    "the carrier": (layout.MILL, layout.BAKERY, layout.JETTY, layout.GARDEN),
    "the baker": (layout.BAKERY,),
    "the innkeeper": (layout.INN,),
    "the miller": (layout.MILL,),
    "the farmer": (layout.WHEAT,),
    "the reaper": (layout.WHEAT,),
    "the gardener": (layout.GARDEN,),
    "the shepherd": (layout.PASTURE,),
    "the sweeper": (layout.SQUARE, layout.WELL),
    "the herbalist": (layout.SHORE, layout.GARDEN),
    "the fisher": (layout.JETTY,),
    "the watchman": (layout.SQUARE, layout.SHORE, layout.MILL),
}


@dataclass
class Villager:
    trade: str
    home: Place
    needs: dict[Need, float]
    place: Place  # where they are, or are going
    position: complex
    activity: Activity = Activity.WORKING
    motive: Need | None = None  # None is work
    waypoints: list[complex] = field(default_factory=list)
    busy_until: float = 0
    faces_left: bool = False

    @property
    def is_indoors(self) -> bool:
        return self.activity is Activity.SLEEPING

    def move(self, step: complex) -> None:
        self.position += step
        if abs(step.real) > abs(step.imag) / 4:
            self.faces_left = step.real < 0


class Village:
    def __init__(self, seed: int = 0) -> None:
        self._random = Random(seed)
        self.seconds = 0.0
        self.hours = 8.0  # since the midnight before the first day
        self.villagers: list[Villager] = []
        for index, (trade, (place, *_)) in enumerate(WORKPLACES.items()):
            needs = {need: self._random.uniform(0.1, 0.75) for need in Need}
            needs[Need.TIREDNESS] = 0.7 if trade == "the watchman" else 0.1
            villager = Villager(trade, layout.HOMES[index // 2], needs, place, place.centre)
            villager.position = self._free_spot(place)
            self.villagers.append(villager)
        self.followed = self.villagers[0]

    @property
    def clock(self) -> str:
        day, minutes = divmod(int(self.hours * 60), 24 * 60)
        return f"Day {day + 1}, {minutes // 60:02}:{minutes % 60:02}"

    def step(self, seconds: float, steering: complex = 0j) -> None:
        """Advance the world. `steering` is a direction in which to walk the followed villager."""
        awake = [villager for villager in self.villagers if not villager.is_indoors]
        # There is little to watch while the village sleeps, so those hours pass faster.
        hours = seconds / SECONDS_PER_HOUR * (3 if len(awake) <= 2 else 1)
        self.seconds += seconds
        self.hours += hours
        if self.followed.is_indoors and awake:
            self.followed = awake[0]
        for villager in self.villagers:
            self._feel(villager, hours)
            if steering and villager is self.followed:
                self._steer(villager, steering / abs(steering) * PACE * seconds)
            elif villager.activity is Activity.WALKING:
                self._walk(villager, PACE * seconds)
            elif self._is_done(villager):
                self._choose(villager)

    def _feel(self, villager: Villager, hours: float) -> None:
        for need, level in villager.needs.items():
            remedy, hours_to_meet = _REMEDIES[need]
            if villager.activity is remedy:
                level -= hours / hours_to_meet
            else:
                level += hours / _HOURS_TO_FILL[need] * (0.3 if villager.is_indoors else 1)
            villager.needs[need] = min(max(level, 0), 1)

    def _own_hour(self, villager: Villager) -> float:
        """The watchman's day is everyone else's night."""
        return (self.hours + (12 if villager.trade == "the watchman" else 0)) % 24

    def _is_done(self, villager: Villager) -> bool:
        if villager.is_indoors and not 5.5 < self._own_hour(villager) < 20:
            return False
        if villager.motive:
            return villager.needs[villager.motive] < 0.05
        return self.hours >= villager.busy_until

    def _choose(self, villager: Villager) -> None:
        hour = self._own_hour(villager)
        urgency = dict(villager.needs)
        urgency[Need.COMPANY] += 0.4 if 17.5 < hour < 21 else 0
        urgency[Need.TIREDNESS] += 0 if 5 < hour < 21 else 1
        need = max(urgency, key=lambda need: urgency[need])
        villager.motive = need if urgency[need] > _PRESSING else None
        nearest = min(layout.SQUARE, layout.SHORE, key=lambda p: abs(p.centre - villager.position))
        place = {
            Need.HUNGER: layout.BAKERY,
            Need.THIRST: layout.INN if hour > 17 else layout.WELL,
            Need.TIREDNESS: villager.home,
            Need.COMPANY: layout.SQUARE if hour > 17 else nearest,
            None: self._random.choice(WORKPLACES[villager.trade]),
        }[villager.motive]
        is_there = layout.within(villager.position, place.centre, place.spread + 2 + 2j)
        road = [] if is_there else layout.route(villager.position, place)
        villager.waypoints = [*road, self._free_spot(place)]
        villager.place, villager.activity = place, Activity.WALKING

    def _free_spot(self, place: Place) -> complex:
        """The least crowded of a few spots, so that people do not stand in one another."""
        taken = [(other.waypoints or [other.position])[-1] for other in self.villagers]
        angles = [self._random.uniform(0, math.tau) for _ in range(5)]
        spots = [
            place.centre + complex(place.spread.real * math.cos(a), place.spread.imag * math.sin(a))
            for a in angles
        ]
        return max(spots, key=lambda spot: min((abs(spot - t) for t in taken), default=0))

    def _walk(self, villager: Villager, distance: float) -> None:
        while villager.waypoints:
            ahead = villager.waypoints[0] - villager.position
            if abs(ahead) > distance:
                villager.move(ahead / abs(ahead) * distance)
                return
            distance -= abs(ahead)
            villager.position = villager.waypoints.pop(0)
        villager.activity = _REMEDIES[villager.motive][0] if villager.motive else Activity.WORKING
        villager.busy_until = self.hours + self._random.uniform(0.6, 1.4)
        villager.faces_left = villager.position.real > villager.place.centre.real

    def _steer(self, villager: Villager, step: complex) -> None:
        # With no waypoints left, they get on with their work wherever they are let go.
        villager.activity, villager.motive, villager.waypoints = Activity.WALKING, None, []
        if layout.is_walkable(villager.position + step):
            villager.move(step)
