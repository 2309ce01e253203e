import asyncio
import random
from itertools import combinations

import pytest

from companion.engine.errors import Refusal
from companion.engine.language import ENGLISH
from companion.engine.model import REFEREE, TABLE
from companion.engine.story import Arrow, Chapter, Pawn
from companion.tables import seats, viewing, waits
from companion.tables.picture import HEIGHT, WIDTH, picture
from companion.tables.room import Room
from tests.contract.bots import random_correction, random_move, random_setup
from tests.games.suburban_assassin.feud import PLAYERS, feud
from tests.scripts import in_english

pytestmark = pytest.mark.anyio

GAME, UNDO, STOP = "suburban-assassin", {"do": "undo"}, {"do": "stop"}


async def played(room, moves, game=GAME, players=PLAYERS):
    table = await room.start({"game": game, "players": players})
    for move in moves:
        await table.play(REFEREE, move)
    return table


async def story(table):
    await table.retell()
    return in_english(table.playback.chapters)


def said(chapter):
    return [beat.text for beat in chapter.beats]


def shown(table):
    return [viewing.scene(table, viewer).reveal for viewer in (REFEREE, TABLE, "p2")]


async def test_an_old_game_is_retold_round_by_round(room):
    code = (await played(room, feud())).code
    first, quiet, revenge, finale, whole = await story(await Room(room.database).table(code))
    assert (first.title, first.headline) == ("Round 1", "Ana kills Ben")
    assert said(first) == [
        "Ana goes for Ben and spins 7: a kill.",
        "Zoë goes for 李明 and spins 5: stopped by the defence.",
        "Ben goes for Ana and spins 4: a miss.",
        "Wolfgang Amadeus goes for Ben and spins 1: a hit, but not the credit.",
        "李明 defends and spins 3: it holds.",
    ]
    assert [(pawn.figure, pawn.note) for pawn in first.pawns[:2]] == [("7", "attacks"), ("4", "killed")]
    assert (quiet.title, quiet.arrows) == ("Rounds 2 to 3", []) and quiet.seconds < first.seconds
    assert said(quiet) == [
        "Zoë defends and spins 2, but nobody comes.",
        "Zoë wrote an order to kill Ana, which never went ahead.",
        "Ana, 李明 and Wolfgang Amadeus do nothing.",
        "Ben stays dead after spinning 8 and 3.",
    ]
    assert revenge.arrows == [
        Arrow("p5", "p3", "missed"),
        Arrow("p2", "p1", "hit", "revenge"),
        Arrow("p3", "p4", "hit", "ambush"),
    ]
    assert finale.headline == "Ana wins" and "Ana finishes off Zoë." in said(finale)
    assert Arrow("p3", "p4", "hit", "×2", 2) in whole.arrows
    assert [pawn.figure for pawn in whole.pawns] == ["1", "1", "1", "0", "0"]


async def test_it_exists_only_while_the_game_is_over_and_leaves_out_what_was_undone(room):
    order = {"do": "order", "player": "Ana", "action": "kill", "target": "Ben"}
    table = await played(room, [order, {"do": "lock"}, {"do": "spin", "by": "Ana", "value": 1}])
    with pytest.raises(Refusal, match="when the game is over"):
        await table.retell()
    await table.play(REFEREE, STOP)
    assert (await story(table))[0].headline == "Ana kills Ben"
    table.playback.play_or_pause()
    await seats.take(table, "p2")
    assert [page.number for page in shown(table)] == [1, 1, 1]

    await table.play(REFEREE, UNDO)
    assert shown(table) == [None] * 3 and not viewing.scene(table, "p2").has_story
    with pytest.raises(Refusal, match="when the game is over"):
        table.playback.turn_to(1)
    for move in (UNDO, {"do": "spin", "by": "Ana", "value": 2}, STOP):
        await table.play(REFEREE, move)
    assert shown(table) == [None] * 3
    assert said((await story(table))[0])[0] == "Ana goes for Ben and spins 2: a miss."
    with pytest.raises(Refusal, match="has no reveal"):
        await (await played(room, [STOP], "basic")).retell()


async def test_it_plays_by_itself_to_the_last_chapter(room, monkeypatch):
    monkeypatch.setattr(Chapter, "seconds", 0)
    table, seen = await played(room, feud()), []
    await table.retell()
    table.playback.play_or_pause()
    async with asyncio.timeout(30):
        async for scene, _ in table.watch(lambda: viewing.scene(table, TABLE)):
            seen.append(scene.reveal.number)
            if not scene.reveal.playing:
                break
    assert seen == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("seed", range(12))
async def test_any_game_with_any_corrections_can_be_retold_and_drawn(room, seed):
    rng = random.Random(seed)
    table = await room.start(random_setup(GAME, rng))
    for _ in range(150):
        if table.game.over:
            break
        try:
            await table.play(REFEREE, (random_correction if rng.random() < 0.05 else random_move)(table.game, rng))
        except Refusal:
            continue
    if not table.game.over:
        await table.play(REFEREE, STOP)
    *chapters, whole = await story(table)
    rounds = [chapter for chapter in chapters if chapter.title.startswith("Round")]
    log = [str(line.text) for entry in await viewing.log(table, REFEREE, 9999) for line in entry.lines]
    tries = sum(any(f"'s {means} " in text for means in ("attack", "revenge", "tiny assassin")) for text in log)
    assert sum(arrow.weight for chapter in rounds for arrow in chapter.arrows) == tries
    assert sum(arrow.weight for arrow in whole.arrows) == tries
    for chapter in (*chapters, whole):
        assert len(picture(chapter, ENGLISH).discs) == len(chapter.pawns)


@pytest.mark.parametrize("count", [2, 3, 4, 8, 12, 50])
def test_a_ring_of_any_size_stays_in_its_picture(count):
    pawns = [Pawn(f"p{seat}", "李明" * 30, "10", "李" * 16) for seat in range(count)]
    arrows = [Arrow(one.player, other.player, "hit") for one, other in combinations(pawns, 2)]
    laid = picture(Chapter("", "", [], pawns, arrows), ENGLISH)
    assert all(abs(one.at - other.at) > 2 * one.radius for one, other in combinations(laid.discs, 2))
    for label in laid.labels:
        half = len(label.text) * label.size / 2 if "李" in label.text else 0
        assert label.at.real - half >= -3 and label.at.real + half <= WIDTH + 3
        assert label.size / 2 <= label.at.imag <= HEIGHT - label.size / 2


async def test_a_screen_cannot_kill_within_the_window_however_it_asks(room, monkeypatch):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(waits, "time", clock := Clock())
    fight = [{"do": "gear", "player": "Ana", "by": 9}, {"do": "fight", "level": 4, "treasures": 1}]
    table = await played(room, fight, "munchkin", ["Ana", "Ben", "Cy"])

    async def kill(viewer):
        asked = next(prompt for prompt in viewing.scene(table, viewer).frame.prompts if prompt.key == "fight")
        await table.play(viewer, {"do": "kill"}, asked.id)

    clock.now = 2.5
    await table.play("p2", {"do": "boost", "side": "monsters", "by": 1})
    clock.now = 5
    for viewer in (REFEREE, "p1"):
        with pytest.raises(Refusal, match=r"2\.6 seconds"):
            await kill(viewer)
    await seats.take(table, "p3")
    clock.now = 5.2
    await kill("p1")
    assert table.game.players["p1"].level == 2
