import csv
import io
import json
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
import qrcode
import zxingcpp
from openpyxl import load_workbook

from companion.engine.errors import Refusal
from companion.storage.exchange import results
from companion.storage.exchange.roster_files import enrol, read_roster
from companion.storage.records import history
from tests.contract.bots import NAMES
from tests.storage.nights import challenge, stop, table_of

pytestmark = pytest.mark.anyio

PLAYERS = ["=SUM(A1)", 'Zoë "Z", & co']


@pytest.fixture
async def plays(room):
    await table_of(room, challenge(PLAYERS[1]), {"do": "flip", "value": "life"}, players=PLAYERS)
    await table_of(room)
    await table_of(room, stop())
    await room.database.write(history.delete_game, (await table_of(room, stop("Ana"))).code)
    return await room.database.read(results.plays)


async def test_the_csv_has_a_row_for_each_player_of_each_finished_game_and_no_formula(plays):
    rows = list(csv.DictReader(results.as_csv(plays).decode("utf-8-sig").splitlines()))
    shown = [(row["game"], row["player"], row["won"], row["kills"], row["deaths"]) for row in rows]
    assert shown == [("Sudden Death", "'=SUM(A1)", "1", "1", "0"), ("Sudden Death", PLAYERS[1], "0", "0", "1")]


async def test_the_workbook_has_the_same_rows_with_text_as_text_and_figures_as_figures(plays):
    headings, first, second = load_workbook(io.BytesIO(results.as_xlsx(plays)))["Results"].rows
    assert ",".join(cell.value for cell in headings) == results.as_csv(plays).decode("utf-8-sig").splitlines()[0]
    assert [(row[6].value, row[6].data_type, row[7].value) for row in (first, second)] == [
        ("=SUM(A1)", "s", 1),
        (PLAYERS[1], "s", 0),
    ]
    assert first[0].value == plays[0].started_at.replace(tzinfo=None, microsecond=0)


async def test_a_bgsplay_file_is_laid_out_as_an_export_from_bg_stats(room, plays):
    theirs = json.loads((Path(__file__).parent / "inputs" / "players-bgstats.json").read_bytes())
    ours = json.loads(data := results.as_bgsplay(plays))
    assert set(ours) == {*theirs, "about"}
    for key in ("players", "games", "plays"):
        assert set(ours[key][0]) == set(theirs[key][0]) - {"locationRefId"}
    scores, names = ours["plays"][0]["playerScores"], {player["id"]: player["name"] for player in ours["players"]}
    assert names[ours["userInfo"]["meRefId"]] == PLAYERS[0]
    assert set(scores[0]) == set(theirs["plays"][0]["playerScores"][0])
    assert {names[score["playerRefId"]]: score["winner"] for score in scores} == {PLAYERS[0]: True, PLAYERS[1]: False}
    assert (await room.database.write(enrol, read_roster(data, "plays.bgsplay"))).known == PLAYERS


async def test_the_link_for_twelve_players_survives_a_qr_code(room):
    players = PLAYERS + NAMES[:10]
    table = await table_of(room, stop("李明"), players=players)
    (play,) = await room.database.read(results.plays, table.code)
    picture = qrcode.make(results.bgstats_link(play), error_correction=qrcode.ERROR_CORRECT_L, box_size=3)
    link = zxingcpp.read_barcode(picture.get_image().convert("L")).text
    data = json.loads(parse_qs(urlsplit(link).query)["data"][0])
    assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=")
    assert (data["sourcePlayId"], data["game"]["sourceGameId"]) == (table.saved.row.id, "sudden-death")
    seats = [(player["name"], player["winner"], player["startPlayer"]) for player in data["players"]]
    assert seats == [(name, name == "李明", name == players[0]) for name in players]


async def test_an_unfinished_game_has_no_result(room):
    with pytest.raises(Refusal, match="Only a finished game"):
        await room.database.read(results.plays, (await table_of(room)).code)
