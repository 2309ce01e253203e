"""The way of a move: read it, ask who may make it, run the rules on a copy, and draw what is left to chance."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count
from typing import Annotated, Any, cast

from pydantic import Field

from companion.engine.chance import Chanced, Request, Seed, draw
from companion.engine.chance_moves import CHANCE_MOVES, ChanceMove, Pick
from companion.engine.corrections import CORRECTIONS
from companion.engine.errors import Forbidden, Malformed, Refusal, require
from companion.engine.events import Began, Event
from companion.engine.game import AnyGame, Game
from companion.engine.messages import listed, message
from companion.engine.model import REFEREE, Json, Model, Name, Viewer, find_player, read
from companion.engine.moves import Move
from companion.engine.names import quoted
from companion.engine.options import Options

Registry = Mapping[str, type[Game[Any]]]


class Undo(Move):
    do = "undo"


class Redo(Move):
    do = "redo"


class SetUp(Model):
    game: str
    players: Annotated[list[Name], Field(max_length=999)]
    options: Json | None = None


@dataclass(frozen=True)
class Played:
    game: AnyGame
    events: Sequence[Event]


def options_of(rules: type[Game[Any]]) -> type[Options]:
    return cast(type[Options], rules.model_fields["options"].annotation)


def start(games: Registry, data: object, seeds: Sequence[Seed]) -> Played:
    setup = read(SetUp, data, message("The set-up"))
    if setup.game not in games:
        raise Malformed(f"There is no game called {quoted(setup.game)}. There are {listed(games)}.")
    rules = games[setup.game]
    about = rules.about.given(setup.options or {})
    require(
        about.fewest <= len(setup.players), message("This game needs at least {fewest} players.", fewest=about.fewest)
    )
    require(about.most >= len(setup.players), message("This game seats at most {most}.", most=about.most))
    names: dict[str, str] = {}
    for name in setup.players:
        twin = find_player(names, name)
        if twin:
            same = message("{one} and {other} are the same name. Tell the two apart.")
            raise Refusal(same.given({"one": quoted(names[twin]), "other": quoted(name)}))
        names[f"p{len(names) + 1}"] = name
    game = rules(
        options=read(options_of(rules), setup.options or {}, message("The set-up's options"), names), players={}
    )
    for name in setup.players:
        game.seat(name)
    game.turn = next(iter(game.players))
    game.tell(Began(players=list(game.players)))
    game.begin()
    return _finish(game, seeds)


def restore(rules: type[Game[Any]], state: str, version: int, options: str = "{}") -> AnyGame:
    """A stored state, given the options stored at its set-up. No rule is run, so mending one changes no saved game."""
    for old in range(version, rules.version):
        state = json.dumps(rules.upgraded(json.loads(state), old))
    game = rules.model_validate_json(state)
    for option in rules.bulky_options - game.options.model_fields_set:
        setattr(game.options, option, getattr(_set_up_with(options_of(rules), options), option))
    return game


@lru_cache(maxsize=8)
def _set_up_with(shape: type[Options], options: str) -> Options:
    """All the states of one game share its bulky options, which are slow to read."""
    return shape.model_validate_json(options)


@cache
def vocabulary(rules: type[Game[Any]]) -> dict[str, type[Move]]:
    moves: list[type[Move]] = [*CHANCE_MOVES, *CORRECTIONS, Undo, Redo, *rules.moves]
    return {move.do: move for move in moves}


def read_move(game: AnyGame, data: object) -> Move:
    if not isinstance(data, dict) or not isinstance(data.get("do"), str):
        raise Malformed('A move is a JSON object with a "do", such as {"do": "undo"}.')
    shape = vocabulary(type(game)).get(data["do"])
    if shape is None:
        raise Malformed(f"This game has no move called {quoted(data['do'])}.")
    fields = {key: value for key, value in data.items() if key != "do"}
    return read(shape, fields, message("The move {move}", move=quoted(shape.do)), game.names)


def authorise(game: AnyGame, actor: Viewer, move: Move) -> None:
    if actor == REFEREE and game.sight(REFEREE) != REFEREE and move.private(game):
        raise Forbidden(message("Without a manager, only that player can make this move, from their own seat."))
    if actor == REFEREE or (actor in game.players and move.open_to(game, actor)):
        return
    theirs = move.owner(game) not in (None, actor)
    raise Forbidden(message("That is another player's move.") if theirs else message("Only the referee can do that."))


def check(game: AnyGame, move: Move) -> None:
    require(move.after_the_end or not game.over, message("The game is over."))
    move.check(game)


def play(game: AnyGame, move: Move, seeds: Sequence[Seed]) -> Played:
    """The game after this move and whatever follows by itself. `game` is left as it was."""
    check(game, move)
    after = game.copied()
    move.apply(after)
    if isinstance(move, ChanceMove):
        _resolve(after, move.picks(after), seeds, wave=0)
    return _finish(after, seeds)


def _finish(game: AnyGame, seeds: Sequence[Seed]) -> Played:
    for wave in count(1):
        game.note_who_is_out()
        picks = [] if game.over else [Pick(request) for request in game.requests() if _draws_itself(game, request)]
        if not picks:
            break
        _resolve(game, picks, seeds, wave)
    events = game.take_events()
    news = [event for event in events if event.audience is None and event.tone != "log"]
    if news:
        first = max((place for place, event in enumerate(news) if event.opens_news), default=0)
        game.news = [event.stored() for event in news[first:]]
    return Played(game, events)


def _draws_itself(game: AnyGame, request: Request) -> bool:
    options = game.options
    if options.auto_chance or request.device == "card":
        return True
    # With nobody to enter them, secret spins are the app's even at a table with a real spinner.
    real = options.real_chance and not (request.secret and options.managerless)
    return options.guided and not real and (request.secret or request.follows)


def _resolve(game: AnyGame, picks: Sequence[Pick], seeds: Sequence[Seed], wave: int) -> None:
    for pick in picks:
        request = pick.request
        value, seed = draw(seeds, request) if pick.value is None else (pick.value, None)
        game.tell(
            Chanced(
                device=request.device,
                label=request.label,
                by=request.by,
                value=value if pick.succeeded is None else None,
                succeeded=pick.succeeded,
                seed=seed,
                sides=len(request.faces),
                wave=wave,
                favours=list(request.favours or ()),
                audience=request.audience,
            )
        )
        for player, face in zip(request.favours or (), request.faces, strict=False):
            game.players[player].flips += 1
            game.players[player].flips_won += face == value
        game.on_chance(request, value)
