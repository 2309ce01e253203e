"""The games are safe in the browser: through a kill, a second tab, full storage, an update and a move to a computer."""

import io
import json
import lzma
import shutil

import pytest
from openpyxl import Workbook

import models
from companion.games import GAMES
from companion.host.pocket import build, bundles, contents
from tests.browser.test_records import upload
from tests.pocket.phones import Phone
from tests.pocket.sites import WHEELS
from tests.servers import ROOT, companion

# Counts the frames that leave for the screen while something written has not been flushed.
WATCH_FLUSHES = """() => {
    const handle = FileSystemSyncAccessHandle.prototype, { write, truncate, flush } = handle, post = postMessage;
    const dirty = new Set(), counts = self.counts = { flushes: 0, frames: 0, early: 0 };
    handle.write = function (...given) { dirty.add(this); return write.apply(this, given); };
    handle.truncate = function (size) { dirty.add(this); return truncate.call(this, size); };
    handle.flush = function () { counts.flushes++; dirty.delete(this); return flush.call(this); };
    self.postMessage = (...given) => { counts.frames++; counts.early += dirty.size; post(...given); };
}"""
# The journal is flushed first. This then lets two pages of the database itself be written, and stops for good.
HANG_IN_MID_COMMIT = """() => {
    const handle = FileSystemSyncAccessHandle.prototype, { write, flush } = handle;
    let journal, pages = 0;
    handle.flush = function () { journal ??= this; return flush.call(this); };
    handle.write = function (...given) {
        if (journal && this !== journal && ++pages > 2) { console.log("hung"); for (;;); }
        return write.apply(this, given);
    };
}"""
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
    window.shared = { name: file.name, inTap: navigator.userActivation.isActive, text: await file.text() };
};"""


def basic(phone, host):
    screen = phone.open(host.url).opened().tap("Basic Bitch").seat("Ana", "Ben").tap("Start")
    return screen.sees("Who does Ana challenge?")


def test_a_kill_in_mid_commit_a_second_tab_and_full_storage(host, phone):
    screen = basic(phone, host)
    screen.worker.evaluate(WATCH_FLUSHES)
    screen.tap("Ben").sees("Who threw higher?").tap("Ana").sees("Ben, 5 cards", "Who does Ben challenge?")
    counts = screen.worker.evaluate("counts")
    assert counts["flushes"] >= 4 and counts["frames"] >= 2 and counts["early"] == 0

    screen.worker.evaluate(HANG_IN_MID_COMMIT)
    with screen.page.expect_console_message(lambda said: said.text == "hung"):
        screen.tap("Ana")
    assert "Who threw higher?" not in screen.text
    table = screen.page.url
    phone.kill()
    screen = phone.open(table).opened().sees("Ben, 5 cards", "Who does Ben challenge?")
    assert "Redo" not in screen.text

    second = phone.open(table).curtain_says("open in another tab").shot("pocket-second-tab")
    screen.page.bring_to_front()
    screen.tap("Ana").sees("Who threw higher?").page.close()
    second.opened().sees("Who threw higher?")

    tools = phone.context.new_cdp_session(second.page)
    origin = {"origin": f"http://127.0.0.1:{host.port}"}
    tools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    # A file that is already open may still have room set aside for it.
    second.reload().sees("Who threw higher?").tap("Ben")
    second.sees("That was not saved, because this browser's storage is full.", "Who threw higher?").shot("pocket-full")
    (game,) = second.archive()["games"]
    assert len(game["steps"]) == 4
    tools.send("Storage.overrideQuotaForOrigin", origin)
    second.go(f"/table/{game['code']}").sees("Who threw higher?").tap("Ben").sees("Who does Ana challenge?")
    second.reload().sees("Who does Ana challenge?", "Ben wins the round")


@pytest.mark.long
def test_the_first_releases_archive_goes_in_is_played_from_and_comes_out_whole(host, phone, tmp_path):
    released = lzma.decompress((ROOT / "tests/saves/0.1.0/archive.json.xz").read_bytes())
    screen = phone.open(host.url, SHARE_SHEET).opened().tap("Your data").sees("Not exported yet", "in this browser")
    upload(screen.shot("pocket-data"), "Import an archive", "old.json", released).tap("Import it").sees("Added")
    screen.tap("Export the archive").sees("no manager").shot("pocket-secrets").tap("Leave them out")
    screen.page.get_by_role("button", name="Cancel").click()
    screen.sees_no("Writing the archive").sees("Not exported yet").tap("Export the archive", "Export everything")
    screen.page.get_by_role("button", name="Share it").wait_for()
    screen.shot("pocket-share").page.get_by_role("button", name="Share it").click()
    shared = screen.sees("The file was shared.", "Last exported: Today").page.evaluate("shared")
    assert shared["inTap"] and shared["name"].endswith(".json.txt")

    screen.tap("For Excel").page.get_by_role("button", name="Cancel").click()
    screen.sees_no("Writing the results")

    # A computer makes the same of the released archive as of the one that has been through the phone.
    exports = []
    for name, data in {"released.json": released, shared["name"]: shared["text"].encode()}.items():
        (file := tmp_path / name).write_bytes(data)
        assert companion("import", file, "--db", f"{file}.db").returncode == 0
        assert companion("export", "--out", file, "--db", f"{file}.db").returncode == 0
        exports.append(json.loads(file.read_bytes()))
    assert exports[0] == exports[1]
    live = [game for game in exports[0]["games"] if game["status"] == "live"]
    games = {game["rule_set"]: game["code"] for game in live}
    assert set(games) >= {game["rule_set"] for game in json.loads(released)["games"]}
    for rule_set, code in games.items():
        screen.go(f"/table/{code}").sees(str(GAMES[rule_set].about.titled(mild=True)), "Redo")

    secret = next(
        game for game in exports[0]["games"] if game["status"] == "live" and game["options"].get("managerless")
    )
    screen.go(f"/table/{secret['code']}").tap("Log").sees("exported with its secrets").tap("Close", "Back")

    book, sheet = Workbook(), io.BytesIO()
    book.active.append(["Wanda"])
    book.save(sheet)
    upload(screen.tap("Players"), "Import a list", "club.xlsx", sheet.getvalue()).tap("Add 1 player").sees("Added 1")
    upload(screen, "Import a list", "jo.vcf", b"BEGIN:VCARD\nVERSION:3.0\nFN:Jo Quill\nEND:VCARD\n")
    screen.sees("Jo Quill, ticked").tap("Cancel")
    screen.tap("Back").tap("Packs").sees("Your packs")
    upload(screen, "Import a file", "ours.csv", b"name,health,attack,block\nThe Baker,10,3,2\n").sees("The Baker")
    screen.tap("Add the pack").sees("Added the pack")
    screen.go("/history").sees("Munchkin")

    # The day's backup is made soon after the day's first write, which is a start's.
    screen.reload().go("/data").page.wait_for_timeout(4000)
    screen.reload().tap(screen.starting("Today at")).sees("Restore this backup?").tap("Restore").sees("Restored")
    phone.kill()
    phone.open(host.url).opened().go("/data").sees("Before a restore", "The day's backup", "Last exported: Today")


NEXT_REVISION = f"{int(models.REVISION) + 1:04}"
MIGRATION = f"""from alembic import op
revision, down_revision = "{NEXT_REVISION}", "{models.REVISION}"
def upgrade():
    op.execute("UPDATE seat SET name = name || ' migrated'")
"""


def publish_an_update(host, monkeypatch):
    app = bundles.app()
    app["models/__init__.py"] = app["models/__init__.py"].replace(models.REVISION.encode(), NEXT_REVISION.encode())
    app["models/migrations/versions/next.py"] = MIGRATION.encode()
    monkeypatch.setattr(bundles, "app", lambda: app)
    build.write(host.folder, contents.groups(sorted(WHEELS.glob("*.whl"))))


@pytest.mark.long
def test_an_update_waits_for_the_next_start_is_never_half_and_migrates_the_game(host, phone, monkeypatch):
    screen = basic(phone, host)
    before = {file.name for file in (host.folder / "files").iterdir()}
    publish_an_update(host, monkeypatch)
    *_, largest = new = sorted(
        (file for file in (host.folder / "files").iterdir() if file.name not in before), key=lambda f: f.stat().st_size
    )
    assert len(new) == 2
    host.withheld = lambda name: name.endswith(largest.name)
    screen.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    while not any(name.endswith(largest.name) for name in host.asked):
        screen.page.wait_for_timeout(100)
    screen.reload().sees("Who does Ana challenge?")

    host.withheld = lambda name: False
    screen.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    screen.until("async () => (await navigator.serviceWorker.getRegistration()).waiting !== null")
    host.stop()
    screen.tap("Ben").sees("Who threw higher?").tap("Ana").sees("Who does Ben challenge?")
    screen.reload().sees("Who does Ben migrated challenge?", "Ben migrated, 5 cards")
    screen.go("/data").sees("Before an update")


def test_it_says_before_any_game_why_it_cannot_run(host, playwright, tmp_path):
    another_name = "--host-resolver-rules=MAP pub.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    phone = Phone(playwright, tmp_path / "profile", another_name)
    host.withheld = lambda name: name.endswith("start.js")
    phone.open(host.url).curtain_says("too old, or the page did not arrive whole").page.close()
    host.withheld = lambda name: False
    phone.open(host.url.replace("127.0.0.1", "pub.test")).curtain_says("starts with https://").shot("pocket-http")
    refusal = "StorageManager.prototype.getDirectory = async () => { throw new DOMException('', 'SecurityError'); }"
    phone.open(host.url, refusal).curtain_says("This browser cannot keep your games").page.close()
    assert not any("/files/" in name for name in host.asked)

    smallest, *_, largest = sorted((host.folder / "files").iterdir(), key=lambda file: file.stat().st_size)
    shutil.copy(smallest, largest)
    phone.open(host.url).curtain_says("The download did not finish").shot("pocket-unfinished")
    phone.close()
