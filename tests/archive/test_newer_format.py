import subprocess
from pathlib import Path

from support.daemons import MOUSECATD


def test_every_command_refuses_it_and_changes_no_byte(run, home, token, tamper, contents, tmp_path):
    backup = tmp_path / "backup.zip"
    run("backup", backup)
    with tamper("meta") as meta:
        meta.put(b"format", b"99")
    (home.store / "lock.mdb").unlink()

    def data():
        return {name: held for name, held in contents(home.root).items() if "logs/" not in name}

    before = data()
    for command in (
        ["backup", tmp_path / "another.zip"],
        ["restore", backup],
        ["restore", backup, "--replace"],
        ["export"],
        ["import", Path(__file__).with_name("state.json")],
        ["store", "check"],
        ["host", "list"],
        ["project", "list"],
    ):
        assert "has format 99" in run(*command)["message"], command
        assert data() == before, command

    serve = subprocess.run([*MOUSECATD, "serve", "--port", "0"], capture_output=True, timeout=30)
    assert (serve.returncode, b"has format 99" in serve.stderr) == (1, True)
    assert data() == before
