"""The guests' pages in their viewer's language. In the pseudo-language, a plain letter is text that is no message."""

import json
import random
import re
from contextlib import suppress
from html.parser import HTMLParser

import pytest

from companion.engine.chance import Seed
from companion.engine.errors import Refusal
from companion.engine.language import PSEUDO_TAG, languages
from companion.games import GAMES
from companion.games.killers import notation
from companion.paths import ASSETS
from companion.web.translations import language_of
from tests.contract import bots
from tests.web.hosting import closed_with, order
from tests.web.nights import begin, end, join, won_by

pytestmark = pytest.mark.anyio

PSEUDO = {"Accept-Language": PSEUDO_TAG}
NAMES = ["Аня", "Боря", "李明", "Ζωή", "Юля", "Яша"]
MOVES = 25
# Options that hold names, which the bots type in English.
TYPED = ("teams", "counters", "pack", "killers")


class Texts(HTMLParser):
    """All that a page shows or speaks, and all that its script takes from a button to show."""

    def __init__(self, html):
        super().__init__()
        self.found, self._hidden = [], False
        # Each language is offered under its own name.
        listless = re.sub(r"<button [^>]*data-language=.*?</button>", "", html, flags=re.DOTALL)
        self.feed(listless.replace(languages()[PSEUDO_TAG].name, ""))

    def handle_starttag(self, tag, attributes):
        self._hidden = tag in ("script", "style", "code")
        for name, value in attributes:
            if name in ("aria-label", "alt", "title", "placeholder"):
                self.found.append(value)
            elif name == "data-tap":
                tap = json.loads(value)
                self.found += [tap["label"], tap["confirm"]]
                for blank in tap["blanks"]:
                    self.found += [blank["question"], blank["skip"]]
                    self.found += [choice[key] for choice in blank["choices"] for key in ("label", "note")]

    def handle_endtag(self, tag):
        self._hidden = False

    def handle_data(self, data):
        if not self._hidden:
            self.found.append(data.strip())


def strings_in(data):
    if isinstance(data, dict | list):
        return [text for each in (data.values() if isinstance(data, dict) else data) for text in strings_in(each)]
    return [data] if isinstance(data, str) and data else []


def is_card_notation(text):
    """A Killers card's effects are shown as a pack writes them."""
    try:
        return bool(notation.parse(text))
    except Refusal:
        return False


def untranslated(pages, allowed=()):
    texts = {text for page in pages for text in Texts(page).found}
    own = re.compile("|".join(map(re.escape, sorted(allowed, key=len, reverse=True))))
    return sorted(text for text in texts if re.search("[A-Za-z]", own.sub("", text)))


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        ("", "en"),
        ("fr-CH, fr;q=0.9, en-xa;q=0.8, en;q=0.7", PSEUDO_TAG),
        ("en-XA;q=0.5, en-US", "en"),
        ("en-XA;q=0", "en"),
        ("en-XA;q=high, ;;,*", "en"),
    ],
)
async def test_the_language_is_the_best_one_that_the_browser_asks_for(header, tag):
    assert language_of({"accept-language": header}).tag == tag


async def test_joining_and_its_refusals_are_all_messages(site):
    code, tokens = await site.start(players=NAMES[:3])
    await site.seat(tokens[NAMES[0]])
    phone = site.browser()
    phone.headers.update(PSEUDO)
    paths = ["/join", "/join?code=0", f"/join/{code}", f"/join/{code}/no-such-ticket", "/seat/no-such-token"]
    replies = [await phone.get(path) for path in paths]
    for form in ({"player": "nobody"}, {"player": "p1"}, {"taken": "p1"}):
        replies.append(await phone.post(f"/join/{code}", data=form, follow_redirects=True))
    assert replies[-1].status_code == 202
    assert untranslated([reply.text for reply in replies], [code]) == []


async def test_a_guests_night_and_its_picture_are_all_messages(site):
    code, phone = await begin(site), site.browser()
    phone.headers.update(PSEUDO)
    seat = f"/seat/{await join(site, code, NAMES[0])}"
    pages = [(await phone.get(path)).text for path in (f"/join/{code}", seat)]
    await won_by(site, NAMES[1], NAMES[1:])
    pages.append((await phone.get(seat)).text)
    await end(site, code)
    pages.append((await phone.get(seat)).text)
    shapes = json.loads(re.search("data-poster='(.*)'", pages[-1])[1])["shapes"]
    assert untranslated([*pages, *(shape.get("text", "") for shape in shapes)], [code]) == []


@pytest.mark.parametrize("game_id", GAMES)
async def test_all_that_a_seat_shows_is_a_message(site, game_id, monkeypatch):
    monkeypatch.setattr(bots, "NAMES", NAMES)
    monkeypatch.setattr(Seed, "fresh", lambda: Seed(b"always the same"))
    about, rng, phone = GAMES[game_id].about, random.Random(0), site.browser()
    phone.headers.update(PSEUDO)
    players = NAMES[: min(about.most, max(about.fewest, 3))]
    options = {key: value for key, value in bots.terms(game_id).options(rng, players).items() if key not in TYPED}
    if game_id == "open-table":
        options["counters"] = [{"name": "Очки"}]
    code, tokens = await site.start(game_id, players, guided=True, **options)
    table, pages = await site.room.table(code), [(await phone.get(f"/join/{code}")).text]

    async def look(path=""):
        for token in tokens.values():
            reply = await phone.get(f"/seat/{token}{path}")
            pages.append(reply.raise_for_status().text)

    for _ in range(MOVES):
        await look()
        if table.game.over:
            break
        viewer, _, _, move = bots.random_move(table.game, rng)
        with suppress(Refusal):
            await table.play(viewer, move)
    if not table.game.over:
        await site.play(code, {"do": "stop"})
    await look()
    if 'data-read="reveal/1"' in pages[-1]:
        await look("/reveal/1")
    await look("/log")

    packs = [json.loads(file.read_bytes()) for file in (ASSETS / "packs").glob("*.json") if game_id == "killers"]
    assert [text for text in untranslated(pages, [code, *strings_in(packs)]) if not is_card_notation(text)] == []


async def test_two_phones_at_one_table_each_get_their_own_language_and_the_api_english(site):
    name = "<б>&"
    _, tokens = await site.start("suburban-assassin", [name, *NAMES[:2]])
    english, other = await site.seat(tokens[name]), await site.seat(tokens[name], additional_headers=PSEUDO)
    assert f"This is {name} 's phone" in english.text and f"You: {name}" in english.text
    assert untranslated([other.html]) == [] and "<б>" not in other.html and f"Ýóú: {name}" in other.text

    refusal = (await other.tap(order(NAMES[0])))["refusal"]
    assert not re.search("[A-Za-z]", refusal)
    typed = {"text": "", "kind": "number", "low": 0, "high": 9, "fewest": 0, "most": 1, "cents": False}
    read = await site.http.post(f"/seat/{tokens[name]}/read", json=typed, headers=PSEUDO)
    assert read.json() == {"refusal": "Ţýþé á ñúɱƀéŕ ƒíŕšţ."}

    assert (await site.http.get("/api/tables/0", headers=PSEUDO)).json()["detail"].isascii()
    socket = await site.live("0", additional_headers=PSEUDO)
    assert await closed_with(socket) == 4404 and socket.close_reason.isascii()


async def test_only_a_page_in_another_language_carries_its_scripts_messages(site):
    _, tokens = await site.start()
    english, other = [(await site.http.get(f"/seat/{tokens['Ana']}", headers=each)).text for each in ({}, PSEUDO)]
    assert 'id="translations"' not in english and f'<html lang="{PSEUDO_TAG}">' in other
    handed = json.loads(re.search(r'id="translations">(.*?)</script>', other)[1])
    assert handed["{time} left"] == "{time} ļéƒţ"
