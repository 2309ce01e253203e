"""The debt helper: the cheapest way to bring a bluffed stake up to its claim."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from companion.engine.model import PlayerId
from companion.engine.moves import Query
from companion.engine.prompts import Answer, Blank
from companion.engine.words import counted, listed
from companion.games.murderville.duel import AnyStyle

MOST_CARDS = 60
Level = Annotated[int, Field(ge=1, le=9999)]
Levels = Annotated[list[Level], Field(max_length=MOST_CARDS)]


def cheapest_payment(debt: int, hand: Sequence[int]) -> list[int]:
    """The lowest total that covers the debt, then the fewest cards; the whole hand if nothing covers it."""
    fewest: dict[int, list[int]] = {0: []}
    for card in sorted(hand):
        for total, cards in list(fewest.items()):
            known = fewest.get(total + card)
            if total < debt and (known is None or len(cards) + 1 < len(known)):
                fewest[total + card] = [*cards, card]
    covering = [total for total in fewest if total >= debt]
    return fewest[min(covering)] if covering else sorted(hand)


class Debt(Query):
    do = "debt"
    claim: Level
    stake: Levels
    hand: Levels

    def open_to(self, game: AnyStyle, player: PlayerId) -> bool:
        return True

    def reply(self, game: AnyStyle) -> str:
        debt = self.claim - sum(self.stake)
        if debt <= 0:
            return "The stake covers the claim. Nothing is owed."
        cards = cheapest_payment(debt, self.hand)
        if sum(cards) < debt:
            return f"{debt} is owed, and nothing covers it. Pay the whole hand: {counted(len(cards), 'card')}."
        return f"{debt} is owed. Pay the {listed(cards)}: {counted(len(cards), 'card')}."


def debt_helper(claim: int, staked: int, hand: int, top_level: int) -> Answer:
    def levels(field: str, question: str, cards: int) -> Blank:
        cards = min(cards, MOST_CARDS)
        return Blank("numbers", (field,), question, low=1, high=top_level, fewest=cards, most=cards)

    blanks = [levels("stake", "What was the stake really?", staked), levels("hand", "What is in the hand?", hand)]
    return Answer("Debt helper", Debt(claim=claim, stake=[], hand=[]), "minor", blanks=blanks)
