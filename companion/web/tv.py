"""The TV: who may see it, what it follows, and keeping its page up to date. It is sent only the table's own scene."""

import json
import re
import secrets
import time
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from companion.engine.errors import Malformed, Refusal
from companion.engine.language import Language
from companion.engine.model import Json
from companion.engine.shows import Show
from companion.tables import places
from companion.tables.night import Night
from companion.tables.places import Place
from companion.web import limits, pages
from companion.web.access import Access
from companion.web.faults import Unknown
from companion.web.following import Locate, Sight, follow, moved_on, sight_of
from companion.web.polling import polled_routes
from companion.web.sockets import Connection, socket_route, until_one_ends
from companion.web.translations import language_of
from companion.web.tv_layout import TvLayout
from companion.web.tv_show import staged
from companion.web.updates import PULSE, edits, greeting

# Holds the token by which the referee's welcome is remembered.
COOKIE = "companion-tv"
_TOKEN = re.compile(r"[\w-]{24,64}", re.ASCII)
# Listing the computer's adapters is too slow to do for every move.
_ORIGIN_SECONDS = 10


class Drawer:
    """Lays sights out for one screen."""

    def __init__(self, access: Access, language: Language, follows_a_table: bool) -> None:
        self._access, self._language, self._follows_a_table = access, language, follows_a_table
        self._mild, self._origin, self._looked_at = False, "", float("-inf")

    async def layout(self, sight: Sight) -> TvLayout:
        if time.monotonic() - self._looked_at > _ORIGIN_SECONDS:
            self._origin, self._looked_at = next(iter(self._access.origins()), ""), time.monotonic()
            self._mild = await pages.is_mild(self._access.room)
        return TvLayout(sight, self._origin, self._mild, self._language, self._follows_a_table)


class TvSession:
    """One open page."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._access, self._language = connection, connection.access, connection.language
        self._shown: TvLayout | None = None
        self._drawn: list[str] = []  # the lines of the HTML that the page has

    async def show_tonight(self, token: str) -> None:
        if not await _is_welcome(self._access, token):
            await self._wait_to_be_let_in(token)
        await self.show(partial(places.of_tonight, self._access.room), follows_a_table=False)

    async def show(self, locate: Locate, follows_a_table: bool) -> None:
        drawer = Drawer(self._access, self._language, follows_a_table)

        async def send(sight: Sight, playing: Show) -> None:
            before, after = self._shown, await drawer.layout(sight)
            self._shown = after
            more = moved_on(before.sight if before else None, sight)
            if sight.scene and sight.scene.deadline:
                more["now"] = time.time()
            await self._send(self._html("tv/now.html", tv=after), staged(playing, before, after), more)

        await follow(self._access.room, locate, send)

    async def answer_pulses(self) -> None:
        while await self._connection.receive(limits.SILENCE_SECONDS) == PULSE.encode():
            self._access.count()
            await self._connection.send(PULSE)
        raise Malformed("The TV only watches.")

    async def _wait_to_be_let_in(self, token: str) -> None:
        tvs = self._access.room.tvs
        with tvs.asking(token, self._access.address) as request, tvs.watch() as feed:
            # The feed's first turn comes at once, and another whenever a screen comes, goes or is answered.
            async for _ in feed:
                if request.verdict == "admitted":
                    return
                html = self._html("tv/asking.html", number=request.number, turned_away=bool(request.verdict))
                await self._send(html, [], {})

    def _html(self, template: str, **values: object) -> str:
        return pages.render(template, self._language, **values)

    async def _send(self, html: str, steps: list[Json], more: Json) -> None:
        lines = html.split("\n")
        # Nothing is sent for a move that the table cannot see.
        if lines != self._drawn or steps:
            more = more | greeting(self._drawn, self._language)
            changes, self._drawn = edits(self._drawn, lines), lines
            update = {"edits": changes, **({"show": steps} if steps else {}), **more}
            await self._connection.send(json.dumps(update, ensure_ascii=False))


async def _is_welcome(access: Access, token: str) -> bool:
    return access.is_the_host or await access.room.tvs.is_admitted(token)


async def _following(access: Access, code: str) -> tuple[Locate, bool]:
    """How to find what a code's screen shows now, and whether the code is a table's."""
    found = await access.find(code)
    if isinstance(found, Night):
        return partial(places.of_night, access.room, found), False
    return partial(places.of_table, access.room, found.code), True


async def tonight_page(request: Request) -> Response:
    access, held = Access(request), request.cookies.get(COOKIE, "")
    access.count()
    token = held if _TOKEN.fullmatch(held) else secrets.token_urlsafe(24)
    place = await places.of_tonight(access.room) if await _is_welcome(access, token) else None
    response = await _page(request, place, follows_a_table=False, token=token)
    response.set_cookie(COOKIE, token, limits.LONGEST_COOKIE_SECONDS, path="/tv", httponly=True)
    return response


async def code_page(request: Request) -> Response:
    try:
        locate, follows_a_table = await _following(Access(request), request.path_params["code"])
    except Refusal as refusal:
        return pages.page(request, "tv/page.html", refusal, tv=None, token="")
    return await _page(request, await locate(), follows_a_table)


async def _page(request: Request, place: Place | None, follows_a_table: bool, token: str = "") -> Response:
    drawer = Drawer(Access(request), language_of(request.headers), follows_a_table)
    return pages.page(request, "tv/page.html", tv=await drawer.layout(sight_of(place)) if place else None, token=token)


async def watch_tonight(connection: Connection, token: str | None) -> None:
    connection.access.count()
    if token is None or not _TOKEN.fullmatch(token):
        raise Unknown("This needs the token that the TV's page was given.")
    session = TvSession(connection)
    await until_one_ends(session.show_tonight(token), session.answer_pulses())


async def watch_code(connection: Connection, token: str | None) -> None:
    session = TvSession(connection)
    following = await _following(connection.access, connection.path["code"])
    await until_one_ends(session.show(*following), session.answer_pulses())


ROUTES: list[BaseRoute] = [
    Route("/tv", tonight_page),
    Route("/tv/", tonight_page),
    socket_route("/tv/live", watch_tonight),
    *polled_routes("/tv/polled", watch_tonight),
    Route("/tv/{code}", code_page),
    socket_route("/tv/{code}/live", watch_code),
    *polled_routes("/tv/{code}/polled", watch_code),
]
