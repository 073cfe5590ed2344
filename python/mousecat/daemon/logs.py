"""A rotating log that holds no secret and no question text.

Mousecat's own messages carry only codes and counts. A library's message or an exception's text
may quote a request, so of those the log keeps only where they came from.
"""

import logging
import queue
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path

from mousecat.core.limits import MIB

_FILE_BYTES = MIB
_OLD_FILES = 3
_QUEUED_LINES = 10_000


class _ContentFree(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        is_ours = record.name.startswith("mousecat")
        message = record.getMessage() if is_ours else f"at {record.filename}:{record.lineno}"
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"]
        if record.exc_info and record.exc_info[1]:
            lines += _origin(record.exc_info[1])
        return "\n".join(lines)


def _origin(error: BaseException) -> Iterator[str]:
    yield f"  {type(error).__qualname__}"
    for frame, line in traceback.walk_tb(error.__traceback__):
        yield f"    {frame.f_code.co_filename}:{line} in {frame.f_code.co_name}"
    if isinstance(error, BaseExceptionGroup):
        for inner in error.exceptions:
            yield from _origin(inner)


class _DropWhenFull(QueueHandler):
    def enqueue(self, record: logging.LogRecord) -> None:
        with suppress(queue.Full):
            self.queue.put_nowait(record)


@contextmanager
def logging_to(path: Path) -> Iterator[None]:
    """A thread does the writing, so that a slow disk never stalls the event loop."""
    path.parent.mkdir(mode=0o700, exist_ok=True)
    lines = queue.Queue[logging.LogRecord](_QUEUED_LINES)
    handler = _DropWhenFull(lines)
    handler.setFormatter(_ContentFree())
    logging.getLogger("mousecat").setLevel(logging.INFO)
    file = RotatingFileHandler(path, maxBytes=_FILE_BYTES, backupCount=_OLD_FILES, encoding="utf-8")
    writer = QueueListener(lines, file)
    with closing(file):
        writer.start()
        logging.root.addHandler(handler)
        try:
            yield
        finally:
            logging.root.removeHandler(handler)
            writer.stop()
