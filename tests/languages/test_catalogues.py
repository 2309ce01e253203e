"""The languages that ship are whole, against the English as it stood when they were last brought up to date.

A later change to the English falls back on the screens, and here it only warns.
"""

import re
import warnings
from functools import cache
from gettext import c2py
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from companion.engine.catalogue import SOURCE
from companion.engine.language import ENGLISH, LOCALES, languages
from companion.engine.messages import Message, number
from companion.games import GAMES
from companion.help import HELP, page_sections, sections

SHIPPED = [language for language in languages().values() if language.folder]
each_language = pytest.mark.parametrize("language", SHIPPED, ids=lambda language: language.tag)
# How many headings each help page had at that time.
HEADINGS = {
    "killers": 8,
    "munchkin-cthulhu": 2,
    "munchkin": 7,
    "murderville-assassins-greed": 3,
    "murderville-basic": 4,
    "murderville-blind-bastard": 5,
    "murderville-piles": 2,
    "murderville-sudden-death": 1,
    "murderville-triple-6": 4,
    "murderville-true-killer": 2,
    "murderville": 6,
    "open-table": 8,
    "suburban-assassin": 13,
    "werewolf": 6,
}


@cache
def read(file):
    """By Babel, and not by the app's own reader."""
    with file.open("rb") as opened:
        return read_po(opened, abort_invalid=True)


def several(text):
    return [text] if isinstance(text, str) else list(text)


def keyed(catalogue):
    return {(entry.context or "", *several(entry.id), "")[:3]: entry for entry in catalogue if entry.id}


def parts(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name is not None}


def headings_in(file):
    return len(re.findall("^## ", file.read_text(encoding="utf-8"), re.MULTILINE))


def test_the_four_languages_ship():
    names = {"de": "Deutsch", "es": "Español", "fr": "Français", "pt-BR": "Português (Brasil)"}
    assert names.items() <= {language.tag: language.name for language in SHIPPED}.items()


@each_language
def test_a_catalogue_is_complete(language):
    own, template = keyed(read(language.folder / SOURCE)), keyed(read(LOCALES / "messages.pot"))
    assert len(template) > 3000
    assert [key for key in template if key not in own or own[key].fuzzy or not all(several(own[key].string))] == []


@each_language
def test_each_message_has_the_parts_of_its_english_and_the_languages_plural_forms(language):
    catalogue, wrong = read(language.folder / SOURCE), []
    # Its rule tells apart the same numbers as Babel's. A form of their own for whole millions is up to the translator.
    chosen = {(c2py(catalogue.plural_expr)(count), language.locale.plural_form(count)) for count in range(200)}
    assert len(chosen) == len(dict(chosen)) == len({category for _, category in chosen})
    for key, entry in keyed(catalogue).items():
        english, own = several(entry.id), several(entry.string)
        if entry.fuzzy or not all(own):
            continue
        every, shared = parts(english[0]) | parts(english[-1]), parts(english[0]) & parts(english[-1])
        if entry.pluralizable:
            every, shared = every | {("count", "")}, {part for part in shared if part[0] != "count"}
        fits = all(shared <= parts(form) <= every for form in own) and parts(english[-1]) <= parts(own[-1])
        if not fits or len(own) != (catalogue.num_plurals if entry.pluralizable else 1):
            wrong.append(key)
    assert wrong == []


@each_language
def test_the_app_reads_what_babel_reads_and_can_say_all_of_it(language, caplog):
    entries = keyed(read(language.folder / SOURCE))
    done = {key: several(each.string) for key, each in entries.items() if all(several(each.string)) and not each.fuzzy}
    assert {key: forms for key, forms in language.translations.entries.items() if key[1]} == done
    for (context, one, many), forms in done.items():
        given = {name: 1500 if form else "Ana" for name, form in parts(one) | parts(many)}
        for count in (0, 1, 2, 21) if many else (None,):
            said = Message(one, many, context, given | ({"count": count} if many else {})).words(language)
            shapes = (".+".join(map(re.escape, re.split(r"\{[^}]*\}", form))) for form in forms)
            assert said in forms if not given and not many else any(re.fullmatch(each, said) for each in shapes), one
    assert caplog.messages == []


@each_language
def test_every_help_page_is_translated_with_the_sections_of_its_english(language):
    for page, headings in HEADINGS.items():
        if not (HELP / f"{page}.md").exists() or headings_in(HELP / f"{page}.md") != headings:
            warnings.warn(f"The English help page {page} has changed its sections.", stacklevel=1)
            continue
        assert headings_in(language.folder / "help" / f"{page}.md") == headings, page
        for own, english in zip(page_sections(page, language), page_sections(page, ENGLISH), strict=True):
            assert own.markdown != english.markdown, (page, own.topic)
    if new := {file.stem for file in HELP.glob("*.md")} - set(HEADINGS):
        warnings.warn(f"These help pages are newer than the translations: {sorted(new)}", stacklevel=1)


@pytest.mark.parametrize("language", [ENGLISH, *SHIPPED], ids=lambda language: language.tag)
def test_no_games_help_has_a_heading_twice(language):
    for rules in GAMES.values():
        headings = [section.heading for section in sections(rules.about, language)]
        assert len(set(headings)) == len(headings), headings


def test_per_cent_is_written_as_each_language_writes_it():
    assert [number(0.4, "0%").words(languages()[tag]) for tag in ("en", "de")] == ["40%", "40\xa0%"]
