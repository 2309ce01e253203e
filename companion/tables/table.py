"""One game in play. Every screen and the API make their moves here: authorised, saved, and only then shown."""

import asyncio
import hashlib
import json
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from companion.engine.chance import Chanced, Seed
from companion.engine.chance_moves import FreeSpin
from companion.engine.errors import Malformed, Refusal, require
from companion.engine.events import Event, read_event
from companion.engine.frames import answered_by, questions
from companion.engine.game import AnyGame
from companion.engine.messages import Text
from companion.engine.model import REFEREE, TABLE, Json, PlayerId, Viewer
from companion.engine.moves import Move, Query
from companion.engine.play import Played, Redo, Undo, authorise, check, play, read_move
from companion.storage.database import Database, StorageFault
from companion.storage.journal import journal, seating
from companion.storage.journal.journal import Advance, Overtaken, Saved
from companion.tables import rewinding
from companion.tables.feed import Feed
from companion.tables.notices import About, with_notice
from companion.tables.playback import Playback
from companion.tables.position import Position
from companion.tables.prompt_ids import REWIND, moved_on, question_id, with_taken_back
from companion.tables.waits import Waits
from models import Receipt, Step

T = TypeVar("T")

# The actor of a move that the round's timer makes, with the referee's rights.
TIMER = "timer"
# How often it tries again while its move cannot be saved.
RETRY_SECONDS = 2

logger = logging.getLogger(__name__)


class Stale(Refusal):
    """A double tap, or a tap on a screen that was behind."""


def _is_reopened(played: Played) -> bool:
    """After a correction to a finished game. One that leaves it over, and draws nothing, needs no new seed."""
    return not played.game.over or any(isinstance(event, Chanced) for event in played.events)


class Table:
    def __init__(self, database: Database, saved: Saved) -> None:
        self.database = database
        self.deadline: float | None = None
        self.gone = False
        self.notices: list[Json] = []
        # Of phones, which come and go without the database.
        self.connected: dict[PlayerId, int] = {}
        self.seat_requests: dict[str, PlayerId] = {}
        self.admitted: dict[str, str] = {}
        self.playback = Playback(self.publish)
        self._waits = Waits()
        self._lock = asyncio.Lock()
        self._feeds: set[Feed[Any]] = set()
        self._timer: tuple[int, asyncio.Task[None]] | None = None
        self._take(saved)

    @property
    def code(self) -> str:
        return self.saved.row.code

    @property
    def game(self) -> AnyGame:
        return self.position.game

    @property
    def has_begun(self) -> bool:
        """False again once every move has been undone."""
        return self.saved.head.parent is not None

    async def play(self, actor: Viewer, data: object, question: str = "", key: str = "") -> Text | None:
        """Make a move, given as in a script. A query gets its reply, and a move gets None.

        `question` is the id of the prompt that a screen's move answers, and `key` an idempotency key.
        """
        return await self.in_turn(lambda: self._play(actor, data, question, key))

    async def in_turn(self, work: Callable[[], Awaitable[T]]) -> T:
        """Change the table, one change at a time. A caller who hangs up cannot leave it behind the database."""

        async def locked() -> T:
            async with self._lock:
                return await work()

        return await asyncio.shield(locked())

    def watch(self, look: Callable[[], T | None]) -> Feed[T]:
        feed = Feed(lambda: None if self.gone else look(), self._feeds.discard)
        self._feeds.add(feed)
        feed.poke()
        return feed

    def publish(self, events: Sequence[Event] = ()) -> None:
        for feed in list(self._feeds):
            try:
                feed.poke(events)
            except Exception:
                # The move is saved, so the others must still be told.
                logger.exception("A screen could not be brought up to date")

    async def reload(self) -> None:
        """Take up what has changed in the database behind the game: names, seats, or its deletion."""
        await self.in_turn(self._reload)

    async def announce(self, about: About, player: PlayerId | None) -> None:
        async def work() -> None:
            notices = with_notice(self.notices, self.saved.steps, about, player, self.game.round)
            await self.database.write(journal.announce, self.saved.row.id, notices)
            self.notices = notices
            self.publish()

        await self.in_turn(work)

    async def retell(self) -> None:
        """Have `playback` hold the story, which there is only while the game is over."""

        async def work() -> None:
            require(self.game.has_story, "This game has no reveal.")
            require(self.game.over, "The reveal comes when the game is over.")
            if not self.playback.chapters:
                steps = await self.database.read(journal.line_of_play, self.saved.row.id, self.saved.head.number)
                told = (event for step in reversed(steps) for event in json.loads(step.events))
                self.playback.retell(self.game, list(map(read_event, told)))

        await self.in_turn(work)

    def close(self) -> None:
        self.gone = True
        self.playback.forget()
        self._set_timer()
        self.publish()

    def _take(self, saved: Saved) -> None:
        self.position = Position(journal.state_of(saved.row, saved.head, saved.seats), json.loads(saved.row.serials))
        self.saved = saved
        self.notices = json.loads(saved.row.notices)
        self._waits.follow(self.position.asked)
        self._set_timer()

    async def _reload(self) -> None:
        saved = await self.database.read(journal.load, self.code)
        if saved is None:
            self.close()
        else:
            moved = (saved.head.number, saved.head.at) != (self.saved.head.number, self.saved.head.at)
            before = self.position
            self._take(saved)
            if moved:
                self.playback.forget()
            else:
                self.position.keep_free_spins(before)
            if self.playback.chapters:
                # Someone may have been renamed.
                self.playback.retell(self.game, self.playback.events)
            self.publish()

    async def _play(self, actor: Viewer, data: object, question: str, key: str) -> Text | None:
        require(not self.gone, "This game has been deleted.")
        receipt = None
        if key:
            digest = hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
            receipt = Receipt(game_id=self.saved.row.id, actor=actor, key=key, digest=digest)
            if used := await self.database.read(journal.receipt, self.saved.row.id, actor, key):
                if used.digest != digest:
                    raise Malformed("That idempotency key was used for a different move.")
                return None
        move = read_move(self.game, data)
        authorise(self.game, REFEREE if actor == TIMER else actor, move)
        if question and question not in self._open_questions(actor):
            raise Stale("That was already answered. Nothing has changed.")
        if question:
            self._waits.check(self.game, move)
        if isinstance(move, Query):
            check(self.game, move)
            if isinstance(move, FreeSpin):
                if not key or key not in self.position.spun_with:
                    self.position.spun_with.add(key)
                    self.publish([self.position.spin_freely(move)])
                return None
            return move.reply(self.game)
        try:
            if isinstance(move, Undo | Redo):
                await self._rewind(isinstance(move, Undo), bool(question), receipt)
            else:
                await self._make(actor, move, receipt)
        except Overtaken:
            await self._reload()
            raise
        return None

    def _open_questions(self, actor: Viewer) -> set[str]:
        """The actor's own, so that trying ids tells nothing of what others are asked."""
        slots = [prompt.slot for prompt in self.position.asked if actor in (REFEREE, prompt.owner)]
        return {question_id(self.position.serials, slot) for slot in (REWIND, *slots)}

    async def _make(self, actor: Viewer, move: Move, receipt: Receipt | None) -> None:
        saved, before = self.saved, self.game
        played = play(before, move, seeds := await self._seeds_to_play_on())
        answered = answered_by(before, self.position.asked, move)
        step = journal.new_step(saved.row.id, saved.steps, played, actor, move.spoken(None))
        step.parent, step.answered, step.hidden = saved.head.number, json.dumps(answered), move.hidden(before)
        step.owner, step.noun = move.owner(before), str(move.noun) or move.do.replace("-", " ")
        if step.hidden:
            # The undo button is in sight of the table, so it goes on naming the last move that was seen.
            step.owner, step.noun = saved.head.owner, saved.head.noun
        seen = not step.hidden or any(event.audience is None for event in played.events)
        joined = [player for player in played.game.players if player not in before.players]
        change = Advance(
            row=saved.row,
            head=step,
            game=played.game,
            serials="",
            # A newcomer may be given the id of someone whose joining was undone.
            notices=[told for told in self.notices if told.get("player") not in joined] if joined else self.notices,
            is_new=True,
            joined=joined,
            seeds=seeds if before.over and _is_reopened(played) else (),
            receipt=receipt,
        )
        await self._commit(change, [*answered, REWIND] if seen else answered, None, played.events)

    async def _rewind(self, back: bool, as_named: bool, receipt: Receipt | None) -> None:
        saved = self.saved
        to = await self.database.read(rewinding.back if back else rewinding.forward, saved, as_named)
        game, notices = journal.state_of(saved.row, to.head, saved.seats), self.notices
        if back and to.was_seen:
            notices = with_notice(notices, saved.steps, "undone", to.crossed[0].owner, game.round, to.crossed[0].noun)
        seeds = await self._seeds_to_play_on() if self.game.over and not game.over else ()
        change = Advance(saved.row, to.head, game, "", notices, seeds=seeds, receipt=receipt)
        await self._commit(change, [*to.answered, REWIND], to.undone, (), to.answered_unseen if back else ())

    async def _seeds_to_play_on(self) -> Sequence[Seed]:
        if not self.game.over:
            return self.saved.seeds
        return await self.database.read(journal.renewed_seeds, self.saved.row.id, self.saved.seeds)

    async def _commit(
        self,
        change: Advance,
        answered: list[str],
        undone: Step | None,
        events: Sequence[Event],
        taken_back: Sequence[str] = (),
    ) -> None:
        saved, game, asked = self.saved, change.game, questions(change.game)
        serials = with_taken_back(moved_on(self.position.serials, self.position.asked, asked, answered), taken_back)
        change, position = replace(change, serials=json.dumps(serials)), Position(game, serials, asked)
        if change.is_ordinary:
            prepare = partial(position.prepare, self.position.watched & {REFEREE, TABLE, *game.players})
            await self.database.write_sql(partial(journal.move_head, change=change), prepare)
        else:
            await self.database.write(journal.advance, change)
        row = saved.row
        row.round, row.played_at = game.round, change.played_at()
        row.head, row.status, row.serials = change.head.number, journal.status_of(game), change.serials
        seats = await self.database.read(seating.seats, row.id) if change.joined else saved.seats
        self.saved = Saved(
            row, seats, list(change.seeds or saved.seeds), change.head, undone, saved.steps + change.is_new
        )
        if REWIND not in answered:
            # Nobody saw this move, so the news must not change.
            position.keep_free_spins(self.position)
        self.position, self.notices = position, change.notices
        self.seat_requests = {ticket: player for ticket, player in self.seat_requests.items() if player in game.players}
        self.playback.forget()
        self._waits.follow(asked)
        self._set_timer()
        self.publish(events)

    def _set_timer(self) -> None:
        # The orders of a game that the group has left must not lock behind their backs.
        timer = None if self.gone or self.game.over or self.saved.row.followed_by else self.game.timer()
        if self._timer and (timer is None or self._timer[0] != self.game.round):
            self._timer[1].cancel()
            self._timer = self.deadline = None
        if timer and self._timer is None:
            self.deadline = time.time() + timer[0]
            self._timer = self.game.round, asyncio.create_task(self._run_out(*timer))

    async def _run_out(self, seconds: int, move: Move) -> None:
        mine = self._timer

        async def work() -> None:
            # A move ahead of it in the queue may have stopped this timer, or started another round's.
            if self._timer is mine:
                await self._play(TIMER, move.spoken(self.game.names), "", "")

        await asyncio.sleep(seconds)
        while self._timer is mine:
            try:
                await self.in_turn(work)
                return
            except Refusal as refusal:
                logger.warning("The round's timer ran out, but: %s", refusal)
                if not isinstance(refusal, StorageFault | Overtaken):
                    return
            await asyncio.sleep(RETRY_SECONDS)
