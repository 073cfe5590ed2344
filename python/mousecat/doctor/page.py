"""The installed page is whole, and is the one that the daemon serves."""

import http.client
import re
from collections.abc import Iterator
from contextlib import closing
from urllib.parse import quote

from mousecat.core.home import Home
from mousecat.daemon.build import STATIC
from mousecat.doctor.findings import REINSTALL, Finding, failed, passed
from mousecat.doctor.service import restart_advice

_TIMEOUT_SECONDS = 10
_INDEX = "index.html"
_PATTERNS = (_INDEX, "assets/[!.]*", "app/[!.]*")
# How the index names its files, and how a script names those that it loads later.
_REFERENCE = re.compile(rb"""["'`]/?((?:assets|app)/[\w.-]+\.\w+)["'`]""")


def check(home: Home) -> Iterator[Finding]:
    paths = [path for pattern in _PATTERNS for path in STATIC.glob(pattern)]
    files = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}
    named = {name.decode() for content in files.values() for name in _REFERENCE.findall(content)}
    if missing := sorted({_INDEX, *named} - files.keys()):
        fix = f"{REINSTALL} In a checkout, run `npm --prefix web run build`."
        yield failed("page", f"{STATIC} lacks {', '.join(missing)}.", fix)
    elif (port := home.serving_port()) is None:
        yield passed("page", f"Its {len(files)} files are installed.")
    else:
        yield _served(home, port, files)


def _served(home: Home, port: int, files: dict[str, bytes]) -> Finding:
    with closing(http.client.HTTPConnection("127.0.0.1", port, _TIMEOUT_SECONDS)) as connection:
        for name, content in files.items():
            try:
                connection.request("GET", "/" if name == _INDEX else f"/{quote(name)}")
                served = connection.getresponse().read()
            except (OSError, http.client.HTTPException) as error:
                message = f"The daemon did not serve {name} ({error})."
                return failed("page", message, restart_advice(home))
            if served != content:
                message = f"The daemon serves another {name} than the installed one."
                return failed("page", message, restart_advice(home))
    return passed("page", f"The daemon serves the {len(files)} installed files.")
