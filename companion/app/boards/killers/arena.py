"""The fight: every killer, and beneath them the card that has been turned up."""

import flet as ft

from companion.app import theme
from companion.app.boards.killers import keeping
from companion.app.boards.killers.tiles import NARROW, Face, status_icon
from companion.app.screens.packs import cards
from companion.app.table import player as sheets
from companion.app.table import standard
from companion.app.table.desk import Desk
from companion.app.visit import visit
from companion.app.widgets.buttons import grid
from companion.app.widgets.layout import art, card, column, row
from companion.app.widgets.tiles import TileFace, cell_width
from companion.app.widgets.words import heading, one_line, plain
from companion.engine.model import Json, PlayerId
from companion.engine.panels import Tile
from companion.games.killers.pack import EventCard, KillerCard

# Of the TV's room, for the card or the killer whose turn it is.
SPOTLIGHT = 0.23


def board(desk: Desk) -> ft.Control:
    view = desk.frame.json
    if not view["killers"]:
        return standard.board(desk)
    count, narrow = len(desk.frame.board.tiles), desk.width < NARROW
    # In Double Trouble a player's two stay side by side.
    paired = any(len(player["killers"]) > 1 for player in view["players"].values())
    columns = 2 if narrow or count <= 4 else 3 if count <= 9 and not paired else 4
    rows, gap = -(-count // columns), 4 if narrow and count > 8 else theme.GAP
    room = desk.height * (1 - SPOTLIGHT) if desk.tv else desk.height - 20
    height = max(50, min((room - gap * (rows - 1)) / rows, 400 if desk.tv else 116 if narrow else 160))
    width = cell_width(desk.width, columns, gap)
    names = (*view["players"], *view["killers"])
    killers = {killer["tile"]: killer for killer in view["killers"].values()}

    def drawn(tile: Tile, height: float, refused: bool) -> ft.Control:
        if tile.id not in killers:
            return TileFace(width, min(height, 70), names)(tile, height)
        return Face(tile, killers[tile.id], names, width, height, _barred(view, tile) if refused else "")

    tiles = grid([standard.tile(desk, tile, height, drawn) for tile in desk.frame.board.tiles], columns, gap=gap)
    size = min(max(13, desk.height / 24), 24) if desk.tv else 12 if narrow and count > 4 else 18
    return column([tiles, _spotlight(desk, size), None if desk.tv else keeping.offer(desk)], 6)


def _barred(view: Json, tile: Tile) -> str:
    """A tap on the tile gives the reason in full. The dead, and the killer that acts, speak for themselves."""
    if tile.mark in ("out", "turn"):
        return ""
    if view["action"]:
        return "chosen"
    return "charmer" if view["killers"][view["acting"]]["charmed_by"] == tile.label else "attacker is maimed"


def _spotlight(desk: Desk, size: float) -> ft.Control:
    view = desk.frame.json
    shown: ft.Control = ft.Container(key="nothing")
    if view["face_up"]:
        shown = _face_up(EventCard(**view["face_up"]), size, desk.width)
    elif desk.tv and view["acting"]:
        shown = _acting(view["acting"], view["killers"][view["acting"]], size, desk.width)
    # It moves when its content changes, and so not on a reload.
    lasts = 0 if visit().place.remembered.still else 450
    return ft.AnimatedSwitcher(
        shown,
        duration=lasts,
        reverse_duration=0,
        transition=ft.AnimatedSwitcherTransition.SCALE,
        switch_in_curve=ft.AnimationCurve.EASE_OUT_BACK,
    )


def _face_up(event: EventCard, size: float, width: float) -> ft.Control:
    """Parchment in both themes, so that it is the brightest thing in a dim room."""
    name = heading(event.name, size * 1.5, color=theme.LIGHT.text)
    words = column([name, plain(cards.says(event), size, color=theme.LIGHT.text)], 1, expand=True, tight=True)
    body = card(
        row([art("games/killers", size * 3.4), words], size * 0.8),
        bgcolor="#F6E7C1",
        border=ft.Border.all(2, theme.GOLD),
        padding=ft.Padding.symmetric(horizontal=size * 0.7, vertical=size - 9),
        width=width,
    )
    said = f"Event card: {event.name}. {cards.says(event)}"
    return ft.Semantics(content=body, label=said, exclude_semantics=True, container=True, key=f"card {event.name}")


def _acting(name: str, killer: Json, size: float, width: float) -> ft.Control:
    title = one_line(heading(f"{killer['player']}'s turn: {name}", size * 1.5, color=theme.ACCENT))
    skill = cards.says(_printed(name, killer))
    lines = [title, one_line(plain(skill, size)) if skill else None, row(_reminders(killer, size * 0.85), wrap=True)]
    return card(column(lines, 2), width=width, key="acting")


def _printed(name: str, killer: Json) -> KillerCard:
    same = {key: killer[key] for key in ("attack", "block", "skill", "effects")}
    return KillerCard(name=name, health=killer["full_health"], **same)


def _reminders(killer: Json, size: float) -> list[ft.Control]:
    meanings = {
        "blocking": f"Blocking: {killer['block']} off the next hit",
        "bleeding": f"Bleeding: {killer['bleeds_for']} damage a turn",
        "maimed": "Maimed: no attack or block",
        "charmed_by": f"Charmed: no damage to {killer['charmed_by']}",
    }
    return [
        row([status_icon(status, size * 1.2), plain(meaning, size, expand=True, expand_loose=True)], 4, tight=True)
        for status, meaning in meanings.items()
        if killer[status]
    ]


def player(desk: Desk, who: PlayerId) -> ft.Control:
    """Behind a held tile: each of the player's killers in full."""
    view = desk.frame.json
    team = {name: view["killers"][name] for name in view["players"][desk.frame.names[who]]["killers"]}
    faces = [cards.killer_card(_printed(name, killer), more=_reminders(killer, 13)) for name, killer in team.items()]
    return column([*faces, sheets.asides(desk, who)])
