"""Follows a night for one screen."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

import flet as ft

from companion.app.guard import use_own, use_task
from companion.app.visit import visit
from companion.engine.errors import Refusal
from companion.engine.messages import Text
from companion.storage.nights.summary import NightSummary
from companion.tables.night import GuestRequest, Night
from companion.tables.room import TONIGHT


@dataclass(frozen=True)
class Party:
    """A night as it stands now."""

    night: Night  # for changing it. A screen reads only the rest.
    summary: NightSummary
    requests: Sequence[GuestRequest]
    latecomers: Mapping[tuple[str, str], bool]


@ft.observable
@dataclass(eq=False)
class Followed:
    party: Party | None = None
    known: bool = False  # False until it has been looked for
    trouble: Text = ""

    @property
    def summary(self) -> NightSummary | None:
        return self.party.summary if self.party else None


def _party(night: Night) -> Party:
    return Party(night, night.summary, list(night.requests.values()), dict(night.latecomers))


def use_night(find: Callable[[], Awaitable[Night | None]]) -> Followed:
    """One night, also once it is over."""
    followed = use_own(Followed)

    async def follow() -> None:
        try:
            night = await find()
        except Refusal as refusal:
            followed.trouble = refusal.reason
            return
        if night:
            with night.watch(lambda: _party(night)) as feed:
                async for party, _ in feed:
                    followed.party, followed.known = party, True

    use_task(follow, [])
    return followed


def use_tonight() -> Followed:
    """Whichever night is open, if any is."""
    followed, room = use_own(Followed), visit().room

    async def follow_while_open(night: Night) -> None:
        with night.watch(lambda: None if night.summary.over else _party(night)) as feed:
            async for party, _ in feed:
                followed.party, followed.known = party, True

    async def follow() -> None:
        while True:
            changed = room.next_refresh(TONIGHT)
            if night := await room.tonight():
                await follow_while_open(night)
            else:
                followed.party, followed.known = None, True
                await changed.wait()

    use_task(follow, [])
    return followed
