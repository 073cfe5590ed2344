import io

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mousecat import _media
from mousecat._media import MediaError
from mousecat.feeds.pixels import to_jpeg, to_png, to_rgb

from .footage import HEIGHT, LIVE, WIDTH, decoded, movie, patched, picture, read

# The shares of red and blue in luma.
WEIGHTS = {"bt601": (0.299, 0.114), "bt709": (0.2126, 0.0722)}
TAGS = {
    "": ("bt709", False),
    "fullrange=on": ("bt601", True),
    "colormatrix=bt709:fullrange=on": ("bt709", True),
    "colormatrix=smpte170m": ("bt601", False),
    "colormatrix=bt470bg:fullrange=on": ("bt601", True),
}


def track(x264=""):
    return read(movie(x264=x264))[1].track


def noise(pix_fmt, width=WIDTH + 6, height=HEIGHT):
    """The width is no multiple of the alignment, so rows are padded."""
    frame = av.VideoFrame(width, height, pix_fmt)
    for seed, plane in enumerate(frame.planes):
        plane.update(np.random.default_rng(seed).bytes(plane.buffer_size))
    return frame


def by_the_standard(frame, matrix, full_range):
    y, u, v = (
        np.frombuffer(plane, np.uint8)
        .reshape(-1, plane.line_size)[: plane.height, : plane.width]
        .repeat(frame.height // plane.height, axis=0)
        .repeat(frame.width // plane.width, axis=1)
        .astype(float)
        for plane in frame.planes
    )
    y = y if full_range else (y - 16) * 255 / 219
    u, v = ((chroma - 128) * (1 if full_range else 255 / 224) for chroma in (u, v))
    kr, kb = WEIGHTS[matrix]
    red, blue = y + 2 * (1 - kr) * v, y + 2 * (1 - kb) * u
    green = (y - kr * red - kb * blue) / (1 - kr - kb)
    return np.stack([red, green, blue], axis=-1).clip(0, 255)


def error(actual, expected):
    return np.abs(actual.astype(float) - expected)


@pytest.mark.parametrize("pix_fmt", ["yuv420p", "yuv422p", "yuv444p"])
@pytest.mark.parametrize("tags", TAGS)
def test_colours_follow_the_tags(tags, pix_fmt):
    tagged, frame = track(tags), noise(pix_fmt)
    assert (tagged.matrix, tagged.full_range) == TAGS[tags]
    luma = np.frombuffer(frame.planes[0], np.uint8)
    frame.planes[0].update(luma.clip(16, 235).tobytes())
    assert error(to_rgb(frame, tagged), by_the_standard(frame, *TAGS[tags])).max() < 2


def test_a_colr_box_stands_in_for_tags_in_the_sps():
    file = patched(movie(f"{LIVE}+write_colr"), b"colr", 0, b"nclx\0\6\0\6\0\6\x80")
    tagged = read(file)[1].track
    assert (tagged.matrix, tagged.full_range) == ("bt601", True)


def spans(limit):
    return st.lists(st.integers(0, limit), min_size=2, max_size=2, unique=True).map(sorted)


@given(st.sampled_from(["yuv420p", "yuv422p", "yuv444p"]), spans(WIDTH + 6), spans(HEIGHT))
def test_a_rectangle_has_exactly_the_pixels_of_the_whole(pix_fmt, columns, rows):
    (left, right), (top, bottom), frame = columns, rows, noise(pix_fmt)
    cut = to_rgb(frame, track(), (left, top, right - left, bottom - top))
    assert np.array_equal(cut, to_rgb(frame, track())[top:bottom, left:right])


@pytest.mark.parametrize(
    "rectangle",
    [(0, 0, 0, 5), (1, 0, WIDTH, 5), (0, HEIGHT, 5, 1), (-1, 0, 5, 5), (1, 1, 2**32 - 1, 2**31)],
)
def test_a_rectangle_outside_the_frame_is_refused(rectangle):
    with pytest.raises(MediaError, match="rectangle"):
        to_rgb(noise("yuv420p", WIDTH), track(), rectangle)


@pytest.mark.parametrize("pix_fmt", ["yuv420p10le", "yuv444p10le", "gray", "yuvj420p"])
def test_other_formats_look_the_same(pix_fmt):
    file = movie(pix_fmt=pix_fmt, x264="colormatrix=smpte170m:qp=8")
    frame = decoded(file)[0]
    expected = frame.to_ndarray(format="rgb24")
    assert error(to_rgb(frame, read(file)[1].track), expected).mean() < 2


def test_downscaling_filters_keeps_the_aspect_and_never_enlarges():
    stripes = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    stripes[:, ::2] = 255
    frame = av.VideoFrame.from_ndarray(_media.rgb_to_yuv420(stripes), format="yuv420p")
    small = to_rgb(frame, track(), max_width=32)
    assert small.shape == (18, 32, 3)
    assert error(small[:, 2:-2], 127.5).max() < 8
    assert to_rgb(frame, track(), max_width=10**6).shape == stripes.shape
    assert to_rgb(frame, track(), (0, 0, WIDTH, 1), max_width=2).shape == (1, 2, 3)


def test_rgb_survives_the_way_to_planes_and_back():
    frame = av.VideoFrame.from_ndarray(_media.rgb_to_yuv420(picture(3)), format="yuv420p")
    assert error(to_rgb(frame, track()), picture(3)).mean() < 1.5


@pytest.mark.parametrize(
    "rgb",
    [picture(0, 5, 4), picture(0)[:, ::2], picture(0)[:0], np.asfortranarray(picture(0))],
    ids=["odd", "strided", "empty", "column-major"],
)
def test_planes_need_a_contiguous_picture_with_even_sides(rgb):
    with pytest.raises(MediaError):
        _media.rgb_to_yuv420(rgb)


@pytest.mark.parametrize(("encode", "loss"), [(to_png, 0), (to_jpeg, 3)])
def test_ffmpeg_reads_the_stills(encode, loss):
    rgb = picture(0)[1:, 3:]
    with av.open(io.BytesIO(encode(rgb))) as still:
        assert error(next(still.decode()).to_ndarray(format="rgb24"), rgb).mean() <= loss
