"""FFmpeg reads what the writer writes."""

from fractions import Fraction

import av
import numpy as np
import pytest
from av.codec.context import Flags

from mousecat import _media
from mousecat._media import FragmentWriter, MediaError

from . import footage
from .footage import decoded, demuxed, movie, read


def annex_b(x264="", width=footage.WIDTH):
    codec = av.CodecContext.create("libx264", "w")
    codec.width, codec.height, codec.pix_fmt = width, footage.HEIGHT, "yuv420p"
    codec.time_base = Fraction(1, footage.RATE)
    codec.flags |= Flags.global_header
    codec.options = {"tune": "zerolatency", "x264-params": f"threads=1:{x264}"}
    packets = [packet for n in range(4) for packet in codec.encode(footage.frame(n, width))]
    return codec.extradata, packets


def written(extradata, packets, timescale):
    writer = FragmentWriter(extradata, timescale)
    return writer.init + b"".join(
        writer.fragment(bytes(packet), n, n, 1, packet.is_keyframe)
        for n, packet in enumerate(packets)
    )


@pytest.mark.parametrize("delay", [0, -1024])
def test_reordered_frames_keep_their_bytes_times_and_pictures(delay):
    extradata, packets = demuxed(movie())
    writer = FragmentWriter(extradata, packets[0].time_base.denominator)
    given = [(bytes(p), p.dts, p.pts + delay, 512, p.is_keyframe) for p in packets]
    file = writer.init + b"".join(writer.fragment(*each) for each in given)

    assert given == [
        (file[s.offset : s.offset + s.size], s.decode_time, s.presentation_time, s.duration, s.key)
        for s in read(file)[0]
    ]
    for ours, theirs in zip(decoded(file), decoded(movie()), strict=True):
        assert np.array_equal(ours.to_ndarray(), theirs.to_ndarray())


@pytest.mark.parametrize("x264", ["", "aud=1:slices=2:repeat-headers=1"])
def test_annex_b_is_converted(x264):
    file = written(*annex_b(x264), footage.RATE)
    assert read(file)[1].samples == 4
    for number, frame in enumerate(decoded(file)):
        error = frame.to_ndarray(format="rgb24").astype(int) - footage.picture(number)
        assert np.abs(error).mean() < 5


def test_parameter_sets_may_change_in_band():
    extradata, narrow = annex_b("repeat-headers=1")
    _, wide = annex_b("repeat-headers=1", width=128)
    file = written(extradata, narrow + wide, footage.RATE)
    assert read(file)[1].keyframes == 2
    assert [frame.width for frame in decoded(file)] == [96] * 4 + [128] * 4


@pytest.mark.parametrize("extradata", [b"", b"junk", b"\1\x64", b"\0\0\1\x67\x64\0\x1f"])
def test_bad_extradata_is_refused(extradata):
    with pytest.raises(MediaError):
        FragmentWriter(extradata, 30)


def test_a_refused_packet_uses_no_number():
    extradata, (packet, *_) = annex_b()
    writer = FragmentWriter(extradata, 30)
    for arguments, message in [
        ((b"junk", 0, 0), "no start code"),
        ((b"\0\0\1", 0, 0), "empty"),
        ((bytes(packet), -1, 0), "negative"),
        ((bytes(packet), 0, 2**31), "too far"),
    ]:
        with pytest.raises(MediaError, match=message):
            writer.fragment(*arguments, 1, True)
    fragment = writer.fragment(bytes(packet), 0, 0, 1, True)
    assert _media.StreamVerifier(writer.init).verify(fragment).sequence == 1
