"""What the score sheet asks of each phone. The referee's keypad can write any cell, so it needs no question."""

from collections.abc import Iterator
from enum import StrEnum

from companion.engine.messages import Text, message
from companion.engine.model import LARGEST_FIGURE, PlayerId
from companion.engine.prompts import Answer, Blank, Prompt
from companion.games.open_table.sheet import rules
from companion.games.open_table.sheet.moves import CatchUp, Score
from companion.games.open_table.state import Tabletop

CATCH_UP = message("Write 0 for the missed rounds")


class SheetAsk(StrEnum):
    """The keys of the sheet's questions."""

    SCORE = "score"
    MEND = "mend"


def open_prompts(game: Tabletop) -> Iterator[Prompt]:
    if not rules.is_in_use(game):
        return
    open_round, latest, aside = rules.open_round(game), rules.rounds(game), bool(game.awaited)
    for player in game.still_in:
        round = rules.first_empty(game, player)
        question = message("Your score in round {round}", round=round)
        score = Score(player=player, value=0, round=round)
        answers = [Answer(message("Next"), score, "main", blanks=[_value(question)])]
        if round < latest:
            answers.append(Answer(CATCH_UP, CatchUp(player=player), "minor"))
        # It is open while the round is being played, so it calls nobody. Whoever is ahead finds it behind More.
        ahead = aside or round > open_round
        yield Prompt(
            SheetAsk.SCORE, question, answers, owner=player, seat_only=True, aside=ahead, quiet=True, keypad=True
        )
        if round > 1:
            yield _mending(game, player)


def on_their_sheet(game: Tabletop, player: PlayerId) -> Iterator[Answer]:
    """The first cell that is written brings out the sheet."""
    if game.options.layout == "counters" and not rules.is_in_use(game):
        question = message("What does {player} score in round 1?", player=game.name(player))
        note = message("Rounds and a keypad take the place of + and −")
        first = Score(player=player, value=0, round=1)
        yield Answer(message("Start a score sheet"), first, note=note, blanks=[_value(question)])


def _value(question: Text) -> Blank:
    return Blank("number", ("value",), question, low=-LARGEST_FIGURE, high=LARGEST_FIGURE)


def _mending(game: Tabletop, player: PlayerId) -> Prompt:
    cells, label = game.players[player].cells, message("Correct a score")
    blanks = [
        Blank("number", ("round",), message("Which round?"), low=1, high=len(cells)),
        _value(message("What is the right score?")),
    ]
    answer = Answer(label, Score(player=player, value=cells[-1], round=len(cells)), blanks=blanks)
    return Prompt(SheetAsk.MEND, label, [answer], owner=player, seat_only=True, aside=True, standing=True)
