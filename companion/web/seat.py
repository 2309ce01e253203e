"""A player's own page. It is drawn from their scene alone, so it knows no game."""

from typing import Annotated, Literal

from pydantic import Field
from starlette.endpoints import HTTPEndpoint
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from companion.engine.errors import Malformed
from companion.engine.messages import in_words, message
from companion.engine.model import Count, Model, Sum, read
from companion.engine.prompts import Blank
from companion.engine.typed import read_blank
from companion.help import sections
from companion.tables import viewing
from companion.web import join, pages
from companion.web.access import Access, Caller
from companion.web.layout import Layout
from companion.web.polling import polled_routes
from companion.web.reading import read_body, read_json
from companion.web.seat_socket import live
from companion.web.sockets import socket_route
from companion.web.translations import language_of

LOG_ENTRIES = 100


class Typed(Model):
    """What has been typed into a blank, and what the blank takes."""

    text: Annotated[str, Field(max_length=1000)]
    kind: Literal["number", "numbers", "money", "text", "texts"]
    low: Sum
    high: Sum
    fewest: Count
    most: Count
    cents: bool


class SeatPage(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        caller, layout = await _open(request)
        return join.remember(request, pages.page(request, "seat/page.html", layout=layout), caller.token)


class Read(HTTPEndpoint):
    async def post(self, request: Request) -> Response:
        """The page reads no number itself, so that it cannot differ from the referee's screen."""
        await Access(request).seat(request.path_params["token"])
        try:
            typed = read(Typed, read_json(await read_body(request)), "What was typed")
            value = read_blank(Blank(path=(), question="", **typed.model_dump(exclude={"text"})), typed.text)
        except Malformed as refusal:
            reason = in_words(refusal.reason, language_of(request.headers))
            return JSONResponse({"refusal": reason}, 422, pages.HEADERS)
        return JSONResponse({"value": value}, headers=pages.HEADERS)


class Leave(HTTPEndpoint):
    async def post(self, request: Request) -> Response:
        access = Access(request)
        caller = await access.seat(request.path_params["token"])
        await access.room.free(caller.table, caller.viewer, "vacated")
        return Response(status_code=204, headers=pages.HEADERS)


class Log(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        caller, layout = await _open(request)
        entries = await viewing.log(caller.table, caller.viewer, LOG_ENTRIES, secrets=True)
        return pages.part(request, "seat/log.html", layout=layout, entries=entries)


class Rules(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        _, layout = await _open(request)
        return pages.part(request, "seat/rules.html", layout=layout, sections=sections(layout.about))


class Reveal(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        table = (await Access(request).seat(request.path_params["token"])).table
        await table.retell()
        # Not the router's own int, which raises on a number of thousands of digits.
        number = request.path_params["number"]
        if not (number.isdecimal() and len(number) < 10):
            raise Malformed(message("A chapter of the reveal is asked for by its number."))
        return pages.part(request, "seat/reveal.html", page=table.playback.page(int(number)))


async def _open(request: Request) -> tuple[Caller, Layout]:
    access = Access(request)
    mild = await pages.is_mild(access.room)
    caller = await access.seat(request.path_params["token"])
    return caller, Layout(caller.table, viewing.scene(caller.table, caller.viewer), mild, language_of(request.headers))


ROUTES: list[BaseRoute] = [
    socket_route("/seat/live", live),
    *polled_routes("/seat/polled", live),
    Route("/seat/{token}", SeatPage),
    Route("/seat/{token}/read", Read),
    Route("/seat/{token}/leave", Leave),
    Route("/seat/{token}/log", Log),
    Route("/seat/{token}/rules", Rules),
    Route("/seat/{token}/reveal/{number}", Reveal),
]
