import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mousecat import _media
from support.images import png


@given(st.binary(), st.sampled_from([1, 20_000]))
def test_sha256_agrees_with_hashlib(data, repeats):
    assert _media.sha256(data * repeats) == hashlib.sha256(data * repeats).hexdigest()


def test_verify_png_gives_the_size():
    assert _media.verify_png(png(7, 5), 100) == (7, 5)


def test_a_fault_is_a_media_error_that_says_where():
    with pytest.raises(_media.MediaError, match="cut short in the chunk at byte 33"):
        _media.verify_png(png()[:50], 100)
