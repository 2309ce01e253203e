import re

import pytest

from tests.browser.screens import Screen

TWELVE = ["Ana", "Ben", "Cy", "Di", "Eli", "Zoë", "李明", "O'Neil", "محمد", "Jo 🎲", "Wolfgang Amadeus", "민준"]


@pytest.mark.long
def test_basic_from_home_to_its_winner_and_a_rematch(server, new_page):
    phone = Screen(new_page(), server).sees("Companion").shot("home")
    phone.tap("Basic Bitch").seat("Ana", "Ben", "李明").switch("Count the Armory").sees("How many").shot("setup")
    phone.type("Add a player", " ANA").sees("already at the table").type("Add a player", "", enter=False)
    phone.tap("Start").sees("Deal 6 cards to each player.", "Who does Ana challenge?", "Armory 36")
    assert "already at the table" not in phone.text
    phone.counting().tap("Ben").sees("Who threw higher?").shot("basic-throw")
    phone.tap("Ana").sees("Ana, draw 1 from the Armory.", "Ben, 5 cards", "Who does Ben challenge?")
    assert phone.taps == 2
    phone.tap("李明").sees("Who threw higher?").tap("Tie").sees("Are the cards level 6 or more?").shot("basic-tie")
    phone.tap("Yes").sees("Special Standoff")
    # Of a translated help page, only the headings can be read back in English.
    phone.tap("Rules").sees("Standoffs" if server.language else "Fatal Standoff").shot("rules").tap("Close")
    phone.tap("We flipped a real one").tap("Death").sees(
        "Death! Ben is out, and 李明 wins.", "李明, draw 2 from the Armory."
    )
    phone.tap("Log").sees("The coin shows Death (a real coin).").shot("log").tap("Close")
    phone.tap("More").sees("Correct a player").shot("menu").tap("Ana").tap("Hand: less").sees("Ana, 5 cards")
    phone.shot("corrections").tap("Close").sees("The referee takes 1 off Ana's hand.")
    phone.tap("Ana").sees("Who threw higher?").tap("Enter levels").sees("What did 李明 throw?")
    phone.tap("7").sees("What did Ana throw?").tap("7").tap("Flip the coin").sees("Rematch", " wins").shot("end")
    first = phone.code
    phone.tap("Rematch").sees("Who does Ben challenge?", "Armory 36")
    assert phone.code != first

    phone.tap("Back").sees("Resume Basic Bitch").counting()
    phone.tap("Sudden Death").tap("The same players").tap("Start").sees("Who does Ben challenge?", "0 kills")
    assert phone.taps == 3


def test_true_killer_outlives_its_server_and_two_referees_stay_in_step(server, new_page):
    code = server.table("true-killer", ["Ana", "Ben"], guided=True)
    phone = Screen(new_page(), server, f"/table/{code}")
    laptop = Screen(new_page(1280, 800), server, f"/table/{code}")
    phone.counting().tap("Ben").sees("Does Ben wager?").tap("5").sees("How many cards does Ana stake?")
    laptop.sees("Ben stakes a card face down, and claims level 5.", "1 staked").shot("true-killer-desktop")

    server.kill()
    server.start()
    phone.sees("How many cards does Ana stake?", "1 staked").tap("1").sees("Who threw higher?")
    phone.tap("Ana").sees("How many cards does Ben owe?").shot("true-killer-settle").tap("2")
    phone.sees("Ana, 9 cards", "Ben, 2 cards", "Ben, hand Ana 2 cards.")
    assert phone.taps == 2 + 3

    # Coming back next week, by the link that Companion prints.
    laptop.page.goto("about:blank")
    laptop = Screen(laptop.page, server).sees("Ana, 9 cards", "Who does Ben challenge?")
    laptop.page.keyboard.press("Control+z")
    phone.sees("How many cards does Ben owe?").tap("Debt helper").sees("What was the stake really?").tap("3")
    phone.sees("What is in the hand?").tap("1").sees("Rub out").tap("1").sees("= 2").tap("2").sees("= 4").tap("4")
    phone.sees("2 is owed. Pay the 2: 1 card.")
    laptop.sees("Redo Ben's payment").page.keyboard.press("4")
    phone.sees("Ana wins", "Rematch")
    laptop.sees("Ana wins", "Fair draws").shot("end-desktop")


def test_sudden_death_keeps_its_result_back_until_the_coin_lands(server, new_page):
    code = server.table("sudden-death", ["Ana", "Ben", "Cy"], guided=True)
    phone = Screen(new_page(), server, f"/table/{code}")
    phone.counting().tap("Ben").sees("Ana wins on Life, and Ben on Death.").tap("Flip the coin").sees("Skip")
    phone.sees_no("Skip").sees("is out, and")
    assert phone.taps == 2
    assert phone.when_sent("Tap to skip") < phone.when_sent("Coin: ") <= phone.when_sent("is out, and")
    phone.reload()
    phone.sees(" is out", "Undo the coin flip")
    assert "Skip" not in phone.text
    phone.tap(re.compile("^(Ana|Ben|Cy), . kills?$")).sees("wins on Life").tap("Flip the coin").skip().sees(" wins")
    phone.sees("Its seed").tap("Check the draws").sees("Close", "Its seed").shot("fair-draws")


@pytest.mark.long
def test_twelve_players_and_the_longest_question_fit_a_phone_and_a_double_tap_is_one_move(server, new_page):
    code = server.table(
        "true-killer", TWELVE, guided=True, no_special_standoff=True, deck=108, teams={"Ana": "Red", "Cy": "Blue"}
    )
    phone = Screen(new_page(), server, f"/table/{code}").tap("Zoë").sees("Does Zoë wager?").shot("twelve")
    last, question = phone.button("민준").bounding_box(), phone.words("Ana challenges Zoë.").bounding_box()
    assert last["y"] + last["height"] <= question["y"]
    assert all(map(phone.in_view, ["1", "10", "Tie", "Use a power", "Undo Ana's challenge"]))
    phone.tap("Tie").sees("Both throw again.", "Ana, 5 cards").page.wait_for_timeout(400)
    box = phone.button("Tie").bounding_box()
    phone.page.mouse.dblclick(box["x"] + 20, box["y"] + 20, delay=20)
    phone.sees("Ana, 4 cards").page.wait_for_timeout(400)
    phone.tap("Ana").sees("Ana wins the round", "Ana, 4 cards", "Zoë, 3 cards")
