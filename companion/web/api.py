"""The public API: nights, tables, moves and live views. `openapi.py` describes it."""

import json

from starlette.endpoints import HTTPEndpoint
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from companion.engine.errors import Refusal, require
from companion.engine.language import ENGLISH
from companion.tables import seats
from companion.tables.night import Night
from companion.tables.room import NoSuchTable
from companion.web.access import Access, Caller
from companion.web.faults import Unknown, headers_of, status_of
from companion.web.reading import checked_key, read_body, read_json
from companion.web.sockets import Connection, socket_route, until_one_ends

_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


class Health(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        return _json('{"status":"ready"}')


class Tables(HTTPEndpoint):
    async def post(self, request: Request) -> Response:
        access = Access(request)
        await access.require_referee(_required_bearer(request))
        table = await access.room.start(read_json(await read_body(request)))
        tokens = {name: seats.token_of(table, player) for player, name in table.game.names.items()}
        return _json(json.dumps({"code": table.code, "seats": tokens}), 201, {"Location": f"/api/tables/{table.code}"})


class View(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        return _view(await Access(request).enter(request.path_params["code"], _bearer(request)))


class Moves(HTTPEndpoint):
    async def post(self, request: Request) -> Response:
        caller = await Access(request).enter(request.path_params["code"], _required_bearer(request))
        move = read_json(await read_body(request))
        key = checked_key(request.headers.get("idempotency-key", ""))
        # A body can be held back until after its seat is freed.
        _require_access(caller)
        reply = await caller.table.play(caller.viewer, move, key=key)
        require(reply is None, "That is a question for a screen, not a move.")
        return _view(caller)


class Nights(HTTPEndpoint):
    async def post(self, request: Request) -> Response:
        access = Access(request)
        await access.require_referee(_required_bearer(request))
        night = await access.room.begin_night()
        return _json(json.dumps({"code": night.code}), 201, {"Location": f"/api/nights/{night.code}"})


class NightView(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        return _night(await Access(request).night(request.path_params["code"]))


class EndNight(HTTPEndpoint):
    async def post(self, request: Request) -> Response:
        access = Access(request)
        await access.require_referee(_required_bearer(request))
        night = await access.room.night(request.path_params["code"])
        await access.room.end_night(night)
        return _night(night)


async def live(connection: Connection, token: str | None) -> None:
    caller = await connection.access.enter(connection.path["code"], token)
    table, viewer = caller.table, caller.viewer

    async def send_views() -> None:
        with table.watch(lambda: table.position.view(viewer) if caller.has_access else None) as feed:
            sent = ""
            async for view, _ in feed:
                if view != sent:
                    await connection.send(sent := view)
        _require_access(caller)
        raise NoSuchTable("This game has been deleted.")

    async def count_frames() -> None:
        while True:
            await connection.receive()
            connection.access.count(caller)

    with caller.present():
        await until_one_ends(send_views(), count_frames())


ROUTES: list[BaseRoute] = [
    Route("/api/tables/{code}/moves", Moves),
    Route("/api/tables/{code}", View),
    Route("/api/tables", Tables),
    Route("/api/nights/{code}/end", EndNight),
    Route("/api/nights/{code}", NightView),
    Route("/api/nights", Nights),
    Route("/api/health", Health),
    socket_route("/api/tables/{code}/live", live, ENGLISH),
]


def refused(refusal: Refusal) -> Response:
    return _json(json.dumps({"detail": str(refusal)}), status_of(refusal), headers_of(refusal))


def _json(text: str, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    return Response(text, status, _HEADERS | (headers or {}), "application/json")


def _view(caller: Caller) -> Response:
    _require_access(caller)
    return _json(caller.table.position.view(caller.viewer))


def _night(night: Night) -> Response:
    summary = night.summary
    standings = [
        {"name": each.person.name, "points": each.points, "wins": each.wins, "games": each.games}
        for each in summary.standings
    ]
    shown = {
        "guests": [guest.person.name for guest in summary.guests],
        "table": None if summary.over else summary.table,
        "standings": standings,
        "over": summary.over,
        "champions": [person.name for person in summary.champions],
    }
    return _json(json.dumps(shown))


def _require_access(caller: Caller) -> None:
    if not caller.has_access:
        raise Unknown("The referee has freed this seat.")


def _bearer(request: Request) -> str | None:
    header = request.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise Unknown('The Authorization header reads "Bearer", then the key or token.')
    # Headers arrive as Latin-1, and a key that the referee chose may not be.
    return token.encode("latin-1").strip().decode(errors="replace")


def _required_bearer(request: Request) -> str:
    token = _bearer(request)
    if token is None:
        raise Unknown('This needs a key or a token, in the header "Authorization: Bearer".')
    return token
