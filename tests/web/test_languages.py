"""The guests' pages in their viewer's language. In the pseudo-language, a plain letter is text that is no message."""

import json
import random
import re
from contextlib import suppress
from html.parser import HTMLParser

import pytest
from PIL import ImageFont

from companion.engine.chance import Seed
from companion.engine.errors import Refusal
from companion.engine.language import PSEUDO_TAG, languages
from companion.games import GAMES
from companion.games.killers import notation
from companion.paths import ASSETS
from companion.web.translations import COOKIE, language_of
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
        ("tlh-CH, tlh;q=0.9, en-xa;q=0.8, en;q=0.7", PSEUDO_TAG),
        ("fr-CH, de;q=0.9, en;q=0.7", "fr"),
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
    for page in (other, (await site.http.get("/tv", headers=PSEUDO)).text):
        handed = json.loads(re.search(r'id="translations">(.*?)</script>', page)[1])
        assert set(handed) == set(re.findall(r'message\("(.*?)"', page)) != set()


async def test_a_chosen_language_outweighs_the_browsers_until_it_is_taken_back(site):
    code, tokens = await site.start()
    phone, seat = site.browser(), f"/seat/{tokens['Ana']}"
    phone.headers["Accept-Language"] = "en-US"
    chosen = await phone.post("/language", content=PSEUDO_TAG)
    assert chosen.status_code == 204 and f"Max-Age={400 * 24 * 3600}" in chosen.headers["Set-Cookie"]
    for path in ("/join", "/join?code=0", f"/join/{code}", f"/tv/{code}", seat):
        assert f'<html lang="{PSEUDO_TAG}">' in (await phone.get(path)).text
    assert untranslated([(await phone.get(f"{seat}/log")).text], ["Ana", "Ben", "Cy"]) == []

    cookie = {"Cookie": f"other=1; {COOKIE}={phone.cookies[COOKIE]}"}
    sockets = (
        await site.seat(tokens["Ana"], additional_headers=cookie),
        await site.tv(f"/tv/{code}", additional_headers=cookie),
    )
    polled = (await phone.post("/seat/polled", json={"token": tokens["Ana"]})).json()
    firsts = [*(socket.frames[0] for socket in sockets), json.loads(polled["frames"][0])]
    assert [frame["language"] for frame in firsts] == [PSEUDO_TAG] * 3
    await phone.post(f"/seat/polled/{polled['id']}", content="goodbye")
    assert (await phone.get("/api/tables/0")).json()["detail"].isascii()

    assert (await phone.post("/language")).status_code == 204 and COOKIE not in phone.cookies
    assert '<html lang="en">' in (await phone.get(seat)).text


async def test_a_language_that_is_not_spoken_is_refused_and_one_that_is_gone_is_passed_over(site):
    reply = await site.http.post("/language", content="tlh")
    assert reply.status_code == 422 and "Companion does not speak that language." in reply.text
    assert (await site.http.post("/language", content="de", headers={"Origin": "null"})).status_code == 403
    assert COOKIE not in site.http.cookies
    assert language_of({"cookie": f"{COOKIE}=tlh", "accept-language": "de"}).tag == "de"


async def test_each_language_is_offered_under_its_own_name_and_the_way_back_in_the_browsers(site):
    _, tokens = await site.start()
    headers = {"Accept-Language": "en", "Cookie": f"{COOKIE}=de"}
    for path in ("/join", "/tv", f"/seat/{tokens['Ana']}/languages"):
        page = (await site.http.get(path, headers=headers)).text
        buttons = re.findall(r'data-language="(.*?)" aria-pressed="(\w+)">(.*?)</button>', page, re.DOTALL)
        names = {tag: " ".join(filter(None, Texts(label).found)) for tag, _, label in buttons}
        assert names.items() >= {"de": "Deutsch", "en": "English", "": "Automatic English"}.items()
        assert [tag for tag, pressed, _ in buttons if pressed == "true"] == ["de"] and PSEUDO_TAG not in names


async def test_the_other_screens_are_sent_the_same_whatever_a_phone_speaks(site, monkeypatch):
    monkeypatch.setattr(Seed, "fresh", lambda: Seed(b"always the same"))

    async def overheard(tag):
        code, tokens = await site.start("suburban-assassin", guided=True)
        ana = await site.seat(tokens["Ana"], additional_headers={"Accept-Language": tag})
        ben = await site.seat(tokens["Ben"])
        assert await ana.tap(order("Ana", "kill", "Cy"), ana.question("order")) == {}
        await site.play(code, {"do": "lock"})
        await ben.caught_up()
        said = json.dumps(ben.frames).replace(code, "")
        return re.sub(r'data-(key|question)=\\"\w+:[^"]*"', "", said)

    assert await overheard("en") == await overheard(PSEUDO_TAG)


@pytest.mark.parametrize("file", ["sans", "sans-bold", "serif-bold"])
async def test_the_fonts_have_every_letter_and_mark_of_the_languages(file):
    font = ImageFont.truetype(ASSETS / "fonts" / f"{file}.ttf", 24, layout_engine=ImageFont.Layout.BASIC)
    wanted = "„“”‚‘’«»‹›¿¡ºª€…–—\u00a0\u202fäöüÄÖÜßẞàâæçéèêëîïôœùûÿÀÂÆÇÉÈÊËÎÏÔŒÙÛŸáíóúñÁÍÓÚÑãõÃÕ"
    missing = bytes(font.getmask("\U0010ffff"))
    assert any(missing) and [letter for letter in wanted if bytes(font.getmask(letter)) == missing] == []
