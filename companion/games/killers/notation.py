"""The plain words in which a pack says what a skill or a card does: "damage target by 3; heal self by 1".

This is a file format, so it is English in every language.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal, TypeVar, get_args

from pydantic import AfterValidator, Field

from companion.engine.errors import Malformed
from companion.engine.messages import Message, listed, message
from companion.engine.names import quoted

Status = Literal["bleeding", "maimed", "charmed"]
# What the referee can set or clear on a killer.
Condition = Literal[Status, "blocking"]
Verb = Literal["damage", "heal", "bleed", "maim", "charm", "cure", "shield", "draw", "steal"]
Aim = Literal["self", "target", "second target", "third target", "others", "rivals", "everyone", "weakest", "strongest"]

STATUSES: Sequence[Status] = get_args(Status)
CONDITIONS: Sequence[Condition] = get_args(Condition)
INFLICTS: dict[Verb, Status] = {"bleed": "bleeding", "maim": "maimed", "charm": "charmed"}
COUNTED: Sequence[Verb] = ("damage", "heal", "draw", "steal")
CHOSEN: Sequence[Aim] = ("target", "second target", "third target")
MOST_STEPS = 8
LARGEST_AMOUNT = 9999
TOO_MANY_STEPS = message("A skill or a card has at most {most} effects.", most=MOST_STEPS)

# So that "3 damage to a target" reads as "damage target by 3" does.
_FILLERS = {"a", "an", "the", "to", "by", "of", "from", "for", "on", "all", "deal", "card", "cards", "event", "killer"}


@dataclass(frozen=True)
class Step:
    verb: Verb
    aim: Aim = "self"
    amount: int = 0
    status: Status | None = None  # what a cure ends, if not everything

    @property
    def harms(self) -> bool:
        return self.verb in ("damage", "steal", *INFLICTS)

    def __str__(self) -> str:
        cards = "1 card" if self.amount == 1 else f"{self.amount} cards"
        if self.verb == "draw":
            return f"draw {cards}" + ("" if self.aim == "self" else f" for {self.aim}")
        if self.verb == "steal":
            return f"steal {cards} from {self.aim}"
        detail = f" by {self.amount}" if self.verb in COUNTED else f" of {self.status}" if self.status else ""
        return f"{self.verb} {self.aim}{detail}"


def written(steps: Iterable[Step]) -> str:
    return "; ".join(map(str, steps))


@lru_cache(maxsize=1024)
def parse(effects: str) -> tuple[Step, ...]:
    clauses = [clause.strip() for clause in re.split(r";|\n|,\s|\b(?:and|then)\b", effects.lower().rstrip(". "))]
    steps = tuple(_step(clause) for clause in clauses if clause)
    if len(steps) > MOST_STEPS:
        raise Malformed(TOO_MANY_STEPS)
    return steps


def chosen_aims(steps: Iterable[Step]) -> list[Aim]:
    """The targets that the player is asked for, in order."""
    aims = {step.aim for step in steps}
    return [aim for aim in CHOSEN if aim in aims]


def _step(clause: str) -> Step:
    def fault(reason: Message) -> Malformed:
        return Malformed(reason.given({"effect": quoted(clause)}))

    words = [word for word in re.findall(r"(?:second|third) target|\S+", clause) if word not in _FILLERS]
    verb: Verb | None = _take(words, get_args(Verb))
    if verb is None:
        raise fault(message("{effect} is no effect: begin with {verbs}.", verbs=listed(get_args(Verb), "or")))
    aim: Aim | None = _take(words, get_args(Aim)) or ("self" if verb == "draw" else None)
    status = _take(words, STATUSES) if verb == "cure" else None
    number = _take(words, [word for word in words if re.fullmatch("[0-9]{1,9}", word)]) if verb in COUNTED else None
    amount = int(number) if number else 1 if verb in ("draw", "steal") else 0
    if words:
        raise fault(message("The effect {effect} has no place for {word}.", word=quoted(words[0])))
    if aim is None:
        raise fault(message("The effect {effect} does not say whom: add {aims}.", aims=listed(get_args(Aim), "or")))
    if verb in COUNTED and not 1 <= amount <= LARGEST_AMOUNT:
        raise fault(message("The effect {effect} needs a number from 1 to {most:,}.", most=LARGEST_AMOUNT))
    return Step(verb, aim, amount, status)


W = TypeVar("W", bound=str)


def _take(words: list[str], known: Sequence[W]) -> W | None:
    found = next((word for word in known if word in words), None)
    if found is not None:
        words.remove(found)
    return found


# Kept in its one canonical spelling, so that equal effects are equal text.
Effects = Annotated[str, Field(max_length=999), AfterValidator(lambda effects: written(parse(effects)))]
