"""From a code to a seat: type the code, pick your name and, once play has begun, wait for the referee."""

import asyncio
from collections import OrderedDict

from starlette.endpoints import HTTPEndpoint
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from companion.engine.errors import Malformed, Refusal
from companion.engine.messages import message
from companion.engine.model import TABLE, PlayerId
from companion.tables import guests, seats
from companion.tables.night import Night
from companion.tables.room import Deleted
from companion.tables.table import Table
from companion.web import join_night, pages
from companion.web.access import Access, Caller
from companion.web.visitors import form_page, go, held_tokens, mark, phone_of, read_form, to_seat, waiting_page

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
        found = await _visitor(request, code)
        return go(f"/join/{found.code if isinstance(found, Night) else found.table.code}")


class Pick(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        caller = await _visitor(request, request.path_params["code"])
        if isinstance(caller, Night):
            return await join_night.arrive(request, caller)
        claims: Claims = request.app.state.claims
        if token := caller.token or claims.token(caller.table, phone_of(request)):
            return to_seat(request, token)
        if caller.table.game.over and (next_game := caller.table.saved.row.followed_by):
            return go(f"/join/{next_game}")
        if "buttons" in request.query_params:
            return pages.part(request, "join/buttons.html", **_seats(caller.table))
        return await _seats_page(request, caller.table)

    async def post(self, request: Request) -> Response:
        caller = await _visitor(request, request.path_params["code"])
        if isinstance(caller, Night):
            return await join_night.join(request, caller)
        table, form = caller.table, await read_form(request)
        if caller.token:
            return to_seat(request, caller.token)
        claims: Claims = request.app.state.claims
        phone, player = phone_of(request, form.get("form", "")), form.get("player") or form.get("taken", "")
        try:
            if player not in table.game.players:
                raise Malformed(message("There is no such seat at this table."))
            ticket = await claims.ticket(table, phone, player, "taken" in form)
            token = seats.admission(table, ticket)
        except Refusal as refusal:
            return await _seats_page(request, table, refusal)
        return to_seat(request, token) if token else mark(go(f"/join/{table.code}/{ticket}"), phone)


class Wait(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        caller, ticket = await _visitor(request, request.path_params["code"]), request.path_params["ticket"]
        if isinstance(caller, Night):
            return await join_night.wait(request, caller, ticket)
        table = caller.table
        try:
            token = seats.admission(table, ticket)
        except Refusal as refusal:
            return await _seats_page(request, table, refusal)
        if token:
            return to_seat(request, token)
        seat = table.saved.seats[table.seat_requests[ticket]]
        return waiting_page(request, seat.name, "taken" if seat.claimed else "playing")

    async def post(self, request: Request) -> Response:
        """Stop waiting."""
        caller, ticket = await _visitor(request, request.path_params["code"]), request.path_params["ticket"]
        await read_form(request)
        if isinstance(caller, Night):
            guests.turn_away(caller, ticket)
            return go(f"/join/{caller.code}")
        seats.turn_away(caller.table, ticket)
        return go(f"/join/{caller.table.code}")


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


async def _visitor(request: Request, code: str) -> Caller | Night:
    access = Access(request)
    for token in held_tokens(request):
        if caller := await access.seated_at(code, token):
            return caller
    found = await access.find(code)
    return found if isinstance(found, Night) else Caller(found, TABLE)


def _seats(table: Table) -> dict[str, object]:
    names = {player: seated.name for player, seated in table.game.players.items() if not seated.left}
    return {"names": names, "free": set(seats.free_seats(table))}


async def _seats_page(request: Request, table: Table, refusal: Refusal | None = None) -> Response:
    mild, about, phone = await pages.is_mild(Access(request).room), table.game.about, phone_of(request)
    page = form_page(
        request,
        "join/seats.html",
        refusal,
        code=table.code,
        title=table.game.own_title or about.titled(mild),
        emblem=about.id,
        phone=phone,
        **_seats(table),
    )
    return mark(page, phone)
