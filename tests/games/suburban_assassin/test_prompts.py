"""What a guided table is asked, and how many taps it takes."""

from itertools import product

import pytest

from companion.engine.chance_moves import DrawAll
from companion.engine.errors import Forbidden
from companion.engine.frames import questions
from companion.engine.model import TABLE
from companion.games.suburban_assassin.moves import Lock
from companion.games.suburban_assassin.options import SuburbanOptions
from companion.games.suburban_assassin.state import REVIVAL_SECONDS
from tests.games.suburban_assassin.suburb import FOUR, TWO, Table


def test_every_order_is_one_button_and_stays_on_offer_once_it_is_in():
    table = Table(guided=True)
    [prompt] = table.asked("Ana")
    assert [answer.label for answer in prompt.answers] == ["Kill Ben", "Kill Cy", "Defend", "Do nothing"]
    assert {(answer.style, answer.tile, len(answer.blanks)) for answer in prompt.answers} == {("plain", None, 0)}
    table.tap("Defend", viewer="Ana")
    assert (table.asked("Ana"), table.frame().awaited) == ([], ["p2", "p3"])
    assert all(event.audience == ["p1"] for event in table.events("order", player="Ana", action="nothing"))


def test_one_tap_brings_the_night_and_one_says_that_everyone_has_moved():
    table = Table(guided=True).orders(Ana="defend", Ben="nothing", Cy="nothing")
    assert not table.view()["free_spin"]
    table.tap("Let night fall")
    assert table.view("table")["free_spin"]
    assert table.frame("Ana").board.secrets[0].startswith(f"Your last spin: {table.game.players['p1'].spin}")
    assert table.frame("table").board.secrets == []
    assert table.tap("Everyone has moved").at == (2, "orders", None)


def test_on_an_unnumbered_board_what_happens_is_told_in_any_order_and_nothing_is_typed():
    table = Table(FOUR, guided=True).do("lock")
    assert not [blank for p in questions(table.game) for a in p.answers for blank in a.blanks if "text" in blank.kind]
    table.tap("A tiny assassin strikes", "Cy", "Di").refuses("no move left", "land", player="Cy")
    assert (table.who("dead"), table.who("kills"), table.at[2]) == (["Cy"], ["Di"], "Ana")
    assert "Di, take your tiny assassin home." in table.news
    table.tap("Pawns meet", "Ben", ["Di"])
    assert (len(table.who("stunned")), table.game.movers) == (1, ["p1", "p4"])


def test_a_table_that_has_placed_a_tiny_assassin_by_its_square_goes_on_naming_squares():
    table = Table(guided=True).do("children", player="Cy", count=1).do("place", player="Cy", squares=[7]).do("lock")
    table.refuses("Ana's move", "land", player="Ben")
    with pytest.raises(Forbidden):
        table.seat("Ben", "moved")
    assert table.tap("Say which square", "7").who("dead") == ["Ana"]


@pytest.mark.parametrize("option", ["managerless", "players_report"])
def test_phones_play_a_round_by_themselves(option):
    table = Table(FOUR, guided=True, **{option: True})
    for name in FOUR:
        table.taps(name, "Do nothing")
    table.taps("Ben", "A tiny assassin strikes", "Ana")
    table.taps("Di", "Retire")
    assert (table.taps("Cy", "Everyone has moved"), table.at) == (1, (2, "orders", None))
    for name in ("Ana", "Cy"):
        table.taps(name, "Defend")
    assert (table.frame(TABLE).waiting.words, table.game.timer()) == (
        "Ben spins next: a 9 or 10 comes back.",
        (REVIVAL_SECONDS, DrawAll()),
    )
    table.taps("Ben", "Spin")
    assert (table.game.lying_low, table.game.timer()) == ([], None)


def test_nobody_is_hurried_at_a_real_spinner():
    table = Table(guided=True, real_chance=True).do("lock").do("draw-all").do("land", player="Ana", ambush="Ben")
    table.do("moved").do("lock").do("draw-all")
    assert (table.game.lying_low, table.game.timer()) == (["p1"], None)


def test_numbered_squares_are_the_main_question_and_show_on_the_tiles():
    table = Table(guided=True, numbered_squares=True).do("lock").tap("Say which square", "12")
    assert table.frame().board.tiles[0].figure == "12"


def test_a_round_with_nobody_to_attack_locks_by_itself_and_the_finale_is_offered():
    table = Table(TWO, guided=True).do("lock")
    [end] = [prompt for prompt in table.frame().prompts if prompt.key == "end"]
    assert end.aside and end.answers[0].confirm
    table.tap("Someone retires", "Ana").tap("Everyone has moved")
    assert table.at == (2, "moving", "Ben")
    assert table.tap("Start the finale").at[1] == "money"


def test_a_lone_player_may_still_defend_if_that_stops_tiny_assassins():
    table = Table(TWO, guided=True, defence_stops_assassins=True)
    assert table.do("lock").tap("Someone retires", "Ana").tap("Everyone has moved").at == (2, "orders", None)


def test_the_finale_stops_only_for_a_choice_of_target():
    names = [*FOUR, "Eve", "Flo", "Gus"]
    table = Table(names, guided=True).finale(**{name: amount for amount, name in enumerate(names)})
    while not table.game.over:
        [asked] = table.asked(table.at[2])
        assert asked.question == "Who do you strike?" and len(asked.answers) > 1
        assert table.taps(table.at[2], asked.answers[0].label) == 1
        assert len(table.news) <= 4, "only the last blow is news"
    assert Table(guided=True).finale(Ana=1, Ben=2, Cy=3).game.over


def test_the_timer_locks_the_orders():
    table = Table(order_seconds=45)
    assert table.game.timer() is None
    table.do("order", player="Ana", action="nothing")
    assert (table.game.timer(), table.do("lock").game.timer(), Table().game.timer()) == ((45, Lock()), None, None)


def test_the_set_up_offers_the_pace_the_manager_the_timer_and_five_house_rules():
    asked = SuburbanOptions.asked()
    assert [str(label) for label, _ in asked["pace"].choices.values()] == ["As written", "Party: back after two misses"]
    assert {"managerless", "order_seconds", "numbered_squares"} <= set(asked)
    assert {name for name, mark in asked.items() if mark.matters} == {"pace", "managerless", "players_report"}
    assert sum(mark.house_rule for mark in asked.values()) == 5


def test_with_nobody_left_to_act_no_options_loop_or_leave_nothing_to_tap():
    switches = ("guided", "auto_chance", "managerless", "real_chance", "permanent_revenge")
    for values in product([False, True], repeat=len(switches)):
        table = Table(TWO, **dict(zip(switches, values, strict=True))).do("lock")
        if table.game.requests():
            table.do("draw-all")
        table.do("land", player="Ana", ambush="Ben").do("land", player="Ben", ambush="Ana")
        assert any(not prompt.aside for prompt in questions(table.game))


def test_secret_spins_are_on_offer_with_a_real_spinner_and_no_manager():
    table = Table(managerless=True, real_chance=True).orders(Ana="defend").do("lock")
    assert table.tap("Spin", viewer="Ana").at[1] == "moving"


def test_phones_are_called_to_their_secret_spins_whatever_they_ordered():
    table = Table(TWO, guided=True, players_report=True, real_chance=True)
    table.do("order", player="Ana", action="kill", target="Ben").do("order", player="Ben", action="nothing")
    spins = [prompt for prompt in questions(table.game) if prompt.key == "chance" and prompt.owner]
    assert [prompt.quiet for prompt in spins] == [False, False]
