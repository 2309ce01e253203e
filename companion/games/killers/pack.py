"""A pack: killers and event cards. docs/killers-packs.md describes the format."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from companion.engine.errors import Malformed
from companion.engine.messages import Message, message
from companion.engine.model import LARGEST_FIGURE, Count, Model, Name
from companion.engine.names import name_key, quoted, single_line
from companion.games.killers.notation import Effects
from companion.paths import ASSETS

MOST_CARDS = 500
MOST_COPIES = 99
MOST_BUTTONS = 12
LONGEST_TEXT = 500
OUR_CARDS = message("Our cards")
UNNAMED = str(OUR_CARDS)


def clean_text(text: str) -> str:
    line = single_line(text)
    if len(line) > LONGEST_TEXT:
        too_long = message("A text has at most {most} characters, and {text} has {length}.", most=LONGEST_TEXT)
        raise Malformed(too_long.given({"text": quoted(line), "length": len(line)}))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
        raise Malformed(message("The text {text} holds a character that cannot be shown.", text=quoted(line)))
    return line


CardText = Annotated[str, AfterValidator(clean_text)]
Health = Annotated[int, Field(ge=1, le=LARGEST_FIGURE)]


class Printed(Model):
    # Frozen, so that all the states of a game can share one pack.
    model_config = ConfigDict(frozen=True)


class KillerCard(Printed):
    name: Name
    health: Health
    attack: Count
    block: Count
    skill: CardText = ""
    effects: Effects = ""  # without them, the referee enters what the skill does


class EventCard(Printed):
    name: Name
    text: CardText = ""
    effects: Effects = ""
    copies: Annotated[int, Field(ge=1, le=MOST_COPIES)] = 1


Card = KillerCard | EventCard


class Pack(Printed):
    version: Literal[1] = 1
    name: Name = UNNAMED
    note: CardText = ""
    killers: Annotated[list[KillerCard], Field(max_length=MOST_CARDS)] = []
    # Without any, the table plays with real event cards.
    events: Annotated[list[EventCard], Field(max_length=MOST_CARDS)] = []
    # What real event cards did when they were entered by hand, the latest first.
    buttons: Annotated[list[Annotated[Effects, Field(min_length=1)]], Field(max_length=MOST_BUTTONS)] = []

    @model_validator(mode="after")
    def _unique(self) -> Self:
        require_unique_killers(self.killers)
        _require_unique(self.events, message("Two event cards are called {name}. Tell the two apart."))
        return self

    @property
    def deck(self) -> list[EventCard]:
        return [card for card in self.events for _ in range(card.copies)]

    def killer(self, name: str) -> KillerCard | None:
        key = name_key(name)
        return next((killer for killer in self.killers if name_key(killer.name) == key), None)


def require_unique_killers(killers: Iterable[KillerCard]) -> None:
    _require_unique(killers, message("Two killers are called {name}. Tell the two apart."))


def _require_unique(cards: Iterable[Card], reason: Message) -> None:
    seen = set()
    for card in cards:
        if (key := name_key(card.name)) in seen:
            raise Malformed(reason.given({"name": quoted(card.name)}))
        seen.add(key)


@cache
def starter_pack() -> Pack:
    """Read once, as a game is set up. The game keeps it in its state, so no move reads a file."""
    return Pack.model_validate_json((ASSETS / "packs" / "starter.json").read_bytes())
