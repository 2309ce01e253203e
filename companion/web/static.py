"""Static files, each gzipped once and then served from memory."""

import asyncio
import gzip
import hashlib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePath

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope

from companion.engine.language import Language
from companion.web.translations import VARY, language_of

# Stated here because Windows takes them from its registry, where they are often missing or wrong.
COMPRESSIBLE = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".wasm": "application/wasm",
    ".svg": "image/svg+xml",
    ".otf": "font/otf",
    ".ttf": "font/ttf",
}
INDEX = "index.html"
# A file's contents, or a function that gives them in a viewer's language.
Generated = bytes | Callable[[Language], bytes]


class AppFiles(StaticFiles):
    """Serves `generated` files, then those in `folders`, and the index page for any path that names no file."""

    def __init__(self, folders: Iterable[Path], generated: Mapping[str, Generated]) -> None:
        super().__init__()
        self.all_directories = list(folders)
        self._generated = generated
        self._gzipped: dict[Path, tuple[str, asyncio.Task[bytes]]] = {}

    async def get_response(self, path: str, scope: Scope) -> Response:
        name = PurePath(path)
        if name.parts[:1] == ("api",):
            raise HTTPException(404)
        path = name.as_posix() if name.suffix else INDEX
        if path in self._generated and scope["method"] in ("GET", "HEAD"):
            return self._generated_file(path, Headers(scope=scope))
        response = await super().get_response(path, scope)
        if name.suffix in COMPRESSIBLE:
            response.headers["Vary"] = "Accept-Encoding"
            if isinstance(response, FileResponse):
                response.headers["Content-Type"] = COMPRESSIBLE[name.suffix]
                if "gzip" in Headers(scope=scope).get("Accept-Encoding", ""):
                    return await self._compressed(response)
        return response

    def _generated_file(self, path: str, request: Headers) -> Response:
        body, headers = self._generated[path], {}
        if callable(body):
            body, headers["Vary"] = body(language_of(request)), VARY
        headers["ETag"] = f'"{hashlib.sha256(body).hexdigest()[:32]}"'
        response = Response(body, headers=headers, media_type=COMPRESSIBLE[PurePath(path).suffix])
        return NotModifiedResponse(response.headers) if self.is_not_modified(response.headers, request) else response

    async def _compressed(self, plain: FileResponse) -> Response:
        file, etag = Path(plain.path), plain.headers["ETag"]
        if file not in self._gzipped or self._gzipped[file][0] != etag:
            # The task is what is kept, so that phones arriving together share one compression.
            work = asyncio.to_thread(lambda: gzip.compress(file.read_bytes(), compresslevel=6))
            self._gzipped[file] = etag, asyncio.create_task(work)
        try:
            body = await asyncio.shield(self._gzipped[file][1])
        except OSError:
            self._gzipped.pop(file, None)
            raise
        headers = {"ETag": f"W/{etag}", "Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
        return Response(body, headers=headers, media_type=plain.headers["Content-Type"])
