import json
import re

import pytest

from companion.games.killers.pack import starter_pack
from tests.browser.screens import Screen
from tests.servers import ROOT

FOUR = ["Ana", "Ben", "Cy", "Di"]
TWELVE = [*FOUR, "Eli", "Zoë", "李明", "O'Neil", "محمد", "Jo 🎲", "Wolfgang Amadeus", "민준"]
INPUTS = ROOT / "tests" / "storage" / "inputs"
PACK = """type,name,health,attack,block,text,effects
killer,Axe,9,4,1,Chop,damage target by 2; charm target
killer,Brute,6,9,3,Roar,
killer,Crow,2,2,5,Peck,bleed target
killer,Doll,5,1,2,Stare,maim target
event,Trapdoor,,,,Down they go.,damage target by 9
"""


def play(server, code, *moves):
    with server.client() as client:
        for move in moves:
            made = client.post(f"/api/tables/{code}/moves", json=move)
            assert made.status_code == 200, made.text


def bring(screen, path):
    with screen.page.expect_file_chooser() as chooser:
        screen.tap("Import a file")
    chooser.value.set_files(path)
    return screen


def takes(screen, taps, *names):
    assert screen.counting().tap(*names).taps <= taps
    return screen


def above_the_question(screen, tile, question):
    last = screen.button(tile).bounding_box()
    return last["height"] >= 48 and last["y"] + last["height"] <= screen.words(question).bounding_box()["y"]


def test_back_from_the_packs_leads_to_where_they_were_opened(server, new_page):
    phone = Screen(new_page(), server).double_tap("Packs").sees("None yet").tap("Back").sees("Choose a game")
    phone.tap("Killers").seat("Ana").tap("Edit or import packs").sees("None yet").tap("Back").sees("Remove Ana")
    phone.tap("Back").tap("Packs").sees("None yet").tap("Back").sees("Choose a game")


@pytest.mark.long
def test_a_pack_is_imported_edited_exported_and_played_from_set_up_to_its_winner(server, new_page, tmp_path):
    (tmp_path / "Cabin.csv").write_text(PACK)
    phone = Screen(new_page(), server, "/new/killers").seat(*FOUR).sees("not the publisher's").shot("killers-setup")
    phone.tap("Edit or import packs").sees("None yet")
    bring(phone, INPUTS / "pack-bad.csv").sees('row 3, column health holds "lots"', "None yet").shot("packs")
    bring(phone, tmp_path / "Cabin.csv").sees("Add this pack?", "Cabin", "Brute").shot("pack-preview")
    phone.tap("Add the pack").sees("Added the pack").tap("Undo").sees("taken back", "None yet")
    bring(phone, tmp_path / "Cabin.csv").tap("Add the pack").sees("Added the pack").shot("pack-added").tap("Cabin")
    phone.sees("Killers, 4").shot("pack").tap("Brute").sees("How to write")
    phone.type("Effects", "damage rivals", enter=False).sees("needs a number").tap("How to write effects")
    phone.type("Effects", "1 damage to all rivals", enter=False).sees("applies: damage rivals by 1").shot("pack-card")
    phone.page.mouse.click(180, 10)
    phone.sees("Discard what you typed?").shot("pack-discard").tap("Keep editing").sees_no("Discard what")
    phone.page.go_back()
    phone.sees("Discard what you typed?").tap("Keep editing")
    phone.tap("Save").sees("Killers, 4").tap("Export")
    with phone.page.expect_download() as download:
        phone.tap("As JSON")
    assert download.value.suggested_filename == "Cabin.json"
    assert json.loads(download.value.path().read_bytes())["killers"][1]["effects"] == "damage rivals by 1"

    phone.tap("Play with it").sees("Cabin, chosen", "Remove Di").switch("We use a real coin").tap("Start")
    phone.sees("Who rolled highest?").tap("Ana").sees("does Ana pick?", "health 6, attack 9, block 3. Roar")
    phone.tap("Axe").sees("Ben pick?").tap("Brute").sees("Cy pick?").tap("Crow").sees("Di pick?").tap("Doll")
    phone.sees("Who rolled highest?").tap("Ana").sees("turn: Axe").shot("killers-four")
    takes(phone, 2, "Skill").sees("who is the target?").tap("Brute").sees("Brute, 4 health", "charmed")
    assert phone.taps == 2
    phone.tap("Axe").sees("Brute is charmed, and cannot attack Axe.").shot("killers-charmed")
    takes(phone, 1, "Event").sees("Event card: Trapdoor. Down they go.").shot("killers-card").tap("Crow")
    phone.sees("Brute takes 1 event card from Crow", "turn: Doll")
    assert phone.taps == 2
    takes(phone, 1, "Block").sees("Doll, 5 health, Di · attack 1 · block 2 · 1 card, blocking 2", "turn: Axe")
    takes(phone, 2, "Brute").sees("Axe kills Brute", "turn: Doll")
    play(server, phone.code, *[{"do": "pass"}, {"do": "attack", "target": "Doll"}], {"do": "pass"})
    phone.sees("Doll, 1 health", "Doll passes").tap("Doll").sees("Ana wins", "Rematch").shot("killers-end")

    phone.tap("Another game").tap("Killers").tap("Edit or import packs").sees("Your packs")
    phone.tap("Cabin").tap("More").tap("Delete this pack").sees("cannot be undone").tap("Delete").sees("None yet")


@pytest.mark.long
def test_real_cards_are_typed_in_once_and_kept(server, new_page):
    code = server.table("killers", FOUR, guided=True, real_cards=True)
    others = [
        {"do": "pick", "killer": name, "health": 4, "attack": 2, "block": 1} for name in ("Brute", "Crow", "Doll")
    ]
    play(server, code, {"do": "give-turn", "player": "Ana"})
    phone = Screen(new_page(), server, f"/table/{code}").tap("Type a killer in").sees("Ana's killer")
    for label, text in {"Name": "Axe", "Health": "ten", "Attack": "4", "Block": "1"}.items():
        phone.type(label, text, enter=False)
    phone.tap("Pick this killer").sees('Health needs a whole number from 1 to 99,999, not "ten"').shot("killers-typing")
    phone.type("Health", "10", enter=False).tap("Pick this killer").sees("Ana picks Axe.")
    play(server, code, *others, {"do": "give-turn", "player": "Ana"})
    phone.sees("turn: Axe").tap("Event").sees("What does the event card do?").shot("killers-effects")
    phone.tap("Bleeding").tap("A chosen killer").tap("That is all").sees("who is the target?").tap("Doll")
    takes(phone, 1, "Event: bleed target").sees("Brute: who is the target?").tap("Axe").sees("Axe is bleeding")
    phone.shot("killers-real").tap("Keep our cards for next time").sees("4 killers and 1 button")
    phone.tap("Keep as a new pack").sees("Kept in Our cards.").sees_no("for next time")
    wipe = [{"damage": 99, "target": name} for name in ("Axe", "Brute", "Doll")]
    play(server, code, {"do": "event", "effects": wipe})
    phone.sees("Cy wins").tap("Keep our cards").sees("Add to Our cards").shot("killers-keep").tap("Add to Our cards")
    phone.sees("Your cards are kept in Our cards.").tap("Another game").tap("Killers")
    phone.sees("Our cards, chosen", "4 killers, real event cards, 2 buttons")


@pytest.mark.long
def test_twelve_killers_fit_a_phone(server, new_page):
    starter = starter_pack().model_dump()
    pack = starter | {"events": [card for card in starter["events"] if card["name"] == "Bats in the Attic"]}
    names = [killer["name"] for killer in starter["killers"]]
    picks = [{"do": "pick", "killer": name} for name in names[2:]]
    first = {"do": "give-turn", "player": "Ana"}
    code = server.table("killers", TWELVE, guided=True, pack=pack)
    play(server, code, first)
    phone = Screen(new_page(), server, f"/table/{code}").sees("does Ana pick?").shot("killers-draft")
    ills = [{"apply": status, "target": names[4]} for status in ("bleeding", "maimed", "charmed")]
    play(server, code, *picks, first, {"do": "block"}, {"do": "skill", "effects": ills})
    phone.sees("Maimed: cannot attack or block").shot("killers-maimed").tap("Event").sees("Event card: Bats")
    phone.shot("killers-twelve")
    assert above_the_question(phone, names[-1], "turns up Bats")
    # The card grows as it is turned up.
    phone._until(lambda _: phone.words("Event card: Bats").bounding_box()["height"] > 48, "the whole card")
    card, news = (phone.words(text).bounding_box() for text in ("Event card: Bats", "turns up Bats"))
    assert card["y"] + card["height"] <= news["y"]
    assert all(map(phone.in_view, ["Skill", "Block", "Event", "Pass"]))

    code = server.table("killers", TWELVE[:6], guided=True, double_trouble=True)
    play(server, code, first, *picks, first)
    phone = Screen(phone.page, server, f"/table/{code}").sees(f"turn: {names[2]}")
    phone.counting().tap(f"Switch to {names[8]}").sees(f"turn: {names[8]}").tap(names[3])
    assert phone.sees(f"{names[8]} attacks {names[3]}").taps == 2
    takes(phone, 1, f"{names[9]}: Block").sees(f"{names[9]} blocks").shot("killers-double")
    assert above_the_question(phone, names[-1], re.compile("blocks"))
    phone.tap(names[10]).sees("Cy's own killer. Hit it anyway?")
