import json
import re
import subprocess
import sys

import pytest

from companion.engine.language import PSEUDO_TAG, languages, offered_languages
from companion.engine.messages import message
from companion.host.pocket import build, bundles, contents
from tests.pocket.phones import Phone

GERMAN, FRENCH = languages()["de"], languages()["fr"]
# Every language says a little of everything, from the bundles and nothing else.
SPEAK = """import datetime, sys
sys.path[:0] = sys.argv[1:]
from companion.engine.language import languages
from companion.engine.messages import dated, listed, message, number
from companion.games import GAMES
from companion.help import sections
import babel, companion
assert babel.__file__.startswith(sys.argv[1]) and companion.__file__.startswith(sys.argv[1])
for language in languages().values():
    said = message("Try again"), number(1500, ","), listed("AB"), dated(datetime.datetime(2026, 3, 3), "yMMMd")
    print(ascii([language.name, *(each.words(language) for each in said), sections(GAMES["basic"].about, language)]))"""


def test_a_browser_keeps_the_pages_words_in_every_language(tmp_path):
    build.write(tmp_path, {group: {} for group in ("core", *contents.RENDERERS)})
    site = json.loads(re.search("const SITE = (.*);", (tmp_path / "service-worker.js").read_text(encoding="utf-8"))[1])
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    manifest = json.loads((tmp_path / "manifest.json").read_bytes())
    assert "{{" not in page
    for language in languages()[PSEUDO_TAG], GERMAN, FRENCH:
        script = (tmp_path / "translations" / f"{language.tag}.js").read_text(encoding="utf-8")
        assert f'"Try again": {json.dumps(message("Try again").words(language))}' in script
        assert f"translations/{language.tag}.js" in site["groups"]["core"]
    assert f'<span lang="de">{build.NO_SCRIPT.words(GERMAN)}</span>' in page
    assert set(manifest["description_localized"]) == {language.tag for language in offered_languages()}


def test_the_bundles_speak_every_language_as_the_app_does_with_no_po_file(tmp_path):
    files = bundles.app() | {name: data for name, data in bundles.libraries([]).items() if name.startswith("babel/")}
    assert [name for name in files if name.endswith((".po", ".pot"))] == []
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    bundled, installed = (
        subprocess.run([sys.executable, "-c", SPEAK, folder], capture_output=True, text=True, timeout=120)
        for folder in (str(tmp_path), "")
    )
    assert (bundled.returncode, installed.returncode) == (0, 0), bundled.stderr + installed.stderr
    assert bundled.stdout == installed.stdout and "Deutsch" in bundled.stdout


@pytest.mark.long
def test_it_follows_the_browser_and_then_the_choice_with_no_network(host, playwright, tmp_path):
    phone = Phone(playwright, tmp_path / "profile", locale="de-CH")
    try:
        pocket = phone.open(host.url).curtain_says("MB")
        assert re.search(r"\d,\d", pocket.page.locator("#status").inner_text())
        pocket.opened().sees(message("History").words(GERMAN)).shot("pocket-home-de")
        assert pocket.page.evaluate("document.documentElement.lang") == "de"
        host.stop()

        pocket.tap(message("Settings").words(GERMAN)).sees("Français").shot("pocket-settings-de").tap("Français")
        pocket.sees(message("Reduced motion").words(FRENCH)).shot("pocket-settings-fr")
        pocket.until(
            "(words) => document.getElementById('again').textContent === words", message("Try again").words(FRENCH)
        )
        second = phone.open(host.url).curtain_says(message("Companion is open in another tab or window").words(FRENCH))
        pocket.page.close()
        second.page.bring_to_front()
        second.opened().sees(message("History").words(FRENCH))
        assert second.page.evaluate("document.documentElement.lang") == "fr"
    finally:
        phone.close()
    assert phone.errors == []
