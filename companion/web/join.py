"""From a code to a seat: type the code, pick your name and, once play has begun, wait for the referee."""

import asyncio
import re
import secrets
from collections import OrderedDict
from urllib.parse import parse_qsl

from starlette.endpoints import HTTPEndpoint
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from companion.engine.errors import Forbidden, Malformed, Refusal
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.tables import seats
from companion.tables.room import Deleted
from companion.tables.table import Table
from companion.web import pages
from companion.web.access import Access, Caller, same_origin
from companion.web.reading import read_body

# The tokens that a phone has held, so that scanning the code again takes it back to its seat.
COOKIE = "companion-seats"
# Tells a phone that has no seat yet from the others. Forms carry it too, for a browser that keeps no cookies.
PHONE_COOKIE = "companion-phone"
TOKENS_KEPT = 4
COOKIE_SECONDS = 30 * 24 * 3600
CLAIMS_KEPT = 1024


class Claims:
    """A phone has one ticket at a table, however often it asks. Otherwise a seat could go to a page that is gone."""

    def __init__(self) -> None:
        self._tickets: OrderedDict[tuple[str, str], str] = OrderedDict()
        self._turn = asyncio.Lock()

    def token(self, table: Table, phone: str) -> str | None:
        return seats.granted(table, self._tickets.get((table.code, phone), ""))

    async def ticket(self, table: Table, phone: str, player: PlayerId, even_if_taken: bool) -> str:
        claim = table.code, phone
        async with self._turn:
            earlier = self._tickets.get(claim, "")
            if self.token(table, phone) or (table.has_begun and table.seat_requests.get(earlier) == player):
                return earlier
            if earlier in table.seat_requests:
                seats.turn_away(table, earlier)
            ticket = self._tickets[claim] = await seats.claim(table, player, even_if_taken)
            if len(self._tickets) > CLAIMS_KEPT:
                self._tickets.popitem(last=False)
            return ticket


class Code(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        code = "".join(request.query_params.get("code", "").split())
        if not code:
            Access(request).count()
            return ask_code(request)
        return _go(f"/join/{(await _visitor(request, code)).table.code}")


class Pick(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        caller = await _visitor(request, request.path_params["code"])
        claims: Claims = request.app.state.claims
        if token := caller.token or claims.token(caller.table, _phone(request)):
            return _to_seat(request, token)
        if caller.table.game.over and (next_game := caller.table.saved.row.followed_by):
            return _go(f"/join/{next_game}")
        if "buttons" in request.query_params:
            return pages.part(request, "join/buttons.html", **_seats(caller.table))
        return await _seats_page(request, caller.table)

    async def post(self, request: Request) -> Response:
        caller = await _visitor(request, request.path_params["code"])
        table, form = caller.table, await _form(request)
        if caller.token:
            return _to_seat(request, caller.token)
        claims: Claims = request.app.state.claims
        phone, player = _phone(request, form.get("form", "")), form.get("player") or form.get("taken", "")
        try:
            if player not in table.game.players:
                raise Malformed(message("There is no such seat at this table."))
            ticket = await claims.ticket(table, phone, player, "taken" in form)
            token = seats.admission(table, ticket)
        except Refusal as refusal:
            return await _seats_page(request, table, refusal)
        return _to_seat(request, token) if token else _mark(_go(f"/join/{table.code}/{ticket}"), phone)


class Wait(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        table, ticket = (await _visitor(request, request.path_params["code"])).table, request.path_params["ticket"]
        try:
            token = seats.admission(table, ticket)
        except Refusal as refusal:
            return await _seats_page(request, table, refusal)
        if token:
            return _to_seat(request, token)
        seat = table.saved.seats[table.seat_requests[ticket]]
        response = _page(request, "join/wait.html", name=seat.name, taken=seat.claimed)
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
    if isinstance(refusal, Deleted):
        return pages.page(request, "join/deleted.html", refusal)
    return pages.page(request, "join/code.html", refusal, typed=request.query_params.get("code", "")[:16])


def remember(request: Request, response: Response, token: str) -> Response:
    tokens = [token, *(held for held in _held(request) if held != token)][:TOKENS_KEPT]
    response.set_cookie(COOKIE, ".".join(tokens), COOKIE_SECONDS, httponly=True)
    return response


def _held(request: Request) -> list[str]:
    tokens = request.cookies.get(COOKIE, "").split(".")
    return [token for token in tokens if token and token.isascii() and token.isprintable()][:TOKENS_KEPT]


async def _visitor(request: Request, code: str) -> Caller:
    access = Access(request)
    for token in _held(request):
        if caller := await access.seated_at(code, token):
            return caller
    return await access.enter(code, None)


async def _form(request: Request) -> dict[str, str]:
    if not same_origin(request.headers):
        raise Forbidden(message("A seat is picked on the table's own page."))
    return dict(parse_qsl((await read_body(request)).decode(errors="replace")))


def _phone(request: Request, from_form: str = "") -> str:
    given = request.cookies.get(PHONE_COOKIE) or from_form
    return given if re.fullmatch(r"[\w-]{1,64}", given, re.ASCII) else secrets.token_urlsafe(18)


def _mark(response: Response, phone: str) -> Response:
    response.set_cookie(PHONE_COOKIE, phone, COOKIE_SECONDS, httponly=True)
    return response


def _seats(table: Table) -> dict[str, object]:
    names = {player: seated.name for player, seated in table.game.players.items() if not seated.left}
    return {"names": names, "free": set(seats.free_seats(table))}


async def _seats_page(request: Request, table: Table, refusal: Refusal | None = None) -> Response:
    mild, about, phone = await pages.is_mild(Access(request).room), table.game.about, _phone(request)
    page = _page(
        request,
        "join/seats.html",
        refusal,
        code=table.code,
        title=about.titled(mild),
        emblem=about.id,
        has_tv=getattr(request.app.state, "has_tv", True),
        phone=phone,
        **_seats(table),
    )
    return _mark(page, phone)


def _page(request: Request, template: str, refusal: Refusal | None = None, **values: object) -> Response:
    response = pages.page(request, template, refusal, **values)
    # Under "no-referrer" a browser posts a form with no origin, which could be anybody's.
    response.headers["Referrer-Policy"] = "same-origin"
    return response


def _go(path: str) -> Response:
    return RedirectResponse(path, 303, pages.HEADERS)


def _to_seat(request: Request, token: str) -> Response:
    return remember(request, _go(f"/seat/{token}"), token)
