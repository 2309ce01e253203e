"""The blanks that several of Munchkin's prompts ask for."""

from collections.abc import Iterable, Sequence

from companion.engine.prompts import Blank, Choice
from companion.games.munchkin.rules import Dungeon


def number(field: str, question: str, low: int, high: int) -> Blank:
    return Blank("number", (field,), question, low=low, high=high)


def choice(field: str, question: str, choices: Iterable[Choice], skip: str = "") -> Blank:
    return Blank("choice", (field,), question, list(choices), skip=skip)


def which_monster(game: Dungeon, numbers: Sequence[int], question: str = "Which monster?") -> list[Blank]:
    """Nothing is asked if there is only one."""
    monsters = map(game.current.monster, numbers)
    choices = [Choice(monster.number, f"Monster {monster.number}", f"level {monster.level}") for monster in monsters]
    return [choice("monster", question, choices)] if len(choices) > 1 else []


MONSTER = (
    number("level", "What level is the monster?", 1, 20),
    number("treasures", "How many treasures is it worth?", 0, 9),
)
NEWCOMER = (*MONSTER, number("levels", "How many levels is it worth?", 1, 5))
DIE_FACE = number("value", "What did the die show?", 1, 6)
