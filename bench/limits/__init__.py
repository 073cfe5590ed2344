"""Every limit of docs/limits.md, at its full value and past it, under a memory cap.

`python -m bench limits` runs every area but `retention`, and `python -m bench limits-feeds` one.
"""

import sys
from pathlib import Path

# The builders and mocks that it borrows import each other as `support`.
sys.path.append(str(Path(__file__).parents[2] / "tests"))

from bench.limits.suite import AREAS, EXEMPT, PARTS, measure

__all__ = ["AREAS", "EXEMPT", "PARTS", "measure"]
