"""Whatever a language's folder holds, a screen has something right to show."""

import subprocess
import sys
from datetime import UTC, datetime

import pytest

from companion.engine.catalogue import COMPILED, SOURCE, read_catalogue
from companion.engine.language import ENGLISH, PSEUDO_TAG, best_language, languages, offered_languages
from companion.engine.messages import dated, in_context, listed, message, number, plural
from companion.games import GAMES
from companion.help import page_sections, sections
from tests.languages.folders import FRENCH_PLURALS, HEADER, entries
from tests.servers import ROOT

CARDS = '\nmsgid "{count} card"\nmsgid_plural "{count} cards"\n'
OUT = message("{player} owes {gold:,}.", player="Ana", gold=1500)


def forms(*texts):
    return "".join(f'msgstr[{place}] "{text}"\n' for place, text in enumerate(texts))


def cards(language, *counts):
    return [plural("{count} card", "{count} cards", count).words(language) for count in counts]


def test_a_new_folder_is_a_language_with_its_own_name_plurals_lists_and_dates(add_language):
    po = (
        CARDS + forms("jedna karta", "{count} karty", "{count} kart") + '\nmsgctxt "order"' + entries({"Kill": "Zabij"})
    )
    polish = add_language("pl", po)
    assert [language.name for language in offered_languages()] == ["English", "Polski"]
    assert cards(polish, 0, 1, 2, 5, 22) == ["0 kart", "jedna karta", "2 karty", "5 kart", "22 karty"]
    assert [each.words(polish) for each in (in_context("order", "Kill"), message("Kill"))] == ["Zabij", "Kill"]
    assert listed(["A", "B"]).words(polish) == "A i B"
    assert dated(datetime(2026, 3, 3, tzinfo=UTC), "EEEE").words(polish) == "wtorek"


def test_a_language_that_babel_does_not_know_has_english_numbers(add_language):
    made_up = add_language("qya", entries({"Home": "Már"}))
    assert (made_up.name, message("Home").words(made_up), number(1500, ",").words(made_up)) == ("Qya", "Már", "1,500")


@pytest.mark.parametrize(
    ("wanted", "tag"),
    [
        *((["pt"], "pt-BR"), (["pt-PT", "en"], "pt-BR"), (["PT_br"], "pt-BR"), (["de-CH"], "de")),
        *((["xx", "de-Latn-CH"], "de"), (["en-US", "de"], "en"), (["", "-", "*", "../de"], "en")),
        *((["zh-Hant-TW"], "zh-Hant"), (["zh-CN"], "zh")),
    ],
)
def test_a_device_gets_the_nearest_language(add_language, wanted, tag):
    for name in "de", "pt_BR", "zh", "zh_Hant":
        add_language(name)
    assert best_language(wanted).tag == tag


def test_only_folders_with_a_catalogue_are_offered(add_language, tmp_path):
    (tmp_path / "locale" / "it").mkdir(parents=True)
    (tmp_path / "locale" / "messages.pot").touch()
    add_language("pt_BR")
    assert [language.name for language in offered_languages()] == ["English", "Português (Brasil)"]
    assert PSEUDO_TAG in languages()


@pytest.mark.parametrize(
    "po",
    [
        "",
        entries({"{player} owes {gold:,}.": ""}),
        "\n#, fuzzy, python-brace-format" + entries({"{player} owes {gold:,}.": "{player} doit {gold:,}."}),
        '\n#~ msgid "{player} owes {gold:,}."\n#~ msgstr "{player} doit {gold:,}."\n',
        entries({"{player} owed {gold:,}.": "{player} doit {gold:,}."}),
        *(
            entries({"{player} owes {gold:,}.": wrong})
            for wrong in (
                *("{joueur} doit {gold:,}.", "{player} doit.", "{player} doit {gold:q}.", "{player doit {gold:,}."),
                *("{player} doit {gold:,} {}.", "{player.__class__} doit {gold:,}.", "{player!r} doit {gold:,}."),
            )
        ),
    ],
)
def test_a_message_that_cannot_be_trusted_is_english_and_the_next_is_not(add_language, po):
    french = add_language("fr", po + entries({"Home": "Accueil"}), FRENCH_PLURALS)
    assert OUT.words(french) == "Ana owes 1\u202f500."
    assert message("Home").words(french) == "Accueil"


@pytest.mark.parametrize(
    "po",
    [
        "",
        CARDS + forms("{count} carte", ""),
        CARDS + forms("{count} carte"),
        CARDS + forms("{count} carte", "des cartes"),
        CARDS.replace("cards", "old cards") + forms("{count} carte", "{count} cartes"),
        entries({"{count} card": "{count} carte"}),
    ],
)
def test_a_plural_that_falls_back_follows_the_english_rule(add_language, po):
    assert cards(add_language("fr", po, FRENCH_PLURALS), 0, 1, 2) == ["0 cards", "1 card", "2 cards"]


def test_none_takes_the_singular_only_if_that_shows_its_number(add_language):
    shown = add_language("fr", CARDS + forms("{count} carte", "{count} cartes"), FRENCH_PLURALS)
    spelled = add_language("pt", CARDS + forms("uma carta", "{count} cartas"), FRENCH_PLURALS)
    assert cards(shown, 0) + cards(spelled, 0, 1) == ["0 carte", "0 cartas", "uma carta"]


@pytest.mark.parametrize(
    ("po", "cause"),
    [
        (b'msgid "Home"\nmsgstr "Accueil"\n\nmsgid "Back"\nmsgstr "Retour\n', "line 4"),
        (b'msgid "Home"\nmsgstr "Accueil"\n<<<<<<< HEAD\n', "line 3"),
        ('msgid "Home"\nmsgstr "Entrée"\n'.encode("latin-1"), "utf-8"),
        *(
            ((HEADER % (2, rule) + entries({"Home": "Accueil"})).encode(), cause)
            for rule, cause in {"n": "Plural-Forms", "1/n": "Plural-Forms", "exit()": "plural form"}.items()
        ),
    ],
)
def test_a_broken_file_is_logged_and_leaves_english(add_language, caplog, po, cause):
    french = add_language("fr", po)
    assert message("Home").words(french) == "Home"
    assert str(french.folder / SOURCE) in caplog.text and cause in caplog.text


def test_a_file_is_read_as_any_editor_writes_it(add_language):
    po = '#, fuzzy\n#~ msgid "Old"\n#~ msgstr "Vieux"\n\n# fuzzy?\n#| msgid "Hom"\nmsgid ""\n"Ho"\n"me"\n'
    po += 'msgstr "\\"A\\"\\n"\n  "b\\\\n # c"\n# The end'
    french = add_language("fr", b"\xef\xbb\xbf" + po.replace("\n", "\r\n").encode())
    assert message("Home").words(french) == '"A"\nb\\n # c'


def test_a_compiled_catalogue_says_the_same(add_language):
    polish = add_language("pl", CARDS + forms("{count} karta", "{count} karty", "{count} kart"))
    (polish.folder / COMPILED).write_bytes(read_catalogue(polish.folder).compiled())
    (polish.folder / SOURCE).unlink()
    languages.cache_clear()
    assert cards(languages()["pl"], 1, 2, 5) == ["1 karta", "2 karty", "5 kart"]


def test_finding_the_languages_reads_no_catalogue_and_none_of_babel():
    script = """import sys
from companion.engine.language import best_language, languages
assert best_language(["de"]).tag == "de" and "babel" not in sys.modules
assert not any("translations" in vars(language) for language in languages().values())"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True, timeout=60)


def translated_page(page):
    """It has the sections of the English, each with its number."""
    _, *headed = page_sections(page, ENGLISH)
    return "Wstęp\n" + "".join(f"\n## Część {place}\n\nTekst {place}\n" for place, _ in enumerate(headed, 1))


def test_a_help_pages_sections_keep_their_english_topics(add_language):
    polish = add_language("pl", entries({"In short": "W skrócie"}), werewolf=translated_page("werewolf"))
    own, english = (sections(GAMES["werewolf"].about, language) for language in (polish, ENGLISH))
    assert [section.topic for section in own] == [section.heading for section in english]
    assert [(each.heading, each.markdown) for each in own[:2]] == [("W skrócie", "Wstęp"), ("Część 1", "Tekst 1")]


@pytest.mark.parametrize(
    "change", [None, lambda page: page + "## More\nText", lambda page: page.replace("## ", "", 1), lambda _: b"\xff"]
)
def test_a_help_page_that_is_missing_or_no_longer_matches_is_english(add_language, caplog, change):
    polish = add_language("pl", **({"werewolf": change(translated_page("werewolf"))} if change else {}))
    assert page_sections("werewolf", polish) == page_sections("werewolf", ENGLISH)
    assert "werewolf.md" in caplog.text
