"""Money, in whole cents, and who pays whom in the fewest payments."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from companion.engine.messages import Phrase, joined, number
from companion.engine.model import PlayerId

# The search for the fewest payments doubles with each player who has a balance.
MOST_BALANCES = 12


class Payment(NamedTuple):
    payer: PlayerId
    payee: PlayerId
    cents: int


def money(cents: int) -> Phrase:
    """With no currency sign, since the table knows its own."""
    return number(cents, "money")


def signed_money(cents: int) -> Phrase:
    return joined(["+" if cents > 0 else "", money(cents)], "")


def fewest_payments(balances: Mapping[PlayerId, int]) -> list[Payment]:
    """n players whose balances cancel settle in n - 1 payments, so the fewest come from the most such groups."""
    unsettled = {player: cents for player, cents in balances.items() if cents}
    return [payment for group in _most_groups(unsettled) for payment in _settle(group)]


def _most_groups(balances: Mapping[PlayerId, int]) -> Iterator[dict[PlayerId, int]]:
    players = list(balances)
    # For each set of players, as bits: the order of them whose running total is zero most often, and how often.
    best: list[tuple[int, tuple[PlayerId, ...]]] = [(0, ())]
    for bits in range(1, 1 << len(players)):
        seats = [seat for seat in range(len(players)) if bits >> seat & 1]
        last = max(reversed(seats), key=lambda seat: best[bits ^ 1 << seat][0])
        zeros, order = best[bits ^ 1 << last]
        best.append((zeros + (sum(balances[players[seat]] for seat in seats) == 0), (*order, players[last])))
    group: dict[PlayerId, int] = {}
    for player in best[-1][1]:
        group[player] = balances[player]
        if sum(group.values()) == 0:
            yield group
            group = {}


def _settle(group: Mapping[PlayerId, int]) -> Iterator[Payment]:
    left = dict(group)
    while any(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        cents = min(-left[payer], left[payee])
        left[payer] += cents
        left[payee] -= cents
        yield Payment(payer, payee, cents)
