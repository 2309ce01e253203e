"""What each viewer is shown of an open table."""

from collections.abc import Mapping

from companion.engine.chance import Device, Value
from companion.engine.messages import Phrase, joined, message, number
from companion.engine.model import REFEREE, PlayerId, Seated, Viewer
from companion.engine.panels import Badge, Board, Item, Listing, Tile, out_tile
from companion.engine.views import Shown, View
from companion.games.open_table.events import answer_line, tally_line
from companion.games.open_table.state import Box, Opens, Said, Tabletop, Takes, shown

TO_ANSWER, HANDED_IN = Badge(message("to answer")), Badge(message("handed in"), "good")


class ScorerView(Shown):
    counters: dict[str, int]
    out: bool


class DrawView(Shown):
    device: Device
    by: Seated | None
    value: Value | None


class TallyView(Shown):
    answer: Said
    count: int


class BoxView(Shown):
    """An answer that is a player is given as their name."""

    question: str | None
    takes: Takes
    opens: Opens
    sealed: bool
    awaited: list[Seated]
    answers: dict[Seated, Said]
    tally: list[TallyView]


class OpenTableView(View):
    players: dict[Seated, ScorerView]
    name: str | None
    draw: DrawView | None
    box: BoxView | None


def view(game: Tabletop, viewer: Viewer) -> OpenTableView:
    return OpenTableView(
        players={player: ScorerView.of(seated) for player, seated in game.players.items()},
        name=game.options.name,
        draw=DrawView.of(game.draw) if game.draw else None,
        box=_box(game, game.box, viewer) if game.box else None,
    )


def _box(game: Tabletop, box: Box, viewer: Viewer) -> BoxView:
    """This alone decides which answers a viewer may read, for both the view and the board."""
    names, reads_all = game.names, not box.sealed and (box.opens == "together" or viewer == REFEREE)
    readable = [player for player in game.in_seat_order(box.answers) if reads_all or player == viewer]
    return BoxView(
        question=box.question,
        takes=box.takes,
        opens=box.opens,
        sealed=box.sealed,
        awaited=game.awaited,
        answers={player: shown(box.answers[player], box.takes, names) for player in readable},
        tally=[TallyView(answer=shown(said, box.takes, names), count=count) for said, count in box.tally],
    )


def progress(handed_in: int, due: int) -> Phrase:
    return message("{handed_in} of {due} handed in", handed_in=handed_in, due=due)


def counters_line(counters: Mapping[str, int], without: str) -> Phrase:
    others = {name: value for name, value in counters.items() if name != without}
    return joined((message("{counter} {value}", counter=name, value=value) for name, value in others.items()), ", ")


def board(game: Tabletop, viewer: Viewer) -> Board:
    facts: list[Phrase] = []
    secrets: list[Phrase] = []
    panel = None
    if game.box and game.box.sealed:
        # A sealed answer is not even on its owner's board, because the referee can open any seat.
        facts = [progress(len(game.box.answers), len(game.still_in))]
    elif game.box:
        box = _box(game, game.box, viewer)
        if box.opens == "referee":
            secrets = [answer_line(game.name(player), said) for player, said in box.answers.items()]
        else:
            items = [Item(tally_line(row.count, row.answer)) for row in box.tally]
            items += [Item(answer_line(game.name(player), said), player=player) for player, said in box.answers.items()]
            panel = Listing(box.question or message("The box is open"), items)
    topic = "The sealed box" if game.box else "Counters and turns"
    awaited = set(game.awaited)
    tiles = [_tile(game, player, awaited) for player in game.players]
    return Board(tiles, game.options.name or "", facts, topic, secrets, panel)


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
        unit=counter,
        detail=counters_line(seated.counters, without=counter),
        badges=badges,
        mark="turn" if turn else None,
        value=value,
    )
