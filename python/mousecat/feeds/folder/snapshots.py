"""A folder as the format's own clients read it: its manifest, and where its files are served."""

import codecs
from urllib.parse import urlencode

from pydantic_core import to_json

from mousecat.core.models import Json
from mousecat.feeds.folder.binding import Binding
from mousecat.feeds.folder.callers import BASE_PATH
from mousecat.feeds.folder.manifest import Manifest
from mousecat.feeds.folder.receipts import Kind, Receipt
from mousecat.feeds.folder.staleness import format_connection_of
from mousecat.feeds.folder.video_order import Footage

_SCHEMA = "mousecat.native-view-response/1"


def listed(binding: Binding) -> Json:
    project = {} if binding.project_ref is None else {"projectRef": binding.project_ref}
    return {"id": binding.id, "label": binding.label, **project}


def launchers_snapshot(binding: Binding, manifest: Manifest) -> bytes:
    """Enough to tell that the run is being shown, and nothing of what is in it."""
    view = {"sessionId": manifest.envelope.session_id, "state": manifest.state}
    return to_json({**_standing(binding, manifest), "view": view})


def whole_snapshot(binding: Binding, manifest: Manifest) -> bytes:
    main = manifest.stills.main
    fields = {
        **_standing(binding, manifest),
        "ageMs": manifest.age_ms,
        "imageUrl": main and _url(binding, "image", main),
        "feedImages": [
            {"id": still.site.id, "imageUrl": _url(binding, "image", still.image)}
            for still in manifest.stills.shown
            if still.site.role != "main"
        ],
        **({"videoUrls": _video_urls(binding, manifest.footage)} if manifest.footage else {}),
    }
    # A manifest may have a megabyte, and is JSON already.
    view = manifest.content.removeprefix(codecs.BOM_UTF8)
    return b'%b,"view":%b}' % (to_json(fields).removesuffix(b"}"), view)


def _standing(binding: Binding, manifest: Manifest) -> Json:
    return {
        "schema": _SCHEMA,
        "binding": {**listed(binding), "bindingId": binding.binding_id},
        "connection": format_connection_of(manifest.state, manifest.age_ms),
    }


def _video_urls(binding: Binding, footage: Footage) -> Json:
    init = footage.descriptor.init
    return {
        "streamId": footage.descriptor.stream_id,
        "initUrl": init and _url(binding, "video", init),
        "segments": [
            {"sequence": each.segment.sequence, "url": _url(binding, "video", each.segment)}
            for each in footage.listed
        ],
    }


def _url(binding: Binding, kind: Kind, receipt: Receipt) -> str:
    query = {"binding": binding.binding_id, "file": receipt.file, "sha256": receipt.sha256}
    return f"{BASE_PATH}/{binding.id}/{kind}?{urlencode(query)}"
