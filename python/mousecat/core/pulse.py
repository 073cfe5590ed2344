"""A signal that any number of tasks can wait for, again and again."""

import trio


class Pulse:
    def __init__(self) -> None:
        self.next = trio.Event()

    def fire(self) -> None:
        self.next.set()
        self.next = trio.Event()
