"""Asking and answering over HTTP, against an echo call plus one commit."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from bench.clients import HANDSHAKE, QUESTION, STATELESS, Host, Operator
from bench.figures import Figure, interleaved, milliseconds
from bench.history import fill_with_answers
from bench.servers import Running, echo_server, mousecat, throwaway_home
from mousecat.core.home import Home
from mousecat.daemon.listener import allow_open_files

ROUNDS = 500
STORED_ANSWERS = 100_000
PARKED_CALLS = 1_000

# Every trial starts on a quiet machine: work that trails the one before is not charged to it.
_SETTLE_SECONDS = 0.004


class Conversation:
    """One host and the operator. Each `answer` settles the question of an earlier `ask`."""

    def __init__(self, daemon: Running, home: Home, revision: str, others_parked: int) -> None:
        self._host = Host(daemon.port, revision)
        self._operator = Operator(daemon.port, home)
        self._others_parked = others_parked
        self._asked: list[str] = []

    def ask(self) -> float:
        return _timed(lambda: self._asked.append(self._host.ask()))

    def ask_from_a_repository(self) -> float:
        """The daemon finds the repository and its branch on disk, in a thread."""
        place = {"projectRef": None, "cwd": str(Path(__file__).parent), "sessionId": "in-git"}
        return _timed(lambda: self._host.ask(**place))

    def answer(self) -> float:
        interaction_id = self._asked.pop()
        self._host.start_waiting(interaction_id)
        self._operator.until_waiting(self._others_parked + 1)

        def post_and_collect() -> None:
            self._operator.send_answer(interaction_id)
            self._host.receive_answer()

        elapsed = _timed(post_and_collect)
        self._operator.receive()
        return elapsed


def measure() -> Iterator[Figure]:
    allow_open_files(2 * PARKED_CALLS)
    with ExitStack() as stack:
        empty_home = stack.enter_context(throwaway_home())
        full_home = stack.enter_context(throwaway_home())
        fill_with_answers(full_home, STORED_ANSWERS)
        echo = stack.enter_context(echo_server())
        empty = stack.enter_context(mousecat(empty_home))
        full = stack.enter_context(mousecat(full_home))
        _park(stack, full, full_home)

        for revision in (STATELESS, HANDSHAKE):
            quiet = Conversation(empty, empty_home, revision, others_parked=0)
            busy = Conversation(full, full_home, revision, others_parked=PARKED_CALLS)
            yield from _compare(revision, Host(echo.port, revision), quiet, busy)
        name = f"Memory with {PARKED_CALLS:,} parked calls and {STORED_ANSWERS:,} answers"
        yield Figure(name, result=full.megabytes(), target=250, unit=" MB")


def _compare(
    revision: str, echo: Host, quiet: Conversation, busy: Conversation
) -> Iterator[Figure]:
    """Each process has one turn a round, so that none finds the caches warmer than another."""
    floor = partial(_timed, partial(echo.call, "echo", QUESTION))
    for name, unloaded, loaded, target in (
        ("durable ask", quiet.ask, busy.ask, 1.6),
        ("durable ask with `cwd`", quiet.ask_from_a_repository, busy.ask_from_a_repository, 1.6),
        ("POST to result", quiet.answer, busy.answer, 2),
    ):
        taken = interleaved({"floor": floor, "unloaded": unloaded, "loaded": loaded}, ROUNDS)
        yield Figure(f"{revision}: floor", taken["floor"])
        yield Figure.ratio(f"{revision}: {name}", taken["unloaded"], taken["floor"], target)
        yield Figure.ratio(f"{revision}: {name}, loaded", taken["loaded"], taken["unloaded"], 1.3)


def _timed(work: Callable[[], object]) -> float:
    time.sleep(_SETTLE_SECONDS)
    return milliseconds(work)


def _park(stack: ExitStack, daemon: Running, home: Home) -> None:
    """Each waits on a question of its own, and is sent progress all the while."""
    for _ in range(PARKED_CALLS):
        host = stack.enter_context(closing(Host(daemon.port)))
        host.start_waiting(host.ask())
    Operator(daemon.port, home).until_waiting(PARKED_CALLS)
