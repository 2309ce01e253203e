"""The API's OpenAPI description. Set-ups and moves come from the games themselves, so it is built when asked for."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from companion.engine.chance_moves import FreeSpin
from companion.engine.model import Json
from companion.engine.moves import Query
from companion.engine.names import LONGEST_NAME
from companion.engine.play import options_of, vocabulary
from companion.games import GAMES
from companion.web import limits
from companion.web.sockets import CLOSE_CODES

# Of the API, which stays compatible from release to release.
VERSION = "1"
_SCHEMAS = "#/components/schemas/"
_TEXT = {"type": "string"}
_BEARER: list[Json] = [{"bearer": []}]

_REFUSALS = {
    401: "The key or token is wrong or missing.",
    403: "A seat may not do this.",
    404: "No table or night has this code.",
    408: f"The body did not arrive within {limits.PATIENCE_SECONDS} seconds.",
    409: "The rules refuse it. Nothing has changed.",
    413: f"The body has more than {limits.BODY_BYTES:,} bytes.",
    422: "It is malformed.",
    429: "Too many requests or wrong guesses. `Retry-After` says how many seconds to wait.",
    503: "The database cannot be used. Nothing was saved.",
}

_DESCRIPTION = f"""Open a night, start tables, make moves and follow a game.

`/api/tables/{{code}}/live` is a WebSocket. Send `{{"token": …}}` with the key, a seat's token or null, and it
sends that caller's `View` at once and whenever it changes. A refusal closes it with {CLOSE_CODES} plus the HTTP status.
"""


@cache
def description() -> Json:
    code = {"name": "code", "in": "path", "required": True, "schema": _TEXT | {"pattern": "^[0-9A-Za-z]+$"}}
    key = {
        "name": "Idempotency-Key",
        "in": "header",
        "description": "A move sent again by the same caller with the same key is not made twice.",
        "schema": _TEXT | {"maxLength": limits.IDEMPOTENCY_KEY_LENGTH},
    }
    health = {
        "operationId": "health",
        "summary": "Whether the server is ready",
        "responses": {"200": _reply("It is ready.", "Health")},
    }
    start = {
        "operationId": "start",
        "summary": "Start a table, as the referee",
        "security": _BEARER,
        "requestBody": {"required": True, **_content("SetUp")},
        "responses": {"201": _reply("The table has started.", "Started") | {"links": _links("view", "move")}}
        | _refusals(*(status for status in _REFUSALS if status != 404)),
    }
    view = {
        "operationId": "view",
        "summary": "The caller's view; without a token, the table's",
        "security": [*_BEARER, {}],
        "parameters": [code],
        "responses": {"200": _reply("The caller's view.", "View")} | _refusals(401, 404, 429, 503),
    }
    move = {
        "operationId": "move",
        "summary": "Make one move, as the referee or a seat",
        "security": _BEARER,
        "parameters": [code, key],
        "requestBody": {"required": True, **_content("Move")},
        "responses": {"200": _reply("It is saved. The caller's view.", "View")} | _refusals(*_REFUSALS),
    }
    begin_night = {
        "operationId": "beginNight",
        "summary": "End any open night and open a new one, as the referee",
        "security": _BEARER,
        "responses": {"201": _reply("The night is open.", "NightBegun") | {"links": _links("night", "endNight")}}
        | _refusals(401, 403, 429, 503),
    }
    night = {
        "operationId": "night",
        "summary": "A night's guests and standings",
        "parameters": [code],
        "responses": {"200": _reply("The night.", "Night")} | _refusals(404, 429, 503),
    }
    end_night = {
        "operationId": "endNight",
        "summary": "End a night, as the referee",
        "security": _BEARER,
        "parameters": [code],
        "responses": {"200": _reply("The night is over.", "Night")} | _refusals(401, 403, 404, 429, 503),
    }
    bearer = {"type": "http", "scheme": "bearer", "description": "The referee's key, or a seat's token."}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Companion", "version": VERSION, "description": _DESCRIPTION},
        "paths": {
            "/api/health": {"get": health},
            "/api/nights": {"post": begin_night},
            "/api/nights/{code}": {"get": night},
            "/api/nights/{code}/end": {"post": end_night},
            "/api/tables": {"post": start},
            "/api/tables/{code}": {"get": view},
            "/api/tables/{code}/moves": {"post": move},
        },
        "components": {"schemas": _replies() | _requests(), "securitySchemes": {"bearer": bearer}},
    }


def _links(*operations: str) -> Json:
    return {name: {"operationId": name, "parameters": {"code": "$response.body#/code"}} for name in operations}


def _content(schema: str) -> Json:
    return {"content": {"application/json": {"schema": {"$ref": _SCHEMAS + schema}}}}


def _reply(meaning: str, schema: str) -> Json:
    return {"description": meaning, **_content(schema)}


def _refusals(*statuses: int) -> Json:
    return {str(status): _reply(_REFUSALS[status], "Refusal") for status in statuses}


def _object(**properties: Mapping[str, Any]) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _replies() -> Json:
    view = _object(
        game={"enum": list(GAMES)},
        over={"type": "boolean"},
        winners={"type": "array", "items": _TEXT, "description": "Names in seat order; empty until the end."},
        turn={"type": ["string", "null"], "description": "Whose turn it is."},
        players={"type": "object", "additionalProperties": {"type": "object"}, "description": "Figures by name."},
    )
    tokens = {"type": "object", "additionalProperties": _TEXT, "description": "Each player's token, by name."}
    whole = {"type": "integer"}
    night = _object(
        guests={"type": "array", "items": _TEXT, "description": "Names, in the order that they came."},
        table={"type": ["string", "null"], "description": "The code of its latest game, while it is open."},
        standings={"type": "array", "items": _object(name=_TEXT, points=whole, wins=whole, games=whole)},
        over={"type": "boolean"},
        champions={"type": "array", "items": _TEXT, "description": "Names; empty until the end."},
    )
    return {
        "Night": night,
        "NightBegun": _object(code=_TEXT),
        "Health": _object(status={"const": "ready"}),
        "Started": _object(code=_TEXT, seats=tokens),
        "View": view | {"description": "Each game adds keys of its own."},
        "Refusal": _object(detail=_TEXT | {"description": "The reason, in one line."}),
    }


def _with_do(do: str, schema: Json) -> Json:
    properties, required = {"do": {"const": do}, **schema["properties"]}, ["do", *schema.get("required", ())]
    return schema | {"title": do, "properties": properties, "required": required}


def _requests() -> Json:
    moves = {
        game: [move for move in vocabulary(rules).values() if move is FreeSpin or not issubclass(move, Query)]
        for game, rules in GAMES.items()
    }
    options = {game: options_of(rules) for game, rules in GAMES.items()}
    every_move = dict.fromkeys(move for theirs in moves.values() for move in theirs)
    shapes: list[type[BaseModel]] = [*every_move, *dict.fromkeys(options.values())]
    # Under a prefix, since a game may call its own shapes what the API calls a reply.
    refs, found = models_json_schema([(shape, "validation") for shape in shapes], ref_template=_SCHEMAS + "_{model}")
    schemas: Json = {f"_{name}": schema for name, schema in found["$defs"].items()}
    places = {move: refs[move, "validation"]["$ref"].removeprefix(_SCHEMAS) for move in every_move}
    fields = {move: schemas[place] for move, place in places.items()}
    schemas = {name: schema for name, schema in schemas.items() if name not in places.values()}
    name = _TEXT | {"minLength": 1, "maxLength": LONGEST_NAME}
    for game, rules in GAMES.items():
        about = rules.about.widest
        players = {"type": "array", "items": name, "minItems": about.fewest, "maxItems": about.most}
        setup = _object(game={"const": game}, players=players | {"uniqueItems": True})
        setup["properties"]["options"] = {"anyOf": [refs[options[game], "validation"], {"type": "null"}]}
        schemas[f"SetUp.{game}"] = setup | {"title": str(rules.about.title), "additionalProperties": False}
        schemas[f"Move.{game}"] = {"oneOf": [_with_do(move.do, fields[move]) for move in moves[game]]}
    return schemas | {
        "SetUp": {"oneOf": [{"$ref": f"{_SCHEMAS}SetUp.{game}"} for game in GAMES]},
        "Move": {
            "description": "A move of the table's game. Players are given by name.",
            "anyOf": [{"$ref": f"{_SCHEMAS}Move.{game}"} for game in GAMES],
        },
    }
