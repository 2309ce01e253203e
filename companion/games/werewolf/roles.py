"""The roles, their sides, and which of them a table can play with."""

from collections.abc import Mapping
from typing import Literal, get_args

from companion.engine.errors import require
from companion.engine.messages import message, plural

Role = Literal["werewolf", "seer", "doctor", "hunter", "jester", "villager"]
Side = Literal["village", "werewolves", "jester"]

ROLES: tuple[Role, ...] = get_args(Role)
ONE_AT_MOST: tuple[Role, ...] = ("seer", "doctor", "hunter", "jester")
FEWEST_PLAYERS, MOST_PLAYERS = 5, 24


def side_of(role: Role) -> Side:
    return "werewolves" if role == "werewolf" else "jester" if role == "jester" else "village"


def suggested_roles(players: int) -> dict[Role, int]:
    """What a table of this size is dealt unless it chooses otherwise. The rest are villagers."""
    roles: dict[Role, int] = {"werewolf": max(players // 4, 1), "seer": 1}
    if players >= 6:
        roles["doctor"] = 1
    return roles


def most_werewolves(players: int) -> int:
    return (players - 1) // 2


def check_roles(roles: Mapping[Role, int], players: int) -> None:
    werewolves, most, given = roles.get("werewolf", 0), most_werewolves(players), sum(roles.values())
    require(werewolves, message("The game needs at least one werewolf."))
    too_many = plural(
        "Werewolves must be fewer than half of the players, so this table can have {count}.",
        "Werewolves must be fewer than half of the players, so this table can have up to {count}.",
        most,
    )
    require(werewolves <= most, too_many)
    require(
        all(roles.get(role, 0) <= 1 for role in ONE_AT_MOST),
        message("A game has at most one seer, one doctor, one hunter and one jester."),
    )
    too_few = plural(
        "There is {count} role for only {players} players.",
        "There are {count} roles for only {players} players.",
        given,
    )
    require(given <= players, too_few.given({"players": players}))


def with_villagers(roles: Mapping[Role, int], players: int) -> dict[Role, int]:
    """How many of each role are in play, in the usual order."""
    others = sum(count for role, count in roles.items() if role != "villager")
    counts = {role: players - others if role == "villager" else roles.get(role, 0) for role in ROLES}
    return {role: count for role, count in counts.items() if count > 0}
