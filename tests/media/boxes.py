"""Fragments in the shapes that FFmpeg's muxer does not write."""

import struct


def words(*values):
    return b"".join(struct.pack(">I", value & 0xFFFFFFFF) for value in values)


def box(kind, *parts):
    content = b"".join(parts)
    return words(len(content) + 8) + kind + content


def wide_box(kind, *parts):
    content = b"".join(parts)
    return words(1) + kind + struct.pack(">Q", len(content) + 16) + content


def moof(*trafs, sequence=1, wrap=box):
    return wrap(b"moof", box(b"mfhd", words(0, sequence)), *trafs)


def traf(*truns, time=0, flags=0x20008, fields=(1,)):
    """By default, offsets count from the `moof` and samples last one tick."""
    tfdt = b"" if time is None else box(b"tfdt", words(0, time))
    return box(b"traf", box(b"tfhd", words(flags, 1, *fields)), tfdt, *truns)


def trun(samples, offset=None):
    head = [0x200, len(samples)] if offset is None else [0x201, len(samples), offset]
    return box(b"trun", words(*head, *map(len, samples)))


def fragment(build, samples, wrap=box):
    """`build(offset)` gives a `moof` whose samples start that far from its own start."""
    offset = len(build(0)) + len(wrap(b"mdat"))
    return build(offset) + wrap(b"mdat", *samples)


def simple(samples, sequence=1, time=0):
    return fragment(lambda at: moof(traf(trun(samples, at), time=time), sequence=sequence), samples)


def nals(sample):
    while sample:
        end = 4 + int.from_bytes(sample[:4])
        yield sample[4:end]
        sample = sample[end:]


def framed(*units, length_size=4):
    return b"".join(len(unit).to_bytes(length_size) + unit for unit in units)
