"""The standard board, for the styles that have none of their own, and the set-up of teams for all of them."""

import flet as ft

from companion.app.boards import Draft, GameBoard
from companion.app.guard import component
from companion.app.widgets.buttons import button, columns_for, grid
from companion.app.widgets.inputs import switch
from companion.app.widgets.layout import column
from companion.engine.messages import message
from companion.games.murderville import view

TEAMS = list(view.TEAMS)


@component
def Teams(draft: Draft) -> ft.Control:
    teams = draft.options.get("teams")

    def deal(on: bool) -> None:
        draft.choose("teams", {name: TEAMS[seat % 2] for seat, name in enumerate(draft.players)} if on else None)

    def member(name: str) -> ft.Control:
        team = (teams or {}).get(name)
        following = TEAMS[(TEAMS.index(team) + 1) % len(TEAMS)] if team in TEAMS else TEAMS[0]
        note = view.TEAMS.get(team, team) if team else message("No team")
        return button(name, lambda: draft.choose("teams", {**(teams or {}), name: following}), note=note)

    note = (
        message("Tap a player to change their team.")
        if teams is not None
        else message("A label only: one player still wins.")
    )
    members = grid([*map(member, draft.players)], min(3, columns_for(draft.players, 3))) if teams is not None else None
    return column([switch(message("Teams"), teams is not None, deal, note), members])


BOARD = GameBoard(setup=Teams)
