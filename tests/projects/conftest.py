import pytest

from mousecat.daemon.config import Config
from support.daemons import ThreadedDaemon
from support.projects import administration_of, folder_with, projects_of


@pytest.fixture
def roots(tmp_path):
    return folder_with(tmp_path / "roots", {})


@pytest.fixture
def daemon(home, roots):
    with ThreadedDaemon(home, Config(projects={"roots": [str(roots)]})) as running:
        yield running


@pytest.fixture
def kiln(roots):
    """A folder under `projects.roots`."""
    return folder_with(roots / "kiln")


@pytest.fixture
def elsewhere(tmp_path):
    """A folder that nobody has opened."""
    return folder_with(tmp_path / "elsewhere" / "kiln")


@pytest.fixture
def agent(daemon, connect):
    return connect(daemon, token=daemon.add_host("agent"))


@pytest.fixture
def projects(agent):
    return projects_of(agent)


@pytest.fixture
def operator(daemon):
    return administration_of(daemon)
