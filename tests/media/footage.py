"""Small H.264 files from FFmpeg's encoder and muxer, and what its demuxer finds in them."""

import io
from fractions import Fraction
from functools import cache

import av
import numpy as np

from mousecat import _media

WIDTH, HEIGHT, FRAMES, RATE = 96, 54, 20, 30
LIVE = "empty_moov+frag_keyframe+default_base_moof"


def picture(number, width=WIDTH, height=HEIGHT):
    """Smooth ramps that move, so that little is lost and every frame differs."""
    y, x = np.mgrid[:height, :width]
    channels = [x * 160 // width + number * 4, y * 200 // height + 20, 220 - x * 120 // width]
    return np.stack(channels, axis=-1).astype(np.uint8)


def frame(number, width=WIDTH, height=HEIGHT):
    result = av.VideoFrame.from_ndarray(picture(number, width, height), format="rgb24")
    result.pts, result.time_base = number, Fraction(1, RATE)
    return result


@cache
def movie(
    movflags=LIVE,
    x264="",
    pix_fmt="yuv420p",
    audio=False,
    container="mp4",
    size=(WIDTH, HEIGHT),
    **muxer,
):
    file = io.BytesIO()
    with av.open(file, "w", container, {"movflags": movflags, **muxer}) as output:
        sound = output.add_stream("aac", 8000, layout="mono") if audio else None
        options = {"preset": "veryfast", "x264-params": f"threads=1:keyint=8:scenecut=0:{x264}"}
        video = output.add_stream("libx264", RATE, options)
        (video.width, video.height), video.pix_fmt = size, pix_fmt
        for number in range(FRAMES):
            output.mux(video.encode(frame(number, *size)))
            if sound:
                silence = av.AudioFrame.from_ndarray(np.zeros((1, 400), "f4"), "fltp", "mono")
                silence.sample_rate, silence.pts = 8000, number * 400
                output.mux(sound.encode(silence))
        for stream in output.streams:
            output.mux(stream.encode())
    return file.getvalue()


def demuxed(file):
    """The extradata and video packets."""
    with av.open(io.BytesIO(file), options={"ignore_editlist": "1"}) as source:
        packets = [packet for packet in source.demux(video=0) if packet.size]
        return source.streams.video[0].codec_context.extradata, packets


def decoded(file):
    with av.open(io.BytesIO(file)) as source:
        return list(source.decode(video=0))


def read(file, piece_bytes=1 << 20):
    """The samples and the summary."""
    reader = _media.Reader()
    pieces = (file[start : start + piece_bytes] for start in range(0, len(file), piece_bytes))
    samples = [sample for piece in pieces for sample in reader.push(piece)]
    summary = reader.finish()
    return samples + summary.last_samples, summary


def messages(file):
    """The init, and the rest cut before each `moof`."""
    cuts, offset = [], 0
    while offset < len(file):
        if file[offset + 4 : offset + 8] == b"moof":
            cuts.append(offset)
        offset += int.from_bytes(file[offset : offset + 4])
    ends = [*cuts[1:], len(file)]
    return file[: cuts[0]], [file[start:end] for start, end in zip(cuts, ends, strict=True)]


def patched(data, kind, offset, new):
    """With `new` written `offset` bytes into the content of the first box of this kind."""
    start = data.index(kind) + 4 + offset
    return data[:start] + new + data[start + len(new) :]
