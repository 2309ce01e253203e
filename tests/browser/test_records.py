import json
import re
from contextlib import closing

import pytest
import zxingcpp

from companion.storage import backups
from companion.storage.database import Database
from companion.storage.exchange.results import PLAY_LINK
from tests.browser.screens import Screen
from tests.servers import ROOT, Server
from tests.storage.nights import challenge, stop


def play(server, code, *moves):
    with server.client() as client:
        for move in moves:
            made = client.post(f"/api/tables/{code}/moves", json=move)
            assert made.status_code == 200, made.text
    return code


def coin(value):
    return {"do": "flip", "value": value}


def ana_wins(server, *others):
    """She kills the first of the others."""
    code = server.table("sudden-death", ["Ana", *others])
    play(server, code, challenge(others[0]), coin("life"))
    return code if server.view(code)["over"] else play(server, code, stop("Ana"))


def downloaded(screen, name):
    with screen.page.expect_download() as download:
        screen.tap(name)
    return download.value.path().read_bytes()


def upload(screen, button, name, data):
    with screen.page.expect_file_chooser() as chooser:
        screen.tap(button)
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})
    return screen


@pytest.fixture
def phone(new_page):
    return lambda server, path: Screen(new_page(reduced_motion="reduce"), server, path)


@pytest.mark.long
def test_a_night_in_charts_and_in_history(server, phone):
    with server.client() as api:
        night = api.post("/api/nights").json()["code"]
        first, _ = ana_wins(server, "Ben", "Cy"), ana_wins(server, "Ben")
        api.post(f"/api/nights/{night}/end").raise_for_status()
    last = server.table("basic", ["Cy", "Di"])
    play(server, last, challenge("Di"), {"do": "throw", "levels": [5, 3]}, challenge("Cy"))
    play(server, last, {"do": "throw", "levels": [6, 6]}, coin("death"))

    app = phone(server, f"/table/{last}").sees("Cy wins", "Chart of each player's cards, round by round")
    app.sees("Line of Di: cards from 6 to 0", "Ana: 2 wins, 2 games, 2 kills, 0 deaths").shot("records-end")
    assert app.in_view("Rematch") and app.in_view("Check the draws")
    app.tap(app.starting("Line of Cy")).sees("Line of Cy, chosen")

    app.tap("All statistics").sees("Ana, 2 wins, 100% of 2 games", "Best streak of Ana: 2 wins, now on 2")
    app.sees("Coin luck of Ben: Won 0 of 2 flips, where chance predicts 1", "Sudden Death: 2 wins, 2 games")
    app.shot("records-statistics").tap("Deaths").sees("Ben, 2 deaths").tap("Ben").sees("Nemesis: Ana, 2 kills")
    app.tap("Close").tap("All games").sees("Which game?").tap("Basic Bitch").sees("Di, 1 death").sees_no("Ben, 2")

    app.tap("Back").sees("Reigning champion. Ana. ", "Start a game night").shot("home-champion")
    app.tap("History").sees("Ana takes the night", "Today", "Cy wins", "Ana, Ben and Cy").shot("records-history")
    app.tap(re.compile("Ana takes the night")).page.wait_for_url(f"**/night/{night}")
    app.page.go_back()
    app.tap("Player: Anyone").tap("Di").sees("Player: Di", "Cy and Di").sees_no("Ana wins")
    app.tap("Basic Bitch").sees(f"game {last}").tap("Step through").sees("The set-up", "Di, 6 cards")
    app.tap("Next").sees("Move 1 of 5").tap("Next").sees("Move 2 of 5", "Di, 5 cards").shot("records-step")
    app.tap("To the end").sees("Move 5 of 5", "Di is out").tap("Back").sees("Player: Di")
    app.tap("Game: Any game").sees("Which game?").tap("Sudden Death").sees("No games found")
    app.tap("Player: Di").tap("Cy").sees("Ana, Ben and Cy")
    app.tap("Date: Any date").type("Or a day", "2020-13").sees("is not a date")
    app.type("Or a day", "2020-02").sees("No games found").tap("Date: 2020-02").tap("Last 7 days")

    app.sees("Ana, Ben and Cy").tap("Sudden Death").tap("Send to BG Stats").sees("has not been tried")
    app.page.set_viewport_size({"width": 800, "height": 800})
    app.shot("records-qr")
    (scanned,) = zxingcpp.read_barcodes(app.pixels())
    assert scanned.text.startswith(PLAY_LINK) and scanned.ec_level == "L"

    def delete():
        app.sees("Ana, Ben and Cy").tap("Sudden Death").sees(f"game {first}").tap("Delete")
        app.sees("Delete this game").tap("Delete").sees(f"Game {first} is deleted.", "No games found")
        assert "No table" in server.view(first)["detail"]

    app.tap("Close")
    delete()
    app.tap("Undo")
    delete()
    app.tap("Deleted games").sees("Ana, Ben and Cy").tap("Sudden Death").tap("Bring it back").sees("No games found")
    assert server.view(first)["winners"] == ["Ana"]

    # Going out takes away a hand, but not a kill.
    late = play(server, server.table("sudden-death", ["Eli", "Flo", "Gus"]), challenge("Flo"), coin("life"))
    play(server, late, challenge("Eli"), coin("life"))
    app.tap("Back").sees("Sudden Death").tap("Player: Cy").tap("Anyone").sees("Gus wins")
    app.tap(re.compile("Gus wins")).tap("Open").sees("Line of Eli: kills from 0 to 1, at most 1, out by round 2")


@pytest.mark.long
def test_the_roster_then_an_archive_on_another_computer_and_a_backup(server, phone, tmp_path):
    ana_wins(server, "Ben")
    live = server.table("basic", ["Benjamin", "Cy"])
    app = phone(server, "/history").tap("Player: Anyone").tap("Benjamin").sees("Player: Benjamin")
    app.tap("Back").tap("Players").sees("Benjamin")
    typed = (ROOT / "tests/storage/inputs/players-typed.txt").read_bytes()
    upload(app, "Import a list", "club.txt", typed).sees("Add these players?", '"ana" repeats Ana', "李明, ticked")
    app.tap("Add 3 players").sees("Added 3 players", "李明").shot("records-players")

    unclear = "Kim;Aile;Masa\nAli;Aydın;1\nMehmet Abdurrahman Muhammed Mustafa;Karaosmanbeyzadelerden;2".encode(
        "cp1254"
    )
    upload(app, "Import a list", "masa.csv", unclear).sees("Which letters?").shot("import-letters").tap("Aydın")
    app.sees("Where are the names?").shot("import-column").tap("Column 1").tap(app.starting("Surnames"))
    app.sees("Where are the surnames?").tap("Column 2").tap("Kim Aile").sees("Kim Aile, left out", "Ali Aydın, ticked")
    app.shot("import-preview").tap("Add 2 players").sees("Added 2 players", "Ali Aydın").sees_no("Kim Aile")
    app.tap("Undo").tap("Take it back").sees("The import is taken back.").sees_no("Ali Aydın")

    app.tap("Paste a list").type("Names", "Friday:\n1. Cy\n2. Kit", enter=False).shot("import-paste").tap("Next")
    app.sees("Kit, ticked", "Already on the roster").shot("import-pasted").tap("Add 1 player").sees("Added 1 player.")
    app.tap("Kit").tap("Delete").sees("Delete Kit?").tap("Delete").sees("Deleted Kit.")
    upload(app, "Import a list", "cut.json", b'{"players": [').sees("Nobody was imported", "cut short")
    app.tap("Add a player").type("Name", "ANA").sees("already on the roster")
    app.type("Name", "=SUM(A1)").sees("Added =SUM(A1).")
    app.tap("Cy").tap("Teal").sees("Teal, chosen").shot("records-player").type("Name", "Cyrus").sees("Renamed Cy")
    app.tap("Benjamin").tap("Merge").sees("Who else").tap("Ben").sees("cannot be undone").tap("Merge")
    app.sees("Ben now has the games of Benjamin.").tap("Zoë").tap("Archive").sees("Zoë is archived.", "Archived")
    assert list(server.view(live)["players"]) == ["Ben", "Cyrus"]

    app.tap("Back").tap("History").sees("Player: Ben", "Ben and Cyrus", "Ana and Ben").sees_no("Benjamin")

    secret = server.table("suburban-assassin", ["Ana", "Ben", "Cyrus"], managerless=True)
    archive = downloaded(app.tap("Back").tap("Your data"), "Export the archive")
    app.sees("Exported 2 games", f"to keep the secrets: {secret}").shot("records-data")
    assert b",Ana,1,1,0," in downloaded(app, "For a spreadsheet")
    assert downloaded(app.sees("1 finished game"), "For Excel").startswith(b"PK")
    assert len(json.loads(downloaded(app.sees(".xlsx"), "For BG Stats"))["plays"]) == 1
    app.page.close()

    with closing(Database(tmp_path / "other.db")) as database:
        backups.take(database.path, "before-update")
    with Server(database.path) as other:
        theirs = other.table("sudden-death", ["Eli", "Flo"])
        app = phone(other, "/data")
        upload(app, "Import an archive", "cut.json", archive[:-99]).sees("Nothing was imported", "cut short")
        upload(app, "Import an archive", "all.json", archive + b" " * 2**20).sees(
            "2 new games", "7 new players", "Cyrus"
        )
        app.shot("import-archive").tap("Import it").sees("Added 2 games and 7 players.", "Take back the last import")
        upload(app, "Import an archive", "all.json", archive + b" " * 2**20).sees("Nothing in the archive is new.")
        assert other.view(live)["players"] == server.view(live)["players"]
        play(other, theirs, challenge("Flo"))

        app.tap(re.compile("Before an update")).sees("Restore this backup?").tap("Restore").sees("Restored the backup")
        assert "No table" in other.view(theirs)["detail"]
        app.sees("Before a restore").shot("records-backups").tap(re.compile("Before a restore"))
        app.sees("Restore this backup?").tap("Restore").sees_no("Restore this backup?").sees("Restored the backup")
        play(other, theirs, coin("life"))


@pytest.mark.long
def test_a_failed_backup_is_told_at_home(phone, tmp_path):
    Database(path := tmp_path / "games.db").close()
    backups.folder_of(path).write_text("A file in the folder's place.")
    with Server(path) as server:
        app = phone(server, "/").sees("The last backup failed").shot("records-fault").tap("The last backup failed")
        app.sees("Cannot back up the database to", "There are none yet.")
