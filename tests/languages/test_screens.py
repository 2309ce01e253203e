"""The app's screens and the phones' help follow a device's language, and the API and the command line never do."""

import os

import pytest

from companion.engine.model import REFEREE
from companion.help import sections
from tests.app.wire import controls, opened, settled
from tests.languages.folders import entries
from tests.languages.test_catalogues import each_language
from tests.languages.test_falling_back import translated_page
from tests.servers import companion
from tests.web.hosting import NAMES, bearer

pytestmark = pytest.mark.anyio

WORDS = {"Settings": "Ustawienia", "Automatic": "Samo", "Key": "Klucz", "More": "Więcej", "Rules": "Zasady"}


@pytest.fixture
def polish(add_language):
    return add_language("pl", entries(WORDS), werewolf=translated_page("werewolf"))


def shown(wire):
    return [each["value"] for each in controls(wire.page) if each["_c"] in ("Text", "Markdown") and "value" in each]


def flutters_language(wire):
    return wire.page["locale_configuration"]["current_locale"]["language_code"]


async def test_a_sixth_language_is_chosen_in_settings_at_once_and_for_this_device_alone(polish, site):
    mine, other = [await (await opened(site, "/settings", key=site.key)).until("Polski") for _ in range(2)]
    assert "native speakers" in mine.text
    await mine.tap("Polski")
    await settled(site, [mine, other])
    assert {"Ustawienia", "✓ Polski", "English"} <= set(shown(mine)) and flutters_language(mine) == "pl"
    assert "Settings" in shown(other) and flutters_language(other) == "en"

    later = await opened(site, **mine.told[-1]["settings"] | {"route": "/settings"})
    await (await later.until("Ustawienia")).tap("English")
    await later.until("'Settings'")
    assert "language.learn" in (await site.http.get("/translations/pl.js")).text


@pytest.mark.parametrize(
    ("device", "chosen", "word"),
    [(["pl-PL"], "", "'Klucz'"), (["pl"], "en", "'Key'"), (["pl"], "gone", "'Klucz'"), (["pl"], 7, "'Klucz'")],
)
async def test_the_key_screen_follows_the_choice_and_else_the_device(polish, site, device, chosen, word):
    await (await opened(site, "/", languages=device, language=chosen)).until(word)


async def test_help_opens_at_the_current_topic_on_the_app_and_on_a_phone(polish, site):
    code, tokens = await site.start("werewolf", [*NAMES, "Dee", "Eve", "Fay"])
    table = await site.room.table(code)

    def current(viewer):
        topic = table.position.frame(viewer).board.topic
        return next(section for section in sections(table.game.about, polish)[1:] if section.topic == topic)

    page = await site.http.get(f"/seat/{tokens['Ana']}/rules", headers={"Accept-Language": "pl"})
    assert page.text.count(" open>") == 1 and f" open> <summary>{current('p1').heading}<" in " ".join(
        page.text.replace("><", "> <").split()
    )
    wire = await opened(site, f"/table/{code}", key=site.key, language="pl", width=360)
    await wire.tap("Więcej")
    await wire.tap("Zasady")
    await wire.until("Tekst")
    assert [text for text in shown(wire) if text.startswith("Tekst")] == [current(REFEREE).markdown]


@each_language
async def test_the_api_is_english_whatever_is_asked_for(site, language):
    code, _ = await site.start("suburban-assassin", [*NAMES, "Dee"])

    async def replies(asked):
        headers = bearer(site.key) | asked
        got = [await site.http.get(path, headers=headers) for path in ("/openapi.json", f"/api/tables/{code}")]
        got.append(await site.http.get("/api/tables/0", headers=headers))
        for move in {"do": "order", "player": "Zed", "action": "nothing"}, {"do": "undo"}, {}:
            got.append(await site.http.post(f"/api/tables/{code}/moves", json=move, headers=headers))
        return [(reply.status_code, reply.text) for reply in got]

    english = await replies({})
    assert [status < 400 for status, _ in english] == [True, True, False, False, False, False]
    assert await replies({"Accept-Language": language.tag, "Cookie": f"companion-language={language.tag}"}) == english


def test_the_command_line_is_english_whatever_the_system_speaks(tmp_path):
    german = dict.fromkeys(("LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"), "de_DE.UTF-8")
    script = tmp_path / "script.jsonl"
    script.write_text('{"game": "basic", "players": ["Ana", "Ben"]}\n{"do": "challenge", "target": "Zed"}\n')
    english, other = (companion("play", script, env=os.environ | system) for system in ({}, german))
    assert "Zed" in english.stdout + english.stderr
    assert (other.stdout, other.stderr) == (english.stdout, english.stderr)
