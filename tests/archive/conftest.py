import json
from contextlib import contextmanager

import lmdb
import pytest

from support.daemons import ThreadedDaemon
from support.sample_store import fill


@pytest.fixture
def run(mousecatd):
    """A command's JSON report."""

    def run(*arguments):
        result = mousecatd(*map(str, arguments), "--json")
        report = json.loads(result.stdout)
        assert result.exit_code == (0 if report["ok"] else 1)
        return report

    return run


@pytest.fixture
def exported(mousecatd):
    """The records of an export, without its first and last lines."""

    def exported():
        result = mousecatd("export")
        assert result.exit_code == 0, result.stderr
        return [json.loads(line) for line in result.stdout_bytes.splitlines()[1:-1]]

    return exported


@pytest.fixture
def token(home, connect):
    """Leaves the sample's questions in a home that no daemon serves, and gives their host's."""
    with ThreadedDaemon(home) as daemon:
        token = daemon.add_host("kiln-ci")
        fill(daemon, connect(daemon, token=token), connect(daemon))
    return token


@pytest.fixture
def tamper(home):
    """`with tamper("heads") as transaction:` writes behind the store's back."""

    @contextmanager
    def tamper(name):
        with (
            lmdb.open(str(home.store), max_dbs=16, lib_version=0) as env,
            env.begin(db=env.open_db(name.encode()), write=True) as transaction,
        ):
            yield transaction

    return tamper


@pytest.fixture
def contents():
    """Every file beneath a folder, with its bytes."""
    return lambda folder: {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }
