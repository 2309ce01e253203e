"""A player's own page. It is drawn from their scene alone, so it knows no game."""

from typing import Annotated, Literal

from pydantic import Field
from starlette.endpoints import HTTPEndpoint
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from companion.engine.errors import Malformed, Refusal
from companion.engine.messages import in_words, message
from companion.engine.model import TABLE, Count, Json, Model, Sum, read
from companion.engine.prompts import Blank
from companion.engine.typed import read_blank
from companion.help import sections
from companion.tables import guests, viewing
from companion.tables.places import Place
from companion.tables.table import Table
from companion.web import pages, visitors
from companion.web.access import Access
from companion.web.following import sight_of
from companion.web.layout import drawn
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
        _, values = await _open(request)
        return visitors.remember(request, pages.page(request, "seat/page.html", **values), request.path_params["token"])


class Read(HTTPEndpoint):
    async def post(self, request: Request) -> Response:
        """The page reads no number itself, so that it cannot differ from the referee's screen."""
        await Access(request).place(request.path_params["token"])
        language = language_of(request.headers)
        try:
            typed = read(Typed, read_json(await read_body(request)), "What was typed")
            value = read_blank(Blank(path=(), question="", **typed.model_dump(exclude={"text"})), typed.text, language)
        except Malformed as refusal:
            reason = in_words(refusal.reason, language)
            return JSONResponse({"refusal": reason}, 422, pages.HEADERS)
        return JSONResponse({"value": value}, headers=pages.HEADERS)


class Leave(HTTPEndpoint):
    async def post(self, request: Request) -> Response:
        access, token = Access(request), request.path_params["token"]
        place = await access.place(token)
        if place.table and place.viewer != TABLE:
            await access.room.free(place.table, place.viewer, "vacated")
        elif place.night:
            await guests.leave(access.room, place.night, place.person_id, token)
        return Response(status_code=204, headers=pages.HEADERS)


class Log(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        place, values = await _open(request)
        entries = await viewing.log(_table_at(place), place.viewer, LOG_ENTRIES, secrets=True)
        return pages.part(request, "seat/log.html", entries=entries, **values)


class Players(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        place, values = await _open(request)
        _table_at(place)
        return pages.part(request, "seat/players.html", **values)


class Rules(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        place, values = await _open(request)
        about, mild = _table_at(place).game.about, await pages.is_mild(Access(request).room)
        shown = sections(about, language_of(request.headers), mild)
        return pages.part(request, "seat/rules.html", sections=shown, **values)


class Languages(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        await Access(request).place(request.path_params["token"])
        return pages.part(request, "seat/languages.html")


class Reveal(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        table = _table_at(await Access(request).place(request.path_params["token"]))
        await table.retell()
        # Not the router's own int, which raises on a number of thousands of digits.
        number = request.path_params["number"]
        if not (number.isdecimal() and len(number) < 10):
            raise Malformed(message("A chapter of the reveal is asked for by its number."))
        return pages.part(request, "seat/reveal.html", page=table.playback.page(int(number)))


async def _open(request: Request) -> tuple[Place, Json]:
    access = Access(request)
    mild = await pages.is_mild(access.room)
    place = await access.place(request.path_params["token"])
    return place, drawn(sight_of(place), mild, language_of(request.headers))


def _table_at(place: Place) -> Table:
    if place.table is None:
        raise Refusal(message("No game is being played."))
    return place.table


ROUTES: list[BaseRoute] = [
    socket_route("/seat/live", live),
    *polled_routes("/seat/polled", live),
    Route("/seat/{token}", SeatPage),
    Route("/seat/{token}/read", Read),
    Route("/seat/{token}/leave", Leave),
    Route("/seat/{token}/log", Log),
    Route("/seat/{token}/players", Players),
    Route("/seat/{token}/rules", Rules),
    Route("/seat/{token}/languages", Languages),
    Route("/seat/{token}/reveal/{number}", Reveal),
]
