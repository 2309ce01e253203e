from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.scripts import Script


def test_the_loser_of_the_flip_is_out_and_the_turn_passes_from_them():
    script = Script("sudden-death").refuses("Nothing hangs", "flip").do("challenge", target="Cy")
    script.do("flip", value="death")
    assert (script.each("out"), script.each("kills"), script.view()["turn"]) == ([1, 0, 0], [0, 0, 1], "Ben")
    assert (script.view()["armory"], script.view()["discard"]) == (None, None)


@pytest.mark.parametrize("chances", ["1/4 1/4 1/2", "1/4 1/8 1/4 3/8", "5/32 3/32 5/32 5/32 3/16 1/4"])
def test_the_seats_win_as_often_as_the_help_says(chances):
    expected = dict(zip("ABCDEF", map(Fraction, chances.split()), strict=False))
    wins = Counter()
    for faces in product(("life", "death"), repeat=len(expected) - 1):
        script = Script("sudden-death", expected, next_seat=True)
        for face in faces:
            script.do("flip", value=face)
        wins.update(script.view()["winners"])
    assert {seat: Fraction(count, wins.total()) for seat, count in wins.items()} == expected


def test_the_house_can_fix_the_target_as_the_next_seat():
    script = Script("sudden-death", next_seat=True).refuses("The next seat is Ben's", "challenge", target="Cy")
    assert script.do("challenge", target="Ben").do("flip", value="life").each("out") == [False, True, False]


@pytest.mark.parametrize(("face", "turn"), [("life", "Ana"), ("death", "Cy")])
def test_the_house_can_keep_the_winner_on(face, turn):
    script = Script("sudden-death", winner_stays_on=True).do("challenge", target="Cy").do("flip", value=face)
    assert script.view()["turn"] == turn


@pytest.mark.parametrize("seed", [b"1", b"2", b"3", b"4"])
def test_challenging_someone_else_buys_no_second_flip(seed):
    script = Script("sudden-death", seed=seed)
    fate = script.do("challenge", target="Ben").do("flip").each("out")[0]
    assert script.do("undo").do("undo").do("challenge", target="Cy").do("flip").each("out")[0] == fate
