"""Real muxers' files, cut and damaged at random. The Rust tests do the same to our writer's."""

from hypothesis import given
from hypothesis import strategies as st

from mousecat._media import MediaError

from .footage import movie, read
from .test_muxers import EVERY

files = st.sampled_from(list(EVERY)).map(lambda name: movie(**EVERY[name]))
places = st.floats(0, 1, exclude_max=True)


def outcome(file, piece_bytes):
    try:
        samples, summary = read(file, piece_bytes)
    except MediaError as fault:
        return str(fault)
    assert all(sample.offset + sample.size <= len(file) for sample in samples)
    return samples, summary.track, summary.fragments


@given(files, st.lists(st.tuples(places, st.integers(0, 255)), max_size=4), st.integers(1, 99))
def test_a_damaged_file_has_one_outcome_however_it_is_split(file, damage, piece_bytes):
    damaged = bytearray(file)
    for place, byte in damage:
        damaged[int(place * len(file))] = byte
    assert outcome(bytes(damaged), piece_bytes) == outcome(bytes(damaged), len(file))


@given(files, places)
def test_a_truncated_file_is_refused_or_gives_the_first_samples(file, place):
    result = outcome(file[: int(place * len(file))], 1000)
    if not isinstance(result, str):
        assert result[0] == read(file)[0][: len(result[0])]
