"""What the styles with piles tell the table."""

from collections.abc import Sequence

from companion.engine.events import Event
from companion.engine.messages import Message, message, plural
from companion.engine.model import Names, PlayerId
from companion.engine.moments import Moment
from companion.games.murderville.events import some_cards


class TookSpoils(Event):
    kind, tone = "murderville.took-spoils", "instruction"
    player: PlayerId
    cards: int

    def sentence(self, names: Names) -> Message:
        return plural(
            "{player}, put the {count} cards on your pile.", "{player}, put the {count} cards on your pile.", self.cards
        )


class RanOut(Event):
    kind, tone, cue = "murderville.ran-out", "note", "out"
    says = message("{player} has no cards left to play.")
    player: PlayerId

    def moments(self, names: Names) -> Sequence[Moment]:
        return [Moment("out", self.words(names), message("Their pile still counts."), [self.player])]


class ArmoryEmptied(Event):
    kind = "murderville.armory-emptied"
    says = message("That empties the Armory: nobody draws again.")


class CalledOff(Event):
    kind, tone = "murderville.called-off", "instruction"
    says = message("The round is called off: both take back their cards.")


class PiledHand(Event):
    kind, tone = "murderville.piled-hand", "instruction"
    player: PlayerId
    cards: int
    back: bool = False

    def sentence(self, names: Names) -> Message:
        if self.back:
            return plural(
                "{player}, take {count} card back from your pile.",
                "{player}, take {count} cards back from your pile.",
                self.cards,
            )
        return plural(
            "{player}, add your last {count} card to your pile.",
            "{player}, add your last {count} cards to your pile.",
            self.cards,
        )


class Counted(Event):
    kind = "murderville.counted"
    leaders: list[PlayerId]
    cards: int

    def sentence(self, names: Names) -> Message:
        return plural(
            "{leaders} has the biggest pile, with {cards}.",
            "{leaders} tie for the biggest pile, with {cards}.",
            len(self.leaders),
            cards=some_cards(self.cards),
        )

    def moments(self, names: Names) -> Sequence[Moment]:
        return [Moment("news", message("The piles are counted"), self.words(names), self.leaders)]
