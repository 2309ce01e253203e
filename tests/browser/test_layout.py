"""Nothing is cut off, with full tables and long names: on a small phone, on its side, and on a laptop."""

import os
import time
from types import SimpleNamespace

import flet as ft
import pytest

from companion.games import GAMES
from tests.browser import layout
from tests.browser.conftest import device
from tests.browser.crowds import LONG_NAMES, crowded_moments, full_table
from tests.browser.layout import SIZES
from tests.browser.screens import PATIENCE, Screen
from tests.servers import SEEDED, Server
from tests.web.test_client import serving

# Raise it to look at more kinds of question in each game.
MOMENTS = int(os.environ.get("COMPANION_TEST_MOMENTS", 1))


class Tour(Screen):
    """One page that goes everywhere and takes every size, since a load costs more than all the rest."""

    sizes = SIZES

    def __init__(self, page, server):
        self.resizes = []
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: self._sent(frame)))
        super().__init__(page, server)

    def _sent(self, frame):
        if isinstance(frame, bytes) and b"resize" in frame:
            self.resizes.append(len(self.frames))

    def go(self, route, *texts):
        self.page.evaluate(_GO, route)
        return self.sees(*texts)

    def resize(self, width, height):
        if self.page.viewport_size != {"width": width, "height": height}:
            self.resizes.clear()
            self.page.set_viewport_size({"width": width, "height": height})
            deadline = time.monotonic() + PATIENCE / 1000
            while not self.resizes or len(self.frames) == self.resizes[-1]:
                assert time.monotonic() < deadline, "The server did not lay the screen out again."
                self.page.wait_for_timeout(20)
        return self.settled()

    def settled(self):
        heard = None
        while heard != len(self.frames):
            heard = len(self.frames)
            self.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        self.layout()
        return self

    def at_every_size(self, name):
        now = tuple(self.page.viewport_size.values())
        for size in sorted(self.sizes, key=lambda size: size != now):
            self.resize(*size)
        return self

    def play(self, code, *moves):
        with self.server.client() as api:
            for move in moves:
                made = api.post(f"/api/tables/{code}/moves", json=move)
                assert made.status_code == 200, made.text
        return self


_GO = """(route) => {
  history.pushState(null, "", route);
  dispatchEvent(new PopStateEvent("popstate"));
}"""


@pytest.fixture(scope="module")
def tour(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("layout") / "served.db", SEEDED) as server, device(browser) as open_page:
        yield Tour(open_page(*SIZES[0], reduced_motion="reduce"), server).sees("Companion is unofficial")


# These look much like another game.
ALIKE = ("basic", "sudden-death", "assassins-greed", "triple-6", "true-killer", "munchkin")


@pytest.mark.parametrize("game", [pytest.param(id, marks=[pytest.mark.long] * (id in ALIKE)) for id in GAMES])
def test_a_full_table_fits_from_set_up_to_step_through(tour, game):
    look_at_a_full_table(tour, game)


def look_at_a_full_table(tour, game):
    players, options = full_table(game)
    code = tour.server.table(game, players, **options)
    for number, moves in enumerate(crowded_moments(game, MOMENTS)):
        # Away from the table, which would draw every move on the way.
        if number:
            tour.go("/settings", "Settings")
        tour.play(code, *moves).go(f"/table/{code}", "More").at_every_size(f"{game}-{number}")
    winners = [name for name, figures in tour.server.view(code)["players"].items() if not figures.get("out")]
    tour.play(code, {"do": "stop", "winners": winners[:1]}).sees("Rematch", "Fair draws").at_every_size(f"{game}-end")
    tour.go(f"/history/{code}", "The set-up").tap("To the end").sees_no("The set-up").at_every_size(f"{game}-steps")
    tour.go(f"/new/{game}").tap("The same players").sees(f"Remove {players[-1]}").at_every_size(f"{game}-set-up")
    return code


def test_home_history_and_statistics_fit(tour):
    players, options = full_table("sudden-death")
    with tour.server.client() as api:
        night = api.post("/api/nights").json()["code"]
    for winner in players[:3]:
        tour.play(tour.server.table("sudden-death", players, **options), {"do": "stop", "winners": [winner]})
    with tour.server.client() as api:
        api.post(f"/api/nights/{night}/end").raise_for_status()
    tour.server.table("sudden-death", players, **options)
    for route, words in (("/history", "share the night"), ("/", "Reigning champions"), ("/stats", players[0])):
        tour.go(route, words).at_every_size(route.strip("/") or "home")


def reads(tour, *texts):
    """Each is whole on the screen, with no scrolling."""
    in_view = tour.settled().readable()
    assert [text for text in texts if not any(text in shown for shown in in_view)] == [], "\n".join(in_view)
    return tour


def test_what_matters_now_is_in_view_on_a_small_phone(tour):
    server, four, phone, on_its_side = tour.server, ["Ana", "Ben", "Cy", "Di"], SIZES[0], SIZES[1]
    challenge = {"do": "challenge", "target": "Ben"}

    code = server.table("true-killer", four, guided=True, teams=dict.fromkeys(four, "Green"))
    tour.play(code, challenge, {"do": "wager", "level": 9}).go(f"/table/{code}", "How many cards does Ana stake?")
    reads(tour.resize(*on_its_side), "6", "Walk away", "Undo")
    assert all(map(tour.in_view, ["1", "5", "Walk away"]))
    tour.play(code, {"do": "match", "cards": 2}).sees("2 staked")
    reads(tour.resize(*phone), "challenger", "Green", "2 staked")

    code = server.table("assassins-greed", four, guided=True, deck=54)
    tour.play(code, challenge).go(f"/table/{code}").tap("Add up the levels").tap("9").tap("8").tap("8").sees("8 + 8")
    reads(tour, "16", "attacks, 7 ahead")

    code = server.table("blind-bastard", four, guided=True, deck=108, limit=500)
    for target, cents in (("Ben", 107), ("Cy", 250), ("Di", 10)):
        tour.play(code, {"do": "challenge", "target": target}, {"do": "bet", "amount": cents}, {"do": "call"})
        tour.play(code, {"do": "wager", "cards": 0}, {"do": "throw", "result": "target"})
    payments = tour.play(code, {"do": "stop", "winners": ["Di"]}).server.view(code)["payments"]
    assert len(payments) > 1
    reads(tour.go(f"/table/{code}", "Rematch"), *(f"{owed['from']} pays {owed['to']}" for owed in payments))

    code = server.table("open-table", four)
    tour.go(f"/table/{code}", "Sealed box").resize(*on_its_side)
    assert tour.in_view(tour.starting("Ana's")) and tour.in_view(tour.starting("Di's"))


def test_a_named_square_and_a_fortune_are_shown_whole(tour):
    code = tour.server.table("suburban-assassin", LONG_NAMES[4:], guided=True)
    tour.play(code, {"do": "lock"})
    mover = tour.server.view(code)["turn"]
    tour.play(code, {"do": "land", "player": mover, "square": "Millionaire Estates"})
    reads(tour.go(f"/table/{code}", "Millionaire Estates").resize(*SIZES[0]), "Millionaire Estates")
    tour.play(code, {"do": "end"}, {"do": "money", "player": mover, "amount": 1_250_000}).sees("$1,250,000")
    reads(tour, "$1,250,000")


def wrong(page, _connection):
    """One of each fault, beside a few things that are right."""

    def line(text, **style):
        return ft.Text(text, width=110, max_lines=1, overflow=ft.TextOverflow.ELLIPSIS, **style)

    def long_list(name, scroll):
        return ft.Column([ft.Text(f"{name} row") for _ in range(9)], height=60, scroll=scroll)

    page.spacing = 4
    page.add(
        ft.Text("All of this is in view"),
        line("Plain words may end in an ellipsis"),
        long_list("Signed", ft.Scrollbar(thumb_visibility=True)),
        long_list("Unsigned", ft.ScrollMode.HIDDEN),
        line("dead, and revives on 9 or 10"),
        line("Alexandria Montgomery-Smith"),
        line("Alexandria Montgomery-Smyth"),
        ft.Text("$1,250,000", width=56),
        ft.Container(
            ft.Column([ft.Text("Ana"), ft.Text("2 staked")]),
            height=30,
            border_radius=4,
            bgcolor="grey",
            clip_behavior=ft.ClipBehavior.HARD_EDGE,
        ),
        ft.Container(ft.Row([ft.Text("Wider than its tile")]), width=60, bgcolor="grey"),
        ft.Stack([ft.Text("Beneath"), ft.Text("On top")]),
        ft.Stack([ft.Button("Hidden", on_click=print), ft.Button("Hiding", on_click=print)]),
        ft.Row([ft.Container(width=320), ft.Button("Undo the throw", on_click=print)]),
    )


def test_the_check_fails_on_a_screen_made_to_be_wrong(new_page, monkeypatch):
    monkeypatch.setattr(layout, "SETTLING_SECONDS", 0)
    with serving(main=wrong) as port:
        screen = Screen(new_page(*SIZES[0]), SimpleNamespace(url=f"http://127.0.0.1:{port}"), key="")
        screen.button("Hiding").wait_for()
        with pytest.raises(AssertionError, match="cut short"):
            screen.sees("All of this is in view")
        with screen.page.expect_event("pageerror"):
            screen.page.evaluate("setTimeout(() => { throw new Error('Boom'); })")
        # The one scrollbar that the screen has fades in.
        for _ in range(100):
            found = screen.layout.faults()
            if sum(fault.startswith("Nothing shows") for fault in found) == 1:
                break
            screen.page.wait_for_timeout(100)
    expected = [
        "Page error: Boom",
        "'Undo the throw' is off the screen, and nothing scrolls to it",
        "'Hiding' and 'Hidden' cover each other",
        "Nothing shows that the part from",
        "'dead, and revives on 9 or 10' is cut short",
        "'Alexandria Montgomery-Smith' and 'Alexandria Montgomery-Smyth' look the same",
        "'$1,250,000' is split across lines",
        "'2 staked' is clipped",
        "'Undo the throw' is clipped",
        "'Wider than its tile' runs over the edge of a panel",
        "'On top' is drawn over 'Beneath'",
        "'Hiding' is drawn over 'Hidden'",
    ]
    assert len(found) == len(expected) and all(map(str.startswith, found, expected)), "\n".join(found)
