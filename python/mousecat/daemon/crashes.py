"""Noting a crash in native code, and looking for its likeliest cause at the next start.

LMDB aborts the process on some damaged pages. Walking every page is too slow for each start.
"""

import faulthandler
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from mousecat.core.damage import damaged, page_faults
from mousecat.core.database import DATA_FILE, has_data
from mousecat.core.home import Home

log = logging.getLogger(__name__)


@contextmanager
def noting_crashes(home: Home) -> Iterator[None]:
    if home.crash_log.exists() and (stack := home.crash_log.read_text("utf-8", "replace")):
        log.error("The last run crashed.\n%s", stack)
        if has_data(home.store) and (faults := page_faults(home.store / DATA_FILE)):
            raise damaged(faults[0])
    with home.crash_log.open("w") as file:
        faulthandler.enable(file, all_threads=False)
        try:
            yield
        finally:
            faulthandler.disable()
