"""The web server: the API, the seat pages and, where it is installed, the Flet app."""

from collections.abc import Callable, Sequence
from functools import partial

from fastapi import FastAPI, Request, Response

from companion.engine.errors import Refusal
from companion.engine.model import Json
from companion.paths import ASSETS
from companion.tables.room import Room
from companion.web import api, join, language_choice, openapi, pages, seat, tv
from companion.web.access import Quotas
from companion.web.static import AppFiles


class _Server(FastAPI):
    def openapi(self) -> Json:
        return openapi.description()


def create_server(room: Room, origins: Callable[[], Sequence[str]] = list) -> FastAPI:
    """`origins` gives the addresses at which phones might reach it, best first."""
    # FastAPI's own pages for reading the description load their scripts from the internet.
    server = _Server(title="Companion", docs_url=None, redoc_url=None)
    server.state.room = room
    server.state.origins = origins
    server.state.quotas = Quotas(room.guesses)
    server.state.claims = join.Claims()
    server.router.routes += [*api.ROUTES, *join.ROUTES, *seat.ROUTES, *tv.ROUTES, *language_choice.ROUTES]
    # A seat page fetches the first once it is usable, and the second once it shows the podium.
    for script in ("awake.js", "poster.js"):
        server.add_route(f"/phone/{script}", partial(pages.lone_script, script))
    for style in pages.LATER_STYLES:
        server.add_route(f"/phone/{style}.css", partial(pages.later_style, style))
    for folder in ("art", "fonts", "sounds"):
        server.mount(f"/phone/{folder}", AppFiles([ASSETS / folder], {}))

    @server.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        return api.refused(refusal) if request.scope["path"].startswith("/api/") else join.ask_code(request, refusal)

    return server
