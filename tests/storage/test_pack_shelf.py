import pytest

from companion.engine.errors import Refusal
from companion.games.killers.editing import changed, merged, swapped
from companion.games.killers.pack import MOST_BUTTONS, EventCard, KillerCard, Pack
from companion.storage import pack_shelf, settings

AXE = KillerCard(name="Axe", health=10, attack=4, block=1, skill="Chop")
DOLL = KillerCard(name="Doll", health=2, attack=1, block=2)


def test_a_pack_never_takes_the_place_or_the_name_of_another(database):
    keys = [database.write_now(pack_shelf.add, Pack(name=name, killers=[AXE])) for name in ("Ours", "OURS")]
    assert [pack.name for pack in database.read_now(pack_shelf.kept).values()] == ["Ours", "OURS 2"]
    with pytest.raises(Refusal, match='Another pack is called "ours"'):
        database.write_now(pack_shelf.change, keys[1], lambda pack: changed(pack, name="ours"))


def test_of_two_edits_both_land_or_one_is_refused(database):
    key = database.write_now(pack_shelf.add, Pack(killers=[AXE, DOLL]))

    def swap(old, new):
        return database.write_now(pack_shelf.change, key, lambda pack: swapped(pack, old, new))

    stronger = AXE.model_copy(update={"attack": 5})
    swap(AXE, stronger)
    swap(None, EventCard(name="Fog"))
    with pytest.raises(Refusal, match="changed on another screen"):
        swap(AXE, None)
    with pytest.raises(Refusal, match='Two killers are called "doll"'):
        swap(None, DOLL.model_copy(update={"name": "doll"}))
    assert swap(DOLL, None) == Pack(killers=[stronger], events=[EventCard(name="Fog")])
    database.write_now(pack_shelf.drop, key)
    with pytest.raises(Refusal, match="deleted"):
        swap(None, DOLL)


def test_adding_a_games_cards_loses_neither_namesake_and_twice_is_once():
    other, learnt = (
        DOLL.model_copy(update={"health": 3}),
        AXE.model_copy(update={"skill": "", "effects": "maim target"}),
    )
    new = [other, learnt], ["heal self by 1"]
    pack = merged(Pack(killers=[AXE, DOLL], buttons=["bleed target"]), *new)
    assert [(card.name, card.health, card.skill, card.effects) for card in pack.killers] == [
        ("Axe", 10, "Chop", "maim target"),
        ("Doll", 2, "", ""),
        ("Doll 2", 3, "", ""),
    ]
    assert pack.buttons == ["heal self by 1", "bleed target"]
    assert merged(pack, *new) == pack


def test_a_full_row_of_buttons_makes_way_for_the_games_own():
    old = [f"heal self by {amount}" for amount in range(1, MOST_BUTTONS + 1)]
    assert merged(Pack(buttons=old), [], ["maim target", old[-1]]).buttons == ["maim target", *old[:-2], old[-1]]


def test_set_up_outlives_a_deleted_pack_and_one_that_cannot_be_read(database):
    key = database.write_now(pack_shelf.add, Pack())
    database.write_now(settings.keep, "packs", "newer", {"version": 2})
    database.write_now(pack_shelf.prefer, key, True)
    assert database.read_now(pack_shelf.preferred) == (key, True)
    database.write_now(pack_shelf.drop, key)
    assert (database.read_now(pack_shelf.kept), database.read_now(pack_shelf.preferred)) == ({}, ("", False))
