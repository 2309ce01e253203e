"""Choosing the roles at set-up. Whatever has not been changed follows the number of players."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import flet as ft

from companion.app import theme
from companion.app.boards import Draft
from companion.app.guard import component, use_own
from companion.app.widgets.buttons import link
from companion.app.widgets.inputs import stepper, switch
from companion.app.widgets.layout import art, card, column, row
from companion.app.widgets.options import NumberField
from companion.app.widgets.words import plain, quiet, strong
from companion.engine.errors import require
from companion.engine.messages import Text, listed, message, plural
from companion.engine.typed import read_number
from companion.games.werewolf.roles import (
    FEWEST_PLAYERS,
    ONE_AT_MOST,
    Role,
    most_werewolves,
    suggested_roles,
    with_villagers,
)
from companion.games.werewolf.words import wording

Counts = Mapping[Role, int]

_POWERS: dict[Role, Text] = {
    "werewolf": message("They pick a victim each night."),
    "seer": message("Checks one player each night."),
    "doctor": message("Protects one player each night."),
    "hunter": message("Shoots someone on dying."),
    "jester": message("Wins alone by being voted out."),
}


def fitted(roles: Counts, seats: int) -> dict[Role, int]:
    """As many of these as a table of this size can be dealt."""
    kept: dict[Role, int] = {"werewolf": max(1, min(roles.get("werewolf", 1), most_werewolves(seats)))}
    for role in ONE_AT_MOST:
        if roles.get(role) and sum(kept.values()) < seats:
            kept[role] = 1
    return kept


def resized(roles: Counts, before: int, now: int) -> dict[Role, int]:
    """Those that were as suggested for the one size of table are as suggested for the other."""
    was, suggested = suggested_roles(before), suggested_roles(now)
    changed = {role: roles.get(role, 0) for role in _POWERS if roles.get(role, 0) != was.get(role, 0)}
    return fitted(suggested | changed, now)


@component
def Roles(draft: Draft) -> ft.Control:
    seats, words = max(len(draft.players), FEWEST_PLAYERS), wording(bool(draft.options.get("mafia")))
    chosen: Counts | None = draft.options.get("roles")
    suggested = suggested_roles(seats)
    roles = fitted(chosen or suggested, seats)
    last = use_own(lambda: [(seats, chosen)])

    def choose(counts: Counts) -> None:
        draft.choose("roles", None if counts == suggested else counts)

    def follow() -> None:
        (before, chosen_before), last[0] = last[0], (seats, chosen)
        # Roles that came together with their players, as "The same players" brings them, are meant for those.
        if chosen and (wanted := resized(chosen, before, seats) if chosen == chosen_before else roles) != chosen:
            choose(wanted)

    ft.use_effect(follow, [seats, chosen])
    spare = seats - sum(roles.values())

    def change(role: Role, count: int) -> None:
        require(
            count - roles.get(role, 0) <= spare, message("Every player has a role already. Take another out first.")
        )
        choose(fitted({**roles, role: count}, seats))

    def werewolves() -> ft.Control:
        name, count = words.roles["werewolf"].name, roles["werewolf"]
        most, set_to = min(most_werewolves(seats), count + spare), partial(change, "werewolf")
        style: dict[str, Any] = {"width": 48, "text_align": ft.TextAlign.CENTER, "content_padding": 4}
        read = partial(read_number, low=1, high=most)
        typed = NumberField(draft, name, count, read, set_to, keyboard_type=ft.KeyboardType.NUMBER, **style)
        less, more = (partial(set_to, to) if 1 <= to <= most else None for to in (count - 1, count + 1))
        fault = plain(draft.faults[name], 13, color=theme.HARM) if name in draft.faults else None
        return column([stepper(name, typed, less, more, _POWERS["werewolf"]), fault], 0)

    def line(role: Role) -> ft.Control:
        said = words.roles[role]
        if role == "werewolf":
            control = werewolves()
        else:
            control = switch(said.name, role in roles, lambda on: change(role, int(on)), _POWERS[role])
        return row([art(words.picture(role), 36), ft.Container(control, expand=True)])

    if chosen:
        title = plural("Your roles for {count} player", "Your roles for {count} players", seats)
    else:
        title = plural("Suggested for {count} player", "Suggested for {count} players", seats)
    dealt = listed(words.roles[role].counted(count) for role, count in with_villagers(roles, seats).items())
    back = row([link(message("Use the suggested roles"), lambda: choose(suggested), ft.Icons.REPLAY)])
    return card(column([strong(title, 16), quiet(dealt, 14), *map(line, _POWERS), back if chosen else None], 6))
