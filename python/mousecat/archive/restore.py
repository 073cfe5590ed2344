"""Making a backup the home's data.

One rename puts the store in place, and it comes last. Every step before it only adds a file or
drops what is derived, so an interruption leaves the old workspace or the new, and never a mixture.
"""

import shutil
from pathlib import Path

from mousecat.access.hosts import HOSTS
from mousecat.access.model import ANONYMOUS, LOCAL
from mousecat.archive.checking import check_records
from mousecat.archive.copying import LiveStore
from mousecat.archive.files import new_file
from mousecat.archive.progress import Progress
from mousecat.archive.snapshot import Snapshot
from mousecat.archive.unpacking import damaged, unpack
from mousecat.core.clock import timestamp
from mousecat.core.damage import UNREADABLE, page_faults
from mousecat.core.database import DATA_FILE, has_data
from mousecat.core.errors import Refusal
from mousecat.core.files import sync_folder
from mousecat.core.home import Home
from mousecat.core.models import Json


def restore(home: Home, backup: Path, progress: Progress, *, replace: bool) -> Json:
    """The caller must own the home.

    Faults that the store had when it was backed up are reported, but this may be the only copy.
    """
    if has_data(home.store):
        _check_may_replace(home, replace)
    staged = Home(home.root / "restoring")
    _remove(staged.root)
    staged.root.mkdir(mode=0o700)
    try:
        manifest = unpack(backup, staged.root, progress)
        progress("Verifying the store", None)
        if faults := page_faults(staged.store / DATA_FILE):
            raise damaged(backup, f"its store cannot be read ({faults[0]})")
        with Snapshot.open(staged.store, f"The store in {backup}") as snapshot:
            problems = check_records(snapshot, staged.attachments, progress).to_json()
            hosts = _admitted_hosts(snapshot)

        progress("Putting it in place", None)
        kept = _keep_replaced(home) if has_data(home.store) else None
        attachments = _add_attachments(staged, home)
        config = _add_config(staged, home)
        _swap_store(staged, home)
    finally:
        _remove(staged.root)
    return {
        "ok": True,
        "home": str(home.root),
        "createdAt": manifest.created_at,
        "records": manifest.records,
        "attachments": attachments,
        "config": config,
        "hosts": hosts,
        "replaced": str(kept) if kept else None,
        "problems": problems,
    }


def _check_may_replace(home: Home, replace: bool) -> None:
    try:
        LiveStore(home, is_served=False).require_known_format()
    except Refusal as refusal:
        # A damaged store is the very reason to restore.
        if refusal.code != UNREADABLE:
            raise
    if not replace:
        raise Refusal(
            "home-not-empty",
            f"{home.root} has a store already. With --replace it is kept under "
            f"{home.root / 'replaced'}, and the backup takes its place.",
        )


def _admitted_hosts(snapshot: Snapshot) -> list[str]:
    """The operator must hear of these, since one may have been revoked after the backup."""
    now = timestamp()
    hosts = (snapshot.value(HOSTS, head.id) for head in snapshot.heads(HOSTS.name))
    active = (host.name for host in hosts if host and host.standing(now) == "active")
    return [name for name in active if name not in (ANONYMOUS, LOCAL)]


def _keep_replaced(home: Home) -> Path:
    folder = home.root / "replaced"
    folder.mkdir(mode=0o700, exist_ok=True)
    kept = folder / f"{timestamp().replace(':', '-')}.mdb"
    with (home.store / DATA_FILE).open("rb") as old, new_file(kept, force=False) as copy:
        shutil.copyfileobj(old, copy)
    sync_folder(home.root)
    return kept


def _add_attachments(staged: Home, home: Home) -> int:
    """Those that are there stay, for the replaced store names them."""
    home.attachments.mkdir(mode=0o700, exist_ok=True)
    images = list(staged.attachments.glob("*"))
    for image in images:
        image.replace(home.attachments / image.name)
    sync_folder(home.attachments)
    return len(images)


def _add_config(staged: Home, home: Home) -> str:
    if not staged.config.exists():
        return "none"
    if not home.config.exists():
        staged.config.replace(home.config)
        return "restored"
    return "same" if home.config.read_bytes() == staged.config.read_bytes() else "kept"


def _swap_store(staged: Home, home: Home) -> None:
    # An index that outlived the swap could pass for one of the new store.
    _remove(home.indexes)
    home.store.mkdir(mode=0o700, exist_ok=True)
    (home.store / "lock.mdb").unlink(missing_ok=True)
    sync_folder(home.root)
    (staged.store / DATA_FILE).replace(home.store / DATA_FILE)
    sync_folder(home.store)


def _remove(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
