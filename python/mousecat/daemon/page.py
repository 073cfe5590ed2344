"""Serving the built page, compressed."""

import functools
import gzip
from pathlib import Path

import trio
from quart import Blueprint, Response, request
from werkzeug.security import safe_join

from mousecat.core.errors import Refusal
from mousecat.daemon.build import STATIC

# The system's own table is not to be trusted: Windows may call a script text/plain.
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}


def page_routes() -> Blueprint:
    routes = Blueprint("page", __name__)

    @routes.get("/")
    @routes.get("/app/<name>")
    async def index(name: str | None = None) -> Response:
        # A browser that has installed the page looks for its manifest and icons by fixed names.
        return await _serve(f"app/{name}" if name else "index.html", "no-cache")

    @routes.get("/assets/<name>")
    async def asset(name: str) -> Response:
        # The build puts a hash of its content in each name.
        return await _serve(f"assets/{name}", "public, max-age=31536000, immutable")

    return routes


async def _serve(name: str, cache_control: str) -> Response:
    compress = request.accept_encodings.quality("gzip") > 0
    content = await trio.to_thread.run_sync(_read, name, compress)
    headers = {"Cache-Control": cache_control, "Vary": "Accept-Encoding"}
    if compress:
        headers["Content-Encoding"] = "gzip"
    content_type = _CONTENT_TYPES.get(Path(name).suffix, "application/octet-stream")
    return Response(content, content_type=content_type, headers=headers)


def _read(name: str, compress: bool) -> bytes:
    try:
        content = Path(safe_join(str(STATIC), name) or STATIC).read_bytes()
    except (OSError, ValueError):
        raise Refusal("not-found", "The page has no such file.", http_status=404) from None
    return _compressed(content) if compress else content


@functools.lru_cache(maxsize=64)
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content)
