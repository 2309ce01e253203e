"""The questions and answers that the styles share."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from companion.engine.messages import Text, message, number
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
    # In True Killer
    LEAD = "lead"
    SETTLE = "settle"
    # In Assassin's Greed
    FIGHT = "fight"
    # In Blind Bastard
    BET = "bet"
    CALL = "call"


def challenge_prompt(game: AnyStyle, *others: Answer) -> Prompt:
    targets = [Answer(game.name(player), Challenge(target=player), tile=player) for player in game.still_in]
    question = message("Who does {player} challenge?", player=game.name(game.turn))
    return Prompt(
        Ask.CHALLENGE, question, [*targets, *others], owner=game.turn, to_owner=message("Who do you challenge?")
    )


def throw_prompt(question: Text, answers: Sequence[Answer], hint: Text = "") -> Prompt:
    return Prompt(Ask.THROW, question, answers, hint, faces_off=True)


def higher_answers(game: AnyStyle, throw: type[Throwing]) -> list[Answer]:
    challenger, target = map(game.name, game.current.pair)
    return [
        Answer(challenger, throw(result="challenger"), "main"),
        Answer(message("Tie"), throw(result="tie")),
        Answer(target, throw(result="target"), "main"),
    ]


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
