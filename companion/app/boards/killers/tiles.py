"""A killer at a glance: its health, whose it is, and what ails it."""

from typing import Literal

import flet as ft

from companion.app import theme
from companion.app.guard import memo
from companion.app.widgets.charts import token
from companion.app.widgets.fitting import fitted_name, size_to_fit, width_of
from companion.app.widgets.layout import column, row
from companion.app.widgets.tiles import EDGE, LINE, ROOMY, TOKEN_GAP, badge_words, name_line, pips, token_room
from companion.app.widgets.words import one_line, plain, quiet, strong, written
from companion.engine.messages import in_context, message, number
from companion.engine.panels import OFFLINE, Tile
from companion.games.killers.notation import Condition
from companion.games.killers.view import KillerView

NARROW = 560  # a board narrower than this is laid out for a phone
PHONE_WIDTH = 164  # of a tile on a phone
_EDGE = {"turn": theme.ACCENT, "target": theme.HARM}
_ICONS: dict[Condition, ft.IconData] = {
    "blocking": ft.Icons.SHIELD,
    "bleeding": ft.Icons.WATER_DROP,
    "maimed": ft.Icons.PERSONAL_INJURY,
    "charmed": ft.Icons.FAVORITE,
}

# Why a killer cannot be the target. A tap on its tile gives the reason in full.
Barred = Literal["chosen", "charmer", "maimed"]
_REASONS = {
    "chosen": in_context("already a target", "chosen"),
    "charmer": message("charmer"),
    "maimed": message("attacker is maimed"),
}


def conditions(killer: KillerView) -> list[Condition]:
    held = killer.blocking, killer.bleeding, killer.maimed, killer.charmed_by
    return [condition for condition, holds in zip(_ICONS, held, strict=True) if holds]


def status_icon(status: Condition, size: float) -> ft.Control:
    return ft.Icon(_ICONS[status], size=size, color=theme.GOOD if status == "blocking" else theme.HARM)


@memo
def Face(
    tile: Tile,
    killer: KillerView,
    player: str,
    colour: int,
    names: tuple[str, ...],
    width: float,
    height: float,
    barred: Barred | None,
) -> ft.Control:
    """`player` is a name. `names` are all the killers' and players', so that no two are shortened alike."""
    roomy, out = height >= ROOMY, killer.out
    scale = min(width / PHONE_WIDTH, height / (104 if roomy else 50))
    ink = theme.QUIET if out or barred else theme.TEXT
    inside = width - 2 * (EDGE + 7 * scale)
    large = (14 if roomy else 13) * scale
    title = name_line(tile.label, names, inside - token_room(large), large, color=ink, expand=True)
    name = row([token(player, colour, large * LINE), title], large * TOKEN_GAP)
    health = strong(tile.figure or "–", (36 if roomy else 21) * scale, color=ink, style=ft.TextStyle(height=1))
    marks = [status_icon(status, (17 if roomy else 14) * scale) for status in conditions(killer)]
    if OFFLINE in tile.badges:
        marks.insert(0, ft.Icon(ft.Icons.WIFI_OFF, size=14 * scale, color=theme.HARM))
    count = number(killer.events)
    cards = [ft.Icon(ft.Icons.STYLE, size=13 * scale, color=theme.QUIET), quiet(count, 12 * scale)]
    held = cards if killer.events else []
    left = inside - (17 * scale + width_of(written(count), 12 * scale)) * bool(held)
    fate = f" · {written(tile.badges[-1].text)}" if out and not roomy else ""
    if not roomy:
        left -= width_of(written(tile.figure) or "–", 21 * scale) + (6 + 15 * (len(marks) + bool(barred))) * scale
    player = fitted_name(player, names, left - width_of(fate, 12 * scale), 12 * scale)
    whose = one_line(quiet(player + fate, 12 * scale, expand=True))
    bar = pips(tile.pips, (13 if roomy else 8) * scale) if tile.pips else None
    reason = one_line(plain(_REASONS[barred] if barred else "", 11.5 * scale, color=theme.ACCENT, expand=True))
    # Being maimed bars every tile alike and is said in the question, so a small tile keeps its player's name.
    reason = reason if roomy or barred != "maimed" else whose
    why = [ft.Icon(ft.Icons.BLOCK, size=13 * scale, color=theme.ACCENT), reason] if barred else []
    gap = ft.Container(width=3 * scale)
    lines: list[ft.Control | None]
    if roomy:
        strengths = message("attack {attack} · block {block}", attack=killer.attack, block=killer.block)
        figures = "" if out or tile.badges else strengths
        said = " · ".join(map(written, [*(badge.text for badge in tile.badges), figures]))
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
