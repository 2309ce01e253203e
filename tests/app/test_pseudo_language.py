"""No text on the app's screens bypasses the messages.

The pseudo-language puts an accent on every letter of a message, and the players here have Greek names. So a plain
Latin letter on a page is text that no translation would reach.
"""

import random
import re
from functools import cache
from typing import get_args

import flet as ft
import pytest
from flet.messaging.protocol import MessageAction

from companion.app import slips, theme
from companion.app.screens import settings
from companion.app.table.desk import Desk
from companion.engine.language import PSEUDO_TAG, languages, offered_languages
from companion.engine.messages import message
from companion.games import GAMES
from companion.games.killers.notation import Aim, Verb
from companion.help import sections
from companion.tables import guests
from tests.app.wire import controls, opened, settled, tappables
from tests.contract import bots
from tests.storage.nights import finish, play_on, random_table

pytestmark = pytest.mark.anyio

NAMES = ["Άννα", "Βίων", "Γαία", "Δίας", "Έλλη", "Ζήνα", "Ήρα", "Θάλεια", "Ίων", "Κλειώ", "Λήδα", "Μίνα"]
TEXT_PROPERTIES = {"value", "text", "label", "semantics_label", "content", "hint_text", "tooltip", "error", "helper"}


def strings_in(data):
    if isinstance(data, dict):
        data = list(data.values())
    return (
        [text for each in data for text in strings_in(each)] if isinstance(data, list) else [data] * (type(data) is str)
    )


def any_of(texts):
    return "|".join(rf"(?<!\w){re.escape(text)}(?!\w)" for text in sorted(filter(None, texts), key=len, reverse=True))


HELP_HEADINGS = {section.heading for rules in GAMES.values() for section in sections(rules.about)}
LANGUAGE_NAMES = {language.name for language in offered_languages()}
NEVER_TRANSLATED = re.compile(
    "|".join(
        [
            # The notation in which a pack's cards are typed.
            rf"({any_of(get_args(Verb))})( (\d+|by|cards?|from|{any_of(get_args(Aim))}))+",
            rf"^({any_of(get_args(Aim))}|, )+$",
            r"\w*…\w*",  # a name, shortened to fit
            r"\bCompanion\b",
            r"\b[0-9a-f]{32,}\b",  # a seed or its fingerprint
            r"\S*/\S*/\S*|[\d.:]+/join",  # a path or an address
        ]
    )
)


@cache
def pseudo(english):
    return message(english).words(languages()[PSEUDO_TAG])


def texts_of(node):
    shown = (control for control in controls(node) if control["_c"] != "Markdown")
    return [
        text for control in shown for name, text in control.items() if name in TEXT_PROPERTIES and type(text) is str
    ]


@cache
def gist(label):
    """Labels that differ only in names, numbers or being chosen have the same gist. A tile and a stepper have none."""
    ignored = (r"^[Ͱ-ϿA-Za-z ]+,.*", f".*: ({pseudo('less')}|{pseudo('more')})$", pseudo("chosen"), r"[Ͱ-ϿA-Za-z\d\W]")
    return re.sub("|".join(ignored), "", label)


def uncovered(node):
    """Without what is kept from a screen reader, which includes all that lies under a sheet."""
    if isinstance(node, dict):
        return {} if node.get("exclude_semantics") else {name: uncovered(value) for name, value in node.items()}
    return [*map(uncovered, node)] if isinstance(node, list) else node


WAYS_OUT = [gist(pseudo(label)) for label in ("Back", "Cover it", "Back to the table", "Close")]


class Reader:
    """Someone who reads a page in the pseudo-language, taps everything once, and notes each text in plain letters."""

    def __init__(self, site):
        self.site, self.wire, self.buttons = site, None, {}
        self.typed = []  # tables' codes, and what was typed at set-up
        self.read, self.tapped = set(), set(WAYS_OUT)

    async def open(self, route, **how):
        self.wire = await opened(
            self.site, route, languages=[PSEUDO_TAG], **{"key": self.site.key, "width": 360, **how}
        )
        await self.wire.until("'value'")
        await self.look()

    async def go(self, route):
        """In the page that is open, which takes far less time than a new one."""
        self.wire.patches.clear()
        await self.wire.send(MessageAction.UPDATE_CONTROL_PROPS, id=1, props={"route": route})
        await self.wire.send(MessageAction.CONTROL_EVENT, target=1, name="route_change", data={"route": route})
        # The screen that is already shown is not sent again.
        if f"'{route} True'" not in repr(self.wire.page):
            await self.wire.until(route)
        await self.look()

    async def look(self):
        await settled(self.site, [self.wire])
        self.read.update(texts_of(self.wire.page))
        self.buttons = self._find_buttons()

    async def tap(self, target):
        self.wire.patches.clear()
        await self.wire.send(MessageAction.CONTROL_EVENT, target=target, name="click", data=None)
        for _ in range(3):
            await (await self.wire.socket.ping())
        # Most taps would only have made a move, and change nothing.
        if self.wire.patches:
            await self.look()

    def _find_buttons(self):
        """Those that no sheet covers, by their gist. Bare names and numbers are told apart by the heading above."""
        page = uncovered(self.wire.page)
        headings = [gist(each["value"]) for each in controls(page) if each.get("font_family") == theme.SERIF]
        found = {}
        for node, target in tappables(page):
            if LANGUAGE_NAMES.intersection(texts_of(node)):
                continue
            label = gist("".join(texts_of(node)[:1]))
            # The top bar's Back leaves the screen.
            if (label, node["_c"]) != (WAYS_OUT[0], "IconButton"):
                found[(*headings[-1:], label) if label in ("", gist(pseudo("Done"))) else label] = target
        return found

    def ignore(self, *labels):
        self.tapped.update(gist(pseudo(label)) for label in labels)

    async def explore(self):
        """Opens every sheet and blank that has not been opened yet, and then closes it."""
        for _ in range(200):
            buttons = self.buttons
            new = [label for label in buttons if label not in self.tapped]
            if not (choices := new or [label for label in WAYS_OUT if label in buttons]):
                return
            self.tapped.add(choices[0])
            await self.tap(buttons[choices[0]])
        raise AssertionError("The reader found no way out.")

    @property
    def untranslated(self):
        texts = (re.sub(any_of(self.typed) or "$", "", text) for text in self.read - HELP_HEADINGS - LANGUAGE_NAMES)
        return sorted(text for text in texts if re.search("[A-Za-z]", NEVER_TRANSLATED.sub("", text)))


@pytest.fixture
def reader(site, monkeypatch, caplog):
    async def send_nothing(desk, *_):
        desk.doing.asking = None

    async def save_nothing(_, file_name, **__):
        return "αρχείο"

    monkeypatch.setattr(ft.FilePicker, "save_file", save_nothing)
    monkeypatch.setattr(bots, "NAMES", NAMES)
    monkeypatch.setattr(slips, "SETTLE_SECONDS", 0)
    # Only the bots make moves, so that the reader can try every answer to a question.
    monkeypatch.setattr(Desk, "send", send_nothing)
    yield Reader(site)
    # A screen that fails shows a translated apology in place of its own text.
    assert [record.exc_info for record in caplog.get_records("call") if record.exc_info] == []


async def test_a_plain_string_on_a_screen_is_found(reader, monkeypatch):
    monkeypatch.setitem(settings.THEMES, "light", "Daylight")
    await reader.open("/settings")
    assert reader.untranslated == ["Daylight"]


async def test_every_game_is_translated_from_set_up_to_its_end(reader, room):
    """One reader sees them all, so that what they share is opened only once."""
    reader.ignore("Start", "Rules", "More", "Log", "Another game", "Rematch", "Step through", "All statistics")
    await reader.open("/")
    for game_id in GAMES:
        rng = random.Random(game_id)
        setup = bots.random_setup(game_id, rng)
        reader.typed += strings_in(setup["options"])
        await reader.go(f"/new/{game_id}")
        await reader.explore()
        # A table for each moment, so that no screen is drawn for the moves that lead there.
        for moves in (0, 4, 14):
            table = await play_on(await room.start(setup), rng, moves)
            reader.typed.append(table.code)
            await reader.go(f"/table/{table.code}")
            await reader.explore()
        await finish(table)
        await reader.go(f"/table/{table.code}")
        await reader.tap(reader.buttons[gist(pseudo("Log"))])
        await reader.explore()
    assert not reader.untranslated, "\n".join(reader.untranslated)


async def test_the_other_screens_are_translated(reader, room, site):
    rng = random.Random(0)
    over = await finish(await random_table(room, "basic", rng, 30, teams={}))
    live = await random_table(room, "basic", rng, 3, teams={})
    reader.typed += [over.code, live.code]
    await reader.open("/", key="")
    await reader.open("/")
    for route in ("/nowhere", "/new/nothing", "/history", "/packs"):
        await reader.go(route)
    for route in (
        "/tools/coin",
        "/settings",
        "/players",
        "/stats",
        "/data",
        f"/history/{over.code}",
        f"/table/{live.code}",
    ):
        await reader.go(route)
        await reader.explore()
    assert not reader.untranslated, "\n".join(reader.untranslated)


async def test_a_night_is_translated(reader, room):
    night, rng = await room.begin_night(), random.Random(0)
    await finish(await random_table(room, "basic", rng, 30, teams={}))
    live = await random_table(room, "suburban-assassin", rng, 0)
    await guests.set_host(room, night, live.saved.seats[next(iter(live.game.players))].person_id)
    await guests.join(room, night, "a phone", "127.0.0.1", night.summary.host.name, None)
    await guests.add(room, night, "Ξένος")
    reader.typed += [night.code, live.code, "Ξ"]
    await reader.open(f"/table/{live.code}")
    await reader.tap(reader.buttons[gist(pseudo("Your seat"))])
    await reader.tap(reader.buttons[gist(pseudo("Close"))])
    await reader.go("/night")
    await reader.tap(reader.buttons[gist(pseudo("More"))])
    await room.end_night(night)
    await reader.look()
    assert not reader.untranslated, "\n".join(reader.untranslated)
