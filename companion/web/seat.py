"""A player's own page. It is drawn from their scene alone, so it knows no game."""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated

from pydantic import Field
from starlette.endpoints import HTTPEndpoint
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from companion.engine.errors import Malformed, Refusal
from companion.engine.frames import Toss, show
from companion.engine.model import Json, Model, read
from companion.help import sections
from companion.storage.database import StorageFault
from companion.tables import screens
from companion.tables.scenes import Scene
from companion.tables.table import Stale
from companion.web import join, limits, pages
from companion.web.door import Caller, Door
from companion.web.faults import Unknown
from companion.web.layout import Layout
from companion.web.reading import read_json
from companion.web.sockets import Line, socket_route, until_one_ends

LOG_ENTRIES = 100
# The page sends this to learn whether it is still connected, and gets it back.
PULSE = "{}"


class Tap(Model):
    """A move from the page. It is sent again with the same key until it has been answered."""

    key: Annotated[str, Field(min_length=1, max_length=limits.IDEMPOTENCY_KEY_LENGTH)]
    code: str
    question: str
    move: Json


class Page(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        caller, layout = await _open(request)
        return join.remember(request, pages.page(request, "seat/page.html", layout=layout), caller.token)


class Log(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        caller, layout = await _open(request)
        entries = await screens.log(caller.table, caller.viewer, LOG_ENTRIES, secrets=True)
        return pages.part(request, pages.render("seat/log.html", layout=layout, entries=entries))


class Rules(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        _, layout = await _open(request)
        return pages.part(request, pages.render("seat/rules.html", layout=layout, sections=sections(layout.about)))


class Reveal(HTTPEndpoint):
    async def get(self, request: Request) -> Response:
        table = (await Door(request).seat(request.path_params["token"])).table
        await table.retell()
        # Not the router's own int, which raises on a number of thousands of digits.
        number = request.path_params["number"]
        if not (number.isdecimal() and len(number) < 10):
            raise Malformed("A chapter of the reveal is asked for by its number.")
        return pages.part(request, pages.render("seat/reveal.html", page=table.playback.page(int(number))))


async def _open(request: Request) -> tuple[Caller, Layout]:
    door = Door(request)
    mild = await pages.is_mild(door.room)
    caller = await door.seat(request.path_params["token"])
    return caller, Layout(screens.scene(caller.table, caller.viewer), mild)


class Sitting:
    """One open page, which stays with its player from game to game."""

    def __init__(self, line: Line, caller: Caller) -> None:
        self._line, self._caller = line, caller

    async def tell(self) -> None:
        while True:
            await self._tell_of(self._caller)
            self._caller = await self._line.door.seat(self._caller.token)

    async def listen(self) -> None:
        while True:
            frame = await self._line.hear(limits.SILENCE_SECONDS)
            self._line.door.count(self._caller)
            if frame == PULSE.encode():
                await self._line.say(PULSE)
            else:
                tap = read(Tap, read_json(frame), "A tap")
                await self._line.say(json.dumps({"answered": tap.key, **await self._make(tap)}))

    async def _tell_of(self, caller: Caller) -> None:
        """Until the group moves on or the seat is freed."""
        table, player, door = caller.table, caller.viewer, self._line.door
        mild = await pages.is_mild(door.room)
        last: Scene | None = None
        html = ""
        # With the position, so that a draw is heard of even if it leaves the scene as it was.
        feed = table.watch(lambda: (table.position, screens.scene(table, player)) if caller.welcome else None)
        with feed, caller.present():
            async for (position, scene), events in feed:
                # The group has gone on, and this was no move: the phone may have been given a seat there.
                if scene.followed_by and not events and (await door.seat(caller.token)).table is not table:
                    return
                before, waves = html, show(position.game, player, events).waves
                if scene != last:
                    last, html = scene, pages.render("seat/scene.html", layout=Layout(scene, mild))
                # Nothing is sent for a move that this player cannot see.
                if html != before or waves:
                    await self._line.say(_message(scene, html, waves))

    async def _make(self, tap: Tap) -> Json:
        caller = self._caller
        try:
            if tap.code != caller.table.code or not caller.welcome:
                raise Stale("That was for an earlier game. Nothing has changed.")
            reply = await caller.table.play(caller.viewer, tap.move, tap.question, tap.key)
        except StorageFault:
            # The cause names a file on the referee's computer, and is theirs to mend.
            return {"refusal": "That was not saved: the referee's computer cannot store it. Tell the referee."}
        except Refusal as refusal:
            return {"refusal": str(refusal)}
        return {} if reply is None else {"reply": reply}


def _message(scene: Scene, html: str, waves: Sequence[Sequence[Toss]]) -> str:
    message: Json = {"html": html}
    if waves:
        about, tosses = scene.frame.about, [[asdict(toss) for toss in wave] for wave in waves]
        message["show"] = {"waves": tosses, "seconds": about.show_seconds, "chant": about.chant}
    if scene.deadline:
        # A phone's own clock may be wrong.
        message["now"] = time.time()
    return json.dumps(message, ensure_ascii=False)


async def live(line: Line, token: str | None) -> None:
    if token is None:
        raise Unknown("This needs a seat's token.")
    sitting = Sitting(line, await line.door.seat(token))
    await until_one_ends(sitting.tell(), sitting.listen())


ROUTES: list[BaseRoute] = [
    socket_route("/seat/live", live),
    Route("/seat/{token}", Page),
    Route("/seat/{token}/log", Log),
    Route("/seat/{token}/rules", Rules),
    Route("/seat/{token}/reveal/{number}", Reveal),
]
