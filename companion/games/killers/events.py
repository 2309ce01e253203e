"""What happens in Killers. A killer is named outright, since it keeps its name for the whole game."""

from collections.abc import Sequence
from typing import Literal

from companion.engine.events import Event
from companion.engine.model import Names, PlayerId
from companion.engine.words import counted, listed
from companion.games.killers.notation import Condition, Status

# A longer list of names would push the tiles, which show the same, off a phone.
MOST_NAMED = 3


def _they(killers: Sequence[str], one: str, many: str) -> str:
    who = listed(killers) if len(killers) <= MOST_NAMED else counted(len(killers), "killer")
    return f"{who} {one if len(killers) == 1 else many}"


def _amounts(amounts: dict[str, int], one: str, many: str) -> str:
    """Those with the same amount share a clause, which keeps a card that hits twelve to one line."""
    groups = {amount: [killer for killer in amounts if amounts[killer] == amount] for amount in amounts.values()}
    return "; ".join(f"{_they(killers, one, many)} {amount or 'nothing'}" for amount, killers in groups.items())


class WonRollOff(Event):
    kind, tone = "killers.won-roll-off", "headline"
    player: PlayerId
    draft: bool

    def words(self, name: Names) -> str:
        return f"{name[self.player]} {'picks first' if self.draft else 'starts'}"


class Picked(Event):
    kind = "killers.picked"
    player: PlayerId
    killer: str

    def words(self, name: Names) -> str:
        return f"{name[self.player]} picks {self.killer}."


class Dealt(Event):
    kind, tone = "killers.dealt", "instruction"
    real: bool
    killer: str = ""  # or each of them
    again: bool = False

    def words(self, name: Names) -> str:
        who, why = self.killer or "each killer", "The last event card is gone. " if self.again else ""
        if self.real:
            return f"{why}Deal {who} one event card, face down. Nobody may look."
        return f"{why}The app deals {who} one event card, unseen."


class Acted(Event):
    kind, tone = "killers.acted", "headline"
    killer: str
    action: Literal["attack", "block", "skill", "event", "pass"]
    target: str = ""
    card: str = ""

    def words(self, name: Names) -> str:
        return {
            "attack": f"{self.killer} attacks {self.target}",
            "block": f"{self.killer} blocks",
            "skill": f"{self.killer} uses a skill",
            "event": f"{self.killer} plays {self.card or 'an event card'}",
            "pass": f"{self.killer} passes",
        }[self.action]


class Revealed(Event):
    kind, tone = "killers.revealed", "headline"
    reveals = True
    killer: str
    card: str

    def words(self, name: Names) -> str:
        return f"{self.killer} turns up {self.card}"


class ReadOut(Event):
    """The board shows the card itself, so its words are not news as well."""

    kind, tone = "killers.read-out", "log"
    text: str

    def words(self, name: Names) -> str:
        return self.text


class Prepared(Event):
    """A step on the way to an action, which the next question shows well enough."""

    kind, tone = "killers.prepared", "log"
    killer: str
    step: Literal["ready", "skill", "event", "effect", "target", "cancel"]
    detail: str = ""

    def words(self, name: Names) -> str:
        return {
            "ready": f"{self.killer} steps forward.",
            "skill": f"{self.killer} prepares a skill.",
            "event": f"{self.killer} reaches for an event card.",
            "effect": f"Entered for {self.killer}: {self.detail or 'no effect'}.",
            "target": f"{self.killer} chooses {self.detail}.",
            "cancel": f"{self.killer} thinks again.",
        }[self.step]


class Hurt(Event):
    kind = "killers.hurt"
    damage: dict[str, int]
    blocked: list[str] = []

    def words(self, name: Names) -> str:
        blocks = f"{_they(self.blocked, 'blocks', 'block')}. " if self.blocked else ""
        return f"{blocks}{_amounts(self.damage, 'takes', 'take')}."


class Healed(Event):
    kind = "killers.healed"
    health: dict[str, int]

    def words(self, name: Names) -> str:
        return f"{_amounts(self.health, 'heals', 'heal')}."


class Afflicted(Event):
    kind = "killers.afflicted"
    killers: list[str]
    status: Status
    by: str

    def words(self, name: Names) -> str:
        # What it means is said at that killer's turn, when it matters.
        by = f" by {self.by}" if self.status == "charmed" else ""
        return f"{_they(self.killers, 'is', 'are')} {self.status}{by}."


class Recovered(Event):
    kind = "killers.recovered"
    killers: list[str]
    status: Status

    def words(self, name: Names) -> str:
        return f"{_they(self.killers, 'is', 'are')} no longer {self.status}."


class Shielded(Event):
    kind = "killers.shielded"
    killers: list[str]

    def words(self, name: Names) -> str:
        return f"{_they(self.killers, 'is', 'are')} blocking: the next hit is softened."


class Skipped(Event):
    kind = "killers.skipped"
    killer: str
    why: Literal["charmer", "last-two", "own-charm", "maimed", "no-cards"]

    def words(self, name: Names) -> str:
        return {
            "charmer": f"The charm spares {self.killer}.",
            "last-two": "The last two killers cannot be charmed.",
            "own-charm": f"{self.killer} cannot be its own charmer.",
            "maimed": f"{self.killer} is maimed, and cannot block.",
            "no-cards": f"{self.killer} has no event card to steal.",
        }[self.why]


class Bled(Event):
    kind = "killers.bled"
    killer: str
    damage: int

    def words(self, name: Names) -> str:
        return f"{self.killer} bleeds for {self.damage}."


class Died(Event):
    kind, tone, cue = "killers.died", "headline", "out"
    killer: str
    by: str | None = None

    def words(self, name: Names) -> str:
        return f"{self.by} finishes {self.killer}" if self.by else f"{self.killer} falls"


class Took(Event):
    kind, tone = "killers.took", "instruction"
    killers: list[str]
    cards: int
    source: str = ""  # or the deck

    def words(self, name: Names) -> str:
        cards = counted(self.cards, "event card")
        if self.source:
            return f"{listed(self.killers)} takes {cards} from {self.source}, unseen."
        return f"{_they(self.killers, 'draws', 'each draw')} {cards}, unseen."


class ShuffledBack(Event):
    kind, tone = "killers.shuffled-back", "instruction"
    killer: str
    cards: int

    def words(self, name: Names) -> str:
        return f"Shuffle {counted(self.cards, 'event card')} from {self.killer} back into the deck."


class Revived(Event):
    kind = "killers.revived"
    killer: str
    health: int

    def words(self, name: Names) -> str:
        return f"{self.killer} is back, with {self.health} health."


class StatusSet(Event):
    kind = "killers.status-set"
    killer: str
    status: Condition
    holds: bool
    by: str = ""

    def words(self, name: Names) -> str:
        if not self.holds:
            return f"Correction: {self.killer} is no longer {self.status}."
        if self.status == "charmed":
            return f"Correction: {self.killer} is charmed by {self.by}."
        return f"Correction: {self.killer} is {self.status}."


class DeathTakenBack(Event):
    kind = "killers.death-taken-back"
    killer: str

    def words(self, name: Names) -> str:
        return f"The death of {self.killer} does not count."
