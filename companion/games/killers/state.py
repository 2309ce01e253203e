"""What a game of Killers is set up with, and what it keeps."""

from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from companion.engine.model import Model, Natural, PlayerId, Seated
from companion.engine.options import Asked, Options
from companion.games.killers.notation import Status
from companion.games.killers.pack import KillerCard, Pack

Phase = Literal["draft-roll", "draft", "start-roll", "fight"]
Power = Literal["skill", "event"]


class KillersOptions(Options):
    killers: dict[Seated, Annotated[list[KillerCard], Field(max_length=9)]] | None = None  # skips the draft
    pack: Pack | None = None
    double_trouble: Annotated[bool, Asked("Double Trouble", "Two killers each, for 4 to 6 players.")] = False
    real_cards: bool = False  # event cards are entered by hand, and without a pack the killers are typed in
    lasting_block: Annotated[
        bool, Asked("Lasting block", "A block survives a hit that it fully absorbs.", house_rule=True)
    ] = False
    bleeding_stacks: Annotated[
        bool, Asked("Bleeding stacks", "Each new wound bleeds 1 more a turn.", house_rule=True)
    ] = False
    no_healing_cap: Annotated[
        bool, Asked("No cap on healing", "Health may rise above where it started.", house_rule=True)
    ] = False
    snake_draft: Annotated[
        bool, Asked("Snake draft", "In Double Trouble, the second picks run backwards.", house_rule=True)
    ] = False


# A view is built for every move, and checking a card takes longer than all the rest of it.
_card = lru_cache(maxsize=1024)(KillerCard)


class Killer(Model):
    name: str
    player: PlayerId
    health: Natural
    full_health: Natural
    attack: Natural
    block: Natural
    skill: str = ""
    effects: str = ""  # the skill's, from its card
    remembered: str = ""  # the skill's, as last entered by hand
    typed: bool = False  # at the table, and not picked from the pack

    out: bool = False
    events: int = 0
    blocking: bool = False
    bleeding: int = 0  # damage a turn
    bled_by: str | None = None
    maimed: bool = False
    charmed_by: str | None = None
    # The health and cards that a correction brings it back with.
    comeback: tuple[int, int] | None = None
    slain_by: PlayerId | None = None  # who has the kill for its last death

    @property
    def statuses(self) -> list[Status]:
        held: dict[Status, object] = {"bleeding": self.bleeding, "maimed": self.maimed, "charmed": self.charmed_by}
        return [status for status, value in held.items() if value]

    def cure(self, status: Status) -> None:
        if status == "bleeding":
            self.bleeding, self.bled_by = 0, None
        elif status == "maimed":
            self.maimed = False
        else:
            self.charmed_by = None

    def die(self) -> None:
        self.out, self.health, self.events, self.blocking = True, 0, 0, False
        for status in self.statuses:
            self.cure(status)

    def card(self) -> KillerCard:
        """To keep. What was entered by hand may be only part of a skill, so it never stands for a skill's own words."""
        return _card(
            name=self.name,
            health=self.full_health,
            attack=self.attack,
            block=self.block,
            skill=self.skill,
            effects=self.effects if self.skill else self.remembered or self.effects,
        )


class Action(Model):
    """A skill or an event that has been begun, and waits for its card, its effects or its targets."""

    power: Power
    killer: str
    stage: Literal["drawing", "entering", "aiming"]
    effects: str = ""
    by_hand: bool = False
    # The card that the app has turned up, which cannot be put back.
    card: str = ""
    text: str = ""
    targets: list[str] = []
