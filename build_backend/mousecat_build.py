"""The build backend: maturin, after putting the page and the service templates in the package."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

ROOT = Path(__file__).parent.parent
WEB = ROOT / "web"
TEMPLATES = ROOT / "python" / "mousecat" / "service" / "templates"


def _require(program: str, product: str) -> str:
    found = shutil.which(program)
    if found is None:
        raise SystemExit(
            f"Building Mousecat from source needs {product}: `{program}` is not on PATH."
        )
    return found


# Checked on import: without Rust, maturin's first hook would set about downloading it.
_require("cargo", "Rust")
NPM = _require("npm", "Node")


def _build_page() -> None:
    subprocess.run([NPM, "ci", "--include=dev", "--no-audit", "--no-fund"], cwd=WEB, check=True)
    subprocess.run([NPM, "run", "build"], cwd=WEB, check=True)


def _gather_templates() -> None:
    for system in ("systemd", "launchd", "windows"):
        shutil.copytree(ROOT / system, TEMPLATES, dirs_exist_ok=True)


def build_wheel(*args: Any, **kwargs: Any) -> str:
    _build_page()
    _gather_templates()
    return maturin.build_wheel(*args, **kwargs)


def build_editable(*args: Any, **kwargs: Any) -> str:
    _build_page()
    _gather_templates()
    return maturin.build_editable(*args, **kwargs)
