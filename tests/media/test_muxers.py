"""What real muxers write is accepted, with the samples that FFmpeg finds."""

import hashlib

import pytest

from mousecat import _media

from . import footage
from .boxes import box, fragment, framed, moof, nals, simple, traf, trun, wide_box, words
from .footage import LIVE, demuxed, messages, movie, patched, read

FRAGMENTED = {
    "moof-relative offsets": {},
    "absolute offsets": {"movflags": "empty_moov+frag_keyframe"},
    "implied offsets": {"movflags": "empty_moov+frag_keyframe+omit_tfhd_offset", "audio": True},
    "a frame to a fragment": {"movflags": "empty_moov+frag_every_frame"},
    "audio": {"audio": True},
    "a moof to a track": {"movflags": f"{LIVE}+separate_moof", "audio": True},
    "interleaved runs": {"audio": True, "frag_interleave": "2"},
    "cut between key frames": {"movflags": "empty_moov", "frag_duration": "100000"},
    "cmaf": {"movflags": "cmaf+frag_keyframe"},
    "sidx": {"movflags": "dash+frag_keyframe"},
    "prft": {"write_prft": "pts"},
    "an edit list": {"movflags": "delay_moov+frag_keyframe"},
    "negative composition offsets": {"movflags": f"{LIVE}+negative_cts_offsets"},
    "no tfdt": {"container": "ismv", "movflags": "frag_keyframe"},
    "quicktime": {"container": "mov", "audio": True},
    "intra refresh": {"x264": "intra-refresh=1:bframes=0"},
    "open groups": {"x264": "open-gop=1:b-adapt=0"},
    "delimiters, slices and repeated sets": {"x264": "aud=1:slices=3:repeat-headers=1"},
    "filler": {"x264": "nal-hrd=cbr:bitrate=200:vbv-maxrate=200:vbv-bufsize=50"},
    "scaling lists": {"x264": "cqm=jvt"},
    "lossless": {"x264": "qp=0"},
    "4:4:4": {"pix_fmt": "yuv444p"},
    "ten bits": {"pix_fmt": "yuv422p10le"},
    "grey": {"pix_fmt": "gray"},
}
LISTED_IN_MOOV = {
    "first samples": {"movflags": "frag_keyframe", "audio": True},
    "plain": {"movflags": "0", "audio": True},
    "hybrid": {"movflags": "hybrid_fragmented+frag_keyframe"},
}
EVERY = FRAGMENTED | LISTED_IN_MOOV


@pytest.mark.parametrize("options", EVERY.values(), ids=EVERY)
def test_the_reader_agrees_with_ffmpeg(options):
    file = movie(**options)
    extradata, packets = demuxed(file)
    samples, summary = read(file)

    assert [(s.offset, s.size, s.key) for s in samples] == [
        (p.pos, p.size, p.is_keyframe) for p in packets
    ]
    # FFmpeg shifts every time by one amount when composition offsets are negative.
    pairs = list(zip(samples, packets, strict=True))
    assert len({(s.decode_time - p.dts, s.presentation_time - p.pts) for s, p in pairs}) == 1
    track = summary.track
    assert (track.width, track.height) == (footage.WIDTH, footage.HEIGHT)
    assert (track.description, track.codec) == (extradata, f"avc1.{extradata[1:4].hex()}")
    assert track.timescale == packets[0].time_base.denominator
    assert summary.samples == footage.FRAMES
    assert summary.keyframes == sum(packet.is_keyframe for packet in packets)
    assert summary.sha256 == hashlib.sha256(file).hexdigest()
    assert read(file, piece_bytes=7)[0] == samples


@pytest.mark.parametrize("options", FRAGMENTED.values(), ids=FRAGMENTED)
def test_the_verifier_finds_the_same_samples_in_messages(options):
    init, fragments = messages(movie(**options))
    verifier = _media.StreamVerifier(init)
    verified = [(each, verifier.verify(each)) for each in fragments]

    found = [data[s.offset : s.offset + s.size] for data, it in verified for s in it.samples]
    assert found == list(map(bytes, demuxed(movie(**options))[1]))
    assert [it.follows for _, it in verified] == [False] + [True] * (len(fragments) - 1)
    assert read(movie(**options))[1].fragments == len(fragments)


SHAPES = {
    "64-bit sizes": lambda s: fragment(
        lambda at: moof(traf(trun(s, at)), wrap=wide_box), s, wrap=wide_box
    ),
    "a run that follows another": lambda s: fragment(
        lambda at: moof(traf(trun(s[:1], at), trun([]), trun(s[1:]))), s
    ),
    "a traf that follows another": lambda s: fragment(
        lambda at: moof(traf(trun(s[:2], at)), traf(trun(s[2:]), time=None, flags=8)), s
    ),
    "a size in tfhd": lambda s: fragment(
        lambda at: moof(
            traf(box(b"trun", words(1, 1, at), b""), flags=0x20018, fields=(1, len(s[0]))),
            traf(trun(s[1:], at + len(s[0])), time=1),
        ),
        s,
    ),
    "two mdats": lambda s: (
        fragment(lambda at: moof(traf(trun(s[:1], at), trun(s[1:], at + len(s[0]) + 8))), s[:1])
        + box(b"mdat", *s[1:])
    ),
    "boxes around": lambda s: b"".join(
        [box(b"styp"), box(b"emsg"), box(b"uuid", bytes(16)), simple(s), box(b"skip")]
    ),
    "an mdat of unstated size": lambda s: patched(simple(s), b"mdat", -8, words(0)),
}


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_shapes_that_other_muxers_write(shape, init, samples, verifier):
    message = shape(samples[:4])
    file = init + message
    for data, found in (message, verifier.verify(message).samples), (file, read(file, 1)[0]):
        assert [data[s.offset : s.offset + s.size] for s in found] == samples[:4]
        assert [s.decode_time for s in found] == [0, 1, 2, 3]


def test_a_duration_from_trex(init, samples):
    init = patched(init, b"trex", 12, words(7))
    two = samples[:2]
    message = fragment(lambda at: moof(traf(trun(two, at), flags=0x20000, fields=())), two)
    assert [s.duration for s in read(init + message)[0]] == [7, 7]


@pytest.mark.parametrize("length_size", [1, 2])
def test_short_nal_lengths(length_size, init, samples):
    init = patched(init, b"avcC", 4, bytes([0xFC | length_size - 1]))
    short = [framed(*(nal[:255] for nal in nals(s)), length_size=length_size) for s in samples]
    assert read(init + simple(short))[1].keyframes == 3


def test_avc3_may_leave_its_parameter_sets_to_the_samples():
    file = movie(x264="repeat-headers=1")
    file = patched(file, b"avcC", 5, b"\xe0\0")
    with pytest.raises(_media.MediaError, match="lacks an SPS or a PPS"):
        read(file)
    track = read(file.replace(b"avc1", b"avc3"))[1].track
    assert (track.codec[:5], track.width) == ("avc3.", footage.WIDTH)


def test_an_sps_may_understate_its_level():
    assert read(movie(x264="level=1:ref=16", size=(320, 240)))[1].samples == footage.FRAMES


def test_an_init_may_have_an_empty_table_of_compact_sizes(init, samples):
    assert read(init.replace(b"stsz", b"stz2") + simple(samples))[1].samples == footage.FRAMES


def test_a_short_slice_may_be_padded_with_zeros(verifier):
    assert verifier.verify(simple([framed(b"\x41\x9a\x02" + bytes(4))])).samples


def test_a_stream_may_begin_between_key_frames(init, samples):
    assert [s.key for s in read(init + simple(samples[6:10]))[0]] == [False, False, True, False]


def test_an_empty_fragment_counts(init, samples):
    file = init + moof(traf(trun([]))) + simple(samples, sequence=2) + moof(sequence=3)
    assert read(file)[1].fragments == 3
