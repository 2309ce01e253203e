import random
from itertools import islice

import jsonschema_rs
import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)
from starlette.routing import Route

from companion.engine.moves import Query
from companion.engine.script import Run
from companion.games import GAMES
from companion.web import api
from companion.web.openapi import description
from tests.contract.bots import on_offer, random_game, random_setup
from tests.servers import KEY

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


def validator(name):
    return jsonschema_rs.validator_for({"$ref": f"#/components/schemas/{name}", **description()})


def test_every_route_is_described():
    routes = [route for route in api.ROUTES if isinstance(route, Route)]
    served = {route.path: {verb for verb in ("get", "post") if hasattr(route.endpoint, verb)} for route in routes}
    assert served == {path: set(verbs) for path, verbs in description()["paths"].items()}


@pytest.mark.parametrize("game_id", GAMES)
def test_real_set_ups_moves_and_views_fit_the_description(game_id):
    rng = random.Random(1)
    setup, moves, views = random_setup(game_id, rng), validator(f"Move.{game_id}"), validator("View")
    validator("SetUp").validate(setup)
    for game in islice(random_game(Run(GAMES, setup, b"seed"), rng), 25):
        views.validate(game.view("table"))
        for _, _, answer in on_offer(game):
            assert moves.is_valid(answer.sends) or isinstance(answer.move, Query), answer.sends
    assert not moves.is_valid({"do": "undo", "twice": True})


def test_generated_requests_get_only_described_replies(server):
    with server.client() as client:
        schema = schemathesis.openapi.from_dict(client.get("/openapi.json").json())
        setups = [random_setup(game, random.Random(1)) for game in GAMES]
        tables = [client.post("/api/tables", json=setup).json() for setup in setups]
    schema.validate()
    statuses = set()
    for found in schema.get_all_operations():
        operation = found.ok()
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

        @settings(max_examples=30 if operation.method == "post" else 5, suppress_health_check=list(HealthCheck))
        @given(cases, st.sampled_from([*tables, None]))
        def holds(case, table):
            if table and "code" in (case.path_parameters or {}):
                case.path_parameters["code"] = table["code"]
            reply = case.call(base_url=server.url, headers={"Authorization": f"Bearer {KEY}"}, proxies={"http": ""})
            case.validate_response(reply, checks=CHECKS)
            statuses.add(reply.status_code)

        holds()
    assert statuses >= {200, 201, 422}
