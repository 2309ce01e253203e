"""The journal stores results: each step holds the state after it, and a game points at the step that stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import uuid4

import sqlalchemy
from sqlmodel import Session, SQLModel, bindparam, col, delete, func, insert, literal, select, update

from companion.engine import chance
from companion.engine.errors import Malformed, Refusal
from companion.engine.game import AnyGame
from companion.engine.messages import message
from companion.engine.model import REFEREE, Json, PlayerId
from companion.engine.play import Played, restore
from companion.games import GAMES
from companion.storage import titles
from companion.storage.codes import unused_code
from companion.storage.database import StorageFault, now
from companion.storage.journal import seating
from companion.storage.nights import nights
from models import Game, Receipt, Result, Seat, Seed, Step

# Every move runs these, so they are built once. Prompt ids never repeat, so comparing them also notices a move and
# its undo by another copy of the app.
_MOVE_HEAD = update(Game).filter_by(id=bindparam("game"), head=bindparam("old_head"), prompt_ids=bindparam("old_ids"))
_ADD_RECEIPT = insert(Receipt).prefix_with("OR IGNORE")
_ADD_STEP = insert(Step)


class Overtaken(Refusal):
    """Another program has moved this game on."""


class KeyUsed(Malformed):
    def __init__(self) -> None:
        super().__init__("That idempotency key was used for a different move.")


@dataclass(frozen=True)
class Saved:
    """A game as the database holds it."""

    row: Game
    seats: dict[PlayerId, Seat]
    colours: dict[PlayerId, int]
    seeds: Sequence[chance.Seed]
    head: Step
    undone: Step | None  # the step that redo would put back
    steps: int  # how many there are, with those that were undone


@dataclass(frozen=True)
class Change:
    """All that one move, undo or redo stores."""

    game: AnyGame
    head: Step
    undone: Step | None
    prompt_ids: dict[str, int]
    notices: list[Json]
    joined: Sequence[PlayerId] = ()
    seeds: Sequence[chance.Seed] = ()  # all of them, if they have changed


def new_step(game_id: str, number: int, played: Played, actor: str, move: Json, **details: Any) -> Step:
    """`details` are the columns that the set-up's step goes without."""
    events, game = [event.stored() for event in played.events], played.game
    result: Json = {"events": events, "version": game.version, "state": game.stored()}
    return Step(game_id=game_id, number=number, actor=actor, at=now(), move=move, **result, **details)


def state_of(row: Game, step: Step, seats: dict[PlayerId, Seat]) -> AnyGame:
    """The game after a step, under the names that its players have today."""
    rules = GAMES.get(row.rule_set)
    if rules is None or step.version > rules.version:
        raise StorageFault(message("A newer Companion saved this game. Update Companion to open it."))
    game = restore(rules, step.state, step.version, row.options)
    for player, seated in game.players.items():
        seated.name = seats[player].name
    return game


def status_of(game: AnyGame) -> str:
    """A draw and a shared loss are finished games."""
    return "live" if game.outcome is None else "abandoned" if game.outcome.result == "abandoned" else "finished"


def create(session: Session, played: Played, seed: chance.Seed) -> str:
    game, night, at = played.game, nights.current(session), now()
    row = Game(
        id=str(uuid4()),
        code=unused_code(session),
        rule_set=game.about.id,
        options=game.options.model_dump_json(exclude_unset=True),
        status=status_of(game),
        head=0,
        round=game.round,
        started_at=at,
        played_at=at,
        night_id=night.id if night else None,
        **titles.columns(game),
    )
    session.add(row)
    session.flush()
    for player, name in game.names.items():
        seating.seat(session, row, player, name)
    session.add(first := new_step(row.id, 0, played, REFEREE, {"do": "set-up"}))
    _keep_seeds(session, row.id, [seed])
    keep_results(session, row, game, first)
    return row.code


def load(session: Session, code: str) -> Saved | None:
    row = session.exec(select(Game).where(Game.code == code, col(Game.deleted_at).is_(None))).first()
    if row is None:
        return None
    seeds = session.exec(select(Seed).where(Seed.game_id == row.id).order_by(col(Seed.number)))
    return Saved(
        row=row,
        seats=seating.seats(session, row.id),
        colours=seating.colours(session, row.id),
        seeds=[chance.Seed(bytes.fromhex(seed.value), frozenset(seed.labels)) for seed in seeds],
        head=step(session, row.id, row.head),
        undone=undone_after(session, row.id, row.head),
        steps=session.exec(select(func.max(Step.number)).where(Step.game_id == row.id)).one() + 1,
    )


def step(session: Session, game_id: str, number: int) -> Step:
    found = session.get(Step, (game_id, number))
    if found is None:
        raise Overtaken(message("This game has been restored from a backup. Look at the table and try again."))
    return found


def undone_after(session: Session, game_id: str, number: int) -> Step | None:
    children = select(Step).where(Step.game_id == game_id, Step.parent == number)
    return session.exec(children.order_by(col(Step.number).desc()).limit(1)).first()


def is_repeat(session: Session, receipt: Receipt) -> bool:
    """Has this very move been saved under its key already? A key that came with another move is refused."""
    used = session.get(Receipt, (receipt.game_id, receipt.actor, receipt.key))
    if used and used.digest != receipt.digest:
        raise KeyUsed
    return used is not None


def save(session: Session, before: Saved, change: Change, receipt: Receipt | None) -> Saved:
    """Store a move, undo or redo, unless the game has moved on since `before` or the receipt's key has been used."""
    connection, row, game, head = session.connection(), before.row, change.game, change.head
    standing: Json = {
        "status": status_of(game),
        "head": head.number,
        "round": game.round,
        "played_at": _played_at(row, game),
        "notices": change.notices,
    }
    expected = {"game": row.id, "old_head": row.head, "old_ids": row.prompt_ids}
    if not connection.execute(_MOVE_HEAD, standing | expected | {"serials": change.prompt_ids}).rowcount:
        raise Overtaken(message("Another copy of the app has moved this game on. Look at the table and try again."))
    if receipt and not connection.execute(_ADD_RECEIPT, _columns(receipt)).rowcount:
        raise KeyUsed
    if is_new := head.number == before.steps:
        connection.execute(_ADD_STEP, _columns(head))
    for player in change.joined:
        seating.seat(session, row, player, game.name(player))
    _keep_seeds(session, row.id, change.seeds)
    if game.over or row.status != "live":
        keep_results(session, row, game, head)
    return Saved(
        row=Game(**{**_columns(row), **standing, "prompt_ids": change.prompt_ids}),
        seats=seating.seats(session, row.id) if change.joined else before.seats,
        colours=seating.colours(session, row.id) if change.joined else before.colours,
        seeds=change.seeds or before.seeds,
        head=head,
        undone=change.undone,
        steps=before.steps + is_new,
    )


def _columns(row: SQLModel) -> Json:
    return {name: getattr(row, name) for name in type(row).model_fields}


def _played_at(row: Game, game: AnyGame) -> str:
    """Correcting a finished game leaves it in its day. The time still moves on, since an import keeps the later."""
    if row.status == "live" or not game.over:
        return now()
    return (datetime.fromisoformat(row.played_at) + timedelta(microseconds=1)).isoformat(timespec="microseconds")


def announce(session: Session, game_id: str, notices: list[Json]) -> None:
    session.get_one(Game, game_id).notices = notices


class LoggedStep(NamedTuple):
    """A step without its state."""

    number: int
    actor: str
    hidden: bool
    at: str
    events: list[Json]


def line_of_play(session: Session, game_id: str, head: int, most: int | None = None) -> list[LoggedStep]:
    """The steps that stand, newest first."""
    line = select(literal(head).label("number"), literal(1).label("depth")).cte(recursive=True)
    back = select(Step.parent, line.c.depth + 1).where(Step.game_id == game_id, Step.number == line.c.number)
    line = line.union_all(back if most is None else back.where(line.c.depth < most))
    # IN makes SQLite look each one up, where a join may scan the whole game.
    standing = sqlalchemy.select(*(getattr(Step, column) for column in LoggedStep._fields)).where(
        col(Step.game_id) == game_id, col(Step.number).in_(select(line.c.number))
    )
    return [LoggedStep(*row) for row in session.connection().execute(standing.order_by(col(Step.number).desc()))]


def renewed_seeds(session: Session, game_id: str, seeds: Sequence[chance.Seed]) -> list[chance.Seed]:
    """For a finished game that is reopened: the seed that was shown keeps only what was drawn from it."""
    told = session.exec(select(Step.events).where(Step.game_id == game_id))
    draws = (event for events in told for event in events if event["kind"] == chance.Chanced.kind)
    labels = frozenset(event["label"] for event in draws if event.get("seed") == len(seeds))
    return [*seeds[:-1], chance.Seed(seeds[-1].value, labels), chance.Seed.fresh()]


def _keep_seeds(session: Session, game_id: str, seeds: Sequence[chance.Seed]) -> None:
    for number, seed in enumerate(seeds, 1):
        session.merge(Seed(game_id=game_id, number=number, value=seed.value.hex(), labels=sorted(seed.labels)))


def ended_at(session: Session, head: Step) -> str:
    """When a game that is over at this step came to its end, before any corrections that left it over."""
    at, parent = head.at, head.parent
    over = select(Step.at, Step.parent).where(func.json_extract(Step.state, "$.outcome").is_not(None))
    while earlier := session.exec(over.where(Step.game_id == head.game_id, Step.number == parent)).first():
        at, parent = earlier
    return at


def keep_results(session: Session, row: Game, game: AnyGame, head: Step) -> None:
    session.exec(delete(Result).where(col(Result.game_id) == row.id))
    if status_of(game) == "finished":
        seats, at = seating.seats(session, row.id), ended_at(session, head)
        for player, figures in results_of(game).items():
            whose: Json = {"game_id": row.id, "title_key": row.title_key, "person_id": seats[player].person_id}
            session.add(Result(player=player, finished_at=at, **whose, **figures))


def results_of(game: AnyGame) -> dict[PlayerId, Json]:
    """The columns of each player's result that the state gives. Only a finished game has results."""
    if game.outcome is None or status_of(game) != "finished":
        return {}
    ranks = game.ranks()
    return {
        player: {
            "rule_set": game.about.id,
            "ending": game.outcome.result,
            "won": player in game.outcome.winners,
            "rank": ranks[player],
            "score": game.score(player),
            "lowest_wins": game.lowest_wins,
            # A kill of one's own may score at the table, but the statistics leave it out.
            "kills": max(seated.kills - seated.victims.get(player, 0), 0),
            "deaths": seated.deaths,
            "victims": seated.victims,
            "flips": seated.flips,
            "flips_won": seated.flips_won,
        }
        for player, seated in game.players.items()
    }
