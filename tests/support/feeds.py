"""A producer and a viewer that speak the sockets by hand, so that they can also misbehave."""

import hashlib
import io
import json
import re
import time
from contextlib import ExitStack

import av
import numpy as np
from websockets.sync.client import connect

from mousecat.feeds.packets import pack, unpack
from mousecat.sdk.encoder import Encoder
from support.daemons import eventually

WIDTH, HEIGHT = 128, 64
LEFT_AND_RIGHT = [
    {"id": "left", "left": 0, "top": 0, "width": 64, "height": 64},
    {"id": "right", "left": 64, "top": 0, "width": 64, "height": 64},
]
RED, GREEN, BLUE = (200, 30, 30), (30, 180, 60), (40, 60, 210)


def filled(colour, width=WIDTH, height=HEIGHT):
    return np.full((height, width, 3), colour, np.uint8)


def shade(number):
    """A grey by which a frame is told from its neighbours."""
    return (20 + number * 10 % 220,) * 3


def muxed_by_ffmpeg(frames, key_every):
    """An init and then a fragment for each key frame, at ten frames a second."""
    file = io.BytesIO()
    with av.open(file, "w", "mp4", options={"movflags": "empty_moov+frag_keyframe"}) as container:
        stream = container.add_stream("libx264", rate=10, options={"g": str(key_every)})
        stream.width, stream.height = WIDTH, HEIGHT
        for _ in range(frames):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(filled(90), format="rgb24")))
        container.mux(stream.encode())
    *parts, _index = re.split(b"(?=....(?:moof|mfra))", file.getvalue(), flags=re.DOTALL)
    return parts


def decode_image(content):
    with av.open(io.BytesIO(content)) as container:
        return next(container.decode(video=0)).to_ndarray(format="rgb24")


def looks(picture, colour):
    return np.abs(picture.mean(axis=(0, 1)) - colour).max() < 4


def on_feed(daemon, feed_id, read):
    """`read(feed)` on the daemon's own thread; None while there is no such feed."""

    def look():
        feed = daemon.workspace.feeds.get(feed_id)
        return feed and read(feed)

    return daemon.on_its_loop(look)


def status_of(daemon, feed_id="sim"):
    return on_feed(daemon, feed_id, lambda feed: feed.status().to_json())


def until_frames(daemon, count, feed_id="sim"):
    eventually(lambda: (on_feed(daemon, feed_id, lambda feed: feed.frames) or 0) >= count)


def until_connection(daemon, connection, feed_id="sim"):
    eventually(lambda: on_feed(daemon, feed_id, lambda feed: feed.connection) == connection)


class _Client:
    def __init__(self, daemon, path, **options):
        self.daemon = daemon
        self._stack = ExitStack()
        url = f"ws://127.0.0.1:{daemon.port}{path}"
        connection = connect(url, proxy=None, max_size=None, max_queue=None, **options)
        self.socket = self._stack.enter_context(connection)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def close(self):
        self._stack.close()

    def send(self, **message):
        self.socket.send(json.dumps(message))


class RawProducer(_Client):
    """`greeting` is the daemon's answer to its hello."""

    def __init__(self, daemon, feed_id="sim", *, token=None, **hello):
        token = daemon.home.local_token.read_text() if token is None else token
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(daemon, "/api/feeds/publish", additional_headers=headers)
        self.feed_id = feed_id
        self.encoded = 0
        self.send(type="hello", **{"feedId": feed_id, "sessionId": "run-1", **hello})
        self.greeting = self.receive()

    def receive(self, kind=None):
        while True:
            message = json.loads(self.socket.recv(10))
            if kind in (None, message["type"]):
                return message

    def apply_next(self, kind="command", status="applied", **outcome):
        request = self.receive(kind)
        self.send(type="outcome", id=request["id"], status=status, **outcome)
        return request

    def start(self, cameras=LEFT_AND_RIGHT, width=WIDTH, height=HEIGHT):
        self._encoder = Encoder(width, height)
        self._size = width, height
        self.send_media("init", self._encoder.init, cameras=cameras)

    def encode(self, picture=None, *, key=False):
        self.encoded += 1
        picture = filled(shade(self.encoded), *self._size) if picture is None else picture
        return self._encoder.encode(picture, 0, as_key=key)

    def send_media(self, kind, media, **receipt):
        receipt = {"type": kind, "sha256": hashlib.sha256(media).hexdigest(), **receipt}
        self.socket.send(pack(receipt, media))

    def publish(self, picture=None, *, key=False, **frame):
        fragment = self.encode(picture, key=key)
        self.send_media("fragment", fragment, frames=[{"clock": self.encoded, **frame}])

    def play(self, count, *, key_every=10):
        """Publish frames whose clock and shade count on, and wait until they are taken."""
        for _ in range(count):
            self.publish(key=self.encoded % key_every == 0)
        self.settle()

    def play_past(self, seconds):
        """One key frame for each of the last few seconds, and one for now."""
        now = int(time.time() * 1000)
        for ago in range(seconds, -1, -1):
            self.publish(key=True, capturedAtUnixMs=now - ago * 1000)
        self.settle()

    def settle(self):
        """Messages are handled in order, so an answer to this one means that all were."""
        self.send(type="state", state="running", message=(mark := f"mark {time.monotonic()}"))
        eventually(lambda: status_of(self.daemon, self.feed_id)["message"] == mark)


class Viewer(_Client):
    def __init__(self, daemon, feed_id=None, *, token=None, **options):
        super().__init__(daemon, "/api/feeds/watch", **options)
        self.received = 0
        self.streams = []
        self.feeds = None
        self.send(token=daemon.home.operator_key.read_text() if token is None else token)
        if feed_id:
            self.send(watch=feed_id)

    def step(self):
        """Read one message. A frame comes back as its header, with `sample` added."""
        message = self.socket.recv(10)
        if isinstance(message, bytes):
            self.received += 1
            header, sample = unpack(message)
            return {**json.loads(header), "sample": sample}
        message = json.loads(message)
        if message["type"] == "stream":
            self.streams.append(message)
        else:
            self.feeds = message["feeds"]
        return None

    def frames(self, count, *, acknowledge=True):
        frames = []
        while len(frames) < count:
            if frame := self.step():
                frames.append(frame)
                if acknowledge:
                    self.send(ack=self.received)
        return frames


def clocks(frames):
    return [frame["frame"]["clock"] for frame in frames]
