"""Any other game: its set-up, its counters and its sealed box."""

import pytest

from tests.browser.phones import Phone
from tests.browser.screens import Screen
from tests.browser.test_murderville import TWELVE


def ask(referee, question, takes, opens, timer="No timer"):
    referee.tap("Sealed box").type("Type it here", question, enter=False).tap("Done").sees(
        "What does everyone hand in?"
    )
    return referee.tap(takes).sees("How do the answers open?").tap(opens).sees("How long does").tap(timer)


@pytest.mark.long
def test_a_set_up_is_saved_picked_again_played_and_removed(server, new_page):
    phone = Screen(new_page(), server, "/new/open-table").tap("Change the details")
    phone.tap("Save this set-up").sees("Name the game first")
    phone.type("The game's name", "Star Duel", enter=False).type("Counter 1", "Life", enter=False)
    phone.switch("Out at zero").tap("Save this set-up").sees("so it starts at 1 or more")
    phone.type("Starts at", "6", enter=False).tap("Add a counter").type("Counter 2", "Gold", enter=False)
    phone.switch("A turn marker").tap("Save this set-up").sees("Saved", "Star Duel, chosen").shot("open-table-setup")

    phone.tap("Back").tap("Any other game").seat("Ana", "Ben").tap("Star Duel", "Change the details")
    phone.sees("Remove Gold")
    phone.tap("Remove this set-up").sees_no("Star Duel, chosen").tap("Start").sees("Ana, 6 Life, Gold 0, turn")
    phone.counting().tap("Ben's Life −5").sees("Ben, 1 Life")
    assert phone.taps == 1
    phone.tap("Gold").tap("Ana's Gold −1").sees("Ana, −1 Gold, Life 6")
    phone.tap("End Ana's turn").sees("End Ben's turn").tap("Die").shows_out().sees("The die shows")
    phone.shot("open-table").tap("Life").tap("Ben's Life −1").sees("Ana wins", "Rematch")


@pytest.mark.long
def test_a_sealed_vote_by_phone_and_by_passing_the_device(server, new_page):
    with server.client() as api:
        setup = {"game": "open-table", "players": ["Ana", "Ben", "Cy"], "options": {"guided": True}}
        made = api.post("/api/tables", json=setup).json()
    ana = Phone(new_page()).open(f"{server.url}/seat/{made['seats']['Ana']}")
    referee = Screen(new_page(), server, f"/table/{made['code']}")
    ask(referee, "Who is the spy?", "A player", "As an anonymous tally").sees("0 of 3 handed in")
    ana.sees("Who is the spy?")
    ana.hand_in("Cy")
    referee.sees("1 of 3 handed in").shot("box-sealed").tap("Open it now").sees("would give its owner away")
    referee.tap("Pass the device").counting().tap("I am Ben").sees("For Ben's eyes only").tap("Cy").tap("Hand it in")
    referee.sees("Pass to Cy")
    assert referee.taps == 3
    referee.tap("I am Cy").sees("For Cy's eyes only").tap("Ben").tap("Hand it in")
    referee.sees("2 for Cy", "1 for Ben", "nobody sees whose").shot("box-tally")
    ana.sees("Cy has the most, with 2")
    assert not any(referee.was_sent(told) for told in ("Ana: Cy", "Ana said", "Ben: Cy", "Cy: Ben"))

    referee.tap("Sealed box").tap("I will ask it aloud").tap("Text").tap("To the referee alone", "No timer")
    referee.sees("0 of 3")
    ana.tap("Write it")
    ana.write("the butler").tap("Hand it in")
    referee.sees("1 of 3 handed in").tap("Open it now").sees("Open to the referee alone").shot("box-referee")
    assert not referee.was_sent("butler")
    with referee.holding("Hold to peek"):
        referee.sees("Ana: the butler")
    referee.sees_no("butler").tap("Put the box away").sees("The box is put away.", "Cy's Score +5")


@pytest.mark.long
def test_twelve_share_one_row_of_steps_and_their_answers_open_together(server, new_page):
    code = server.table("open-table", TWELVE, guided=True, turn_marker=True, counters=[{"name": "A"}, {"name": "B"}])
    phone = Screen(new_page(), server, f"/table/{code}").tap("민준").tap("민준's A +5").sees("민준, 5 A")
    phone.shot("open-table-twelve")
    steps, tools = phone.button("민준's A +5").bounding_box(), phone.button("Sealed box").bounding_box()
    assert phone.in_view("민준's A +5") and steps["y"] + steps["height"] <= tools["y"]
    ask(phone, "What do you bid?", "A number", "All together").sees("0 of 12 handed in")
    with server.client() as api:
        for seat, name in enumerate(TWELVE[1:]):
            bid = {"do": "hand-in", "by": name, "number": 700 + seat}
            api.post(f"/api/tables/{code}/moves", json=bid).raise_for_status()
    phone.sees("11 of 12 handed in").shot("box-sealed-twelve").tap("Ana").tap("I am Ana").tap("0 to 20")
    phone.sees("Your number?")
    assert not phone.was_sent("Ben said") and not phone.was_sent("Ben: 700")
    phone.tap("7").sees("Ana said 7", "Ben said 700", "민준 said 710").shot("box-together")
    assert phone.was_sent("Ben said")
