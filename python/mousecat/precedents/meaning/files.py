"""The model's files: which they are, and how they get into the home."""

import hashlib
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path

from mousecat.core.errors import Refusal

NAME = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
TOKENIZER = "tokenizer.json"
WEIGHTS = "onnx/model_quantized.onnx"

# The thresholds in `judging` hold for these bytes and no others.
_SHA256 = {
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    WEIGHTS: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
_LIBRARIES = ("onnxruntime", "tokenizers", "huggingface_hub")

Stamp = tuple[int, ...]


def folder_in(home_root: Path) -> Path:
    return home_root / "models" / NAME.partition("/")[2]


def stamp_of(folder: Path) -> Stamp | None:
    """It changes when the files do. None if one is missing."""
    try:
        return tuple((folder / name).stat().st_mtime_ns for name in _SHA256)
    except OSError:
        return None


def require_libraries() -> None:
    if missing := [name for name in _LIBRARIES if not find_spec(name)]:
        message = (
            f"The model needs {', '.join(missing)}. "
            "Add the installed Mousecat's `meaning` extra: `pip install 'mousecat[meaning]'`."
        )
        raise Refusal("model-libraries-missing", message)


def check(folder: Path) -> None:
    for name, expected in _SHA256.items():
        path = folder / name
        if not path.is_file():
            raise Refusal("model-invalid", f"{path} is missing.")
        with path.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != expected:
                message = f"{path} is damaged, or is not from {NAME} at {REVISION[:7]}."
                raise Refusal("model-invalid", message)


def download(cache: Path | None = None) -> Path:
    """The folder that has the files, in `cache` or else in the hub client's own."""
    from huggingface_hub import hf_hub_download

    try:
        paths = {
            name: hf_hub_download(NAME, name, revision=REVISION, cache_dir=cache)
            for name in _SHA256
        }
    # Its errors, and those of its HTTP library, have no common base.
    except Exception as error:
        message = f"{NAME} could not be downloaded: {error}"
        raise Refusal("model-download-failed", message) from error
    return Path(paths[TOKENIZER]).parent


def install(folder: Path, source: Path | None) -> None:
    """From the hub, unless there is a `source`. A failure leaves what was there."""
    require_libraries()
    folder.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        source = source or download(Path(scratch))
        check(source)
        for name in _SHA256:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            Path(shutil.copyfile(source / name, Path(scratch, "copy"))).replace(folder / name)
