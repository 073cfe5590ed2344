"""What is refused, how it is explained, and how a stream carries on."""

import hashlib

import pytest

from mousecat import _media
from mousecat._media import MediaError

from .boxes import box, fragment, framed, moof, nals, simple, traf, trun, words
from .footage import demuxed, messages, movie, patched, read

INIT_FAULTS = [
    (b"mdhd", 12, words(0), "mdhd: timescale at byte {} is 0"),
    (b"tkhd", 12, words(0), "tkhd: track_ID at byte {} is 0"),
    (b"avc1", 24, b"\1\0", "avc1: width and height at byte {} are 256 by 54, but the SPS has 96"),
    (b"avcC", 0, b"\2", "avcC: configurationVersion at byte {} is 2"),
    (b"avcC", 1, b"\x42", "avcC: AVCProfileIndication at byte {} is 66, but the SPS has 100"),
    (b"avcC", 4, b"\xfe", "avcC: lengthSizeMinusOne at byte {}"),
    (b"avcC", 8, b"\x68", "avcC: parameterSetNALUnit at byte {} has type 8, not 7"),
    (b"avc1", -4, b"hvc1", "hvc1: sample entry at byte \\d+ is not H.264"),
    (b"avc1", -4, b"encv", "is encrypted"),
    (b"hdlr", 8, b"soun", "has no video track"),
    (b"trex", 4, words(9), "has no trex for track 1"),
    (b"mdia", -8, words(9999), "mdia: size at byte {} is 9999"),
]
FRAGMENT_FAULTS = [
    (b"mfhd", -4, b"free", "moof: box at byte \\d+ has no mfhd"),
    (b"traf", -8, words(4), "traf: size at byte {} is 4, less than its header"),
    (b"tfhd", 4, words(2), "tfhd: track_ID at byte {} is 2"),
    (b"tfdt", 0, b"\2", "tfdt: version at byte {} is 2"),
    (b"trun", 4, words(2**32 - 1), "trun: sample_count at byte {} is 4294967295"),
    (b"trun", 8, words(0), "trun: data_offset at byte {} puts .* not within an mdat"),
    (b"trun", 12, words(10**6), "not within an mdat"),
    (b"mdat", 0, words(10**6), "mdat: NAL length at byte {} is 1000000"),
    (b"mdat", 0, words(0), "mdat: NAL length at byte {} is 0"),
    (b"mdat", 4, b"\xc1", "mdat: forbidden_zero_bit at byte {}"),
    (b"mdat", 4, b"\x42", "mdat: nal_unit_type at byte {} is 2"),
    (b"mdat", 4, b"\x65", "mdat: slice_type at byte {} is 5"),
    (b"mdat", 4, b"\x41\xd0", "mdat: pic_parameter_set_id at byte {} names PPS 1"),
    (b"mdat", 4, b"\x0c", "holds no slice"),
]


@pytest.mark.parametrize(("kind", "offset", "new", "message"), INIT_FAULTS)
def test_a_fault_in_the_init_is_placed(kind, offset, new, message, init):
    for check in _media.StreamVerifier, read:
        with pytest.raises(MediaError, match=message.format(init.index(kind) + 4 + offset)):
            check(patched(init, kind, offset, new))


@pytest.mark.parametrize(("kind", "offset", "new", "message"), FRAGMENT_FAULTS)
def test_a_fault_in_a_fragment_is_placed(kind, offset, new, message, init, samples, verifier):
    good = simple(samples[1:3])
    bad, at = patched(good, kind, offset, new), good.index(kind) + 4 + offset
    with pytest.raises(MediaError, match=message.format(at)):
        verifier.verify(bad)
    with pytest.raises(MediaError, match=message.format(len(init) + at)):
        read(init + bad)
    assert len(verifier.verify(good).samples) == 2


def test_hashes_are_checked_against_the_receipt(init, samples):
    message = simple(samples)
    digest = hashlib.sha256(message).hexdigest()
    with pytest.raises(MediaError, match=f"the receipt has {digest}"):
        _media.StreamVerifier(init, digest)
    verifier = _media.StreamVerifier(init, hashlib.sha256(init).hexdigest())
    with pytest.raises(MediaError, match="SHA-256"):
        verifier.verify(message[:-1] + b"?", digest)
    assert verifier.verify(message, digest).sha256 == digest


@pytest.mark.parametrize(
    ("sequence", "time", "follows"),
    [
        (6, 99, True),
        (9, 12, True),
        (1, 12, True),
        (6, None, True),
        (7, 13, False),
        (7, None, False),
    ],
)
def test_a_fragment_follows_by_number_or_by_time(sequence, time, follows, samples, verifier):
    assert not verifier.verify(simple(samples[:2], 5, 10)).follows
    assert verifier.verify(simple(samples[2:3], sequence, time)).follows == follows


@pytest.mark.parametrize(
    ("sequence", "time", "message"),
    [
        (6, 11, "baseMediaDecodeTime .* 11, but the previous sample began at 11"),
        (4, 20, "sequence_number .* is 4, after 5"),
        (5, None, "sequence_number .* is 5, after 5"),
    ],
)
def test_a_stream_may_not_go_back(sequence, time, message, samples, verifier):
    verifier.verify(simple(samples[:2], 5, 10))
    with pytest.raises(MediaError, match=message):
        verifier.verify(simple(samples[2:3], sequence, time))
    assert not verifier.verify(simple(samples[2:3], 6, 12)).follows
    assert verifier.verify(simple(samples[3:4], 7, 13)).follows


def test_absolute_offsets_count_refused_bytes():
    init, (first, second, _) = messages(movie("empty_moov+frag_keyframe"))
    verifier = _media.StreamVerifier(init)
    with pytest.raises(MediaError):
        verifier.verify(bytes(len(first)))
    assert verifier.verify(second).samples[0].key


def test_parameter_sets_are_kept_only_from_verified_fragments(samples, verifier):
    extradata, packets = demuxed(movie(x264="sps-id=1:repeat-headers=1:bframes=0"))
    key, dependent = map(bytes, packets[:2])
    assert any(nal in extradata for nal in nals(key))
    with pytest.raises(MediaError, match="holds no slice"):
        verifier.verify(simple([key, framed(b"\x09\x10")]))
    with pytest.raises(MediaError, match="names PPS 1"):
        verifier.verify(simple([dependent]))
    verifier.verify(simple([key]))
    verifier.verify(simple([dependent], 2, 1))


def test_a_false_key_frame_is_refused(samples, verifier):
    writer = _media.FragmentWriter(verifier.track.description, 30)
    assert verifier.verify(writer.fragment(samples[0], 0, 0, 1, False)).samples[0].key
    with pytest.raises(MediaError, match="is flagged as a key frame, but depends on other frames"):
        verifier.verify(writer.fragment(samples[1], 1, 1, 1, True))


def test_samples_may_not_share_bytes(samples, verifier):
    one = samples[:1]
    with pytest.raises(MediaError, match="before the previous one ends"):
        verifier.verify(fragment(lambda at: moof(traf(trun(one, at), trun(one, at))), one))


def test_billions_of_empty_samples_are_refused_at_once(verifier):
    run = box(b"trun", words(0, 2**32 - 1))
    with pytest.raises(MediaError, match="not within an mdat"):
        verifier.verify(moof(traf(run)) + box(b"mdat"))


def test_a_message_holds_one_fragment(init, samples, verifier):
    for message in simple(samples) * 2, init:
        with pytest.raises(MediaError, match="one moof is expected"):
            verifier.verify(message)
    with pytest.raises(MediaError, match="moof: box at byte 0 is missing"):
        verifier.verify(b"")


def test_a_plain_file_is_no_init():
    with pytest.raises(MediaError, match="a plain MP4"):
        _media.StreamVerifier(movie("0"))


def test_the_reader_explains_a_file_out_of_order(init, samples):
    for file, message in [
        (b"", "moov: box at byte 0 is missing"),
        (b"\x89PNG\r\n\x1a\n", "this is not an MP4 box"),
        (simple(samples), "the init is missing"),
        (init * 2, "moov: .* is the second of its kind"),
        (init + simple(samples) + box(b"mdat", b"lost"), "belongs to no moof"),
        (init + simple(samples)[:-1], "mdat: size .* bytes are left"),
    ]:
        with pytest.raises(MediaError, match=message):
            read(file)


def test_the_reader_refuses_a_huge_fragment_at_its_header_and_stays_failed(init):
    reader = _media.Reader()
    for piece in init + moof() + words(2**31) + b"mdat", b"more":
        with pytest.raises(MediaError, match="limit of 256 MiB"):
            reader.push(piece)
