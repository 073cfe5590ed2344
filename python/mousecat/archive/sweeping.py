"""Deleting the attachments that a backup would leave out, because no record names them."""

import tempfile
from pathlib import Path

from mousecat.archive.checking import check_records
from mousecat.archive.copying import LiveStore, require_sound_pages
from mousecat.archive.images import file_name, named_images
from mousecat.archive.progress import Progress
from mousecat.archive.snapshot import Snapshot
from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.core.models import Json


def sweep(home: Home, progress: Progress) -> Json:
    """The caller must own the home, since a daemon saves an image before the record of it."""
    if replaced := next(home.root.glob("replaced/*.mdb"), None):
        message = f"{replaced} may name images that this store does not. Delete it first."
        raise Refusal("replaced-store-kept", message)
    named = {file_name(sha256) for sha256 in _named_in_store(home, progress)}
    # The second kind is what a crash left half written.
    files = [*home.attachments.glob("*.png"), *home.attachments.glob(".partial-*")]
    unnamed = [path for path in files if path.name not in named]
    size = sum(path.lstat().st_size for path in unnamed)
    for path in unnamed:
        path.unlink()
    return {"ok": True, "deleted": len(unnamed), "bytes": size, "kept": len(files) - len(unnamed)}


def _named_in_store(home: Home, progress: Progress) -> set[str]:
    progress("Copying the store", None)
    with tempfile.TemporaryDirectory(prefix="mousecat-") as folder:
        copy = Path(folder)
        # An exact copy, because compacting could hide damage, and with it a record.
        LiveStore(home, is_served=False).copy_to(copy, compact=False)
        require_sound_pages(copy)
        with Snapshot.open(copy) as snapshot:
            # A record that cannot be read, or whose digest is changed, may be an image's only name.
            if problems := check_records(snapshot, home.attachments, progress).to_json():
                message = f"{problems[0]['message']}. `mousecatd store check` says what to do."
                raise Refusal("store-unsound", message)
            return named_images(snapshot, progress)
