"""What each viewer is shown of the sealed box."""

from collections.abc import Sequence

from companion.engine.messages import Phrase, Text, joined, listed, message, number, plural
from companion.engine.model import REFEREE, Names, Seated, Viewer
from companion.engine.panels import Badge, Item, Listing
from companion.engine.views import Shown
from companion.games.open_table.box.events import abstentions_line, answer_line
from companion.games.open_table.box.state import Box, Opens, Said, Takes, is_brief, shown
from companion.games.open_table.state import Tabletop

TO_ANSWER, HANDED_IN = Badge(message("to answer")), Badge(message("handed in"), "good")
# More answers than this cannot all be read while one button is held.
MOST_AT_A_GLANCE = 8
_MOST_NAMED = 3


class TallyView(Shown):
    answer: Said
    count: int


class TotalsView(Shown):
    sum: int
    lowest: int
    highest: int


class BoxView(Shown):
    """An answer that is a player is given as their name."""

    question: str | None
    takes: Takes
    opens: Opens
    seconds: int | None
    sealed: bool
    awaited: list[Seated]
    answers: dict[Seated, Said]
    abstainers: list[Seated]
    tally: list[TallyView]
    abstained: int | None
    totals: TotalsView | None


def box_view(game: Tabletop, box: Box, viewer: Viewer) -> BoxView:
    """This alone decides which answers a viewer may read, for both the view and the board."""
    names, is_open = game.names, not box.sealed and (box.opens != "referee" or viewer == REFEREE)
    readable = {
        player: box.answers[player] for player in game.in_seat_order(box.answers) if is_open or player == viewer
    }
    counted = box.tally or [(said, 1) for said in readable.values() if said is not None]
    numbers = [said for said, count in counted if is_open and isinstance(said, int) for _ in range(count)]
    return BoxView(
        question=box.question,
        takes=box.takes,
        opens=box.opens,
        seconds=box.seconds,
        sealed=box.sealed,
        awaited=game.awaited,
        answers={player: shown(said, box.takes, names) for player, said in readable.items() if said is not None},
        abstainers=[player for player, said in readable.items() if said is None],
        tally=[TallyView(answer=shown(said, box.takes, names), count=count) for said, count in box.tally],
        abstained=box.abstained if is_open else None,
        totals=TotalsView(sum=sum(numbers), lowest=min(numbers), highest=max(numbers)) if numbers else None,
    )


def progress(handed_in: int, due: int) -> Phrase:
    return message("{handed_in} of {due} handed in", handed_in=handed_in, due=due)


def box_board(game: Tabletop, viewer: Viewer) -> tuple[list[Text], list[Text], Listing | None]:
    """What the box adds to the board: its facts, its secrets and its panel."""
    if game.box is None:
        return [], [], None
    if game.box.sealed:
        # A sealed answer is not even on its owner's board, because the referee can open any seat.
        return [progress(len(game.box.answers), len(game.still_in))], [], None
    box, names = box_view(game, game.box, viewer), game.names
    if box.opens != "referee":
        return [], [], listing(box, names)
    lines = [*(answer_line(names[player], said) for player, said in box.answers.items()), _totals(box, names)]
    return [], [*filter(None, lines)] if is_read_at_a_glance(box) else [], None


def is_read_at_a_glance(box: BoxView) -> bool:
    """Otherwise the referee's screen turns the pages of what has opened to the referee alone."""
    return len(box.answers) <= MOST_AT_A_GLANCE and all(map(is_brief, box.answers.values()))


def listing(box: BoxView, names: Names) -> Listing:
    """An open box: a bar for each answer if they are votes, and otherwise what each player said."""
    is_vote = box.opens == "tally" or box.takes == "player" or any(row.count > 1 for row in box.tally)
    if is_vote and box.tally:
        items = [_bar(box, row, names) for row in box.tally]
    else:
        items = [Item(names[player], player=player, said=_written(said)) for player, said in box.answers.items()]
    return Listing(box.question or message("The box is open"), items, _totals(box, names))


def _bar(box: BoxView, row: TallyView, names: Names) -> Item:
    givers = [names[player] for player, said in box.answers.items() if said == row.answer]
    named = next((player for player, name in names.items() if box.takes == "player" and name == row.answer), None)
    by = message("from {players}", players=listed(givers)) if givers else ""
    return Item("", by, named, _written(row.answer), row.count)


def _written(said: Said) -> Text:
    return number(said, ",") if isinstance(said, int) else said


def _totals(box: BoxView, names: Names) -> Phrase:
    figures = message("The sum is {sum:,}, the lowest {lowest:,} and the highest {highest:,}.")
    sums = figures.given(dict(box.totals)) if box.totals else None
    return joined([sums, _who_abstained([names[player] for player in box.abstainers], box.abstained or 0)])


def _who_abstained(abstainers: Sequence[str], count: int) -> Phrase | None:
    if 0 < len(abstainers) <= _MOST_NAMED:
        return plural("{players} abstained.", "{players} abstained.", len(abstainers), players=listed(abstainers))
    return abstentions_line(count) if count else None
