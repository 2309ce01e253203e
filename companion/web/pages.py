"""Renders the phones' and the TV's pages. Each has its style and script inside, and may load nothing foreign."""

import base64
import gzip
import hashlib
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape
from starlette.requests import Request
from starlette.responses import Response

from companion.engine.colours import COLOURS, initial, place_of
from companion.engine.errors import Refusal
from companion.engine.language import Language, offered_languages
from companion.engine.messages import (
    Phrase,
    as_heading,
    capitalised,
    dated,
    in_context,
    joined,
    listed,
    message,
    number,
    plural,
)
from companion.engine.prompts import SETTLE_SECONDS
from companion.storage import settings
from companion.tables import picture
from companion.tables.poster import points
from companion.tables.room import Room
from companion.web.faults import headers_of, status_of
from companion.web.translations import choice_of, language_of, translations_element

if TYPE_CHECKING:
    from jinja2 import Environment

ART = "/phone/art"
HEADERS = {
    # A seat's address is its token.
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}

_HERE = Path(__file__).parent
# Files in phone/, in the order that they need one another.
_STYLES = {
    "join": ("palette.css", "base.css", "join.css"),
    "seat": ("palette.css", "base.css", "seat.css", "devices.css", "show.css", "night.css"),
    "tv": ("palette.css", "tv.css", "devices.css", "tv-show.css"),
}
# What a seat page does not need in order to play. A template links to one when its time has come.
LATER_STYLES = {"ending": ("reveal.css", "podium.css"), "reading": ("reading.css",), "listing": ("listing.css",)}
_SCRIPTS = {
    "join": ("dom.js", "guard.js", "fonts.js", "language.js", "join-language.js", "join.js"),
    "seat": (
        "messages.js",
        "dom.js",
        "guard.js",
        "fonts.js",
        "language.js",
        "polling.js",
        "connection.js",
        "seat-connection.js",
        "devices.js",
        "show.js",
        "blanks.js",
        "keypad.js",
        "settings.js",
        "call.js",
        "seat.js",
    ),
    "tv": (
        "messages.js",
        "dom.js",
        "language.js",
        "awake.js",
        "polling.js",
        "connection.js",
        "devices.js",
        "tv-fit.js",
        "tv-pages.js",
        "tv-sound.js",
        "tv-controls.js",
        "tv.js",
    ),
}
_AGE_CHECK = ("age.js",)
_PHRASES = (message, plural, in_context, joined, listed, number, dated, capitalised, as_heading, points)


def render(template: str, language: Language, **values: Any) -> str:
    return _templates(language).get_template(template).render(values)


def page(request: Request, template: str, refusal: Refusal | None = None, **values: Any) -> Response:
    """A whole page. The folder of its template says which style and script it gets."""
    kind = template.partition("/")[0]
    style, script = _inline(_STYLES[kind]), _inline(_SCRIPTS[kind])
    translations = translations_element(script, language_of(request.headers))
    response = part(request, template, style=style, script=script, translations=translations, refusal=refusal, **values)
    response.headers["Content-Security-Policy"] = _policy(kind)
    if refusal:
        response.status_code = status_of(refusal)
        response.headers.update(headers_of(refusal))
    return response


async def lone_script(file: str, request: Request) -> Response:
    return _packed(request, _inline((file,)), {"Cache-Control": "no-store"}, "text/javascript")


async def later_style(name: str, request: Request) -> Response:
    """It may be kept for good, since its address changes with it."""
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return Response(_inline(LATER_STYLES[name]), headers=headers, media_type="text/css")


@cache
def _style_link(name: str) -> Markup:
    version = hashlib.sha256(_inline(LATER_STYLES[name]).encode()).hexdigest()[:8]
    return Markup('<link rel="stylesheet" href="/phone/{0}.css?{1}" data-key="{0}">').format(name, version)


def part(request: Request, template: str, **values: Any) -> Response:
    """HTML that a page's script fetches and puts in place."""
    html = render(template, language_of(request.headers), choice=choice_of(request.headers), **values)
    return _packed(request, html, HEADERS | {"Content-Security-Policy": "default-src 'none'"}, "text/html")


def _packed(request: Request, text: str, headers: dict[str, str], media_type: str) -> Response:
    body = text.encode()
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers = gzip.compress(body, compresslevel=6), headers | {"Content-Encoding": "gzip"}
    return Response(body, headers=headers, media_type=media_type)


async def is_mild(room: Room) -> bool:
    return bool(await room.database.read(settings.fetch, "settings", "mild"))


@cache
def from_markdown(text: str) -> Markup:
    from markdown_it import MarkdownIt

    return Markup(MarkdownIt("js-default").render(text))


@cache
def _templates(language: Language) -> "Environment":
    """A phrase that a template prints is put into this language, and then escaped like any other text."""
    # Not loaded until a phone arrives, so that the app starts sooner.
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    def in_language(value: object) -> object:
        return value.words(language) if isinstance(value, Phrase) else value

    def tagged(phrase: Phrase, tag: str, **parts: str) -> Markup:
        """With these parts filled in, each inside an element of its own."""
        element = Markup("<{0}>{1}</{0}>")
        return escape(phrase.words(language)).format_map({name: element.format(tag, parts[name]) for name in parts})

    templates = Environment(
        loader=FunctionLoader(_unindented),
        autoescape=True,
        finalize=in_language,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    templates.globals.update(art=ART, picture=picture, settle_seconds=SETTLE_SECONDS, age_check=_inline(_AGE_CHECK))
    templates.globals.update({function.__name__: function for function in _PHRASES}, language=language)
    templates.globals.update(initial=initial, colour_place=place_of, style_link=_style_link)
    templates.globals.update(offered_languages=offered_languages)
    templates.filters.update(markdown=from_markdown, tagged=tagged)
    return templates


def _unindented(template: str) -> str:
    """A socket's frames are not compressed, so every space would be sent."""
    return re.sub(r"^ +", "", (_HERE / "templates" / template).read_text(encoding="utf-8"), flags=re.MULTILINE)


@cache
def _inline(files: tuple[str, ...]) -> Markup:
    """Without indentation or the comments that have a line to themselves, or spare spaces."""
    source = "\n".join((_HERE / "phone" / file).read_text(encoding="utf-8") for file in files)
    if files[0].endswith(".css"):
        source = re.sub(r"/\*.*?\*/", "", source)
        source = re.sub(r"\s*([{};,>])\s*|(:) ", r"\1\2", source).replace(";}", "}")
        if "palette.css" in files:
            source += "".join(f".c{place}{{--own:{colour.fill}}}" for place, colour in enumerate(COLOURS))
        return Markup(source.strip())
    source = re.sub(r"^(?:\s*(?://.*|/\*.*\*/)$)*\s*", "", source, flags=re.MULTILINE)
    # From a mark that may begin a template or a pattern, the rest of the line is kept, and so is every string.
    return Markup(re.sub(r"""("(?:\\.|[^"\\\n])*"|['`/].*)| *([;{,])\s*| *([=:}()?<>|&*]) *""", r"\1\2\3", source))


@cache
def _policy(kind: str) -> str:
    style, script, age_check = (
        f"'sha256-{base64.b64encode(hashlib.sha256(_inline(files).encode()).digest()).decode()}'"
        for files in (_STYLES[kind], _SCRIPTS[kind], _AGE_CHECK)
    )
    return (
        f"default-src 'none'; style-src {style} 'self'; script-src {script} {age_check} 'self'; img-src 'self' data:; "
        "font-src 'self'; media-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    )
