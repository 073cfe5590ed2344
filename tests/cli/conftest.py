import gc

import pytest
from click.testing import CliRunner

from mousecat.cli import main


@pytest.fixture
def mousecatd():
    yield lambda *arguments: CliRunner().invoke(main, arguments, catch_exceptions=False)
    # `serve` turns it off until it is ready, and here it is made to fail before that.
    gc.enable()
