"""Keeps an open seat page up to date, and makes its moves."""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from companion.engine.errors import Refusal
from companion.engine.language import Language
from companion.engine.messages import Text, in_words, message
from companion.engine.model import Json, Model, PlayerId, read
from companion.engine.moments import Moment
from companion.engine.play import read_move
from companion.engine.shows import Show, Toss
from companion.storage.database import StorageFault
from companion.tables import seats
from companion.tables.places import Place
from companion.tables.prompt_ids import slot_of
from companion.tables.scenes import Scene
from companion.tables.table import Stale, Table
from companion.web import limits, pages
from companion.web.faults import Unknown
from companion.web.following import Sight, follow, moved_on
from companion.web.layout import drawn
from companion.web.reading import read_json
from companion.web.sockets import Connection, until_one_ends
from companion.web.updates import PULSE, edits, greeting

Step = Moment | list[Toss]


class Tap(Model):
    """A move from the page. It is sent again with the same key until it has been answered."""

    key: Annotated[str, Field(min_length=1, max_length=limits.IDEMPOTENCY_KEY_LENGTH)]
    code: str
    question: str
    move: Json
    round: int | None = None  # in which it was made


class SeatSession:
    """One open page, which stays with its player from game to game."""

    def __init__(self, connection: Connection, token: str, mild: bool) -> None:
        self._connection, self._token, self._mild, self._language = connection, token, mild, connection.language
        self._sight: Sight | None = None
        self._drawn: list[str] = []  # the lines of the HTML that the page has

    async def send_updates(self) -> None:
        access = self._connection.access
        await follow(access.room, lambda: access.place(self._token), self._send)

    async def receive_taps(self, place: Place) -> None:
        """`place` is where the phone was when it connected."""
        while True:
            frame = await self._connection.receive(limits.SILENCE_SECONDS)
            self._connection.access.count_phone(self._token)
            if frame == PULSE.encode():
                await self._connection.send(PULSE)
            else:
                tap = read(Tap, read_json(frame), "A tap")
                made = await self._make(tap, self._sight.place if self._sight else place)
                answer = {key: in_words(text, self._language) for key, text in made.items()}
                await self._connection.send(json.dumps({"answered": tap.key, **answer}))

    async def _send(self, sight: Sight, playing: Show) -> None:
        lines, more = self._drawn, moved_on(self._sight, sight)
        if sight != self._sight:
            self._sight = sight
            html = pages.render("seat/now.html", self._language, **drawn(sight, self._mild, self._language))
            lines = html.split("\n")
        # Nothing is sent for a move that this player cannot see.
        steps = playing.on_every_screen
        if lines != self._drawn or steps:
            more |= greeting(self._drawn, self._language)
            changes, self._drawn = edits(self._drawn, lines), lines
            update = _update(sight.scene, changes, steps, self._language) | more
            await self._connection.send(json.dumps(update, ensure_ascii=False))

    async def _make(self, tap: Tap, place: Place) -> dict[str, Text]:
        """Gives the move's refusal, its reply, or neither."""
        table, player = place.table, place.viewer
        if table is None or tap.code != table.code or seats.holder(table, self._token) != player:
            return {"refusal": message("That was for an earlier game. Nothing has changed.")}
        try:
            reply = await table.play(player, tap.move, tap.question, tap.key)
        except StorageFault:
            # The cause names a file on the referee's computer, and is theirs to mend.
            return {"refusal": message("That was not saved: the referee's computer cannot store it. Tell the referee.")}
        except Refusal as refusal:
            missed = isinstance(refusal, Stale) and _has_closed(table, player, tap)
            return {"refusal": read_move(table.game, tap.move).too_late if missed else refusal.reason}
        return {} if reply is None else {"reply": reply}


def _has_closed(table: Table, player: PlayerId, tap: Tap) -> bool:
    """Whether the tap's question is gone. If it is still open, it has been answered from somewhere else."""
    asked = {prompt.slot for prompt in table.position.asked if prompt.owner == player}
    return slot_of(tap.question) not in asked or tap.round not in (None, table.game.round)


def _step(scene: Scene, step: Step, language: Language) -> Json:
    if isinstance(step, Moment):
        return {"html": pages.render("seat/moment.html", language, scene=scene, moment=step), "seconds": step.seconds}
    about = scene.frame.about
    return {"tosses": [*map(asdict, step)], "seconds": about.show_seconds, "chant": in_words(about.chant, language)}


def _update(scene: Scene | None, edits: Sequence[object], steps: Sequence[Step], language: Language) -> Json:
    update: Json = {"edits": edits}
    if scene and steps:
        update["show"] = [_step(scene, step, language) for step in steps]
    if scene and scene.deadline:
        # A phone's own clock may be wrong.
        update["now"] = time.time()
    return update


async def live(connection: Connection, token: str | None) -> None:
    if token is None:
        raise Unknown("This needs a seat's token.")
    place = await connection.access.place(token)
    session = SeatSession(connection, token, await pages.is_mild(connection.access.room))
    await until_one_ends(session.send_updates(), session.receive_taps(place))
