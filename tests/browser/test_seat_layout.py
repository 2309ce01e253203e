"""The seat page of each kind of game, with as many long names as it seats, when a phone has most to show."""

import os
import random
from contextlib import suppress

import pytest

from companion.engine.errors import Refusal
from companion.engine.frames import frame, questions
from companion.games import GAMES
from tests.browser.crowds import crowding, full_table
from tests.browser.phones import FAULTS, Phone
from tests.contract.bots import random_move
from tests.scripts import Script, in_english
from tests.servers import SEEDED, Server

MOMENTS = int(os.environ.get("COMPANION_TEST_MOMENTS", "1"))
# In English, the other games are laid out as one of these is.
UNLIKE = ("blind-bastard", "true-killer", "suburban-assassin", "killers", "munchkin-cthulhu", "open-table")
# The languages with the longest words, in which every game is tried.
WORDY = ["de", "fr"]
SIZES = ((360, 640), (740, 360))

# What a controller must not do, beyond the faults of any guest's page.
FLAWS = r"""() => {
    const shown = [...document.querySelectorAll(".seat *")]
        .filter((each) => each.checkVisibility() && !each.closest(".spoken, .line"));
    const light = (colour) => colour.match(/[\d.]+/g).slice(0, 3).map((part) => part / 255)
        .map((part) => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)
        .reduce((sum, part, place) => sum + part * [0.2126, 0.7152, 0.0722][place], 0.05);
    const behind = (each, colour = getComputedStyle(each).backgroundColor) =>
        colour === "rgba(0, 0, 0, 0)" ? behind(each.parentElement) : colour;
    const isSplit = (node) => [...node.data.matchAll(/[\p{L}\d]+/gu)].some((word) => {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        return range.getClientRects().length > 1;
    });
    const flaws = (each) => {
        const box = each.getBoundingClientRect(), ratio = light(getComputedStyle(each).color) / light(behind(each));
        const texts = [...each.childNodes].filter((node) => node.data?.trim());
        const room = each.closest(".scrolls")?.getBoundingClientRect() ?? {top: 0, bottom: innerHeight};
        return {
            "Too small": each.matches("button") && Math.min(box.width, box.height) < 47.9,
            "Too faint": texts.length && Math.max(ratio, 1 / ratio) < 4.5,
            "Split": texts.some(isSplit),
            "Out of view": each.matches("header, footer, .prompt > *, .side b, .alert h2")
                && (box.top < room.top - 1 || box.bottom > room.bottom + 1) && !each.matches(".scrolls"),
            "Scrolls with no sign": each.scrollHeight > each.clientHeight + 8
                && each.matches(".scrolls:not([data-goes-on])"),
        };
    };
    return shown.flatMap((each) => Object.entries(flaws(each)).filter(([, found]) => found)
        .map(([flaw]) => `${flaw}: ${each.textContent.trim().slice(0, 60)}`));
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("seats") / "served.db", SEEDED) as running:
        yield running


def crowded_seats(game, players, options, most, length=24):
    """For each moment, the moves since the one before and whose phone to look at. Each panel gets `most` moments."""
    script, rng, moves, fullest = Script(game, players, **options), random.Random(1), [], {}
    while len(moves) < length * min(most, 4) and not script.game.over:
        asked = questions(script.game)
        # Whoever has a question of their own, and the last seat, which mostly looks on.
        called = [prompt.owner for prompt in asked if prompt.owner and not prompt.aside and not prompt.standing]
        for player in dict.fromkeys([*called[:1], [*script.game.players][-1]]):
            shown = in_english(frame(script.game, player, asked))
            panel = shown.board.alert or shown.board.panel
            kinds = fullest.setdefault(type(panel), {})
            kind = tuple(prompt.key for prompt in shown.prompts if not prompt.aside)
            kinds[kind] = max(kinds.get(kind, (0,)), (crowding(shown)[1] + 1, len(moves), shown.names[player]))
        move = random_move(script.game, rng)[3]
        with suppress(Refusal):
            if move["do"] not in ("stop", "claim"):
                script.make(move)
                moves.append(move)
    chosen = sorted(moment[1:] for kinds in fullest.values() for moment in sorted(kinds.values())[-most:])
    starts = [0, *(end for end, _ in chosen)]
    return [(moves[start:end], name) for start, (end, name) in zip(starts, chosen, strict=False)]


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_a_full_table_of_long_names_fits_a_small_phone_either_way_up(server, new_page, game):
    players, options = full_table(game)
    options["players_report"], flaws = True, []
    tags = ["en", *WORDY] if MOMENTS > 1 or game in UNLIKE else WORDY
    phones = {tag: Phone(new_page(color_scheme="light", locale=tag)) for tag in tags}
    with server.client() as referee:
        table = referee.post("/api/tables", json={"game": game, "players": players, "options": options}).json()
        for number, (moves, name) in enumerate(crowded_seats(game, players, options, MOMENTS)):
            for phone in phones.values():
                phone.page.goto("about:blank")
            for move in moves:
                referee.post(f"/api/tables/{table['code']}/moves", json=move).raise_for_status()
            for phone in phones.values():
                phone.open(f"{server.url}/seat/{table['seats'][name]}")
            for tag, phone in phones.items():
                phone.page.wait_for_function("() => document.fonts.size")
                assert phone.run("document.documentElement.lang") == tag
                for width, height in SIZES:
                    phone.page.set_viewport_size({"width": width, "height": height})
                    phone.page.wait_for_timeout(120)
                    phone.shot(picture := f"seat-{game}-{number}-{width}-{tag}")
                    flaws += [f"{picture}: {flaw}" for flaw in phone.errors + phone.run(FAULTS) + phone.run(FLAWS)]
    assert not flaws, "\n".join(flaws)
    assert phone.run("getComputedStyle(document.body).backgroundColor") == "rgb(20, 18, 26)"
