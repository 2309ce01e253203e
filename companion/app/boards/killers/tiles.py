"""A killer at a glance: its health, whose it is, and what ails it."""

import flet as ft

from companion.app import theme
from companion.app.guard import memo
from companion.app.widgets.fitting import fitted_name, size_to_fit, width_of
from companion.app.widgets.layout import column, row
from companion.app.widgets.tiles import EDGE, ROOMY, badge_words, name_line, pips
from companion.app.widgets.words import one_line, plain, quiet, strong, written
from companion.engine.model import Json
from companion.engine.panels import Tile

NARROW = 560  # a board
PHONE_WIDTH = 164  # a tile
_EDGE = {"turn": theme.ACCENT, "target": theme.HARM}
ICONS = {
    "blocking": ft.Icons.SHIELD,
    "bleeding": ft.Icons.WATER_DROP,
    "maimed": ft.Icons.PERSONAL_INJURY,
    "charmed_by": ft.Icons.FAVORITE,
}


def status_icon(status: str, size: float) -> ft.Control:
    return ft.Icon(ICONS[status], size=size, color=theme.GOOD if status == "blocking" else theme.HARM)


@memo
def Face(tile: Tile, killer: Json, names: tuple[str, ...], width: float, height: float, barred: str) -> ft.Control:
    """`names` are all the killers' and players'. `barred` is why it cannot be the target, in a word or two."""
    roomy, out = height >= ROOMY, killer["out"]
    scale = min(width / PHONE_WIDTH, height / (104 if roomy else 50))
    ink = theme.QUIET if out or barred else theme.TEXT
    inside = width - 2 * (EDGE + 7 * scale)
    name = name_line(tile.label, names, inside, (14 if roomy else 13) * scale, color=ink)
    health = strong(tile.figure or "–", (36 if roomy else 21) * scale, color=ink, style=ft.TextStyle(height=1))
    marks = [status_icon(status, (17 if roomy else 14) * scale) for status in ICONS if killer[status]]
    if any(badge.text == "offline" for badge in tile.badges):
        marks.insert(0, ft.Icon(ft.Icons.WIFI_OFF, size=14 * scale, color=theme.HARM))
    cards = [ft.Icon(ft.Icons.STYLE, size=13 * scale, color=theme.QUIET), quiet(str(killer["events"]), 12 * scale)]
    held = cards if killer["events"] else []
    left = inside - (17 * scale + width_of(str(killer["events"]), 12 * scale)) * bool(held)
    fate = f" · {tile.badges[-1].text}" if out and not roomy else ""
    if not roomy:
        left -= width_of(written(tile.figure) or "–", 21 * scale) + (6 + 15 * (len(marks) + bool(barred))) * scale
    player = fitted_name(killer["player"], names, left - width_of(fate, 12 * scale), 12 * scale)
    whose = one_line(quiet(player + fate, 12 * scale, expand=True))
    bar = pips(tile.pips, (13 if roomy else 8) * scale) if tile.pips else None
    reason = one_line(plain(barred, 11.5 * scale, color=theme.ACCENT, expand=True))
    # A reason that bars every tile alike is in the question, so a small tile keeps its player's name.
    reason = reason if roomy or " " not in barred else whose
    why = [ft.Icon(ft.Icons.BLOCK, size=13 * scale, color=theme.ACCENT), reason] if barred else []
    gap = ft.Container(width=3 * scale)
    lines: list[ft.Control | None]
    if roomy:
        figures = "" if out or tile.badges else f"attack {killer['attack']} · block {killer['block']}"
        said = " · ".join([*(written(badge.text) for badge in tile.badges), figures])
        # Many ailments at once take two small lines.
        size = size_to_fit(said, inside, 11.5 * scale)
        last = row(why, 3) if barred else badge_words(tile.badges, figures, max(size, 9 * scale), wraps=True)
        big = row([health, ft.Container(expand=True), *marks], 1)
        lines = [column([name, row([whose, *held], 2)], 0), big, bar, last]
    else:
        lines = [name, row([health, gap, *(why or [whose]), *marks, *held], 1), bar]
    return ft.Container(
        column(lines, 0, alignment=ft.MainAxisAlignment.SPACE_EVENLY, tight=False),
        height=height,
        bgcolor=None if out or barred else theme.TILE,
        border=ft.Border.all(EDGE, _EDGE.get(tile.mark or "", theme.LINE if barred else theme.TILE)),
        border_radius=theme.RADIUS if roomy else 10,
        padding=ft.Padding.symmetric(horizontal=7 * scale, vertical=3 * scale if roomy else 0),
        clip_behavior=ft.ClipBehavior.HARD_EDGE,
    )
