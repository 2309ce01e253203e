"""Renders the phones' pages. Each is one response, with its style and script inside, and may load nothing foreign."""

import base64
import gzip
import hashlib
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response

from companion.engine.errors import Refusal
from companion.engine.prompts import SETTLE_SECONDS
from companion.storage import settings
from companion.tables import picture
from companion.tables.room import Room
from companion.web.faults import headers_of, status_of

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
_STYLES = {"join": ("base.css",), "seat": ("base.css", "seat.css", "show.css", "reveal.css")}
_SCRIPTS = {
    "join": ("dom.js", "guard.js", "join.js"),
    "seat": (
        "dom.js",
        "guard.js",
        "awake.js",
        "polling.js",
        "seat-connection.js",
        "show.js",
        "blanks.js",
        "own-seat.js",
        "seat.js",
    ),
}
_AGE_CHECK = ("age.js",)


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


def page(request: Request, template: str, refusal: Refusal | None = None, **values: Any) -> Response:
    """A whole page. The folder of its template says which style and script it gets."""
    kind = template.partition("/")[0]
    html = render(template, style=_inline(_STYLES[kind]), script=_inline(_SCRIPTS[kind]), refusal=refusal, **values)
    response = part(request, html)
    response.headers["Content-Security-Policy"] = _policy(kind)
    if refusal:
        response.status_code = status_of(refusal)
        response.headers.update(headers_of(refusal))
    return response


async def awake_script(request: Request) -> Response:
    """For the referee's page. The seat page has it inside."""
    return Response(_inline(("awake.js",)), headers={"Cache-Control": "no-cache"}, media_type="text/javascript")


def part(request: Request, html: str) -> Response:
    body, headers = html.encode(), HEADERS | {"Content-Security-Policy": "default-src 'none'"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = gzip.compress(body, compresslevel=6), "gzip"
    return Response(body, headers=headers, media_type="text/html")


async def is_mild(room: Room) -> bool:
    return bool(await room.database.read(settings.fetch, "settings", "mild"))


@cache
def from_markdown(text: str) -> Markup:
    from markdown_it import MarkdownIt

    return Markup(MarkdownIt("js-default").render(text))


@cache
def _templates() -> "Environment":
    # Not loaded until a phone arrives, so that the app starts sooner.
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    templates = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(art=ART, picture=picture, settle_seconds=SETTLE_SECONDS, age_check=_inline(_AGE_CHECK))
    templates.filters["markdown"] = from_markdown
    return templates


@cache
def _inline(files: tuple[str, ...]) -> Markup:
    """Without indentation or the comments that have a line to themselves, which are a sixth of the weight."""
    source = "\n".join((_HERE / "phone" / file).read_text(encoding="utf-8") for file in files)
    return Markup(re.sub(r"^(?:\s*(?://.*|/\*.*\*/)$)*\s*", "", source, flags=re.MULTILINE))


@cache
def _policy(kind: str) -> str:
    style, script, age_check = (
        f"'sha256-{base64.b64encode(hashlib.sha256(_inline(files).encode()).digest()).decode()}'"
        for files in (_STYLES[kind], _SCRIPTS[kind], _AGE_CHECK)
    )
    return (
        f"default-src 'none'; style-src {style}; script-src {script} {age_check}; img-src 'self'; media-src data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    )
