"""What a finished game leaves: its story, its feats and its kills."""

import random

import pytest

from companion.engine.language import ENGLISH
from companion.games.werewolf import feats
from companion.storage.journal.journal import results_of
from companion.tables.picture import picture
from tests.games.werewolf.village import DEAL, SEVEN, Village, pick, vote
from tests.scripts import in_english
from tests.storage import nights

pytestmark = pytest.mark.anyio

LOCK = {"do": "lock"}
GAME = [
    *map(pick, SEVEN, ("Gus", "Cy", "Ben", "Gus", "Ana", "Di", "Ana")),
    *map(vote, SEVEN, ("Gus", None, "Ben", "Ben", "Ben", "Flo", "Ben")),
    *map(pick, ("Ana", "Di", "Gus"), ("Gus", "Gus", "Ana")),
    LOCK,
    *(vote(name, "Eve") for name in ("Ana", "Cy", "Flo")),
    LOCK,
    {"do": "shoot", "player": "Eve", "target": "Ana"},
]


async def test_the_reveal_tells_who_did_what(room):
    slip = [pick("Ana", "Di"), LOCK, nights.UNDO, nights.UNDO]
    table = await nights.table_of(room, *slip, *GAME, game="werewolf", players=SEVEN, deal=DEAL)
    await table.retell()
    chapters = in_english(list(table.playback.chapters))
    assert [(chapter.title, chapter.headline) for chapter in chapters] == [
        ("Who was who", "The werewolves were Ana and Ben"),
        ("Night 1", "The doctor saves Gus"),
        ("Day 1", "Ben is voted out"),
        ("Night 2", "Gus did not wake up"),
        ("Day 2", "Eve is voted out"),
    ]
    assert [beat.text for beat in chapters[1].beats] == [
        "Ana went for Gus.",
        "Ben went for Cy.",
        "Di protected Gus, and saved a life.",
        "Cy took a look at Ben. Ben is a werewolf.",
        "Eve and Gus rightly suspected Ana.",
        "Flo wrongly suspected Di.",
    ]
    assert [(arrow.start, arrow.end, arrow.fate) for arrow in chapters[1].arrows[:2]] == [
        ("p1", "p7", "stopped"),
        ("p2", "p3", "chosen"),
    ]
    assert chapters[3].beats[1].text == "Di picked Gus two nights running, and so protected nobody."
    assert [beat.text for beat in chapters[4].beats[-2:]] == [
        "Eve shot Ana with a dying breath.",
        "Cy, Di, Eve and Gus win.",
    ]
    assert [len(chapter.pawns) for chapter in chapters] == [7, 7, 7, 6, 5]


@pytest.mark.parametrize(("victim", "told"), [("Di", "Di saved their own life."), ("Gus", "Di protected themselves.")])
async def test_a_pick_of_oneself_is_told_as_that(room, victim, told):
    night = map(pick, SEVEN, (victim, victim, "Ben", "Di", "Eve", "Flo", "Ana"))
    table = await nights.table_of(room, *night, {"do": "stop"}, game="werewolf", players=SEVEN, deal=DEAL)
    await table.retell()
    beats = [beat.text for beat in in_english(table.playback.chapters[1]).beats]
    assert (beats[1], *beats[3:5]) == (told, "Gus rightly suspected Ana.", "Eve and Flo suspected nobody else.")


@pytest.mark.parametrize("seed", range(6))
async def test_any_game_can_be_retold_and_drawn_whatever_was_corrected(room, seed):
    table = await nights.finish(await nights.random_table(room, "werewolf", random.Random(seed), 30, slips=0.2))
    await table.retell()
    for chapter in table.playback.chapters:
        assert len(picture(chapter, ENGLISH).discs) == len(chapter.pawns) > 0
        assert len({(arrow.start, arrow.end) for arrow in chapter.arrows}) == len(chapter.arrows)
        assert all(beat.text.endswith(".") for beat in in_english(chapter).beats)


def test_feats_and_kills():
    table = Village()
    for move in GAME:
        table.make(move)
    game = table.game
    earned = {(game.name(p), feat): count for p in game.players for feat, count in game.feats(p).items() if count}
    assert earned == {
        ("Ana", feats.BEST_LIAR): 2,
        ("Cy", feats.SECOND_SIGHT): 1,
        ("Di", feats.LIFESAVER): 1,
        ("Eve", feats.KEEN_NOSE): 1,
        ("Eve", feats.SILVER_BULLET): 1,
        ("Gus", feats.KEEN_NOSE): 2,
    }
    results = results_of(game).values()
    assert [(result["kills"], result["deaths"]) for result in results] == [
        *((1, 1), (0, 1), (0, 0), (0, 0), (1, 1), (0, 0), (0, 1))
    ]
    assert Village().do("lock").votes_out("Flo").game.feats("p6")[feats.LAST_LAUGH] == 1
