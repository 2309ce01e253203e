"""What the pages before a seat share: knowing a phone by its cookies, reading its forms, and sending it on."""

import re
import secrets
from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from companion.engine.errors import Forbidden, Refusal
from companion.engine.messages import message
from companion.web import pages
from companion.web.access import same_origin
from companion.web.reading import read_body

# The tokens that a phone has held, so that scanning the code again takes it back to its seat.
COOKIE = "companion-seats"
# Tells a phone that has no seat yet from the others. Forms carry it too, for a browser that keeps no cookies.
PHONE_COOKIE = "companion-phone"
TOKENS_KEPT = 4
COOKIE_SECONDS = 30 * 24 * 3600


def held_tokens(request: Request) -> list[str]:
    tokens = request.cookies.get(COOKIE, "").split(".")
    return [token for token in tokens if token and token.isascii() and token.isprintable()][:TOKENS_KEPT]


def remember(request: Request, response: Response, token: str) -> Response:
    tokens = [token, *(held for held in held_tokens(request) if held != token)][:TOKENS_KEPT]
    response.set_cookie(COOKIE, ".".join(tokens), COOKIE_SECONDS, httponly=True)
    return response


def phone_of(request: Request, from_form: str = "") -> str:
    given = request.cookies.get(PHONE_COOKIE) or from_form
    return given if re.fullmatch(r"[\w-]{1,64}", given, re.ASCII) else secrets.token_urlsafe(18)


def mark(response: Response, phone: str) -> Response:
    response.set_cookie(PHONE_COOKIE, phone, COOKIE_SECONDS, httponly=True)
    return response


async def read_form(request: Request) -> dict[str, str]:
    if not same_origin(request.headers):
        raise Forbidden(message("A seat is picked on the table's own page."))
    return dict(parse_qsl((await read_body(request)).decode(errors="replace")))


def form_page(request: Request, template: str, refusal: Refusal | None = None, **values: object) -> Response:
    response = pages.page(request, template, refusal, **values)
    # Under "no-referrer" a browser posts a form with no origin, which could be anybody's.
    response.headers["Referrer-Policy"] = "same-origin"
    return response


def waiting_page(request: Request, name: str, doubt: str) -> Response:
    """Its script asks again and again, until the status is another."""
    response = form_page(request, "join/wait.html", name=name, doubt=doubt)
    response.status_code = 202
    return response


def go(path: str) -> Response:
    return RedirectResponse(path, 303, pages.HEADERS)


def to_seat(request: Request, token: str) -> Response:
    return remember(request, go(f"/seat/{token}"), token)
