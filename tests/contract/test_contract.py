"""What holds for every registered game."""

import json
import random
import re
import sys
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, islice

import pytest

from companion.engine.chance import Chanced
from companion.engine.errors import Refusal
from companion.engine.events import read_event
from companion.engine.frames import frame, questions
from companion.engine.language import ENGLISH
from companion.engine.model import REFEREE, TABLE
from companion.engine.moves import Query
from companion.engine.play import authorise, options_of, play, read_move, restore, vocabulary
from companion.engine.script import Run
from companion.engine.shows import show
from companion.engine.soundness import check_state
from companion.games import GAMES
from companion.paths import ASSETS
from companion.tables.viewing import scene
from companion.web.layout import Layout
from companion.web.pages import render
from tests.contract import example
from tests.contract.bots import offers_in, on_offer, random_correction, random_game, random_move, random_setup, terms


# With this scope each game's tests run together, and so share its random positions.
@pytest.fixture(scope="module", params=dict.fromkeys([*GAMES, example.GAME_ID]))
def game_id(request):
    return request.param


@pytest.fixture(autouse=True)
def with_the_example(game_id, monkeypatch, tmp_path):
    if game_id not in GAMES:
        monkeypatch.setitem(GAMES, game_id, example.rules())
        monkeypatch.setattr(sys.modules[__name__], "ASSETS", example.write_assets(tmp_path))


def runs(game_id, count):
    for seed in range(count):
        rng = random.Random(f"{game_id}/{seed}")
        yield Run(GAMES, random_setup(game_id, rng), bytes([seed + 1])), rng


@lru_cache(maxsize=1)
def random_games(game_id):
    return [
        (list(random_game(run, rng, 0.05, 200 if n < 2 else 60)), run) for n, (run, rng) in enumerate(runs(game_id, 5))
    ]


def positions(game_id, games=4, moves=60):
    rng = random.Random(game_id)
    for played, run in random_games(game_id)[:games]:
        for game in played[:moves]:
            yield game, run, rng


def viewers(game):
    return (REFEREE, TABLE, *game.players)


@pytest.mark.parametrize("corrections", [0, 0.05])
def test_random_play_ends_with_a_winner(game_id, corrections):
    agreed = terms(game_id)
    for run, rng in runs(game_id, 3):
        for game in random_game(run, rng, corrections, 100 if agreed.ENDLESS else 5000):
            agreed.holds(game)
            check_state(game)
            assert game.turn is None or not game.players[game.turn].out
        agreed.holds(run.game)
        check_state(run.game)
        view = run.game.view(TABLE)
        assert view["over"] or agreed.ENDLESS
        assert view["winners"] or corrections or agreed.ENDLESS
        assert view["winners"] == [name for name in view["players"] if name in view["winners"]]


def test_what_is_offered_is_accepted_from_whoever_it_is_offered_to(game_id):
    for game, run, rng in positions(game_id):
        offers = on_offer(game)
        for viewer, _, answer in rng.sample(offers, min(len(offers), 8)):
            move = read_move(game, json.loads(json.dumps(answer.sends)))
            authorise(game, viewer, move)
            if isinstance(move, Query):
                assert move.reply(game)
            else:
                assert play(game, move, run.seeds).events


def test_a_move_out_of_its_place_is_accepted_or_refused_and_the_game_it_was_tried_on_is_untouched(game_id):
    seen, refused = [], 0
    for game, run, rng in positions(game_id):
        seen += [random_move(game, rng)[3], random_correction(game, rng)]
        before = game.model_dump_json()
        for data in rng.sample(seen, min(len(seen), 6)):
            try:
                move = read_move(game, data)
                if not isinstance(move, Query):
                    terms(game_id).holds(play(game, move, run.seeds).game)
            except Refusal as refusal:
                refused += 1
                assert re.fullmatch(r"[^\n]+[.?!]", str(refusal))
            assert game.model_dump_json() == before
    assert refused


def test_a_move_with_nonsense_in_it_is_refused_cleanly(game_id):
    junk = [None, True, -1, 0, 1, 10**30, 1.5, "", "Ana", "x" * 500, [], [[]], ["Ana", "Ana"], {}, {"Ana": None}]
    refused = 0
    for game, run, rng in positions(game_id, games=2, moves=30):
        for shape in vocabulary(type(game)).values():
            fields = [info.alias or name for name, info in shape.model_fields.items()]
            data = {"do": shape.do} | {field: rng.choice(junk) for field in fields if rng.random() < 0.8}
            try:
                move = read_move(game, data)
                if shape.do not in ("undo", "redo") and not isinstance(move, Query):
                    play(game, move, run.seeds).game.copied()
            except Refusal:
                refused += 1
    assert refused


def words_on_a_phone(table, game):
    """For each tile of the seat page as it is rendered: the mark that colours it, and the words on its badges."""
    shown, colours = frame(game, "p1", questions(game)), dict.fromkeys(game.players, 0)
    page = render(
        "seat/players.html",
        ENGLISH,
        layout=Layout(table, replace(scene(table, "p1"), frame=shown, colours=colours), mild=False, language=ENGLISH),
    )
    tiles = re.findall(r'<li class="tile ([^"]*)"(.*?)</li>', page, re.S)
    assert len(tiles) == len(shown.board.tiles)
    for classes, inside in tiles:
        mark = next((mark for mark in ("turn", "target", "out") if mark in classes.split()), None)
        yield mark, frozenset(re.findall(r'<span class="badge [^"]*">([^<]*)</span>', inside))


@pytest.mark.anyio
async def test_no_status_is_told_to_a_phone_by_colour_alone(game_id, room):
    table = await room.start(random_setup(game_id, random.Random(0)))
    tiles = {tile for game, _, _ in positions(game_id, games=2) for tile in words_on_a_phone(table, game)}
    assert any(mark for mark, _ in tiles)
    for mark, words in tiles:
        # A word that unmarked tiles have too, such as a team's name, does not tell the status.
        elsewhere = {word for other, its_words in tiles if other != mark for word in its_words}
        assert mark is None or words - elsewhere, (mark, words)
        assert "" not in words


def test_a_reloaded_game_equals_the_live_one(game_id):
    for game, _, _ in positions(game_id):
        loaded = restore(type(game), game.stored(), game.version, game.options.model_dump_json())
        assert loaded == game
        assert frame(loaded, REFEREE, questions(loaded)) == frame(game, REFEREE, questions(game))


@pytest.mark.anyio
async def test_undo_restores_and_redo_repeats_to_any_depth(game_id, room):
    def state():
        game = table.game
        return game.model_dump_json(), [table.position.view(viewer) for viewer in viewers(game)]

    for seed in range(2):
        rng = random.Random(f"{game_id}/{seed}")
        table = await room.start(random_setup(game_id, rng))
        past = [state()]
        while len(past) < 25 and not table.game.over:
            move = random_correction(table.game, rng) if rng.random() < 0.05 else random_move(table.game, rng)[3]
            with suppress(Refusal):
                await table.play(REFEREE, move)
            # A refusal and a query store nothing.
            past += [state()] * (table.saved.steps - len(past))
        assert len(past) > 1
        for move, expected in (("undo", past[-2::-1]), ("redo", past[1:])):
            for before in expected:
                await table.play(REFEREE, {"do": move})
                assert state() == before
            with pytest.raises(Refusal, match=f"nothing to {move}"):
                await table.play(REFEREE, {"do": move})


def test_every_event_is_stored_whole_and_no_draw_is_used_twice(game_id):
    for run, rng in runs(game_id, 4):
        game, labels = run.game, []
        for _ in range(150):
            if game.over:
                break
            data = random_correction(game, rng) if rng.random() < 0.05 else random_move(game, rng)[3]
            try:
                move = read_move(game, data)
                played = None if isinstance(move, Query) else play(game, move, run.seeds)
            except Refusal:
                continue
            for event in played.events if played else ():
                game = played.game
                assert read_event(json.loads(json.dumps(event.stored()))) == event
                assert event.words(game.names)
                labels += [event.label] if isinstance(event, Chanced) else []
        assert len(labels) == len(set(labels))


def test_changing_a_secret_changes_nothing_for_anybody_else(game_id):
    compared = 0
    for game, run, _ in positions(game_id, games=5):
        offers, awaited = on_offer(game), set(frame(game, TABLE, questions(game)).awaited)
        # The last answer may open them all.
        for player in (player for player in game.players if awaited - {player}):
            secret = [answer for viewer, prompt, answer in offers if viewer == player and prompt.secret]
            for one, other in islice(combinations(secret, 2), 4):
                if one.sends["do"] != other.sends["do"]:
                    continue
                twins = [play(game, answer.move, run.seeds) for answer in (one, other)]
                for viewer in viewers(game):
                    if viewer != player and (viewer != REFEREE or game.options.managerless):
                        first, second = (seen_by(viewer, twin) for twin in twins)
                        assert first == second
                        compared += 1
    assert bool(compared) == GAMES[game_id].has_secrets


def seen_by(viewer, played):
    game = played.game
    told = [event.words(game.names) for event in played.events if game.knows(viewer, event.audience)]
    return frame(game, viewer, questions(game)), show(game, played.events), told


def test_every_step_has_its_heading_in_the_help_and_the_game_has_an_emblem(game_id):
    pages = [(ASSETS / "help" / f"{page}.md").read_text(encoding="utf-8") for page in GAMES[game_id].about.help]
    headings = {heading for page in pages for heading in re.findall(r"^## (.+)$", page, re.M)}
    assert {game.board(TABLE).topic for game, _, _ in positions(game_id, moves=200)} <= headings
    assert (ASSETS / "art" / "games" / f"{game_id}.svg").is_file()


def test_the_referee_can_end_any_game_and_open_questions_have_slots_of_their_own(game_id):
    for game, run, _ in positions(game_id, games=2):
        slots = [prompt.slot for prompt in questions(game)]
        assert len(slots) == len(set(slots))
        ended = play(game, read_move(game, {"do": "stop", "winners": ["Ana"]}), run.seeds).game
        for viewer in viewers(ended):
            shown = frame(ended, viewer, questions(ended))
            assert ([shown.names[player] for player in shown.winners], shown.turn, shown.prompts) == (["Ana"], None, [])


@pytest.mark.parametrize("real_chance", [False, True])
def test_with_players_report_the_seats_play_to_the_end_with_one_question_each(game_id, real_chance):
    asked = options_of(GAMES[game_id]).asked().get("players_report")
    assert asked is None or asked.matters
    for seed in range(2 if asked else 0):
        rng = random.Random(f"{game_id}/seats/{seed}")
        setup = random_setup(game_id, rng)
        setup["options"] |= {"players_report": True, "guided": True, "real_chance": real_chance}
        run = Run(GAMES, setup, bytes([seed + 1]))
        for _ in range(5000):
            if run.game.over:
                break
            game, prompts = run.game, questions(run.game)
            frames = {player: frame(game, player, prompts) for player in game.players}
            for shown in frames.values():
                assert sum(not prompt.aside for prompt in shown.prompts) <= 1, shown.prompts
            offers = offers_in(frames)
            assert any(not prompt.aside for _, prompt, _ in offers), f"no phone is asked anything: {game}"
            player, _, _, data = random_move(game, rng, offers)
            with suppress(Refusal):
                move = read_move(game, data).sent_by(game, player)
                assert move.open_to(game, player)
                run.make(move.spoken(game.names))
        assert run.game.over and run.game.outcome.winners
