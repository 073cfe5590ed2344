import os
import shutil
import subprocess
import sysconfig

import pytest

from support.daemons import MOUSECATD


@pytest.fixture(autouse=True)
def mousecatd_on_path(monkeypatch):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)


@pytest.fixture(scope="session")
def node_project(tmp_path_factory):
    """A folder with the JavaScript SDK installed as the docs say."""
    project = tmp_path_factory.mktemp("harness")
    (project / "package.json").write_text('{"type": "module"}')
    env = {**os.environ, "HOME": str(project), "MOUSECAT_HOME": str(project / "home")}
    package = subprocess.check_output([*MOUSECATD, "sdk"], text=True, env=env).strip()
    # Windows finds npm.cmd only by its whole name.
    npm = shutil.which("npm") or "npm"
    install = [npm, "install", "--install-links", "--offline", "--no-audit", "--silent", package]
    subprocess.run(install, cwd=project, env=env, check=True)
    return project
