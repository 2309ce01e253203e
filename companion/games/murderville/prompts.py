"""The questions and answers that the styles share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from companion.engine.messages import Message, Text, message, number
from companion.engine.model import PlayerId
from companion.engine.moves import Move
from companion.engine.prompts import Answer, Blank, Prompt
from companion.games.murderville.moves import Challenge, Throwing
from companion.games.murderville.rules import AnyStyle

# Up to this many numbers get a button each. The rest are typed on a keypad.
MOST_BUTTONS = 12


class Ask(StrEnum):
    CHALLENGE = "challenge"
    THROW = "throw"
    WAGER = "wager"
    MATCH = "match"
    MORE = "more"
    # In True Killer
    LEAD = "lead"
    SETTLE = "settle"
    # In Assassin's Greed
    FIGHT = "fight"
    COUNT = "count"
    RIVALS_COUNT = "rivals-count"
    # In Triple 6
    OWN_CHALLENGE = "own-challenge"
    CLAIM = "claim"
    # In Blind Bastard
    BET = "bet"
    CALL = "call"


def challenge_prompt(game: AnyStyle, *others: Answer) -> Prompt:
    targets = [Answer(game.name(player), Challenge(target=player), tile=player) for player in game.still_in]
    question = message("Who does {player} challenge?", player=game.name(game.turn))
    return Prompt(
        Ask.CHALLENGE, question, [*targets, *others], owner=game.turn, to_owner=message("Who do you challenge?")
    )


@dataclass(frozen=True)
class Wording:
    """How a style asks who won a throw."""

    to_referee: Text
    to_seat: Text
    i_won: Text
    they_won: Message  # it names `{player}`


HIGHER = Wording(
    message("Who threw higher?"), message("Throw down!"), message("I threw higher"), message("{player} threw higher")
)
# A second phone that was about to report the tie must see that this is another throw.
AFTER_A_TIE = message("The tie is counted. Throw again!")


@dataclass(frozen=True)
class Outcomes:
    """The three answers to a throw."""

    challenger_wins: Answer
    tie: Answer
    target_wins: Answer


def outcomes(game: AnyStyle, challenger_wins: Move, tie: Move, target_wins: Move) -> Outcomes:
    challenger, target = game.current.pair
    return Outcomes(
        Answer(game.name(challenger), challenger_wins, "main"),
        Answer(message("Tie"), tie),
        Answer(game.name(target), target_wins, "main"),
    )


def higher_wins(game: AnyStyle, throw: type[Throwing]) -> Outcomes:
    return outcomes(game, throw(result="challenger"), throw(result="tie"), throw(result="target"))


def throw_prompts(
    game: AnyStyle, wording: Wording, given: Outcomes, links: Sequence[Answer], hint: Text = "", again: bool = False
) -> Iterator[Prompt]:
    """The referee's question, and with `players_report` one for each of the two phones. `again` follows a tie."""
    answers = [given.challenger_wins, given.tie, given.target_wins, *links]
    yield Prompt(Ask.THROW, wording.to_referee, answers, hint, faces_off=True)
    for player in reporters(game):
        rival, mine, theirs = game.current.opponent(player), given.challenger_wins, given.target_wins
        if player == game.current.target:
            mine, theirs = theirs, mine
        they_won = wording.they_won.given({"player": game.name(rival)})
        answers = [
            replace(mine, label=wording.i_won, confirm_on_seat=""),
            replace(theirs, label=they_won, style="plain", player=rival),
            replace(given.tie, label=message("A tie")),
        ]
        question = AFTER_A_TIE if again else wording.to_seat
        yield Prompt(Ask.THROW, question, answers, hint, player, seat_only=True, faces_off=True)


def reporters(game: AnyStyle) -> Sequence[PlayerId]:
    return game.current.pair if game.options.players_report else ()


def levels_answer(game: AnyStyle, throw: type[Throwing]) -> Answer:
    blanks = [
        Blank(
            "number",
            ("levels", side),
            message("What did {player} throw?", player=game.name(player)),
            low=1,
            high=game.options.top_level,
        )
        for side, player in enumerate(game.current.pair)
    ]
    return Answer(message("Enter levels"), throw(levels=[1, 1]), "minor", blanks=blanks)


def number_answers(move: Move, field: str, numbers: range, label: Text) -> list[Answer]:
    buttons = [Answer(number(each), move.model_copy(update={field: each})) for each in numbers[:MOST_BUTTONS]]
    if len(numbers) > MOST_BUTTONS:
        keypad = Blank("number", (field,), label, low=numbers[0], high=numbers[-1])
        buttons[-1] = replace(buttons[-1], label="…", blanks=[keypad])
    return buttons
