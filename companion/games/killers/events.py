"""What happens in Killers. A killer is named outright, since it keeps its name for the whole game."""

from collections.abc import Callable, Sequence
from typing import Literal

from companion.engine.events import Event
from companion.engine.messages import Message, joined, listed, message, plural, recalled
from companion.engine.model import Names, PlayerId
from companion.games.killers import words
from companion.games.killers.notation import Condition, Status

# A longer list of names would push the tiles, which show the same, off a phone.
MOST_NAMED = 3


def _about(killers: Sequence[str], said: Message) -> Message:
    """Fills in `{killers}` with their names, or with their number if they are many."""
    return said.given({"killers": listed(killers) if len(killers) <= MOST_NAMED else words.killers(len(killers))})


def _by_amount(amounts: dict[str, int], clause: Callable[[int, int], Message]) -> Message:
    """Killers with the same amount share a clause, so that a card that hits twelve takes one line."""
    groups = {amount: [killer for killer in amounts if amounts[killer] == amount] for amount in amounts.values()}
    clauses = (_about(killers, clause(len(killers), amount)) for amount, killers in groups.items())
    return message("{clauses}.", clauses=joined(clauses, "; "))


class WonRollOff(Event):
    kind, tone = "killers.won-roll-off", "headline"
    player: PlayerId
    draft: bool

    def sentence(self, names: Names) -> Message:
        return message("{player} picks first") if self.draft else message("{player} starts")


class Picked(Event):
    kind = "killers.picked"
    says = message("{player} picks {killer}.")
    player: PlayerId
    killer: str


class Dealt(Event):
    kind, tone = "killers.dealt", "instruction"
    real: bool
    killer: str = ""  # or each of them
    again: bool = False

    def sentence(self, names: Names) -> Message:
        if self.real and self.killer:
            deal = message("Deal {killer} one event card, face down. Nobody may look.", killer=self.killer)
        elif self.real:
            deal = message("Deal each killer one event card, face down. Nobody may look.")
        elif self.killer:
            deal = message("The app deals {killer} one event card, unseen.", killer=self.killer)
        else:
            deal = message("The app deals each killer one event card, unseen.")
        return message("The last event card is gone. {deal}", deal=deal) if self.again else deal


class Acted(Event):
    kind, tone = "killers.acted", "headline"
    killer: str
    action: Literal["attack", "block", "skill", "event", "pass"]
    target: str = ""
    card: str = ""

    def sentence(self, names: Names) -> Message:
        return {
            "attack": message("{killer} attacks {target}"),
            "block": message("{killer} blocks"),
            "skill": message("{killer} uses a skill"),
            "event": message("{killer} plays {card}") if self.card else message("{killer} plays an event card"),
            "pass": message("{killer} passes"),
        }[self.action]


class Revealed(Event):
    kind, tone = "killers.revealed", "headline"
    says = message("{killer} turns up {card}")
    reveals = True
    killer: str
    card: str


class ReadOut(Event):
    """A card's text goes only to the log, since the board shows the card itself."""

    kind, tone = "killers.read-out", "log"
    says = message("{text}")
    text: str


class Prepared(Event):
    """A step on the way to an action. It goes only to the log, since the next question shows it."""

    kind, tone = "killers.prepared", "log"
    killer: str
    step: Literal["ready", "skill", "event", "effect", "target", "cancel"]
    detail: str = ""

    def sentence(self, names: Names) -> Message:
        if self.step == "effect" and not self.detail:
            return message("Entered for {killer}: no effect.")
        return {
            "ready": message("{killer} steps forward."),
            "skill": message("{killer} prepares a skill."),
            "event": message("{killer} reaches for an event card."),
            "effect": message("Entered for {killer}: {detail}."),
            "target": message("{killer} chooses {detail}."),
            "cancel": message("{killer} thinks again."),
        }[self.step]


class Hurt(Event):
    kind = "killers.hurt"
    damage: dict[str, int]
    blocked: list[str] = []

    def sentence(self, names: Names) -> Message:
        def takes(count: int, amount: int) -> Message:
            if not amount:
                return plural("{killers} takes nothing", "{killers} take nothing", count)
            return plural("{killers} takes {amount}", "{killers} take {amount}", count, amount=amount)

        hurt = _by_amount(self.damage, takes)
        if not self.blocked:
            return hurt
        blocks = plural("{killers} blocks. {hurt}", "{killers} block. {hurt}", len(self.blocked), hurt=hurt)
        return _about(self.blocked, blocks)


class Healed(Event):
    kind = "killers.healed"
    health: dict[str, int]

    def sentence(self, names: Names) -> Message:
        def heals(count: int, amount: int) -> Message:
            if not amount:
                return plural("{killers} heals nothing", "{killers} heal nothing", count)
            return plural("{killers} heals {amount}", "{killers} heal {amount}", count, amount=amount)

        return _by_amount(self.health, heals)


class Afflicted(Event):
    kind = "killers.afflicted"
    killers: list[str]
    status: Status
    by: str

    def sentence(self, names: Names) -> Message:
        count = len(self.killers)
        said = {
            "bleeding": plural("{killers} is bleeding.", "{killers} are bleeding.", count),
            "maimed": plural("{killers} is maimed.", "{killers} are maimed.", count),
            "charmed": plural("{killers} is charmed by {by}.", "{killers} are charmed by {by}.", count),
        }
        return _about(self.killers, said[self.status])


class Recovered(Event):
    kind = "killers.recovered"
    killers: list[str]
    status: Status

    def sentence(self, names: Names) -> Message:
        count = len(self.killers)
        said = {
            "bleeding": plural("{killers} is no longer bleeding.", "{killers} are no longer bleeding.", count),
            "maimed": plural("{killers} is no longer maimed.", "{killers} are no longer maimed.", count),
            "charmed": plural("{killers} is no longer charmed.", "{killers} are no longer charmed.", count),
        }
        return _about(self.killers, said[self.status])


class Shielded(Event):
    kind = "killers.shielded"
    killers: list[str]

    def sentence(self, names: Names) -> Message:
        said = plural(
            "{killers} is blocking: the next hit is softened.",
            "{killers} are blocking: the next hit is softened.",
            len(self.killers),
        )
        return _about(self.killers, said)


class Skipped(Event):
    kind = "killers.skipped"
    killer: str
    why: Literal["charmer", "last-two", "own-charm", "maimed", "no-cards"]

    def sentence(self, names: Names) -> Message:
        return {
            "charmer": message("The charm spares {killer}."),
            "last-two": message("The last two killers cannot be charmed."),
            "own-charm": message("{killer} cannot be its own charmer."),
            "maimed": message("{killer} is maimed, and cannot block."),
            "no-cards": message("{killer} has no event card to steal."),
        }[self.why]


class Bled(Event):
    kind = "killers.bled"
    says = message("{killer} bleeds for {damage}.")
    killer: str
    damage: int


class Died(Event):
    kind, tone, cue = "killers.died", "headline", "out"
    killer: str
    by: str | None = None

    def sentence(self, names: Names) -> Message:
        return message("{by} finishes {killer}") if self.by else message("{killer} falls")


class Took(Event):
    kind, tone = "killers.took", "instruction"
    killers: list[str]
    cards: int
    source: str = ""  # or the deck

    def sentence(self, names: Names) -> Message:
        if self.source:
            said = message("{killers} takes {cards} from {source}, unseen.")
        else:
            said = plural("{killers} draws {cards}, unseen.", "{killers} each draw {cards}, unseen.", len(self.killers))
        return _about(self.killers, said).given({"cards": words.event_cards(self.cards)})


class ShuffledBack(Event):
    kind, tone = "killers.shuffled-back", "instruction"
    killer: str
    cards: int

    def sentence(self, names: Names) -> Message:
        return message("Shuffle {cards} from {killer} back into the deck.", cards=words.event_cards(self.cards))


class Revived(Event):
    kind = "killers.revived"
    says = message("{killer} is back, with {health} health.")
    killer: str
    health: int


class KillerAdjusted(Event):
    kind = "killers.adjusted"
    player: PlayerId
    killer: str
    figure: str  # the id of the message that names it
    by: int

    def sentence(self, names: Names) -> Message:
        return message("Correction: {player}'s {killer}, {figure} {by:+}.", figure=recalled(self.figure))


class StatusSet(Event):
    kind = "killers.status-set"
    killer: str
    status: Condition
    holds: bool
    by: str = ""

    def sentence(self, names: Names) -> Message:
        given = {
            "bleeding": message("Correction: {killer} is bleeding."),
            "maimed": message("Correction: {killer} is maimed."),
            "charmed": message("Correction: {killer} is charmed by {by}."),
            "blocking": message("Correction: {killer} is blocking."),
        }
        ended = {
            "bleeding": message("Correction: {killer} is no longer bleeding."),
            "maimed": message("Correction: {killer} is no longer maimed."),
            "charmed": message("Correction: {killer} is no longer charmed."),
            "blocking": message("Correction: {killer} is no longer blocking."),
        }
        return (given if self.holds else ended)[self.status]


class DeathTakenBack(Event):
    kind = "killers.death-taken-back"
    says = message("The death of {killer} does not count.")
    killer: str
