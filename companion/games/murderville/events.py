"""What any style may tell the table."""

from collections.abc import Sequence

from companion.engine.chance import SIDES
from companion.engine.events import Event
from companion.engine.messages import Message, Phrase, Text, message, plural
from companion.engine.model import Names, PlayerId
from companion.engine.moments import Moment
from companion.games.murderville.state import SPECIAL_LEVEL, Place

# Seconds for a moment in the middle of a round, which must not hold up the next throw.
BRIEFLY = 1.4


def some_cards(count: int) -> Phrase:
    return plural("{count} card", "{count} cards", count)


def tie_moment(caption: Text) -> Sequence[Moment]:
    return [Moment("block", message("A tie!"), caption, seconds=BRIEFLY)]


class Challenged(Event):
    kind = "murderville.challenged"
    says = message("{challenger} challenges {target}.")
    challenger: PlayerId
    target: PlayerId

    def moments(self, names: Names) -> Sequence[Moment]:
        said = message("{challenger} challenges {target}!").given(self.parts(names))
        return [Moment("strike", said, players=[self.challenger, self.target], seconds=BRIEFLY)]


class Thrown(Event):
    kind, tone = "murderville.thrown", "log"
    challenger: PlayerId
    target: PlayerId
    result: str
    levels: list[int] | None = None

    def sentence(self, names: Names) -> Message:
        if self.levels:
            return message(
                "{challenger} throws a {first} and {target} a {second}.", first=self.levels[0], second=self.levels[1]
            )
        return {
            "challenger": message("{challenger} throws higher."),
            "target": message("{target} throws higher."),
            "tie": message("{challenger} and {target} tie."),
            "special-tie": message("{challenger} and {target} tie at level {level} or more.", level=SPECIAL_LEVEL),
            "nobody": message("{challenger} and {target} throw, and a card says that nobody wins."),
        }[self.result]


class Won(Event):
    kind, tone = "murderville.won", "headline"
    player: PlayerId | None

    def sentence(self, names: Names) -> Message:
        return message("{player} wins the round") if self.player else message("Nobody wins the round")


class CoinFell(Event):
    kind, tone = "murderville.coin-fell", "headline"
    face: str
    winner: PlayerId
    out: PlayerId | None = None  # the loser, if the coin puts them out

    def sentence(self, names: Names) -> Message:
        if self.out:
            return message("{face}! {out} is out, and {winner} wins.", face=SIDES[self.face])
        return message("{face}! {winner} wins the flip.", face=SIDES[self.face])

    def moments(self, names: Names) -> Sequence[Moment]:
        if self.out is None:
            return [Moment("news", self.words(names), players=[self.winner])]
        # The picture for going out is the Death coin, so "Life!" must not be its headline.
        why = message("The coin landed on {face}, so {winner} wins.", face=SIDES[self.face], winner=names[self.winner])
        return [Moment("out", message("{player} is out", player=names[self.out]), why, [self.out])]


class Dealt(Event):
    kind, tone = "murderville.dealt", "instruction"
    cards: int
    player: PlayerId | None = None
    discards: int = 0  # how many of the cards come from the discards

    def sentence(self, names: Names) -> Message:
        if self.player is None:
            return plural("Deal {count} card to each player.", "Deal {count} cards to each player.", self.cards)
        if not self.discards:
            return plural("Deal {count} card to {player}.", "Deal {count} cards to {player}.", self.cards)
        if self.discards == self.cards:
            return plural(
                "Deal {count} card to {player} from the discards.",
                "Deal {count} cards to {player} from the discards.",
                self.cards,
            )
        return message(
            "Deal {cards} to {player}: {discards} from the discards, and the rest from the Armory.",
            cards=some_cards(self.cards),
        )


class Accounted(Event):
    """Where the cards of a correction come from, or where they go if `cards` is negative."""

    kind = "murderville.accounted"
    player: PlayerId
    cards: int
    place: Place

    def sentence(self, names: Names) -> Message:
        if self.place == "armory":
            gets = message("{player} gets {cards} from the Armory.")
            gives = message("{player} returns {cards} to the Armory.")
        else:
            gets, gives = message("{player} gets {cards} from the discards."), message("{player} discards {cards}.")
        return (gets if self.cards > 0 else gives).given({"cards": some_cards(abs(self.cards))})


class Drew(Event):
    kind, tone = "murderville.drew", "instruction"
    player: PlayerId
    cards: int

    def sentence(self, names: Names) -> Message:
        if not self.cards:
            return message("The Armory is empty, so {player} draws nothing.")
        return plural("{player}, draw {count} from the Armory.", "{player}, draw {count} from the Armory.", self.cards)


class Discarded(Event):
    kind, tone = "murderville.discarded", "instruction"
    player: PlayerId
    cards: int

    def sentence(self, names: Names) -> Message:
        return plural("{player}, discard your {count} card.", "{player}, discard your {count} cards.", self.cards)


class Reshuffled(Event):
    kind, tone = "murderville.reshuffled", "instruction"
    says = message("The Armory runs out: shuffle the discards to make a new one.")
