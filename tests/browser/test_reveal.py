"""The reveal and the waiting answer, on the referee's phone, the TV and a seat. The API plays the games."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import Phone
from tests.browser.screens import Screen
from tests.browser.test_munchkin import begin
from tests.browser.tvs import Tv
from tests.games.suburban_assassin.feud import PLAYERS, feud


@pytest.mark.long
def test_the_table_follows_the_reveal_until_the_end_is_undone(server, new_page):
    code, seats, do = begin(server, "suburban-assassin", PLAYERS)
    for move in feud():
        do(move.pop("do"), **move)
    referee = Screen(new_page(reduced_motion="reduce"), server, f"/table/{code}").sees("Ana wins", "The reveal")
    tv = Tv(new_page(1280, 720, reduced_motion="reduce"), server, f"/tv/{code}").sees("Ana wins")
    ana, ben = phones = [
        Phone(new_page(color_scheme=scheme)).open(f"{server.url}/seat/{seats[name]}")
        for name, scheme in (("Ana", "dark"), ("Ben", "light"))
    ]

    def all_see(name, *texts):
        referee.sees(*texts).shot(f"reveal-{name}")
        tv.sees(*texts).shot(f"reveal-{name}-tv")
        for text in texts:
            ana.sees(text)
        ana.shot(f"reveal-{name}-seat")

    all_see("ending", "Zoë is out")
    assert referee.in_view("The reveal")
    referee.tap("The reveal")
    all_see("round", "Round 1", "Ana goes for Ben and spins 7: a kill.", "李明 defends and spins 3: it holds.")
    expect(ana.page.locator(".chapter svg")).to_contain_text("李明")

    # Ben reads on by himself, and the referee's pages leave him where he is.
    ben.tap("Page through it yourself", "The end")
    ben.sees("A grudge")
    referee.tap("Next")
    all_see("quiet", "Rounds 2 to 3", "Nobody tried anything")
    expect(ben.page.locator("#reader")).to_contain_text("The whole game")
    ben.shot("reveal-own-seat")

    referee.tap("Play")
    tv.sees("Round 4")
    referee.page.keyboard.press("Escape")
    tv.sees("Waiting for the referee to show the reveal")
    referee.sees("Rematch").tap("The reveal").sees("Round 1").tap("Next").sees("Rounds 2 to 3")
    referee.page.keyboard.press("ArrowRight")
    all_see("revenge", "Ben seeks revenge on Ana and spins 9: a kill.", "lands on Zoë's tiny assassin")
    referee.tap("Next")
    all_see("finale", "The finale", "Zoë is the boss")
    referee.tap("Skip to the end")
    all_see("whole", "Who went after whom", "A grudge: Zoë went for 李明 twice.")

    do("undo")
    referee.sees("Redo").sees_no("Who went after whom")
    expect(tv.page.locator(".chapter, .crowning")).to_have_count(0)
    for phone in phones:
        expect(phone.page.locator(".chapter, [data-story], #reader[open]")).to_have_count(0)
        assert phone.page.request.get(f"{phone.page.url}/reveal/1").status == 409
        assert phone.errors == []


@pytest.mark.long
def test_an_old_game_s_reveal_calls_the_phones_only_when_asked(server, new_page):
    old, _, do = begin(server, "suburban-assassin", PLAYERS)
    for move in feud():
        do(move.pop("do"), **move)
    _, seats, _ = begin(server, "basic", PLAYERS)
    ana = Phone(new_page()).open(f"{server.url}/seat/{seats['Ana']}")
    referee = Screen(new_page(reduced_motion="reduce"), server, f"/table/{old}").tap("The reveal").sees("Round 1")
    assert "Round 1" not in ana.text
    referee.tap("Bring the others")
    ana.sees("Ana kills Ben")


def test_kill_counts_down_on_a_phone_and_starts_again_when_the_fight_changes(server, new_page):
    code, seats, do = begin(server, "munchkin", ["Ana", "Ben", "Cy"])
    ana = Phone(new_page()).open(f"{server.url}/seat/{seats['Ana']}")
    kill = ana.button("Kill")
    # The page's own record, since a busy machine may not look until the seconds have passed.
    ana.page.evaluate("""() => { window.states = []; new MutationObserver(() => {
        const kill = document.querySelector('button[data-wait]');
        if (kill && states.at(-1) !== kill.disabled) states.push(kill.disabled);
    }).observe(document.body, {subtree: true, childList: true, attributes: true}) }""")
    do("gear", player="Ana", by=9)
    do("fight", level=4, treasures=1)
    ana.sees("winning by 6")
    ana.shot("munchkin-seat-window")
    expect(kill).to_be_enabled(timeout=30_000)
    do("boost", side="monsters", by=2)
    ana.sees("winning by 4")
    ana.tap("Kill")
    ana.sees("Ana kills")
    assert ana.page.evaluate("states")[:4] == [True, False, True, False]
    assert server.view(code)["players"]["Ana"]["level"] == 2
