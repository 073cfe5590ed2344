"""H264 with no delay: each picture comes straight back as a fragment of its own."""

from fractions import Fraction

import av
from av.video.frame import PictureType

from mousecat import _media
from mousecat.sdk.composite import Pixels

# A new viewer, and a look into the past, both decode from the last key frame.
KEY_FRAME_SECONDS = 1

_TIMESCALE = 90_000
_NOMINAL_RATE = 30
_OPTIONS = {
    "preset": "ultrafast",
    "tune": "zerolatency",
    "crf": "20",
    # Even pure noise must stay under the size of one message.
    "maxrate": "100M",
    "bufsize": "50M",
    "forced-idr": "1",
    "x264-params": "keyint=infinite:colorprim=bt709:transfer=iec61966-2-1:colormatrix=bt709",
}


class Encoder:
    def __init__(self, width: int, height: int) -> None:
        self._codec = av.CodecContext.create("libx264", "w")
        self._codec.width, self._codec.height = width, height
        self._codec.pix_fmt = "yuv420p"
        self._codec.time_base = Fraction(1, _TIMESCALE)
        self._codec.framerate = Fraction(_NOMINAL_RATE)
        # The other cores belong to the simulation.
        self._codec.thread_count = 1
        self._codec.flags |= av.codec.context.Flags.global_header
        self._codec.options = dict(_OPTIONS)
        self._codec.open()
        self._writer = _media.FragmentWriter(self._codec.extradata or b"", _TIMESCALE)
        self._frames = 0
        self._key_at = -float("inf")
        self.init = self._writer.init

    def encode(self, rgb: Pixels, seconds: float, *, as_key: bool = False) -> bytes:
        """`seconds` only spaces the key frames. The true time travels in the receipt."""
        picture = av.VideoFrame.from_numpy_buffer(_media.rgb_to_yuv420(rgb), format="yuv420p")
        duration = _TIMESCALE // _NOMINAL_RATE
        picture.pts = ticks = self._frames * duration
        self._frames += 1
        if as_key or abs(seconds - self._key_at) >= KEY_FRAME_SECONDS:
            picture.pict_type = PictureType.I
            self._key_at = seconds
        (packet,) = self._codec.encode(picture)
        return self._writer.fragment(bytes(packet), ticks, ticks, duration, packet.is_keyframe)
