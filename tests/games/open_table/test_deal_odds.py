"""Over many seeds, every deal comes up as often as chance predicts."""

from collections import Counter
from math import sqrt

from companion.engine.chance import Seed, draw
from companion.engine.play import play, read_move
from tests.scripts import Script

DEALS = 10_000
FIVE = ("Ana", "Ben", "Cy", "Di", "Eli")


def outcomes(script, data, times):
    """The game after the same move under each of so many seeds."""
    move = read_move(script.game, data)
    return (play(script.game, move, [Seed(str(seed).encode())]).game for seed in range(times))


def deals(script, data):
    """The same for a deal, without the copy and the log that are most of a move's work. It is one game throughout."""
    game, move = script.game.copied(), read_move(script.game, data)
    whole_moves = outcomes(script, data, 20)
    for seed in range(DEALS):
        game.secrets.deals, seeds = 0, [Seed(str(seed).encode())]
        move.apply(game)
        for request in game.requests():
            game.on_chance(request, draw(seeds, request)[0])
        game.take_events()
        assert seed >= 20 or game.secrets == next(whole_moves).secrets
        yield game


def assert_as_chance_predicts(counts, chances, times):
    """Each count is within four standard deviations."""
    assert set(counts) == set(chances)
    for outcome, chance in chances.items():
        assert abs(counts[outcome] - times * chance) < 4 * sqrt(times * chance * (1 - chance)), (outcome, counts)


def test_each_seat_gets_each_card_as_often_as_the_pile_holds_it():
    script, pile = Script("open-table", FIVE, counters=[]), {"Wolf": 2, "Seer": 1, "Villager": 4}
    deal = {"do": "deal", "cards": [{"name": name, "count": count} for name, count in pile.items()]}
    games = deals(script, deal)
    counts = Counter((player, hand.card) for game in games for player, hand in game.secrets.hands.items())
    chances = {(player, name): count / 7 for player in script.game.players for name, count in pile.items()}
    assert_as_chance_predicts(counts, chances, DEALS)


def test_each_of_the_24_rings_of_five_is_as_likely_as_any_other():
    games = deals(Script("open-table", FIVE, counters=[]), {"do": "deal", "ring": True})
    counts = Counter(frozenset(game.secrets.targets(game.still_in).items()) for game in games)
    assert len(counts) == 24
    assert_as_chance_predicts(counts, dict.fromkeys(counts, 1 / 24), DEALS)


def test_a_latecomer_is_as_likely_to_hunt_any_player_who_is_still_in():
    script = Script("open-table", FIVE, counters=[]).do("deal", ring=True).do("caught", player="Ben")
    games = outcomes(script, {"do": "join", "player": "Flo"}, 400)
    counts = Counter(game.secrets.targets(game.still_in)["p6"] for game in games)
    assert_as_chance_predicts(counts, dict.fromkeys(script.game.still_in, 1 / 4), 400)
