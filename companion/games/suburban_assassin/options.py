"""What a table chooses at set-up."""

from typing import Annotated, Literal

from pydantic import Field

from companion.engine.messages import message
from companion.engine.options import Asked, Options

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


class SuburbanOptions(Options):
    pace: Annotated[Literal["written", "party"], Asked(message("How long do the dead wait?"), choices=PACES)] = (
        "written"
    )
    managerless: Annotated[
        bool,
        Asked(
            message("No manager: everybody plays"),
            message("The app keeps the secrets, from the host too, until the end."),
        ),
    ] = False
    order_seconds: Annotated[
        Annotated[int, Field(ge=1, le=3600)] | None,
        Asked(
            message("Round timer"),
            message("The orders lock after this many seconds."),
            low=15,
            high=300,
            step=15,
            suggested=60,
        ),
    ] = None
    numbered_squares: Annotated[
        bool,
        Asked(
            message("Our squares are numbered"),
            message("Say where each pawn lands, and the app spots ambushes and fights."),
        ),
    ] = False

    hidden_assassins: Annotated[
        bool,
        Asked(
            message("Hidden tiny assassins"),
            message("Only their owner knows their squares, so number them."),
            house_rule=True,
        ),
    ] = False
    defence_stops_assassins: Annotated[
        bool,
        Asked(
            message("A defence stops tiny assassins"),
            message("A successful one lasts the whole round."),
            house_rule=True,
        ),
    ] = False
    permanent_revenge: Annotated[
        bool,
        Asked(
            message("Revenge is permanent death"),
            message("Its victim never gets up, even for the finale."),
            house_rule=True,
        ),
    ] = False
    back_after: Annotated[
        Annotated[int, Field(ge=1, le=99)] | None,
        Asked(
            message("The dead come back by themselves"),
            message("After this many misses."),
            True,
            low=1,
            high=9,
            suggested=3,
        ),
    ] = None
    dead_stay_out: Annotated[
        bool,
        Asked(
            message("The dead stay out of the finale"), message("Only the living count their money."), house_rule=True
        ),
    ] = False

    @property
    def most_misses(self) -> int | None:
        return self.back_after or (PARTY_MISSES if self.pace == "party" else None)

    @property
    def says_squares(self) -> bool:
        return self.numbered_squares or self.hidden_assassins

    @property
    def everyone_spins(self) -> bool:
        """Those with nothing at stake spin too, so that nothing shows. A script enters only the spins that count."""
        return self.guided or self.auto_chance
