import pytest

from mousecat import _media

from . import footage


@pytest.fixture(scope="session")
def encoded():
    extradata, packets = footage.demuxed(footage.movie(x264="bframes=0"))
    return _media.FragmentWriter(extradata, footage.RATE).init, list(map(bytes, packets))


@pytest.fixture
def init(encoded):
    return encoded[0]


@pytest.fixture
def samples(encoded):
    """Every eighth is a key frame."""
    return encoded[1]


@pytest.fixture
def verifier(init):
    return _media.StreamVerifier(init)
