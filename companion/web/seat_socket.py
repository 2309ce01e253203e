"""Keeps an open seat page up to date, and makes its moves."""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict
from difflib import SequenceMatcher
from typing import Annotated

from pydantic import Field

from companion.engine.errors import Refusal
from companion.engine.frames import Toss, show
from companion.engine.language import Language
from companion.engine.messages import Text, in_words, message
from companion.engine.model import Json, Model, read
from companion.engine.play import read_move
from companion.storage.database import StorageFault
from companion.tables import viewing
from companion.tables.prompt_ids import slot_of
from companion.tables.scenes import Scene
from companion.tables.table import Stale
from companion.web import limits, pages
from companion.web.access import Caller
from companion.web.faults import Unknown
from companion.web.layout import Layout
from companion.web.reading import read_json
from companion.web.sockets import Connection, until_one_ends

# The page sends this to learn whether it is still connected, and gets it back.
PULSE = "{}"
# At a table of more than this, each phone that joins would be announced to so many that they are told in batches.
CROWD = 12
BATCH_SECONDS = 0.5


class Tap(Model):
    """A move from the page. It is sent again with the same key until it has been answered."""

    key: Annotated[str, Field(min_length=1, max_length=limits.IDEMPOTENCY_KEY_LENGTH)]
    code: str
    question: str
    move: Json
    round: int | None = None  # in which it was made


class SeatSession:
    """One open page, which stays with its player from game to game."""

    def __init__(self, connection: Connection, caller: Caller) -> None:
        self._connection, self._caller, self._language = connection, caller, connection.language
        self._drawn: list[str] = []  # the lines of the HTML that the page has

    async def send_updates(self) -> None:
        while True:
            await until_one_ends(self._send_updates_of(self._caller), self._until_moved(self._caller))
            self._caller = await self._connection.access.seat(self._caller.token)

    async def receive_taps(self) -> None:
        while True:
            frame = await self._connection.receive(limits.SILENCE_SECONDS)
            self._connection.access.count(self._caller)
            if frame == PULSE.encode():
                await self._connection.send(PULSE)
            else:
                tap = read(Tap, read_json(frame), "A tap")
                answer = {key: in_words(text, self._language) for key, text in (await self._make(tap)).items()}
                await self._connection.send(json.dumps({"answered": tap.key, **answer}))

    async def _until_moved(self, caller: Caller) -> None:
        """Until this phone belongs at another table."""
        access = self._connection.access
        while True:
            refreshed = access.room.next_refresh(caller.table.code)
            if (await access.seat(caller.token)).table is not caller.table:
                return
            await refreshed.wait()

    async def _send_updates_of(self, caller: Caller) -> None:
        """Until the game is deleted or the seat is freed."""
        table, player = caller.table, caller.viewer
        mild = await pages.is_mild(self._connection.access.room)
        last: Scene | None = None
        lines: list[str] = []
        # With the position, so that a secret draw is heard of even if it leaves the scene as it was.
        feed = table.watch(lambda: (table.position, viewing.scene(table, player)) if caller.has_access else None)
        with feed, caller.present():
            async for (position, scene), events in feed:
                waves = show(position.game, player, events).waves
                if scene != last:
                    layout = Layout(table, scene, mild, self._language)
                    last, lines = scene, pages.render("seat/scene.html", self._language, layout=layout).split("\n")
                # Nothing is sent for a move that this player cannot see.
                if lines != self._drawn or waves:
                    edits, self._drawn = _edits(self._drawn, lines), lines
                    await self._connection.send(_update(scene, edits, waves, self._language))
                if len(scene.frame.names) > CROWD and not events:
                    await feed.gather(BATCH_SECONDS)

    async def _make(self, tap: Tap) -> dict[str, Text]:
        """Gives the move's refusal, its reply, or neither."""
        caller = self._caller
        if tap.code != caller.table.code or not caller.has_access:
            return {"refusal": message("That was for an earlier game. Nothing has changed.")}
        try:
            reply = await caller.table.play(caller.viewer, tap.move, tap.question, tap.key)
        except StorageFault:
            # The cause names a file on the referee's computer, and is theirs to mend.
            return {"refusal": message("That was not saved: the referee's computer cannot store it. Tell the referee.")}
        except Refusal as refusal:
            missed = isinstance(refusal, Stale) and _has_closed(caller, tap)
            return {"refusal": read_move(caller.table.game, tap.move).too_late if missed else refusal.reason}
        return {} if reply is None else {"reply": reply}


def _has_closed(caller: Caller, tap: Tap) -> bool:
    """Whether the tap's question is gone. If it is still open, it has been answered from somewhere else."""
    asked = {prompt.slot for prompt in caller.table.position.asked if prompt.owner == caller.viewer}
    return slot_of(tap.question) not in asked or tap.round not in (None, caller.table.game.round)


def _edits(old: list[str], new: list[str]) -> list[tuple[int, int, list[str]]]:
    """Each says where, how many lines go and which come, as JavaScript's `splice` takes them. The last is first."""
    changes = SequenceMatcher(None, old, new).get_opcodes()
    return [(start, end - start, new[first:last]) for kind, start, end, first, last in changes[::-1] if kind != "equal"]


def _update(scene: Scene, edits: Sequence[object], waves: Sequence[Sequence[Toss]], language: Language) -> str:
    update: Json = {"edits": edits}
    if waves:
        about, tosses = scene.frame.about, [[asdict(toss) for toss in wave] for wave in waves]
        update["show"] = {"waves": tosses, "seconds": about.show_seconds, "chant": in_words(about.chant, language)}
    if scene.deadline:
        # A phone's own clock may be wrong.
        update["now"] = time.time()
    return json.dumps(update, ensure_ascii=False)


async def live(connection: Connection, token: str | None) -> None:
    if token is None:
        raise Unknown("This needs a seat's token.")
    session = SeatSession(connection, await connection.access.seat(token))
    await until_one_ends(session.send_updates(), session.receive_taps())
