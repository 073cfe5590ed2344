"""`mousecatd doctor`, in a copy of the package that is upgraded or damaged."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import mousecat
from support.daemons import MOUSECATD, DaemonProcess

WRAPPED_EXTENSION = """
import importlib.machinery, importlib.util
loader = importlib.machinery.ExtensionFileLoader("_media", {real!r})
real = importlib.util.module_from_spec(importlib.util.spec_from_loader("_media", loader))
loader.exec_module(real)
globals().update({{name: getattr(real, name) for name in real.__all__}})
"""


@pytest.fixture
def package(tmp_path, monkeypatch):
    """What the processes that a test starts will import."""
    copy = tmp_path / "site" / "mousecat"
    shutil.copytree(Path(mousecat.__file__).parent, copy)
    monkeypatch.setenv("PYTHONPATH", str(copy.parent))
    return copy


def doctor():
    run = subprocess.run([*MOUSECATD, "doctor", "--json"], capture_output=True)
    checks = json.loads(run.stdout)["checks"]
    failures = {c["check"]: f"{c['message']} {c['fix']}" for c in checks if c["status"] == "failed"}
    assert run.returncode == bool(failures)
    return failures


def append(path, text):
    path.write_text(path.read_text() + text)


def test_an_upgrade_under_a_running_daemon_is_found_and_the_fix_works(machine, package):
    machine.install()
    assert doctor() == {}
    append(package / "static" / "index.html", "\n")
    assert "'s page. Run `mousecatd service restart`" in doctor()["daemon"]
    append(package / "core" / "limits.py", "\n")
    assert "'s code and page." in doctor()["daemon"]
    machine.service("restart")
    assert doctor() == {}


def test_a_daemon_of_another_installation_is_found(home, package, faults):
    append(package / "__init__.py", '__version__ = "0.0.1"')
    append(script := next(package.glob("static/assets/*.js")), "\n")
    with DaemonProcess(home):
        assert "The daemon is 0.0.1" in faults("daemon")
        assert f"another assets/{script.name}" in faults("page")


def test_a_page_with_a_file_missing_fails(package):
    (script := next(package.glob("static/assets/index-*.js"))).unlink()
    assert f"lacks assets/{script.name}" in doctor()["page"]


def test_the_other_checks_run_without_the_extension(package):
    next(package.glob("_media.*so")).write_bytes(b"not a library")
    (package / "static" / "index.html").unlink()
    failures = doctor()
    assert "ImportError" in failures["extension"]
    assert failures.keys() == {"extension", "page"}


@pytest.mark.parametrize(
    ("change", "symptom"),
    [
        ("sha256 = lambda data: '0' * 64", "wrong SHA-256"),
        ("verify_png = lambda data, most: (0, 0)", "misreads a PNG"),
        ("del encode_jpeg", "lacks encode_jpeg"),
        ("import os; sha256 = lambda data: os.kill(os.getpid(), 9)", "crashed"),
    ],
)
def test_an_extension_that_loads_but_does_not_work_fails(package, faults, change, symptom):
    real = next(package.glob("_media.*so")).rename(package.parent / "real.so")
    (package / "_media.py").write_text(WRAPPED_EXTENSION.format(real=os.fspath(real)) + change)
    assert symptom in faults("extension")


def test_an_extension_of_another_version_fails(package, faults):
    (record := package.with_name("mousecat-0.dist-info")).mkdir()
    (record / "METADATA").write_text("Name: mousecat\nVersion: 0.0.1\n")
    assert "built for 0.0.1" in faults("extension")

    (record / "METADATA").write_text(f"Name: mousecat\nVersion: {mousecat.__version__}\n")
    (record / "RECORD").write_text(f"mousecat/{next(package.glob('_media.*so')).name},sha256=a,1")
    assert "is not the file" in faults("extension")
