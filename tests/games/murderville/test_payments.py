from hypothesis import example, given, settings
from hypothesis import strategies as st

from companion.games.murderville.blind_bastard.payments import fewest_payments, money, signed_money


def fewest(balances):
    """By trying every way of handing the first balance on to someone else."""
    if not balances:
        return 0
    first, *rest = balances
    if not first:
        return fewest(rest)
    return 1 + min(fewest([*rest[:n], rest[n] + first, *rest[n + 1 :]]) for n in range(len(rest)))


@settings(deadline=None)
@given(st.lists(st.integers(-9, 9), max_size=6))
@example([-4, -3, -3, 6])  # biggest to biggest would take four
@example([-5, -4, -3, 7])
def test_the_payments_settle_everyone_and_there_is_no_shorter_way(amounts):
    balances = {f"p{seat}": cents for seat, cents in enumerate([*amounts, -sum(amounts)])}
    payments = fewest_payments(balances)
    assert len(payments) == fewest(list(balances.values()))
    for payer, payee, cents in payments:
        assert balances[payer] <= -cents < 0 < cents <= balances[payee]
        balances[payer] += cents
        balances[payee] -= cents
    assert not any(balances.values())


def test_cents_are_shown_exactly():
    shown = [str(money(cents)) for cents in (0, 5, -250, 10**15 + 1)]
    assert shown == ["0.00", "0.05", "−2.50", "10,000,000,000,000.01"]
    assert [str(signed_money(cents)) for cents in (5, 0, -5)] == ["+0.05", "0.00", "−0.05"]
