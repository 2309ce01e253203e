"""The blanks that several of Munchkin's prompts ask for."""

from collections.abc import Iterable, Sequence

from companion.engine.messages import Phrase, Text, message
from companion.engine.prompts import Blank, Choice
from companion.games.munchkin.state import Dungeon


def number(field: str, question: Phrase, low: int, high: int) -> Blank:
    return Blank("number", (field,), question, low=low, high=high)


def choice(field: str, question: Phrase, choices: Iterable[Choice], skip: Text = "") -> Blank:
    return Blank("choice", (field,), question, list(choices), skip=skip)


def which_monster(game: Dungeon, numbers: Sequence[int], question: Phrase | None = None) -> list[Blank]:
    """Nothing is asked if there is only one."""
    choices = [
        Choice(each.number, message("Monster {number}", number=each.number), message("level {level}", level=each.level))
        for each in map(game.current.monster, numbers)
    ]
    return [choice("monster", question or message("Which monster?"), choices)] if len(choices) > 1 else []


MONSTER = (
    number("level", message("What level is the monster?"), 1, 20),
    number("treasures", message("How many treasures is it worth?"), 0, 9),
)
NEWCOMER = (*MONSTER, number("levels", message("How many levels is it worth?"), 1, 5))
DIE_FACE = number("value", message("What did the die show?"), 1, 6)
