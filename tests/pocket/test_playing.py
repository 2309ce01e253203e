"""A referee in a pub: one visit, and then whole games with no network."""

import re

from PIL import Image

from tests.pocket.phones import HOME

WATCH = """window.seen = { sounds: [], locks: 0, persist: 0, progress: [] };
const { start } = AudioBufferSourceNode.prototype,
    { request } = WakeLock.prototype, { persist } = StorageManager.prototype;
AudioBufferSourceNode.prototype.start = function () { seen.sounds.push(this.buffer.duration); start.call(this); };
WakeLock.prototype.request = function (kind) { seen.locks++; return request.call(this, kind); };
StorageManager.prototype.persist = function () { seen.persist++; return persist.call(this); };
new MutationObserver(() => seen.progress.push(document.getElementById("progress")?.position))
    .observe(document, { subtree: true, attributeFilter: ["value"] });"""
HAS_EVERY_FILE = """async (count) => {
    const [name] = (await caches.keys()).filter((name) => name.includes("files"));
    return (await (await caches.open(name)).keys()).length >= count;
}"""
OTHER_DEVICES = re.compile("Phones and TV|Let phones join|Bring the others|companion import")


def test_one_visit_and_then_two_whole_games_with_the_host_gone(host, phone):
    first = phone.open(host.url, WATCH).opened().sees(HOME, "Host Companion on a computer")
    seen = first.page.evaluate("seen")
    downloading = [done for done in seen["progress"] if done >= 0]
    assert downloading == sorted(downloading) and len(set(downloading)) > 2 and downloading[-1] == 1
    assert seen["persist"]
    tools = phone.context.new_cdp_session(first.page)
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    # All but the three files of the other renderer.
    first.until(HAS_EVERY_FILE, len(list((host.folder / "files").iterdir())) - 3)
    assert all(name.startswith(host.path) for name in host.asked)
    host.stop()
    phone.close()

    pub = phone.open(host.url, WATCH).opened().sees(HOME).shot("pocket-home")
    pub.tap("True Killer").seat("Ana", "李明").tap("Start").sees("Who does Ana challenge?")
    pub.tap("李明").sees("Does 李明 wager?").shot("pocket-true-killer").tap("5").sees("does Ana stake?").tap("1")
    pub.sees("Who threw higher?").tap("Ana").sees("does 李明 owe?").tap("4").sees("Ana wins", "Rematch")
    assert any(re.search(r"/assets/fonts/notosans(sc|tc|jp|hk|kr)/", url) for url, _ in phone.requests)

    pub.tap("Another game").tap("Coin").tap("Flip").sees("Latest first")
    pub.until("seen.sounds.some((seconds) => seconds > 1)").shot("pocket-coin")
    # The coin's art is drawn, and not a blank.
    assert len(pub.pixels().crop((120, 150, 240, 300)).getcolors(10**6)) > 50

    pub.tap("Back").tap("Suburban Assassin").switch("No manager").tap("The same players").seat("Cy")
    pub.switch("We use a real").tap("Start").sees("Waiting for").shot("pocket-suburbia")
    assert not OTHER_DEVICES.search(pub.text + pub.tap("More").sees("Fair draws").text)
    # Nobody attacks, since the seed here is a real one.
    pub.tap("Close").tap("Pass the device").counting()
    for name, order in {"Ana": "Do nothing", "李明": "Defend", "Cy": "Do nothing"}.items():
        pub.sees(f"Pass to {name}").tap(f"I am {name}").tap(order).sees(f"{order}, chosen").tap("Hand it in")
    assert pub.taps == 9
    pub.sees("Night falls").skip().sees("nobody died").until("seen.locks > 0")
    pub.tap("Start the finale").sees("End the track here").tap("Start the finale")
    for name, money in {"Ana": "3", "李明": "2", "Cy": "1"}.items():
        pub.sees(f"How much money does {name} have?").tap("Enter the sum").type("Amount", money)
    pub.skip()
    for victim in ("李明", "Ana"):
        if victim == "Ana":
            pub.sees("Who got 7 to 10?").tap("Nobody").skip()
        for _ in range(3):
            pub.sees("Who spun highest?").tap("Cy").skip().sees("Who got 8 to 10?").tap("Nobody").skip()
    pub.sees("Cy wins").tap(re.compile("reveal")).sees("The reveal").tap("Next").sees("Cy", "Ana")
    assert not OTHER_DEVICES.search(pub.shot("pocket-reveal").text)
    pub.tap("Close").tap("Back").tap("Statistics").sees("李明").shot("pocket-statistics")

    pub.tap("Back").tap("Start a game night").tap("Add Ana").type("Add a player", "Di").sees("2 people are here")
    assert not OTHER_DEVICES.search(pub.shot("pocket-night").text) and "QR code" not in pub.text
    pub.tap("Sudden Death").tap("Start").sees("Who does Ana challenge?").tap("Di").tap(pub.starting("Flip"))
    pub.sees("Tonight, after 1 game").tap("Next game").sees("2 people are here").reload().sees("Place 2")
    with pub.tap("More").tap("End the night").sees("takes the night").page.expect_download() as saved:
        pub.tap("Save the picture")
    assert Image.open(saved.value.path()).width == 1080
    assert [(url, status) for url, status in phone.requests if status >= 400] == []
    assert {url for url, _ in phone.requests if not url.startswith((host.url, "blob:", "data:"))} == set()
