"""True Killer's debt helper: the cheapest way to bring a bluffed stake up to its claim."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from companion.engine.messages import Text, listed, message, number, plural
from companion.engine.model import PlayerId
from companion.engine.moves import Query
from companion.engine.prompts import Answer, Blank
from companion.games.murderville.events import some_cards
from companion.games.murderville.rules import AnyStyle

MOST_CARDS = 60
Level = Annotated[int, Field(ge=1, le=9999)]
Levels = Annotated[list[Level], Field(max_length=MOST_CARDS)]


def cheapest_payment(debt: int, hand: Sequence[int]) -> list[int]:
    """The lowest total that covers the debt, then the fewest cards; the whole hand if nothing covers it."""
    cards = sorted(hand)
    if sum(cards) < debt:
        return cards
    # Bit t of totals[n][k] says whether some k of the first n cards add up to t. A cheapest payment is less than one
    # card over the debt, so higher totals are left out.
    useful = (1 << debt + max(cards, default=1)) - 1
    totals = [[1] + [0] * len(cards)]
    for card in cards:
        last = totals[-1]
        totals.append([1, *(without | fewer << card & useful for fewer, without in pairwise(last))])
    total, count = min((debt + _lowest_bit(bits >> debt), k) for k, bits in enumerate(totals[-1]) if bits >> debt)
    paid = []
    for card, earlier in zip(reversed(cards), reversed(totals[:-1]), strict=True):
        if not earlier[count] >> total & 1:
            paid.append(card)
            total, count = total - card, count - 1
    return paid[::-1]


def _lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


class Debt(Query):
    do, noun = "debt", message("debt")
    claim: Level
    stake: Levels
    hand: Levels

    def open_to(self, game: AnyStyle, player: PlayerId) -> bool:
        return True

    def reply(self, game: AnyStyle) -> Text:
        debt = self.claim - sum(self.stake)
        if debt <= 0:
            return message("The stake covers the claim. Nothing is owed.")
        cards = cheapest_payment(debt, self.hand)
        if sum(cards) < debt:
            said = message("{debt} is owed, and nothing covers it. Pay the whole hand: {cards}.")
        else:
            said = plural(
                "{debt} is owed. Pay the {levels}: {cards}.",
                "{debt} is owed. Pay the {levels}: {cards}.",
                len(cards),
                levels=listed(map(number, cards)),
            )
        return said.given({"debt": debt, "cards": some_cards(len(cards))})


def debt_helper(claim: int, staked: int, hand: int, top_level: int) -> Answer:
    def levels(field: str, question: Text, cards: int) -> Blank:
        cards = min(cards, MOST_CARDS)
        return Blank("numbers", (field,), question, low=1, high=top_level, fewest=cards, most=cards)

    blanks = [
        levels("stake", message("What was the stake really?"), staked),
        levels("hand", message("What is in the hand?"), hand),
    ]
    return Answer(message("Debt helper"), Debt(claim=claim, stake=[], hand=[]), "minor", blanks=blanks)
