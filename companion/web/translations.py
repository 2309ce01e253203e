"""Finds a viewer's language, and hands a page's scripts their messages in it."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from io import BytesIO

from markupsafe import Markup
from starlette.requests import cookie_parser

from companion.engine.language import ENGLISH, Language, best_language, languages

# Holds the tag of the language that was chosen on this device, if one was.
COOKIE = "companion-language"
# For a reply in its caller's language that a cache may keep.
VARY = "Accept-Language, Cookie"
_MOST_TAGS = 20


@dataclass(frozen=True)
class LanguageChoice:
    chosen: Language | None
    automatic: Language


def choice_of(headers: Mapping[str, str]) -> LanguageChoice:
    tag = cookie_parser(headers.get("cookie", "")).get(COOKIE, "")
    return LanguageChoice(languages().get(tag), _browsers_language(headers))


def language_of(headers: Mapping[str, str]) -> Language:
    choice = choice_of(headers)
    return choice.chosen or choice.automatic


def _browsers_language(headers: Mapping[str, str]) -> Language:
    """By the Accept-Language header, such as "de-CH, de;q=0.9, en;q=0.5"."""
    weights: dict[str, float] = {}
    for item in headers.get("accept-language", "").replace(" ", "").split(",")[:_MOST_TAGS]:
        tag, _, weight = item.partition(";q=")
        with suppress(ValueError):
            weights[tag] = float(weight or 1)
    return best_language(sorted((tag for tag in weights if weights[tag] > 0), key=lambda tag: -weights[tag]))


def script_messages(script: str, language: Language) -> dict[str, str]:
    """The translation of each message in this JavaScript, by its English. `phone/messages.js` fills in the parts."""
    from babel.messages.extract import extract

    # Once a script has lost its spaces, `a<b` would be taken for the start of a JSX tag.
    found = extract("javascript", BytesIO(script.encode()), {"message": None}, options={"jsx": False})
    return {str(english): language.translations.gettext(str(english)) for _, english, *_ in found}


@cache
def translations_element(script: str, language: Language) -> Markup:
    """For the page that runs this script. An English page needs none."""
    if language is ENGLISH:
        return Markup()
    data = json.dumps(script_messages(script, language), ensure_ascii=False, separators=(",", ":"))
    data = data.replace("<", r"\u003c")
    return Markup(f'<script type="application/json" id="translations">{data}</script>')
