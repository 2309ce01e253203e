"""What a table chooses at set-up."""

from typing import Annotated

from pydantic import Field

from companion.engine.messages import message
from companion.engine.model import Count, Seated
from companion.engine.options import Asked, Options
from companion.games.werewolf.roles import Role

_REVEAL = Asked(message("Show the roles of the dead"), message("When a player dies, everyone learns their role."))
_TIMER = Asked(
    message("Day timer"),
    message("The votes are shown after this many seconds, even if some are missing."),
    low=30,
    high=900,
    step=30,
    suggested=180,
)
_MAFIA = Asked(
    message("Play it as Mafia"), message("The same roles under other names: mobsters, a detective and so on.")
)


class WerewolfOptions(Options):
    from_screens = {**Options.from_screens, "managerless": True}

    # How many of each role the app deals. The rest are villagers.
    roles: dict[Role, Count] | None = None
    # Who has which, if the app is not to deal.
    deal: dict[Seated, Role] | None = None
    reveal_roles: Annotated[bool, _REVEAL] = True
    day_seconds: Annotated[Annotated[int, Field(ge=1, le=3600)] | None, _TIMER] = None
    mafia: Annotated[bool, _MAFIA] = False
    # Set-up does not ask, since there is no coin, spinner or die.
    real_chance: bool = False
