"""Video files as other programs write them, and a producer that sends one a frame at a time."""

from contextlib import closing, contextmanager

import av

from browser.simulation import frames_of
from mousecat.feeds.declarations import Camera
from mousecat.sdk.link import Link
from mousecat.sdk.publisher import hello_of
from mousecat.sdk.recordings import Recording
from support.feeds import until_frames

_RATE = 10


def write_clip(path, pictures, *, x264="", matrix="ITU709", full_range=False):
    """`matrix` and `full_range` make the samples. Only `x264` says so in the stream."""
    with av.open(str(path), "w") as container:
        options = {"crf": "8", "x264-params": f"scenecut=0:{x264}"}
        stream = container.add_stream("libx264", rate=_RATE, options=options)
        stream.height, stream.width, _ = pictures[0].shape
        for number, rgb in enumerate(pictures):
            planes = av.VideoFrame.from_ndarray(rgb, format="rgb24").reformat(
                format="yuv420p",
                dst_colorspace=matrix,
                dst_color_range="JPEG" if full_range else "MPEG",
            )
            untagged = av.VideoFrame.from_ndarray(planes.to_ndarray(), format="yuv420p")
            untagged.pts = number
            container.mux(stream.encode(untagged))
        container.mux(stream.encode(None))
    return path


class Projector:
    """Its one camera is `north`, and its clock counts the clip's pictures from 1."""

    def __init__(self, daemon, link, pieces):
        self.link = link
        self._daemon = daemon
        self._pieces = pieces
        self._first_seconds = pieces[0].seconds
        whole = pieces[0].whole_picture
        north = Camera(id="north", left=0, top=0, width=whole.width, height=whole.height)
        link.send_init(pieces[0].init, [north])

    def send(self, count=None):
        """The next frames in decode order, or all that are left. Returns their clocks."""
        sent, self._pieces = self._pieces[:count], self._pieces[count or len(self._pieces) :]
        expected = frames_of(self._daemon, "clip") + len(sent)
        clocks = [round((piece.seconds - self._first_seconds) * _RATE) + 1 for piece in sent]
        for piece, clock in zip(sent, clocks, strict=True):
            self.link.send_fragment(piece.fragment, {"clock": clock})
        until_frames(self._daemon, expected, "clip")
        return clocks

    def send_damaged(self):
        self.link.send_fragment(self._pieces.pop(0).fragment[:-5], {})

    def report(self, state):
        self.link.send({"type": "state", "state": state})


@contextmanager
def projector(daemon, clip):
    with closing(Recording(str(clip))) as recording:
        assert not recording.is_transcoded
        pieces = list(recording.pieces(loop=False))
    with Link.open(daemon.home, None, hello_of(feedId="clip")) as link:
        yield Projector(daemon, link, pieces)
