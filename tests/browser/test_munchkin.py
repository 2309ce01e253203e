import time

import pytest
from playwright.sync_api import expect

from tests.browser.phones import Phone
from tests.browser.screens import Screen

SIX = ["Ana", "Ben", "Cy", "Zoë", "李明", "Wolfgang Amadeus"]
TIME_IS_UP = "Time is up."


def begin(server, game, players, **options):
    """The table's code, its seats' tokens, and a way to make the referee's moves."""
    with server.client() as client:
        made = client.post("/api/tables", json={"game": game, "players": players, "options": options}).json()

    def do(move, **fields):
        with server.client() as client:
            answer = client.post(f"/api/tables/{made['code']}/moves", json={"do": move, **fields})
        assert answer.status_code == 200, answer.text

    return made["code"], made["seats"], do


def meet(screen, button, level, treasures):
    return screen.tap(button).sees("What level is the monster?").tap(level).sees("How many treasures").tap(treasures)


def fits(screen, last_of_board, first_of_news):
    """The board's last control ends above the news, so nothing has to be scrolled to."""
    box = screen.button(last_of_board).bounding_box()
    return box["y"] + box["height"] <= screen.words(first_of_news).bounding_box()["y"]


def test_six_play_munchkin_to_a_win_within_the_budgets(server, new_page):
    code, _, do = begin(server, "munchkin", SIX, guided=True)
    phone = Screen(new_page(), server, f"/table/{code}").sees("Ana: kick open the door", "are discarded")
    phone.counting().tap("End turn").sees("Ben: kick open the door")
    assert phone.taps == 1
    phone.tap("Ben's level up", "Ben's gear up", "Ben's gear up").sees("Ben, level 2, gear +2, strength 4")
    phone.sees("go to Ana, Cy, Zoë, 李明 and Wolfgang Amadeus, split evenly")

    meet(phone.counting(), "Fight", "3", "2").sees("Winning by 1", TIME_IS_UP).tap("Kill")
    phone.sees("Ben, draw 2 Treasure cards face down.", "Ben, level 3")
    assert phone.taps == 4
    assert phone.when_sent("Anyone interfering?") < phone.when_sent(TIME_IS_UP) < phone.when_sent("Ben kills")

    phone.tap("Cy").sees("Super Munchkin").tap("Elf").sees("Elf, chosen").tap("Warrior").sees("Warrior, chosen")
    phone.switch("Super Munchkin").sees("Elf Super Warrior").tap("Thief").sees("Thief, chosen", "Warrior, chosen")
    phone.tap("Add a curse").type("Type it here", "Hiccups").sees("Lift Hiccups")
    for name in ("Tall hat", "Taller hat"):
        do("item", player="Cy", name=name, bonus=2, gold=600, slot="headgear")
    phone.sees("2 pieces of headgear").shot("munchkin-sheet").tap("Put away Tall hat").sees_no("and the limit is 1")
    phone.tap("Close").sees("Cy, level 1, gear +2").tap("End turn").sees("Cy: kick open the door")

    meet(phone, "Fight", "6", "2").sees("Losing by 3").tap("Add monster").sees("What level is").tap("2")
    phone.sees("How many treasures").tap("1").sees("How many levels").tap("1").sees("2 monsters: 8", "Losing by 5")
    phone.sees("Ben, level 3, gear +2, strength 5, strong enough to help").shot("munchkin-losing")
    assert fits(phone, "Wolfgang Amadeus", "joins the fight") and phone.in_view("Run away")
    phone.tap("Get help").sees("Who helps?").tap("Ben").sees("A Warrior wins the tie")
    phone.tap("Bribe").sees("helper promised?").tap("1").tap("Nothing else").sees("Bribe: 1 treasure")
    phone.tap("Enhancer").sees("Which monster?").tap("Monster 2").sees("enhancer add?").tap("5")
    phone.sees("does it add?").tap("1").sees("2 monsters: 13", "Worth 2 levels and 4 treasures")
    phone.tap("Run away").sees("Does Cy get away?", "Roll 4 or more to escape").shot("munchkin-running")
    phone.tap("We rolled a real one").sees("Which monster?").tap("Monster 2").sees("What did the die show?").tap("1")
    phone.sees("Bad Stuff for Cy").tap("More moves").sees("Nobody rolls for it").shot("munchkin-more")
    phone.tap("Take back the failed roll").sees("for monster 2 does not count").sees_no("Bad Stuff for Cy")
    do("roll", by="Cy", value=1)
    phone.sees("Bad Stuff for Cy").shot("munchkin-caught").tap("Death").sees("from the body: Ben, then")
    phone.tap("−1").sees("Does Ben get away?").sees_no("What penalty")
    phone.tap("More moves", "Escape with a card").sees("Which monster?").tap("Monster 2")
    phone.sees("Ben escapes monster 2 with a card").tap("Roll").skip()
    phone.sees("The dead come back", "loots 1st")
    phone.shot("munchkin-looting").tap("End turn").sees("Cy is back from the dead")

    do("level", player="Zoë", by=7)
    do("level", player="Ana", by=8)
    phone.sees("Ana can win with the next kill").shot("munchkin-race")
    assert fits(phone, "Wolfgang Amadeus's gear up", "Ana goes up") and phone.in_view("End turn")
    meet(phone.counting(), "Fight for 2 levels", "7", "3")
    phone.sees("This kill wins the game for Zoë").shot("munchkin-window")
    phone.sees(TIME_IS_UP).tap("Kill").sees("Zoë wins", "Rematch")
    assert phone.taps == 4


@pytest.mark.long
def test_three_phones_pile_into_a_fight_and_the_last_sane_player_wins(server, new_page):
    code, seats, do = begin(server, "munchkin-cthulhu", SIX[:4], guided=True)
    laptop = Screen(new_page(1280, 800), server, f"/table/{code}")
    ana, ben, cy = phones = [Phone(new_page()).open(f"{server.url}/seat/{seats[name]}") for name in SIX[:3]]
    ana.shot("munchkin-seat")
    ana.tap("Me: level 1, gear +0", "+1 gear")
    laptop.sees("Ana, level 1, gear +1")
    ana.shot("munchkin-seat-me")
    ana.tap("Close")
    laptop.tap("The cult").sees("Nobody is a Cultist.").tap("Convert").sees("Who joins the cult?").tap("Ana", "Ben")
    laptop.tap("Done").sees("Is there a Cultist card").tap("Convert").sees("Cult: Ana and Ben, +2 each in a fight")

    meet(laptop, "Fight", "2", "1").sees("Ana: 4", "Winning by 2")
    laptop.tap("Call for a goth").sees("Does Ana add a goth?").tap("No")
    ben.sees("Do you add a goth?")
    ben.tap("Yes", "4", "1", "1")
    laptop.sees("2 monsters: 6", "Losing by 2").sees_no("add a goth?")

    throws = [(ana, "Boost my side", "5"), (ben, "Boost Ana", "3"), (cy, "Boost monsters", "2")]
    ana.sees("Ana needs 3 more")
    for phone, name in ((ana, "fighter"), (cy, "bystander")):
        phone.shot(f"munchkin-seat-{name}")
    for phone, side, _ in throws:
        phone.tap(side)
        phone.sees("How much does the card add")
        expect(phone.page.locator(".settling")).to_have_count(0)
    together = (time.time() + 0.5) * 1000
    for phone, _, by in throws:
        phone.button(by).evaluate("(button, at) => { setTimeout(() => button.click(), at - Date.now()) }", together)
    for phone in phones:
        phone.sees("Ana is winning by 4")
    ben.sees("Cy gave +2")
    ben.shot("munchkin-seat-signed")
    laptop.sees("Ana: 12", TIME_IS_UP, "Winning by 4", "Ben gave +3", "Cy gave +2").shot("munchkin-fight-desktop")

    # One more card, and the table has its seconds again.
    laptop.frames.clear()
    cy.tap("Boost monsters", "2")
    laptop.sees("Winning by 2", TIME_IS_UP)
    assert laptop.when_sent("Anyone interfering?") < laptop.when_sent(TIME_IS_UP)
    ana.tap("More")
    ana.shot("munchkin-seat-more")
    ana.tap("Kill a monster with a card", "Monster 2")
    laptop.sees("#2 is dead", TIME_IS_UP).tap("Kill").sees("Ana kills 2 monsters", "Ana, level 3")
    laptop.counting().tap("End turn").sees("Ben: kick open the door")
    assert laptop.taps == 1
    meet(laptop.counting(), "Fight", "1", "1").sees(TIME_IS_UP).tap("Kill").sees("Ben, level 2")
    assert laptop.taps == 4

    do("item", player="Ben", name="Tall hat", bonus=2, gold=1000, slot="headgear")
    do("item", player="Ben", name="Chalk", bonus=1, gold=200, only="professor")
    ben.tap("Me: level 2, gear +2")
    ben.sees("Chalk: +1 bonus, 200 gold, Professor only, adds nothing now")
    ben.shot("munchkin-seat-items")
    laptop.tap("Sell items").sees("Which listed items").tap("Tall hat", "Done").sees("unlisted cards").shot(
        "munchkin-sale"
    )
    laptop.tap("0").sees("Ben, level 3, gear +0")
    ben.tap("Close")

    do("level", player="Zoë", by=8)
    laptop.sees("Zoë can win").shot("munchkin-race-desktop")
    laptop.tap("The cult").tap("Cure").sees("Who is cured?").tap("Ben").sees("Ben is cured")
    laptop.tap("The cult").tap("Cure").sees("Ana is the only Cultist, and cannot be cured.").tap("Close")
    for phone, me in ((ben, "Me: level 3, gear +0"), (cy, "Me: level 1, gear +0")):
        phone.tap(me, "Converted by a card", "Converted by a card")
    laptop.sees("Zoë is the only one outside the cult", "Zoë wins")
    ana.sees("Zoë wins")
    assert [phone.errors for phone in phones] == [[], [], []]
