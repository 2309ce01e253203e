"""The fight: every killer, and beneath them the card that has been turned up."""

import flet as ft

from companion.app import theme
from companion.app.boards.killers import keeping
from companion.app.boards.killers.tiles import NARROW, Barred, Face, conditions, status_icon
from companion.app.screens.packs import cards
from companion.app.table import player as sheets
from companion.app.table import standard
from companion.app.table.desk import Desk
from companion.app.visit import visit
from companion.app.widgets.buttons import grid
from companion.app.widgets.fitting import cell_width
from companion.app.widgets.layout import art, card, column, row
from companion.app.widgets.tiles import TileFace
from companion.app.widgets.words import heading, plain, written
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.engine.panels import Tile
from companion.games.killers.pack import EventCard, KillerCard
from companion.games.killers.starter import worded
from companion.games.killers.view import KillersView, KillerView


def board(desk: Desk) -> ft.Control:
    view = desk.view(KillersView)
    if not view.killers:
        return standard.board(desk)
    count, narrow = len(desk.frame.board.tiles), desk.width < NARROW
    # In Double Trouble a player's two stay side by side.
    paired = any(len(player.killers) > 1 for player in view.players.values())
    columns = 2 if narrow or count <= 4 else 3 if count <= 9 and not paired else 4
    rows, gap = -(-count // columns), 4 if narrow and count > 8 else theme.GAP
    height = max(50, min((desk.height - 20 - gap * (rows - 1)) / rows, 116 if narrow else 160))
    width = cell_width(desk.width, columns, gap)
    names = (
        *(desk.frame.names[player] for player in view.players),
        *(written(worded(name, killer.starter)) for name, killer in view.killers.items()),
    )
    killers = {killer.tile: killer for killer in view.killers.values()}

    def drawn(tile: Tile, height: float, refused: bool) -> ft.Control:
        if tile.id not in killers:
            return TileFace(width, min(height, 70), names, desk.colours)(tile, height)
        killer, barred = killers[tile.id], _barred(view, tile) if refused else None
        player, colour = desk.frame.names[killer.player], desk.scene.colours[killer.player]
        return Face(tile, killer, player, colour, names, width, height, barred)

    tiles = grid([standard.tile(desk, tile, height, drawn) for tile in desk.frame.board.tiles], columns, gap=gap)
    size = 12 if narrow and count > 4 else 18
    return column([tiles, _spotlight(desk, size), keeping.offer(desk)], 6)


def _barred(view: KillersView, tile: Tile) -> Barred | None:
    """Why this tile cannot be the target. The dead and the acting killer need no explanation."""
    if tile.mark in ("out", "turn") or view.acting is None:
        return None
    if view.action:
        return "chosen"
    charmer = view.killers[view.acting].charmed_by
    return "charmer" if charmer and view.killers[charmer].tile == tile.id else "maimed"


def _spotlight(desk: Desk, size: float) -> ft.Control:
    view = desk.view(KillersView)
    shown: ft.Control = ft.Container(key="nothing")
    if view.face_up:
        shown = _face_up(cards.readable(view.face_up, view.starter), size, desk.width)
    # It is animated only when its content changes, and so not on a reload.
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
    said = written(message("Event card: {card}. {text}", card=event.name, text=cards.says(event)))
    return ft.Semantics(content=body, label=said, exclude_semantics=True, container=True, key=f"card {event.name}")


def _printed(name: str, killer: KillerView) -> KillerCard:
    same = killer.model_dump(include={"attack", "block", "skill", "effects"})
    return cards.readable(KillerCard(name=name, health=killer.full_health, **same), killer.starter)


def _reminders(view: KillersView, killer: KillerView, size: float) -> list[ft.Control]:
    charmer = worded(killer.charmed_by, view.killers[killer.charmed_by].starter) if killer.charmed_by else ""
    meanings = {
        "blocking": message("Blocking: stops {block} damage", block=killer.block),
        "bleeding": message("Bleeding: loses {damage} health a turn", damage=killer.bleeds_for),
        "maimed": message("Maimed: cannot attack or block"),
        "charmed": message("Charmed: cannot hurt {charmer}", charmer=charmer),
    }
    return [
        row([status_icon(held, size * 1.2), plain(meanings[held], size, expand=True, expand_loose=True)], 4, tight=True)
        for held in conditions(killer)
    ]


def player(desk: Desk, who: PlayerId) -> ft.Control:
    """Behind a held tile: each of the player's killers in full."""
    view = desk.view(KillersView)
    team = {name: view.killers[name] for name in view.players[who].killers}
    faces = [
        cards.killer_card(_printed(name, killer), more=_reminders(view, killer, 13)) for name, killer in team.items()
    ]
    return column([*faces, sheets.asides(desk, who)])
