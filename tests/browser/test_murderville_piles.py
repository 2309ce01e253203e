"""Assassin's Greed, Triple 6 and Blind Bastard, each played to its end within its tap budget."""

import pytest

from tests.browser.screens import Screen
from tests.browser.test_murderville import TWELVE

FOUR = ["Ana", "Ben", "Cy", "Di"]


@pytest.mark.long
def test_assassins_greed_by_counts_and_by_totals_to_a_tie_break(server, new_page):
    code = server.table("assassins-greed", FOUR, guided=True, deck=45)
    phone = Screen(new_page(), server, f"/table/{code}").sees("Who does Ana challenge?", "Armory 5")
    phone.counting().tap("Ben").sees("did Ana attack with?").tap("2").sees("did Ben defend with?").tap("3")
    phone.sees("Whose total is higher?").shot("greed-counts").tap("Ana")
    phone.sees("Ana, 5 won", "Ana: takes 5 cards", "Ben draws 2, then Ana draws 2", "Who does Ben challenge?")
    assert phone.taps == 4

    phone.tap("Cy").tap("Add up the levels").sees("What level is the named card?").tap("4")
    phone.sees("What does Ben play next?").tap("5").sees("What does Cy play next?").tap("6")
    phone.sees("Cy: 4 + 6, 10, defends, 5 ahead").tap("2").sees("Ben: 5 + 2, 7").shot("greed-totals")
    assert all(map(phone.in_view, ["Di", "1", "10", "Cy wins", "Undo the card"]))
    phone.tap("3").sees("Ben: 5 + 2 + 3, 10").tap("Call it a tie").sees("Cy: 4 + 6, 10, wins on Death")
    phone.tap("We flipped a real one").tap("Death").sees("Cy, 5 won", "Ben draws 1", "Armory empty").shot("greed-drawn")

    for following in ("Di", "Ana", "Ben"):
        phone.tap("Pass").sees(f"Who does {following} challenge?")
    phone.tap("Pass, and end the game").sees("Equal piles: the coin decides", "Ana: 5, wins on Life")
    phone.shot("greed-tie-break").tap("We flipped a real one").tap("Death")
    phone.sees("Cy wins", "Cy, 5 won, 8 unplayed, won the tie", "Rematch").shot("greed-end")


@pytest.mark.long
def test_triple_6_with_twelve_through_ties_a_standoff_and_a_showdown_to_the_claim(server, new_page):
    code = server.table("triple-6", TWELVE, guided=True)
    phone = Screen(new_page(), server, f"/table/{code}").sees("Who does Ana challenge?")
    phone.counting().tap("Zoë").sees("Who threw lower?").tap("Zoë")
    phone.sees("Zoë: takes the higher", "Ana: draws 1", "Who does Ben challenge?")
    assert phone.taps == 2

    phone.tap("Cy").sees("Who threw lower?").tap("Tie").sees("One tie").tap("Tie").sees("a third is a Fatal Standoff")
    phone.shot("triple-6-ties")
    assert all(map(phone.in_view, ["민준", "Tie", "Enter levels"]))
    phone.tap("Tie").sees("Ben: wins on Life").tap("We flipped a real one").tap("Life")
    phone.sees("Cy is out", "Ben: lives, and draws 3", "Who does Di challenge?")

    phone.tap("Showdown").sees("Who else holds two sixes?").tap("Eli").sees("Whose spare card is higher?").tap("Di")
    phone.sees("Di: takes a 6", "Eli: gives up a 6").shot("triple-6-showdown")
    phone.tap("Di shows three sixes").sees("Di wins", "Rematch")


@pytest.mark.long
def test_blind_bastard_takes_four_taps_a_round_without_money(server, new_page):
    code = server.table("blind-bastard", FOUR[:2], guided=True, deck=7, deal=3, refill=3)
    phone = Screen(new_page(), server, f"/table/{code}").sees("Who does Ana challenge?")
    phone.counting().tap("Ben").sees("Ben: 1 staked, to wager").tap("2").sees("Ana: 1 staked, to match").tap("1")
    phone.sees("Whose card is higher?").tap("Ana").sees("Ana wins", "Ana, 7 won", "Rematch")
    assert phone.taps == 4
    assert "pays" not in phone.text and "0.00" not in phone.text


@pytest.mark.long
def test_blind_bastard_keeps_exact_cents_and_says_who_pays_whom(server, new_page):
    code = server.table("blind-bastard", FOUR, guided=True, deck=54, limit=500)
    phone = Screen(new_page(), server, f"/table/{code}").tap("Ben").sees("The limit is 5.00")
    phone.tap("Another amount").type("Amount", "5.01").sees("Type a number from 0.00 to 5.00")
    phone.type("Amount", "1,07").sees("Does Ana call 1.07?").shot("blind-call").tap("Call")
    phone.sees("to wager").tap("3").sees("to match").shot("blind-match")
    assert all(map(phone.in_view, ["Di", "1", "11", "Concede"]))
    phone.tap("2").sees("Whose card is higher?").tap("Ben").sees("Ben, 7 won, 8 in hand, +1.07", "−1.07")

    phone.tap("Cy").sees("What does Cy bet?").tap("2.50").sees("Does Ben call 2.50?").tap("Raise")
    phone.sees("Does Cy call 5.00?").tap("Call").sees("to wager").tap("1").sees("to match").tap("Concede")
    phone.sees("Cy wins 5.00 from Ben.", "−3.93").shot("blind-balances")

    # The dull middle: Di bets 10 cents and loses, and then the cards run out with no more at stake.
    with server.client() as api:

        def make(do, **fields):
            return api.post(f"/api/tables/{code}/moves", json={"do": do, **fields}).raise_for_status().json()

        make("challenge", target="Di"), make("bet", amount=10), make("call"), make("wager", cards=0)
        view = make("throw", result="challenger")
        while not view["over"]:
            holding = [name for name, held in view["players"].items() if held["hand"] and name != view["turn"]]
            make("challenge", target=holding[0]), make("bet", amount=0)
            view = make("walk")
            if view["tied"]:
                view = make("stop", winners=view["tied"][:1])
    phone.sees("Payment: Ben pays Cy 3.93", "Payment: Ana pays Cy 1.07", "Payment: Di pays Cy 0.10").shot("blind-end")
