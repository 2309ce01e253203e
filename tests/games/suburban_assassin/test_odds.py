"""The rulebook's odds, by exact enumeration through the rules."""

from fractions import Fraction
from itertools import product

import pytest

from companion.engine.play import play, read_move
from tests.games.suburban_assassin.suburb import FOUR, TWO, Table


def after(game, move, **fields):
    return play(game, read_move(game, {"do": move, **fields}), []).game


def faces(game):
    """The game after each face of the one spin that is open."""
    [request] = game.requests()
    return [after(game, "spin", by=game.name(request.by), value=value) for value in range(1, 11)]


def share(games, happened):
    return Fraction(sum(map(happened, games)), len(games))


@pytest.mark.parametrize(("order", "odds"), [("nothing", ["1/2", "3/4", "7/8"]), ("defend", ["1/4", "3/8", "7/16"])])
def test_being_killed(order, odds):
    for count, expected in enumerate(odds, 1):
        start = Table(FOUR).orders(Di=order, **dict.fromkeys(FOUR[:count], "Di")).do("lock").game
        names, games = [start.name(request.by) for request in start.requests()], [start]
        # Every face for the first to spin, and one odd and one even for the rest.
        for name in names:
            values = range(1, 11) if name == names[0] else (3, 8)
            games = [after(game, "spin", by=name, value=value) for game, value in product(games, values)]
        assert share(games, lambda game: game.players["p4"].dead) == Fraction(expected)


def test_revival_revenge_block_and_surprise():
    table = Table(TWO).kills(Ana="Ben").moves_on().do("lock")
    assert share(faces(table.game), lambda game: not game.players["p2"].dead) == Fraction(1, 5)
    table.spins(Ben=9).do("return", player="Ben", revenge=True)
    assert share(faces(table.game), lambda game: game.players["p1"].dead) == Fraction(2, 5)
    table = Table(TWO).finale(Ana=1, Ben=2)
    assert share(faces(table.game), lambda game: game.players["p2"].hp == 3) == Fraction(2, 5)
    table.spins(Ana=1).spins(Ana=2, Ben=1)
    assert share(faces(table.game), lambda game: game.players["p2"].hp == 5) == Fraction(3, 10)


def boss_wins(game, known):
    """A block or a tie only repeats a position, and at the same odds for everyone, so neither is followed."""
    if game.over:
        return Fraction(game.outcome.winners == [game.boss])
    key = (tuple(seated.hp for seated in game.players.values()), game.turn, game.target, game.surprise_tried)
    if key not in known:
        if game.surprise_is_due:
            games = faces(game)
        elif game.contest:
            games = [after(game, "real-outcome", players=[game.name(player)]) for player in game.contest.players]
        elif game.target:
            games = [after(game, "spin", by=game.name(game.target), value=1)]
        else:
            games = [after(game, "strike", target=game.name(rival)) for rival in game.rivals]
        known[key] = sum(boss_wins(following, known) for following in games) / len(games)
    return known[key]


@pytest.mark.parametrize(("hp", "odds"), [(5, "23/40"), (3, "31/80"), (1, "7/40")])
def test_the_survivor_beats_the_boss(hp, odds):
    table = Table(TWO).finale(Ana=1, Ben=2).do("adjust", player="Ana", figure="hp", by=hp - 5)
    assert 1 - boss_wins(table.game, {}) == Fraction(odds)


@pytest.mark.parametrize(("brawlers", "odds"), [(1, "17/40"), (2, "413/640"), (3, "35543/51840")])
def test_the_boss_wins(brawlers, odds):
    names = FOUR[: brawlers + 1]
    table = Table(names).finale(**{name: amount for amount, name in enumerate(names)})
    assert boss_wins(table.game, {}) == Fraction(odds)
