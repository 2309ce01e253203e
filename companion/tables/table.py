"""One game in play. Every screen and the API make their moves here: authorised, saved, and only then shown."""

import asyncio
import hashlib
import json
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from companion.engine.chance import Seed
from companion.engine.chance_moves import FreeDraw
from companion.engine.errors import Refusal, require
from companion.engine.events import Event, read_event
from companion.engine.frames import questions
from companion.engine.game import AnyGame
from companion.engine.messages import Text, message
from companion.engine.model import REFEREE, Json, PlayerId, Viewer
from companion.engine.moves import Move, Query
from companion.engine.play import Redo, Undo, authorise, check, read_move
from companion.storage.database import Database
from companion.storage.journal import journal
from companion.storage.journal.journal import Overtaken, Saved
from companion.tables import changes, rewinding
from companion.tables.changes import Update
from companion.tables.feed import Feed, Watchers, watch
from companion.tables.notices import Occasion, with_notice
from companion.tables.playback import NOT_OVER, Playback
from companion.tables.position import FreeDraws, Position
from companion.tables.seat_requests import SeatRequests
from companion.tables.timer import TIMER, RoundTimer
from companion.tables.waits import Waits
from models import Receipt

T = TypeVar("T")


class Stale(Refusal):
    """A double tap, or a tap on a screen that was behind."""


class Table:
    def __init__(self, database: Database, saved: Saved, refresh_nights: Callable[[], Awaitable[None]]) -> None:
        self.database, self._refresh_nights = database, refresh_nights
        self.gone = False
        self.connected: dict[PlayerId, int] = {}  # how many open pages each seat has
        self.watchers = Watchers()
        self.seat_requests = SeatRequests()
        self.playback = Playback(self.publish)
        self.timer = RoundTimer(self.in_turn, lambda move: self._play(TIMER, move.spoken(self.game.names)))
        self._waits = Waits()
        self._lock = asyncio.Lock()
        self._stand_at(saved, _position_of(saved, FreeDraws()))

    @property
    def code(self) -> str:
        return self.saved.row.code

    @property
    def game(self) -> AnyGame:
        return self.position.game

    @property
    def notices(self) -> list[Json]:
        return self.saved.row.notices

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
        """Change the table, one change at a time. The work is finished even if its caller hangs up."""

        async def locked() -> T:
            async with self._lock:
                return await work()

        return await asyncio.shield(locked())

    def watch(self, look: Callable[[], T | None]) -> Feed[T]:
        return watch(lambda: None if self.gone else look(), self.watchers)

    def publish(self, events: Sequence[Event] = ()) -> None:
        self.watchers.publish(events)

    async def tell_the_night(self) -> None:
        """Its guests or standings may have changed."""
        if self.saved.row.night_id:
            await self._refresh_nights()

    async def reload(self) -> None:
        """Take up what has changed in the database behind the game: names, seats, or its deletion."""
        await self.in_turn(self._reload)

    async def announce(self, about: Occasion, player: PlayerId | None) -> None:
        async def work() -> None:
            notices = with_notice(self.notices, self.saved.steps, about, player, self.game.round)
            await self.database.write(journal.announce, self.saved.row.id, notices)
            self.saved.row.notices = notices
            self.publish()

        await self.in_turn(work)

    async def retell(self) -> None:
        """Load the finished game's story into `playback`."""

        async def work() -> None:
            require(self.game.has_story, message("This game has no reveal."))
            require(self.game.over, NOT_OVER)
            if not self.playback.chapters:
                steps = await self.database.read(journal.line_of_play, self.saved.row.id, self.saved.head.number)
                told = (event for step in reversed(steps) for event in step.events)
                self.playback.retell(self.game, list(map(read_event, told)))

        await self.in_turn(work)

    def close(self) -> None:
        self.gone = True
        self.playback.forget()
        self.timer.stop()
        self.publish()

    async def _play(self, actor: Viewer, data: object, question: str = "", key: str = "") -> Text | None:
        require(not self.gone, message("This game has been deleted."))
        receipt = Receipt(game_id=self.saved.row.id, actor=actor, key=key, digest=_digest(data)) if key else None
        try:
            move = self._admissible(actor, data, question)
            if isinstance(move, Query):
                return None if await self._is_repeat(receipt) else self._answer(move, key)
            await self._save(await self._work_out(actor, move, from_screen=bool(question)), receipt)
        except Refusal as refusal:
            if isinstance(refusal, Overtaken):
                await self._reload()
            # A repeat always ends up here, refused as stale, by the rules or by the write. To its sender it succeeded.
            if not await self._is_repeat(receipt):
                raise
        return None

    def _admissible(self, actor: Viewer, data: object, question: str) -> Move:
        """The move, if this actor may make it and the prompt that it answers is open."""
        move = read_move(self.game, data)
        if actor in self.game.players:
            move = move.sent_by(self.game, actor)
        # Lateness comes first: a move that was this seat's a moment ago may be someone else's by now.
        if question and not self.position.is_open_to(actor, question):
            raise Stale(message("Too late: that question had its answer already, so this one did not count."))
        authorise(self.game, REFEREE if actor == TIMER else actor, move)
        if question:
            self._waits.check(self.game, move)
        return move

    async def _is_repeat(self, receipt: Receipt | None) -> bool:
        return receipt is not None and await self.database.read(journal.is_repeat, receipt)

    def _answer(self, query: Query, key: str) -> Text | None:
        check(self.game, query)
        if not isinstance(query, FreeDraw):
            return query.reply(self.game)
        if drawn := self.position.free_draws.draw(self.game, query, key):
            self.publish([drawn])
        return None

    async def _work_out(self, actor: Viewer, move: Move, from_screen: bool) -> Update:
        seeds = await self._seeds_to_play_on()
        if isinstance(move, Undo | Redo):
            find = rewinding.back if isinstance(move, Undo) else rewinding.forward
            to = await self.database.read(find, self.saved, from_screen)
            return changes.after_rewind(self.saved, self.position, to, seeds)
        return changes.after_move(self.saved, self.position, actor, move, seeds)

    async def _seeds_to_play_on(self) -> Sequence[Seed]:
        """A finished game's seed has been shown, so playing on needs a fresh one."""
        if not self.game.over:
            return self.saved.seeds
        return await self.database.read(journal.renewed_seeds, self.saved.row.id, self.saved.seeds)

    async def _save(self, update: Update, receipt: Receipt | None) -> None:
        was_over, seated = self.game.over, len(self.game.players)
        self._stand_at(await self.database.write(journal.save, self.saved, update.change, receipt), update.position)
        self.seat_requests.keep_only(self.game.players)
        self.playback.forget()
        self.publish(update.events)
        # Afterwards, so that no screen has the new standings before the coin that decided them.
        if was_over or self.game.over or len(self.game.players) != seated:
            await self.tell_the_night()

    async def _reload(self) -> None:
        saved = await self.database.read(journal.load, self.code)
        if saved is None:
            self.close()
            return
        moved = (saved.head.number, saved.head.at) != (self.saved.head.number, self.saved.head.at)
        self._stand_at(saved, _position_of(saved, FreeDraws() if moved else self.position.free_draws))
        if moved:
            self.playback.forget()
        elif self.playback.chapters:
            # Someone may have been renamed.
            self.playback.retell(self.game, self.playback.events)
        self.publish()

    def _stand_at(self, saved: Saved, position: Position) -> None:
        self.saved, self.position = saved, position
        self._waits.follow(position.asked)
        # A game that the group has left must not move on behind their backs.
        if self.gone or saved.row.followed_by:
            self.timer.stop()
        else:
            self.timer.follow(position.game)


def _position_of(saved: Saved, free_draws: FreeDraws) -> Position:
    game = journal.state_of(saved.row, saved.head, saved.seats)
    return Position(game, saved.row.prompt_ids, questions(game), free_draws)


def _digest(move: object) -> str:
    return hashlib.sha256(json.dumps(move, sort_keys=True).encode()).hexdigest()
