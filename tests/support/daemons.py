"""Real daemons in a temporary home, and the operator's requests to them."""

import json
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor

import httpx2
import trio

from mousecat.core.home import Home, url_of
from mousecat.daemon.config import Config
from mousecat.daemon.listener import listen
from mousecat.daemon.server import running_daemon

MOUSECATD = [sys.executable, "-m", "mousecat"]
# No proxy, and no certificates, which take longer to load than most tests take to run.
PLAIN = {"trust_env": False, "verify": False}


def eventually(condition, seconds=10):
    """Poll for something that another thread or process will bring about."""
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.005)
    return outcome


class _Daemon:
    """It keeps its port across `stop` and `start`."""

    def __init__(self, home):
        self.home = home
        self.port = 0

    def __enter__(self):
        self.start()
        headers = {"Authorization": f"Bearer {self.home.operator_key.read_text()}"}
        self.http = httpx2.Client(base_url=self.url, headers=headers, **PLAIN, timeout=30)
        return self

    def __exit__(self, *error):
        self.http.close()
        self.stop()

    @property
    def url(self):
        return url_of(self.port)

    @property
    def mcp_url(self):
        return f"{self.url}/mcp"

    def restart(self):
        self.stop()
        self.start()

    def get(self, path, **query):
        return self.http.get(path, params=query).json()

    def post(self, path, **body):
        return self.http.post(path, json=body).json()

    def command(self, command_id, interaction_id, *responses):
        values = {"interactionId": interaction_id, "responses": responses}
        return self.post("/api/command", commandId=command_id, values=values)

    def answer(self, interaction_id, item_id="item-1", *, command="respond", **response):
        reply = self.command(command, interaction_id, {"itemId": item_id, **response})
        assert reply["ok"], reply
        return reply

    def records(self, interaction_id, collection):
        records = self.get("/api/interaction", id=interaction_id)["records"]
        return [record for record in records if record["collection"] == collection]

    def attach(self, item_key, content):
        return self.http.post(
            "/api/attachments",
            params={"item": item_key},
            content=content,
            headers={"Content-Type": "image/png"},
        ).json()

    def sign_in_link(self):
        return self.post("/api/invitations")["url"]

    def add_host(self, name, **options):
        return self.post("/api/hosts", action="add", name=name, **options)["token"]

    def counts(self):
        return self.get("/api/status")["counts"]

    def until_waiting(self, calls):
        eventually(lambda: self.counts()["waitingCalls"] == calls)


class ThreadedDaemon(_Daemon):
    def __init__(self, home, config=None, clock=None):
        super().__init__(home)
        self.clock = clock
        self.config = config or Config()
        self._finished = None

    def start(self):
        ready = Future()
        thread = ThreadPoolExecutor(1)
        self._finished = thread.submit(trio.run, self._serve, ready, clock=self.clock)
        thread.shutdown(wait=False)
        eventually(lambda: ready.done() or (self._finished.done() and self._finished.result()))
        self.workspace = ready.result().workspace

    def stop(self):
        if self._finished:
            finished, self._finished = self._finished, None
            self._trio.run_sync_soon(self._stop.set)
            finished.result()

    def on_its_loop(self, function, *arguments):
        """Read the workspace safely, from the thread that owns it."""
        return trio.from_thread.run_sync(function, *arguments, trio_token=self._trio)

    async def _serve(self, ready):
        self._trio = trio.lowlevel.current_trio_token()
        self._stop = trio.Event()
        with self.home.own(), listen(self.port) as listener:
            self.port = listener.getsockname()[1]
            async with running_daemon(self.home, self.config, listener) as daemon:
                ready.set_result(daemon)
                await self._stop.wait()


class DaemonProcess(_Daemon):
    """It finds its home in MOUSECAT_HOME, which every test sets."""

    def __init__(self, home, command=MOUSECATD):
        super().__init__(home)
        self._command = command

    def start(self):
        arguments = [*self._command, "serve", "--json", "--port", str(self.port)]
        self.child = subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True)
        with self.child.stdout:
            self.ready = json.loads(self.child.stdout.readline())
        self.port = int(self.ready["url"].rpartition(":")[2])

    def stop(self):
        self.child.terminate()
        self.child.wait()

    def kill(self):
        self.child.kill()
        self.child.wait()


class AttachedDaemon(_Daemon):
    """One that is already running, and that someone else will stop."""

    def __init__(self, root):
        super().__init__(Home(root))

    def start(self):
        self.port = self.home.serving_port()

    def stop(self):
        pass
