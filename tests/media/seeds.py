"""`python -m tests.media.seeds FOLDER` writes the tests' files there, to start the fuzzer from."""

import sys
from pathlib import Path

from .footage import movie
from .test_muxers import EVERY
from .test_writer import annex_b

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for number, options in enumerate(EVERY.values()):
        (folder / f"seed-{number}.mp4").write_bytes(movie(**options))
    extradata, packets = annex_b()
    (folder / "seed-annex-b.h264").write_bytes(b"".join([extradata, *map(bytes, packets)]))
