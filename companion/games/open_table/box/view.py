"""What each viewer is shown of the sealed box."""

from companion.engine.messages import Phrase, message
from companion.engine.model import REFEREE, Seated, Viewer
from companion.engine.panels import Badge, Item, Listing
from companion.engine.views import Shown
from companion.games.open_table.box.events import answer_line, tally_line
from companion.games.open_table.box.state import Box, Opens, Said, Takes, shown
from companion.games.open_table.state import Tabletop

TO_ANSWER, HANDED_IN = Badge(message("to answer")), Badge(message("handed in"), "good")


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


def box_view(game: Tabletop, box: Box, viewer: Viewer) -> BoxView:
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


def box_board(game: Tabletop, viewer: Viewer) -> tuple[list[Phrase], list[Phrase], Listing | None]:
    """What the box adds to the board: its facts, its secrets and its panel."""
    if game.box is None:
        return [], [], None
    if game.box.sealed:
        # A sealed answer is not even on its owner's board, because the referee can open any seat.
        return [progress(len(game.box.answers), len(game.still_in))], [], None
    box = box_view(game, game.box, viewer)
    if box.opens == "referee":
        return [], [answer_line(game.name(player), said) for player, said in box.answers.items()], None
    items = [Item(tally_line(row.count, row.answer)) for row in box.tally]
    items += [Item(answer_line(game.name(player), said), player=player) for player, said in box.answers.items()]
    return [], [], Listing(box.question or message("The box is open"), items)
