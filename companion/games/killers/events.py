"""What happens in Killers. A killer is named outright, since it keeps its name for the whole game."""

from collections.abc import Callable, Collection, Sequence
from typing import Literal, Self

from companion.engine.events import Event
from companion.engine.messages import Message, Part, Text, as_heading, joined, listed, message, plural, recalled
from companion.engine.model import Names, PlayerId
from companion.engine.moments import Moment, Staging
from companion.games.killers import words
from companion.games.killers.effect_words import effects_in_words
from companion.games.killers.notation import Condition, Status
from companion.games.killers.starter import texts_of_starter, worded

# A longer list of names would push the tiles, which show the same, off a phone.
MOST_NAMED = 3
# One action can have several effects, and the next player should not have to wait for the TV.
BEAT_SECONDS = 1.5
READING_SECONDS = 4


# The fields that hold what is printed on a card: one name or text, or several.
_PRINTED = frozenset({"killer", "target", "by", "source", "detail", "card", "text", "killers", "damage", "health"})


class Naming(Event):
    """It names killers or cards. The starter pack's are read in the viewer's language."""

    # Those that are somebody's own, although the starter pack has the same words.
    own: list[str] = []

    def keeping(self, typed: Collection[str] | None) -> Self:
        """With these names as they were typed, or with all of them for None."""
        named: list[str] = []
        for field, value in self:
            if field in _PRINTED and isinstance(value, str | list | dict):
                named += [value] if isinstance(value, str) else value
        own = [name for name in named if name in texts_of_starter() and (typed is None or name in typed)]
        return self.model_copy(update={"own": own}) if own else self

    def said(self, text: str) -> Text:
        return worded(text, text not in self.own)

    def parts(self, names: Names) -> dict[str, Part]:
        parts = super().parts(names).items()
        return {name: self.said(part) if name in _PRINTED and isinstance(part, str) else part for name, part in parts}

    def about(self, killers: Sequence[str], said: Message) -> Message:
        """Fills in `{killers}` with their names, or with their number if they are many."""
        many = len(killers) > MOST_NAMED
        return said.given({"killers": words.killers(len(killers)) if many else listed(map(self.said, killers))})

    def by_amount(self, amounts: dict[str, int], clause: Callable[[int, int], Message]) -> Message:
        """Killers with the same amount share a clause, so that a card that hits twelve takes one line."""
        groups = {amount: [killer for killer in amounts if amounts[killer] == amount] for amount in amounts.values()}
        clauses = (self.about(killers, clause(len(killers), amount)) for amount, killers in groups.items())
        return message("{clauses}.", clauses=joined(clauses, "; "))


class _Shown(Naming):
    """The room sees it happen."""

    players: list[PlayerId] = []  # whose killers it is about

    def beat(self, staging: Staging, names: Names) -> list[Moment]:
        return [Moment(staging, as_heading(self.words(names)), players=self.players, seconds=BEAT_SECONDS)]


class WonRollOff(Event):
    kind, tone = "killers.won-roll-off", "headline"
    player: PlayerId
    draft: bool

    def sentence(self, names: Names) -> Message:
        return message("{player} picks first") if self.draft else message("{player} starts")


class Picked(Naming):
    kind = "killers.picked"
    says = message("{player} picks {killer}.")
    player: PlayerId
    killer: str

    def moments(self, names: Names) -> Sequence[Moment]:
        return [Moment("news", as_heading(self.words(names)), players=[self.player], seconds=BEAT_SECONDS)]


class Dealt(Naming):
    kind, tone = "killers.dealt", "instruction"
    real: bool
    killer: str = ""  # or each of them
    again: bool = False

    def sentence(self, names: Names) -> Message:
        if self.real and self.killer:
            deal = message("Deal {killer} one event card, face down. Nobody may look.", killer=self.said(self.killer))
        elif self.real:
            deal = message("Deal each killer one event card, face down. Nobody may look.")
        elif self.killer:
            deal = message("The app deals {killer} one event card, unseen.", killer=self.said(self.killer))
        else:
            deal = message("The app deals each killer one event card, unseen.")
        return message("The last event card is gone. {deal}", deal=deal) if self.again else deal


class Acted(_Shown):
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

    def moments(self, names: Names) -> Sequence[Moment]:
        # An attack is shown by the damage that it does, and a pack's card as it is turned up.
        if self.action == "attack" or self.card:
            return ()
        return self.beat("block" if self.action == "block" else "news", names)


class Revealed(_Shown):
    kind, tone = "killers.revealed", "headline"
    says = message("{killer} turns up {card}")
    reveals = True
    killer: str
    card: str
    text: str = ""

    def moments(self, names: Names) -> Sequence[Moment]:
        return [Moment("news", self.words(names), self.said(self.text), self.players, READING_SECONDS)]


class ReadOut(Naming):
    """A card's text goes only to the log, since the board shows the card itself."""

    kind, tone = "killers.read-out", "log"
    says = message("{text}")
    text: str


class Prepared(Naming):
    """A step on the way to an action. It goes only to the log, since the next question shows it."""

    kind, tone = "killers.prepared", "log"
    killer: str
    step: Literal["ready", "skill", "event", "effect", "target", "cancel"]
    detail: str = ""

    def sentence(self, names: Names) -> Message:
        if self.step == "effect" and not self.detail:
            return message("Entered for {killer}: no effect.")
        effects = effects_in_words(self.detail if self.step == "effect" else "")
        return {
            "ready": message("{killer} is the one to attack."),
            "skill": message("{killer} prepares a skill."),
            "event": message("{killer} reaches for an event card."),
            "effect": message("Entered for {killer}: {detail}.", detail=effects),
            "target": message("{killer} chooses {detail}."),
            "cancel": message("{killer} does something else instead."),
        }[self.step]


class Hurt(_Shown):
    kind = "killers.hurt"
    damage: dict[str, int]
    blocked: list[str] = []
    by: str = ""

    def sentence(self, names: Names) -> Message:
        def takes(count: int, amount: int) -> Message:
            if not amount:
                return plural("{killers} takes no damage", "{killers} take no damage", count)
            return plural("{killers} takes {amount} damage", "{killers} take {amount} damage", count, amount=amount)

        hurt = self.by_amount(self.damage, takes)
        if not self.blocked:
            return hurt
        blocks = plural("{killers} blocks. {hurt}", "{killers} block. {hurt}", len(self.blocked), hurt=hurt)
        return self.about(self.blocked, blocks)

    def moments(self, names: Names) -> Sequence[Moment]:
        hit = [killer for killer, amount in self.damage.items() if amount]
        if hit == [self.by]:
            return self.beat("strike", names)
        if hit:
            headline = self.about(hit, message("{by} hits {killers}", by=self.said(self.by)))
        else:
            stops = plural("{killers} stops {by}", "{killers} stop {by}", len(self.damage), by=self.said(self.by))
            headline = self.about([*self.damage], stops)
        return [Moment("strike" if hit else "block", headline, self.words(names), self.players)]


class Healed(_Shown):
    kind = "killers.healed"
    health: dict[str, int]

    def sentence(self, names: Names) -> Message:
        def heals(count: int, amount: int) -> Message:
            if not amount:
                return plural("{killers} gains no health", "{killers} gain no health", count)
            return plural("{killers} gains {amount} health", "{killers} gain {amount} health", count, amount=amount)

        return self.by_amount(self.health, heals)

    def moments(self, names: Names) -> Sequence[Moment]:
        return self.beat("news", names) if any(self.health.values()) else ()


class Afflicted(_Shown):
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
        return self.about(self.killers, said[self.status])

    def moments(self, names: Names) -> Sequence[Moment]:
        return self.beat("news", names)


class Recovered(Naming):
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
        return self.about(self.killers, said[self.status])


class Shielded(Naming):
    kind = "killers.shielded"
    killers: list[str]

    def sentence(self, names: Names) -> Message:
        said = plural(
            "{killers} is blocking: the next hit does less damage.",
            "{killers} are blocking: the next hit does less damage.",
            len(self.killers),
        )
        return self.about(self.killers, said)


class Skipped(Naming):
    kind = "killers.skipped"
    killer: str
    why: Literal["charmer", "last-two", "own-charm", "maimed", "no-cards"]

    def sentence(self, names: Names) -> Message:
        return {
            "charmer": message("{killer} is safe, thanks to its charm."),
            "last-two": message("The last two killers cannot be charmed."),
            "own-charm": message("{killer} cannot charm itself."),
            "maimed": message("{killer} is maimed, and cannot block."),
            "no-cards": message("{killer} has no event card to steal."),
        }[self.why]


class Bled(_Shown):
    kind = "killers.bled"
    says = message("{killer} bleeds, and loses {damage} health.")
    killer: str
    damage: int

    def moments(self, names: Names) -> Sequence[Moment]:
        return self.beat("strike", names)


class Died(_Shown):
    kind, tone, cue = "killers.died", "headline", "out"
    killer: str
    by: str | None = None
    last: bool = False  # of its player's killers

    def sentence(self, names: Names) -> Message:
        return message("{by} kills {killer}") if self.by else message("{killer} dies")

    def moments(self, names: Names) -> Sequence[Moment]:
        # With their last killer the player goes out, and that has the stage.
        return self.beat("news" if self.last else "out", names)


class Took(Naming):
    kind, tone = "killers.took", "instruction"
    killers: list[str]
    cards: int
    source: str = ""  # or the deck

    def sentence(self, names: Names) -> Message:
        if self.source:
            said = message("{killers} takes {cards} from {source}, unseen.")
        else:
            said = plural("{killers} draws {cards}, unseen.", "{killers} each draw {cards}, unseen.", len(self.killers))
        return self.about(self.killers, said).given({"cards": words.event_cards(self.cards)})


class ShuffledBack(Naming):
    kind, tone = "killers.shuffled-back", "instruction"
    killer: str
    cards: int

    def sentence(self, names: Names) -> Message:
        return message("Shuffle {cards} from {killer} back into the deck.", cards=words.event_cards(self.cards))


class Revived(Naming):
    kind = "killers.revived"
    says = message("{killer} is back, with {health} health.")
    killer: str
    health: int


class KillerAdjusted(Naming):
    kind = "killers.adjusted"
    player: PlayerId
    killer: str
    figure: str  # the id of the message that names it
    by: int

    def sentence(self, names: Names) -> Message:
        more = message("The referee adds {amount} to {killer}'s {figure}.")
        less = message("The referee takes {amount} off {killer}'s {figure}.")
        return (less if self.by < 0 else more).given({"amount": abs(self.by), "figure": recalled(self.figure)})


class StatusSet(Naming):
    kind = "killers.status-set"
    killer: str
    status: Condition
    holds: bool
    by: str = ""

    def sentence(self, names: Names) -> Message:
        given = {
            "bleeding": message("{killer} is bleeding."),
            "maimed": message("{killer} is maimed."),
            "charmed": message("{killer} is charmed by {by}."),
            "blocking": message("{killer} is blocking."),
        }
        ended = {
            "bleeding": message("{killer} is no longer bleeding."),
            "maimed": message("{killer} is no longer maimed."),
            "charmed": message("{killer} is no longer charmed."),
            "blocking": message("{killer} is no longer blocking."),
        }
        return (given if self.holds else ended)[self.status]


class DeathTakenBack(Naming):
    kind = "killers.death-taken-back"
    says = message("The death of {killer} does not count.")
    killer: str
