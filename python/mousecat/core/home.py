"""Where a workspace keeps its files, and which daemon is serving it.

`starting.lock` is held by whoever is starting a daemon in the background, and `owner.lock` by
whoever has the store open. `serving.lock` is taken after `daemon.json` is written and dropped
before the port is: a client that finds it held knows that the recorded port is the daemon's, not
that of a program that took it after a crash.
"""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mousecat.core.errors import Refusal
from mousecat.core.locks import try_lock

DEFAULT_PORT = 4317


def url_of(port: int) -> str:
    return f"http://127.0.0.1:{port}"


class Home:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.config = root / "config.toml"
        self.operator_key = root / "operator.key"
        self.local_token = root / "local.token"
        self.store = root / "store"
        self.indexes = root / "indexes"
        self.graphs = root / "graphs"
        self.executions = root / "executions"
        self.attachments = root / "attachments"
        self.feed_registry = root / "feeds.json"
        self.log = root / "logs" / "mousecat.log"
        self.crash_log = root / "logs" / "crash.log"
        self.service_record = root / "service.json"
        self.start_log = root / "start.log"
        self.starting_lock = root / "starting.lock"
        self._daemon_record = root / "daemon.json"
        self._serving_lock = root / "serving.lock"

    @classmethod
    def find(cls) -> "Home":
        if chosen := os.environ.get("MOUSECAT_HOME"):
            return cls(Path(chosen).expanduser().absolute())
        import platformdirs

        return cls(platformdirs.user_data_path("mousecat", appauthor=False))

    def host_token(self, host: str) -> Path:
        """Where `mousecatd setup` keeps a host's token, so that the host's files need not."""
        return self.root / "hosts" / f"{host}.token"

    def serving_port(self) -> int | None:
        try:
            with self._serving_lock.open("rb") as lock:
                if try_lock(lock, shared=True):
                    return None
            return int(json.loads(self._daemon_record.read_bytes())["port"])
        except FileNotFoundError:
            return None

    def require_port(self) -> int:
        port = self.serving_port()
        if port is None:
            message = f"Mousecat is not running for {self.root}. Start it with `mousecatd serve`."
            raise Refusal("not-running", message, running=False)
        return port

    def create(self) -> None:
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.root.chmod(0o700)

    @contextmanager
    def own(self) -> Iterator[None]:
        """Create the home and keep every other process out of its store."""
        self.create()
        with (self.root / "owner.lock").open("ab") as lock:
            if not try_lock(lock):
                raise Refusal("home-in-use", f"Another Mousecat process is using {self.root}.")
            yield

    @contextmanager
    def serving(self, port: int) -> Iterator[None]:
        self._daemon_record.write_text(json.dumps({"pid": os.getpid(), "port": port}))
        with self._serving_lock.open("ab") as lock:
            # Only a client's look, which lasts microseconds, can be in the way.
            while not try_lock(lock):
                time.sleep(0.001)
            yield
