import json
import shutil
import venv

import pytest

from mousecat.checks.detection import plan_for
from mousecat.checks.requests import Checks
from support.projects import folder_with

SCRIPTS = {"test": "node t.js", "lint": "node l.js", "build": "node b.js", "start": "node s.js"}
PLACEHOLDER = 'echo "Error: no test specified" && exit 1'
# By the program that each needs: files whose one check passes only if VALUE is 2.
REAL = {
    "npm": {
        "package.json": json.dumps({"scripts": {"test": "node t.js"}}),
        "t.js": "process.exit(VALUE - 2)",
    },
    "cargo": {
        "Cargo.toml": '[package]\nname = "kiln"\nversion = "0.1.0"\n[lib]\ndoctest = false\n',
        "src/lib.rs": "#[test]\nfn it() { assert_eq!(VALUE, 2); }\n",
    },
    "go": {
        "go.mod": "module kiln\n",
        "k.go": "package kiln\n\nvar _ [2]int = [VALUE]int{}\n",
    },
}


def planned(tmp_path, files, **given):
    return plan_for(folder_with(tmp_path / "kiln", files), Checks(**given))


def package(scripts):
    return json.dumps({"scripts": scripts})


def test_each_marker_adds_its_checks_unless_a_command_is_given(tmp_path):
    files = {"package.json": package(SCRIPTS), "pnpm-lock.yaml": "", "Cargo.toml": "", "go.mod": ""}
    assert planned(tmp_path, files).command_lines == [
        *("pnpm run test", "pnpm run lint", "pnpm run build"),
        *("cargo test", "go test ./..."),
    ]
    assert planned(tmp_path, files, lint_command="ruff check").command_lines == ["ruff check"]


@pytest.mark.parametrize("text", [package({"test": PLACEHOLDER}), "{", "[]", '{"scripts": 3}'])
def test_a_package_with_no_usable_script_fails(tmp_path, text):
    plan = planned(tmp_path, {"package.json": text})
    assert (plan.commands, [fault.passed for fault in plan.faults]) == ([], [False])


def test_a_package_saved_on_windows_means_the_same(tmp_path):
    saved = "\ufeff" + json.dumps({"scripts": {"test": "x"}}, indent=2).replace("\n", "\r\n")
    assert planned(tmp_path, {"package.json": saved}).command_lines == ["npm run test"]


def test_python_without_tests_says_that_only_syntax_was_checked(tmp_path, mousecatd):
    folder = folder_with(tmp_path / "kiln", {"setup.cfg": "", "a.py": "", ".tox/b.py": "def"})
    result = mousecatd("verify", str(folder))
    assert (result.exit_code, "only the syntax" in result.output) == (0, True)
    (folder / "a.py").write_text("def")
    assert mousecatd("verify", str(folder)).exit_code == 1


@pytest.mark.posix("the layout of a virtual environment")
def test_python_runs_in_the_projects_own_environment(tmp_path, mousecatd):
    folder = folder_with(tmp_path / "kiln", {"pyproject.toml": "", "tests/test_a.py": ""})
    venv.create(folder / ".venv", symlinks=True)
    [packages] = folder.glob(".venv/lib/*/site-packages")
    (packages / "pytest.py").write_text("import sys; print(sys.prefix)")
    for given in ((), ("--test", "python -m pytest")):
        [check] = json.loads(mousecatd("verify", str(folder), *given, "--json").output)["checks"]
        assert check["output"] == str(folder / ".venv")


@pytest.mark.parametrize("program", REAL)
def test_a_real_project_passes_and_fails(tmp_path, mousecatd, monkeypatch, program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    monkeypatch.setenv("GOCACHE", str(tmp_path / "go-cache"))
    monkeypatch.setenv("npm_config_update_notifier", "false")
    for value, status in (("2", 0), ("3", 1)):
        files = {name: text.replace("VALUE", value) for name, text in REAL[program].items()}
        result = mousecatd("verify", str(folder_with(tmp_path / value, files)))
        assert result.exit_code == status, result.output
