"""Choosing a device's language on a guest's page or the TV. `phone/language.js` is the other end."""

from starlette.endpoints import HTTPEndpoint
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from companion.engine.errors import Forbidden, Malformed
from companion.engine.language import languages
from companion.engine.messages import message
from companion.web import pages
from companion.web.access import Access, same_origin
from companion.web.limits import LONGEST_COOKIE_SECONDS
from companion.web.reading import read_body
from companion.web.translations import COOKIE


class Choice(HTTPEndpoint):
    async def post(self, request: Request) -> Response:
        """The body is a language's tag, or empty to follow the browser again."""
        Access(request).count()
        if not same_origin(request.headers):
            raise Forbidden(message("A seat is used from the table's own page."))
        tag = (await read_body(request)).decode(errors="replace")
        if tag and tag not in languages():
            raise Malformed(message("Companion does not speak that language."))
        response = Response(status_code=204, headers=pages.HEADERS)
        # Safari forgets within a week a cookie that a script has set.
        response.set_cookie(COOKIE, tag, LONGEST_COOKIE_SECONDS if tag else 0)
        return response


ROUTES: list[BaseRoute] = [Route("/language", Choice)]
