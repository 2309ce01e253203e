"""What a table chooses at set-up."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from companion.engine.messages import message
from companion.engine.options import PLAYERS_REPORT, Asked, Options

PARTY_MISSES = 2
PACES = {
    "written": (
        message("As written"),
        message("The dead need a 9 or 10 to come back, so you are dead for about half of your rounds."),
    ),
    "party": (
        message("Party: back after two misses"),
        message("Miss the 9 or 10 twice, and you are back the next round anyway."),
    ),
}
_PACE = Asked(message("How long do the dead wait?"), choices=PACES, matters=True)
_MANAGERLESS = Asked(
    message("No manager: everybody plays"),
    message("The app keeps the secrets, from the host too, until the end."),
    matters=True,
)
_TIMER = Asked(
    message("Round timer"),
    message("Night falls after this many seconds, even if orders are missing."),
    low=15,
    high=300,
    step=15,
    suggested=60,
)
_NUMBERED = Asked(
    message("Our squares are numbered"), message("Say where each pawn lands, and the app spots ambushes and fights.")
)

_rule = partial(Asked, house_rule=True)
_HIDDEN = _rule(message("Hidden tiny assassins"), message("Only their owner knows their squares, so number them."))
_DEFENCE = _rule(message("A defence stops tiny assassins"), message("A successful one lasts the whole round."))
_PERMANENT = _rule(message("Revenge is permanent death"), message("Its victim never gets up, even for the finale."))
_BACK_AFTER = _rule(
    message("The dead come back by themselves"), message("After this many misses."), low=1, high=9, suggested=3
)
_STAY_OUT = _rule(message("The dead stay out of the finale"), message("Only the living count their money."))


class SuburbanOptions(Options):
    pace: Annotated[Literal["written", "party"], _PACE] = "written"
    managerless: Annotated[bool, _MANAGERLESS] = False
    players_report: Annotated[bool, PLAYERS_REPORT] = False
    order_seconds: Annotated[Annotated[int, Field(ge=1, le=3600)] | None, _TIMER] = None
    numbered_squares: Annotated[bool, _NUMBERED] = False

    hidden_assassins: Annotated[bool, _HIDDEN] = False
    defence_stops_assassins: Annotated[bool, _DEFENCE] = False
    permanent_revenge: Annotated[bool, _PERMANENT] = False
    back_after: Annotated[Annotated[int, Field(ge=1, le=99)] | None, _BACK_AFTER] = None
    dead_stay_out: Annotated[bool, _STAY_OUT] = False

    @property
    def most_misses(self) -> int | None:
        return self.back_after or (PARTY_MISSES if self.pace == "party" else None)

    @property
    def unattended(self) -> bool:
        """Nobody need be at the referee's screen."""
        return self.managerless or self.players_report

    @property
    def says_squares(self) -> bool:
        return self.numbered_squares or self.hidden_assassins

    @property
    def everyone_spins(self) -> bool:
        """Those with nothing at stake spin too, so that nothing shows. A script enters only the spins that count."""
        return self.guided or self.auto_chance
