"""Two open tables that differ only in a deal or a whisper that a viewer may not know look the same to that viewer."""

import json
import re

import pytest

from companion.engine.chance import Seed
from companion.engine.errors import Refusal
from companion.engine.frames import frame, questions
from companion.engine.model import REFEREE, TABLE
from companion.engine.play import authorise, check, read_move
from companion.storage.exchange.archive_format import GameEntry
from companion.storage.journal.fairness import check_game
from companion.storage.records import replay, statistics
from companion.tables import viewing
from tests.scripts import Script
from tests.storage.nights import exported, make, table_of
from tests.web.test_secrecy import NAMES, overheard

pytestmark = pytest.mark.anyio

PILE = [{"name": "Seer", "knows": ["Wolf", "Witch"]}, {"name": "Wolf"}, {"name": "Witch"}, {"name": "Fool"}]
CARDS, RING = {"do": "deal", "cards": PILE}, {"do": "deal", "ring": True}
PLAYS = {
    "cards": [CARDS, {"do": "show", "player": "Di"}, {"do": "put-out", "player": "Cy"}],
    "ring": [RING, {"do": "join", "player": "Eli"}, {"do": "caught", "player": "Di"}, {"do": "leave", "player": "Cy"}],
}


def whisper(to, text="Psst"):
    return {"do": "whisper", "to": to, "text": text}


def played(moves, seed):
    """The game after each move."""
    script = Script("open-table", NAMES, seed, managerless=True)
    for move in moves:
        script.make(move)
        yield script.game


def own_secrets(game, viewer):
    """All that the rules let a player know, read from the state and not from a view."""
    secrets = game.secrets
    cards = {player: hand.card for player, hand in secrets.hands.items() if hand.shown or player == viewer}
    target = secrets.targets(game.still_in).get(viewer)
    return cards, sorted(secrets.known_to(viewer)), target, game.players[viewer].kills


def twin_seeds(moves):
    """Two seeds under which Ana's own secrets are the same at every step, and Ben's are not.

    Dealt cards, Ana is the Seer, who learns who is the Wolf or the Witch but not who is which.
    """
    found = {}
    for seed in (str(number).encode() for number in range(500)):
        games = [*played(moves, seed)]
        anas, bens = (repr([own_secrets(game, player) for game in games]) for player in ("p1", "p2"))
        if games[0].secrets.ring or games[0].secrets.known_to("p1"):
            twin, other = found.setdefault(anas, (seed, bens))
            if other != bens:
                return twin, seed
    pytest.fail("No two such games were found.")


def calls(frames):
    """The keys of whatever has made a phone sound and vibrate."""
    return [*dict.fromkeys(re.findall(r'data-key=\\"([^"]*)\\"[^>]* data-calls', "".join(frames)))]


def refusal(game, viewer, data):
    try:
        move = read_move(game, data)
        authorise(game, viewer, move)
        check(game, move)
    except Refusal as refused:
        return str(refused)
    return None


@pytest.mark.parametrize("moves", PLAYS.values(), ids=PLAYS)
def test_another_deal_gives_the_same_frames_and_refusals(moves):
    tries = [{"do": do, "player": name} for do in ("caught", "show", "put-out", "join") for name in NAMES]
    tries += [{"do": "bring-back", "player": name, "mistake": True} for name in NAMES] + [CARDS, RING, whisper(["Di"])]
    for games in zip(*(played(moves, seed) for seed in twin_seeds(moves)), strict=True):
        for viewer in ("p1", TABLE, REFEREE):
            first, second = (
                (frame(game, viewer, questions(game)), [refusal(game, viewer, data) for data in tries])
                for game in games
            )
            assert first == second
            assert any(first[1])


@pytest.mark.parametrize("moves", PLAYS.values(), ids=PLAYS)
async def test_another_deal_sends_the_same_to_a_phone_the_tv_and_a_referee_who_plays(site, monkeypatch, moves):
    setup, heard = {"game": "open-table", "players": NAMES, "options": {"managerless": True}}, []
    for seed in twin_seeds(moves):
        monkeypatch.setattr(Seed, "fresh", lambda seed=seed: Seed(seed))
        sent = await overheard(site, setup, [*moves, {"do": "undo"}])
        # The fingerprint of the seed is the one thing that has to differ.
        heard.append({place: [re.sub(r"[0-9a-f]{64}", "", text) for text in texts] for place, texts in sent.items()})
    first, second = heard
    for place in first:
        assert first[place] == second[place] or place[0] in NAMES[1:], place
    assert first["Ben", "seat"] != second["Ben", "seat"]
    assert all(calls(first[name, "seat"]) == calls(second["Ana", "seat"]) != [] for name in NAMES)


async def test_only_its_hearers_learn_of_a_whisper_and_every_phone_is_called_alike(site, monkeypatch):
    monkeypatch.setattr(Seed, "fresh", lambda: Seed(b"the same for both"))
    setup, end = {"game": "open-table", "players": NAMES, "options": {}}, {"do": "stop", "winners": ["Ana"]}
    first = await overheard(site, setup, [whisper(["Ana", "Ben"]), whisper(["Ben"], "The key"), end])
    second = await overheard(site, setup, [whisper(["Ana"]), whisper(["Cy", "Ben"], "Another thing"), end])
    for place in first:
        assert (first[place] == second[place]) == (place[0] not in ("Ben", "Cy")), place
    assert "The key" in json.loads(first["Ben", "pages"][0])["whispers"] and "The key" in first["Ben", "pages"][2]
    called = [calls(sent[name, "seat"]) for sent in (first, second) for name in NAMES]
    assert len(called[0]) == 2 and all(each == called[0] for each in called)


async def logged(table, viewer, secrets=False):
    return [str(line.text) for entry in await viewing.log(table, viewer, 99, secrets) for line in entry.lines]


async def test_undo_the_log_and_the_records_name_no_hunter_and_no_hearer(room):
    table = await table_of(room, RING, game="open-table", players=NAMES)
    hunter = next(name for name, held in table.game.view(REFEREE)["players"].items() if held["target"] == "Di")
    labels = []
    for move in (whisper(["Di"]), {"do": "caught", "player": "Di"}):
        await make(table, move, {"do": "undo"}, {"do": "redo"})
        labels.append(str(viewing.scene(table, REFEREE).undo.label))
    assert labels == ["the whisper", "Di's capture"]

    def stepped_through(session):
        stills = (replay.moment(session, table.code, step) for step in replay.standing(session, table.code))
        return [str(line.text) for still in stills for line in still.lines]

    for lines in (
        await logged(table, TABLE, True),
        await logged(table, REFEREE),
        await room.database.read(stepped_through),
    ):
        assert [line for line in lines if hunter in line and "sit down" not in line] == []
        assert "Di has been caught" in lines and not any("Psst" in line for line in lines)
    assert await room.database.read(statistics.tonight) == []

    await make(table, {"do": "stop", "winners": [hunter]})
    for lines in (await logged(table, REFEREE, True), await room.database.read(stepped_through)):
        assert f"{hunter} catches Di." in lines and not any("Psst" in line for line in lines)
    assert {each.name: each.kills for each in await room.database.read(statistics.tonight)}[hunter] == 1


async def test_the_draws_of_deals_and_of_a_latecomers_place_are_verified(room):
    await table_of(room, CARDS, RING, {"do": "join", "player": "Eli"}, {"do": "stop"}, game="open-table", players=NAMES)
    (stored,) = json.loads(exported(room))["games"]
    checked = check_game(GameEntry.model_validate_json(json.dumps(stored)))
    assert (checked.draws, checked.faults) == (9, [])
    draw = next(event for event in stored["steps"][1]["events"] if event["kind"] == "chance")
    draw["value"] = draw["value"] % draw["sides"] + 1
    assert len(check_game(GameEntry.model_validate_json(json.dumps(stored))).faults) == 1
