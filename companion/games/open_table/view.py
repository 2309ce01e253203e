"""What each viewer is shown of an open table."""

from collections.abc import Mapping
from typing import Literal

from companion.engine.chance import Device, Value
from companion.engine.events import Result
from companion.engine.messages import Phrase, joined, message, number
from companion.engine.model import PlayerId, Seated, Viewer
from companion.engine.panels import Badge, Board, Tile, out_tile
from companion.engine.views import Shown, View
from companion.games.open_table.box.view import HANDED_IN, TO_ANSWER, BoxView, box_board, box_view
from companion.games.open_table.deals import view as deals
from companion.games.open_table.sheet import rules as sheet_rules
from companion.games.open_table.sheet import view as sheet_view
from companion.games.open_table.state import Tabletop, counter_words


class ScorerView(Shown):
    counters: dict[str, int]
    out: bool
    left: bool
    card: str | None
    target: Seated | None
    kills: int | None
    rank: int | None
    place: int  # the rank that a plain `finish` would give now


class DrawView(Shown):
    device: Device
    by: Seated | None
    value: Value | None


class OpenTableView(View):
    players: dict[Seated, ScorerView]
    name: str | None
    layout: str
    result: Result | None
    sheet: list[dict[Seated, int]]
    draw: DrawView | None
    box: BoxView | None
    dealt: Literal["cards", "ring"] | None  # what the last deal was
    knows: list[Seated]
    whispers: list[str]


def view(game: Tabletop, viewer: Viewer) -> OpenTableView:
    held = deals.held(game, viewer)
    ranks, places = game.ranks(), sheet_rules.ranking(game, sheet_rules.leaders(game))
    return OpenTableView(
        players={
            player: ScorerView.of(seated, rank=ranks[player], place=places[player], **held[player])
            for player, seated in game.players.items()
        },
        name=game.options.name,
        layout=game.options.layout,
        result=game.outcome.result if game.outcome else None,
        sheet=sheet_view.rounds(game),
        draw=DrawView.of(game.draw) if game.draw else None,
        box=box_view(game, game.box, viewer) if game.box else None,
        dealt=game.secrets.dealt,
        **deals.own(game, viewer),
    )


def counters_line(counters: Mapping[str, int], without: str) -> Phrase:
    others = {name: value for name, value in counters.items() if name != without}
    return joined(
        (
            message("{counter} {value}", counter=counter_words(name, counters), value=value)
            for name, value in others.items()
        ),
        ", ",
    )


def board(game: Tabletop, viewer: Viewer) -> Board:
    facts, secrets, panel = box_board(game, viewer)
    grid = None if game.box else sheet_view.grid(game)
    counting = "The life counter" if game.options.layout == "life" else "Counters and turns"
    topic = "The sealed box" if game.box else "The score sheet" if grid else counting
    awaited = set(game.awaited)
    tiles = [_tile(game, player, awaited) for player in game.players]
    facts += sheet_view.facts(game) if grid else []
    public = Board(tiles, "", facts, topic, secrets, panel or grid, sheet_view.waiting(game))
    return deals.with_secrets(public, game, viewer)


def _tile(game: Tabletop, player: PlayerId, awaited: set[PlayerId]) -> Tile:
    seated = game.players[player]
    if seated.out:
        return out_tile(player, seated.name, seated.left)
    counter, value = next(iter(seated.counters.items()), ("", None))
    turn = player == game.turn and not game.over
    badges = [Badge(message("turn"), "accent")] if turn else []
    if awaited:
        badges.append(TO_ANSWER if player in awaited else HANDED_IN)
    return Tile(
        player,
        seated.name,
        figure="" if value is None else number(value),
        unit=counter_words(counter, seated.counters),
        detail=counters_line(seated.counters, without=counter),
        badges=badges,
        mark="turn" if turn else None,
        value=value,
    )
