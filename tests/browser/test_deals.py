"""Secret roles, a whisper and a ring at the open table, on the referee's screen, a phone and the TV."""

import pytest

from tests.browser.crowds import LONG_NAMES
from tests.browser.phones import Phone
from tests.browser.screens import Screen
from tests.browser.tvs import Tv

LONG = "Maximiliane von Hohenberg"
OVERVIEW = "Who holds what"


def dealt(server, code, key):
    return {name: held[key] for name, held in server.view(code)["players"].items()}


def look(referee, name, *secrets):
    """One player's turn with the device."""
    referee.tap(f"I am {name}").sees("Have another look")
    with referee.holding("Hold to see your secrets"):
        referee.sees(*secrets).shot("deals-passed-card")
    referee.taps += 1
    referee.sees_no(secrets[0]).tap("Cover it")


def overview(referee, shot, *secrets):
    referee.tap(OVERVIEW).sees("no player can see").sees_no(secrets[0])
    with referee.holding("Hold to see"):
        referee.sees(*secrets).shot(shot).sees(*secrets)
    referee.sees_no(secrets[0]).tap("Close")


@pytest.mark.long
def test_roles_a_whisper_and_a_ring_to_its_end(server, new_page):
    with server.client() as api:
        setup = {"game": "open-table", "players": ["Ana", "Ben", "Cy", LONG], "options": {"counters": []}}
        made = api.post("/api/tables", json=setup).json()
    code = made["code"]
    ana, ben = (Phone(new_page(360, 640)).open(f"{server.url}/seat/{made['seats'][name]}") for name in ("Ana", "Ben"))
    tv = Tv(new_page(1280, 720), server, f"/tv/{code}")
    referee = Screen(new_page(360, 640), server, f"/table/{code}").tap("Secrets").shot("deals-menu")
    referee.tap("Deal roles or a ring").tap("Deal").sees("There is nothing to deal")
    referee.type("Role 1", "Werewolf", enter=False).tap("Werewolf: more").tap("Knows nobody").tap("Werewolf")
    referee.sees("Knows: Werewolf").shot("deals-form-knows").tap("Add a role").type("Role 2", "Seer", enter=False)
    referee.sees("1 card is missing").tap("Deal").sees("only 3 cards for 4 players")
    referee.type("Everyone else is", "Villager", enter=False).sees("1 player gets Villager").shot("deals-form")
    referee.double_tap("Deal").sees("Pass to Cy").counting()
    cards = dealt(server, code, "card")
    assert sorted(cards.values()) == ["Seer", "Villager", "Werewolf", "Werewolf"]
    for name in ("Cy", LONG):
        look(referee, name, "This is your card.", cards[name])
    assert referee.taps == 6
    ana.sees("The cards are dealt")
    assert cards["Ana"] in ana.peek() and cards["Ana"] not in ana.text
    referee.sees("Show a card").sees_no("Seer").shot("deals-table")
    overview(referee, "deals-overview", f"Seer: {next(name for name in cards if cards[name] == 'Seer')}")

    referee.sees_no("Seer").tap("Whisper").tap("Ben").shot("deals-whisper").tap("Done")
    referee.type("Type it here", "<b>Trust</b> nobody.").sees("The referee has whispered")
    for phone in (ana, ben):
        phone.sees("The referee has whispered")
    assert "for you: “<b>Trust</b> nobody.”" in ben.peek() and "not for you" in ana.peek()
    ben.shot("deals-phone")
    ben.button("Hold to see your secrets").hover()
    ben.page.mouse.down()
    ben.shot("deals-phone-card")
    ben.page.mouse.up()
    ana.tap("Show my card")
    ana.sees("Everyone will see it")
    ana.tap("Show my card")
    referee.sees(f"Ana, {cards['Ana']}").tap("Show a card").tap(LONG).sees("card to everyone?").tap(LONG)
    tv.sees(f"{LONG} shows a card", cards["Ana"]).shot("deals-tv")
    assert not any("Trust" in str(frame) for frame in tv.frames)

    referee.shot("deals-shown").tap("Secrets").shot("deals-menu-dealt").tap("Change the deal").sees("Knows: Werewolf")
    referee.tap("A ring").tap("Deal").sees("Everyone loses the card").tap("Deal again").sees("Pass to Cy")
    targets = dealt(server, code, "target")
    look(referee, "Cy", "This is your target.", targets["Cy"])
    referee.tap("Back to the table").sees("Someone was caught")
    ana.sees("The ring is dealt")
    assert targets["Ana"] in ana.peek()
    ana.shot("deals-phone-ring")
    ana.tap("I was caught")
    ana.sees("That puts you out")
    ana.tap("I was caught")
    referee.sees("Ana has been caught", "check your target").resize(740, 360)
    overview(referee, "deals-ring-sideways", "Each hunts the next", "Catches:")
    referee.resize(360, 640)
    tv.sees("3 players are in the ring").shot("deals-tv-ring")
    referee.counting().tap("Someone was caught").sees("Who was caught?").shot("deals-caught")
    referee.double_tap("Cy").sees("Cy has been caught")
    assert referee.taps == 2
    referee.tap(LONG).tap("Was caught").sees("Ben wins").shot("deals-end")
    tv.sees("Ben wins").shot("deals-tv-end")
    assert sum(dealt(server, code, "kills").values()) == 3


@pytest.mark.long
def test_a_saved_deal_takes_one_tap_and_a_referee_who_plays_is_sent_no_card(server, new_page):
    deal = {"cards": [{"name": "Spymaster"}], "rest": "Diplomat"}
    code = server.table("open-table", ["Ana", "Ben", "Cy"], managerless=True, turn_marker=True, deal=deal)
    referee = Screen(new_page(360, 640), server, f"/table/{code}").sees("Deal the cards").shot("deals-saved")
    referee.tap("Deal the cards").sees("Pass to Ana").tap("Back to the table").sees("Show a card").sees_no(OVERVIEW)
    referee.shot("deals-with-counters").tap("Secrets").tap("Deal again").sees("Everyone loses the card")
    referee.tap("Deal again").sees("Pass to Ana")
    assert not referee.was_sent("Spymaster") and not referee.was_sent("Diplomat")
    look(referee, "Ana", "This is your card.")
    assert referee.was_sent("Spymaster") != referee.was_sent("Diplomat")


@pytest.mark.long
def test_twelve_long_names_with_long_cards_and_whispers_fit(server, new_page):
    names, wolf = LONG_NAMES[:12], "The werewolf of the old mill by the river"
    with server.client() as api:
        made = api.post(
            "/api/tables", json={"game": "open-table", "players": names, "options": {"counters": []}}
        ).json()

    def play(*moves):
        with server.client() as api:
            for move in moves:
                api.post(f"/api/tables/{made['code']}/moves", json=move).raise_for_status()

    shows = [{"do": "show", "player": name} for name in names[:6]]
    whispers = [{"do": "whisper", "to": names, "text": f"{number} " + "Beware the mill. " * 11} for number in range(3)]
    play({"do": "deal", "cards": [{"name": wolf, "count": 12, "knows": [wolf]}]}, *whispers, *shows)
    phone = Phone(new_page(360, 640)).open(f"{server.url}/seat/{made['seats'][names[-1]]}")
    Tv(new_page(1280, 720), server, f"/tv/{made['code']}").sees(wolf).shot("deals-twelve-tv")
    phone.button("Hold to see your secrets").hover()
    phone.page.mouse.down()
    assert "Older whispers are in the log" in phone.text
    assert phone.page.locator(".held").evaluate("card => card.scrollHeight <= card.clientHeight")
    phone.shot("deals-twelve-card")
    referee = Screen(new_page(360, 640), server, f"/table/{made['code']}").sees(wolf).shot("deals-twelve")
    play({"do": "deal", "ring": True}, *({"do": "caught", "player": name} for name in names[1:3]))
    referee.sees("Someone was caught").resize(740, 360)
    overview(referee, "deals-twelve-ring", "Each hunts the next", "Catches:")
