"""The referee's screens in other languages, whose words are longer. `--language` takes any other playthrough there."""

import pytest

from companion.engine.language import ENGLISH, offered_languages
from companion.games import GAMES
from companion.games.killers.pack import starter_pack
from tests.browser.layout import SIZES
from tests.browser.test_layout import Tour, look_at_a_full_table
from tests.servers import SEEDED, Server

FIVE = ["Ana", "Ben", "Cy", "Zoë", "Wolfgang"]


@pytest.fixture
def tour(tmp_path, new_page, language):
    with Server(tmp_path / "served.db", SEEDED, language=language) as server:
        yield Tour(new_page(*SIZES[0], reduced_motion="reduce"), server).sees("Start a game night")


def sit_down(tour, game, *moves, **options):
    code = tour.server.table(game, FIVE, guided=True, **options)
    tour.play(code, *moves).go(f"/table/{code}", "More")
    return code


@pytest.mark.parametrize(
    ("language", "game", "words"), [("de", "munchkin", "Revanche"), ("fr", "true-killer", "Revanche")]
)
def test_a_full_table_fits_a_small_phone(tour, game, words):
    tour.sizes = SIZES[:1]
    code = look_at_a_full_table(tour, game)
    assert words in tour.go(f"/table/{code}", "Rematch").settled().layout.in_view()


@pytest.mark.long
@pytest.mark.parametrize("language", ["de", "fr"])
def test_every_game_fits_a_small_phone(tour):
    tour.sizes = SIZES[:1]
    for game in GAMES:
        look_at_a_full_table(tour, game)


@pytest.mark.long
@pytest.mark.parametrize("language", [each.tag for each in offered_languages() if each is not ENGLISH])
def test_an_evening_of_five_games(tour, language):
    """Its screenshots are for whoever checks a translation."""
    numbers = iter(range(1, 100))

    def shot(name):
        return tour.shot(f"{language}/{next(numbers):02}-{name}")

    shot("home").tap("Settings").sees("Language")
    shot("settings").tap("Back", "Start a game night").sees("Nobody is here yet")
    shot("night")

    code = sit_down(tour, "true-killer", {"do": "challenge", "target": "Ben"})
    tour.sees("Does Ben wager?")
    shot("murderville-wager").tap("5").sees("How many cards does Ana stake?")
    shot("murderville-stake").tap("1").sees("Who threw higher?").tap("Ana").sees("How many cards does Ben owe?")
    shot("murderville-debt").tap("Rules").sees("A ruling is")
    shot("murderville-help").tap("Close").play(code, {"do": "stop", "winners": ["Ana"]}).sees("Rematch")
    shot("murderville-end").go("/new/werewolf", "Suggested for 5 players")
    shot("werewolf-set-up")

    code = sit_down(tour, "werewolf", deal={"Ben": "werewolf", "Ana": "seer"}, managerless=True)
    tour.sees("Waiting for 5 picks")
    shot("werewolf-night").tap("Pass the device", "I am Ana").sees("Pick a player")
    with shot("werewolf-pick").holding("Hold to see your secrets"):
        tour.sees("Seer")
        shot("werewolf-card")
    tour.tap("Ben", "Hand it in", "Back to the table")
    tour.play(code, *({"do": "pick", "player": name, "target": "Zoë" if name == "Cy" else "Cy"} for name in FIVE[1:]))
    tour.skips_to("Waiting for 4 votes")
    shot("werewolf-day").play(code, {"do": "stop", "winners": ["Ben"]}).skips_to("Rematch")

    code = sit_down(tour, "munchkin")
    tour.sees("Ana: kick open the door")
    shot("munchkin-turn").tap("Fight", "6").sees("How many treasures").tap("2").sees("Losing by 5")
    shot("munchkin-fight").tap("Run away").sees("Does Ana get away?")
    shot("munchkin-running").play(code, {"do": "roll", "by": "Ana", "value": 1}).skips_to("Bad Stuff for Ana")
    shot("munchkin-caught").tap("Log").sees("Close")
    shot("munchkin-log").tap("Close", "More").sees("Correct a player")
    shot("munchkin-menu").tap("Close").play(code, {"do": "stop", "winners": ["Zoë"]}).skips_to("Rematch")

    first = {"do": "give-turn", "player": "Ana"}
    code = sit_down(tour, "killers", first)
    tour.sees("does Ana pick?")
    picks = [{"do": "pick", "killer": killer.name} for killer in starter_pack().killers[:5]]
    shot("killers-draft").play(code, *picks, first, {"do": "block"}).skips_to("Pass")
    shot("killers-turn").play(code, {"do": "stop", "winners": ["Ana"]}).skips_to("Rematch")

    scores = [{"do": "score", "player": name, "value": 7 * seat - 4} for seat, name in enumerate(FIVE + FIVE[:2])]
    code = sit_down(tour, "open-table", *scores, layout="sheet", name="Rummy")
    tour.sees("Writing round 2 for Cy")
    shot("score-sheet").tap("Finish").sees("End with this result")
    shot("score-sheet-finish").tap("End with this result").skips_to("Rematch")
    shot("score-sheet-end").go("/night", "5 people are here")
    shot("night-between").go("/history", "Rummy")
    shot("history").go("/stats", "Ana, 2 wins")
    shot("statistics")
