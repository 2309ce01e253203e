"""From a code to a seat: type the code, pick your name and, once play has begun, wait for the referee."""

import asyncio
import secrets
from collections import OrderedDict
from urllib.parse import parse_qsl

from starlette.endpoints import HTTPEndpoint
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from companion.engine.errors import Forbidden, Malformed, Refusal
from companion.engine.model import PlayerId
from companion.tables import seats
from companion.tables.table import Table
from companion.web import pages
from companion.web.door import Caller, Door, same_origin
from companion.web.reading import read_body

# The tokens that a phone has held, so that scanning the code again takes it back to its seat.
COOKIE = "companion-seats"
TOKENS_KEPT = 4
COOKIE_SECONDS = 30 * 24 * 3600
CLAIMS_KEPT = 1024


class Claims:
    """A form that is sent twice gets one ticket. Otherwise a double tap would take the seat and lose its token."""

    def __init__(self) -> None:
        self._tickets: OrderedDict[tuple[str, PlayerId, str], str] = OrderedDict()
        self._turn = asyncio.Lock()

    async def ticket(self, table: Table, player: PlayerId, form: str) -> str:
        claim = table.code, player, form
        async with self._turn:
            if claim not in self._tickets:
                self._tickets[claim] = await seats.claim(table, player)
                if len(self._tickets) > CLAIMS_KEPT:
                    self._tickets.popitem(last=False)
            return self._tickets[claim]


class Code(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        code = "".join(request.query_params.get("code", "").split())
        if not code:
            Door(request).count()
            return ask_code(request)
        return _go(f"/join/{(await _visitor(request, code)).table.code}")


class Pick(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        caller = await _visitor(request, request.path_params["code"])
        if caller.token:
            return _to_seat(request, caller.token)
        if caller.table.game.over and (next_game := caller.table.saved.row.followed_by):
            return _go(f"/join/{next_game}")
        return await _seats_page(request, caller.table)

    async def post(self, request: Request) -> Response:
        caller = await _visitor(request, request.path_params["code"])
        table, form = caller.table, await _form(request)
        if caller.token:
            return _to_seat(request, caller.token)
        claims: Claims = request.app.state.claims
        try:
            if form.get("player") not in table.game.players:
                raise Malformed("There is no such seat at this table.")
            ticket = await claims.ticket(table, form["player"], form.get("form", "")[:64] or _form_id())
            token = seats.admission(table, ticket)
        except Refusal as refusal:
            return await _seats_page(request, table, refusal)
        return _to_seat(request, token) if token else _go(f"/join/{table.code}/{ticket}")


class Wait(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        table, ticket = (await _visitor(request, request.path_params["code"])).table, request.path_params["ticket"]
        try:
            token = seats.admission(table, ticket)
        except Refusal as refusal:
            return await _seats_page(request, table, refusal)
        if token:
            return _to_seat(request, token)
        name = table.saved.seats[table.knocks[ticket]].name
        response = _page(request, "join/wait.html", name=name)
        response.status_code = 202
        return response

    async def post(self, request: Request) -> Response:
        """Stop waiting."""
        table = (await _visitor(request, request.path_params["code"])).table
        await _form(request)
        seats.turn_away(table, request.path_params["ticket"])
        return _go(f"/join/{table.code}")


ROUTES: list[BaseRoute] = [
    Route("/join", Code),
    Route("/join/", Code),
    Route("/join/{code}", Pick),
    Route("/join/{code}/{ticket}", Wait),
]


def ask_code(request: Request, refusal: Refusal | None = None) -> Response:
    return pages.page(request, "join/code.html", refusal, typed=request.query_params.get("code", "")[:16])


def remember(request: Request, response: Response, token: str) -> Response:
    tokens = [token, *(held for held in _held(request) if held != token)][:TOKENS_KEPT]
    response.set_cookie(COOKIE, ".".join(tokens), COOKIE_SECONDS, httponly=True)
    return response


def _held(request: Request) -> list[str]:
    tokens = request.cookies.get(COOKIE, "").split(".")
    return [token for token in tokens if token and token.isascii() and token.isprintable()][:TOKENS_KEPT]


async def _visitor(request: Request, code: str) -> Caller:
    door = Door(request)
    for token in _held(request):
        if caller := await door.seated_at(code, token):
            return caller
    return await door.enter(code, None)


async def _form(request: Request) -> dict[str, str]:
    if not same_origin(request.headers):
        raise Forbidden("A seat is picked on the table's own page.")
    return dict(parse_qsl((await read_body(request)).decode(errors="replace")))


def _form_id() -> str:
    return secrets.token_urlsafe(12)


async def _seats_page(request: Request, table: Table, refusal: Refusal | None = None) -> Response:
    mild, game = await pages.is_mild(Door(request).room), table.game
    return _page(
        request,
        "join/seats.html",
        refusal,
        code=table.code,
        title=game.about.titled(mild),
        emblem=game.about.id,
        names={player: seated.name for player, seated in game.players.items() if not seated.left},
        free=seats.free_seats(table),
        has_tv=getattr(request.app.state, "has_tv", True),
        form=_form_id(),
    )


def _page(request: Request, template: str, refusal: Refusal | None = None, **values: object) -> Response:
    response = pages.page(request, template, refusal, **values)
    # Under "no-referrer" a browser posts a form with no origin, which could be anybody's.
    response.headers["Referrer-Policy"] = "same-origin"
    return response


def _go(path: str) -> Response:
    return RedirectResponse(path, 303, pages.HEADERS)


def _to_seat(request: Request, token: str) -> Response:
    return remember(request, _go(f"/seat/{token}"), token)
