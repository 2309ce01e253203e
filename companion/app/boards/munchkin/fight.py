"""The table during a fight: the two totals, who is winning, and everyone who could tip it."""

from collections.abc import Sequence

import flet as ft

from companion.app import theme
from companion.app.boards.munchkin import parts
from companion.app.boards.munchkin.window import window
from companion.app.table import standard
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import button, grid
from companion.app.widgets.layout import card, centred, column, row
from companion.app.widgets.tiles import badge_words
from companion.app.widgets.words import heading, one_line, plain, quiet, strong
from companion.engine.model import Json
from companion.engine.panels import Badge, Tile
from companion.engine.words import listed, signed

_MIDDLE = ft.TextAlign.CENTER
# The height of the whole board on a phone, from which larger screens are scaled.
_PHONE_HEIGHT = 350


def fight_board(desk: Desk) -> ft.Control:
    combat = desk.frame.view["combat"]
    scale = max(1, min(desk.width / 540, desk.height / _PHONE_HEIGHT))
    top = _chase(desk, combat, scale) if combat["runners"] else _contest(desk, combat, scale)
    cult = None if combat["runners"] else parts.cult(desk, 12 * scale)
    return column([*top, _bench(desk, combat, scale), cult], 6 * scale)


def _contest(desk: Desk, combat: Json, scale: float) -> list[ft.Control | None]:
    winning, pack = combat["winning"], combat["pack"]
    ours = [f"{name} {brings}".replace(" -", " −") for name, brings in combat["brings"].items()]
    party = _side(desk, "party", listed(combat["brings"]), ours, theme.GOOD if winning else None, scale)
    title = "The monster" if len(pack) == 1 else f"{len(pack)} monsters"
    theirs = [_monster(monster, len(pack) > 1) for monster in pack]
    monsters = _side(desk, "monsters", title, theirs, None if winning else theme.HARM, scale)
    verdict = heading(combat["verdict"][0].upper() + combat["verdict"][1:], 24 * scale, text_align=_MIDDLE)
    verdict.color = theme.GOOD if winning else theme.HARM
    wins_game = desk.frame.view["warning"] if combat["would_win"] else None
    stakes = [
        verdict,
        quiet(combat["worth"], 12.5 * scale, text_align=_MIDDLE, max_lines=2),
        strong(wins_game, 13 * scale, color=theme.HARM, text_align=_MIDDLE) if wins_game else None,
    ]
    return [grid([party, monsters], 2), column(stakes, 0), window(combat, 14 * scale) if desk.tv and winning else None]


def _monster(monster: Json, numbered: bool) -> str:
    enhanced = f" {signed(monster['enhanced'])}" if monster["enhanced"] else ""
    which = f"#{monster['number']} " if numbered else ""
    return f"{which}level {monster['level']}{enhanced}"


def _side(desk: Desk, side: str, title: str, shares: Sequence[str], lead: ft.Colors | None, scale: float) -> ft.Control:
    """`lead` is the colour of the side that is ahead."""
    combat = desk.frame.view["combat"]
    boost = combat["boosts"][side]
    # Each share stays whole on its line.
    sum_of = [share.replace(" ", "\u00a0") for share in (*shares, *[f"one-shots {signed(boost)}"] * bool(boost))]
    detail = quiet(" · ".join(sum_of), 11.5 * scale, text_align=_MIDDLE, max_lines=2, height=30 * scale)
    detail.overflow, detail.style = ft.TextOverflow.ELLIPSIS, ft.TextStyle(height=1.25)
    total = parts.number(combat[side], 70 * scale, desk.width / 2 - 30, color=lead or theme.TEXT)
    words = centred([one_line(strong(title, 14 * scale)), total, detail], 0, height=126 * scale)
    said = ft.Semantics(content=words, label=f"{title}: {total.value}, from {listed(sum_of)}", exclude_semantics=True)
    said.container = True
    shot = parts.offer(desk, "interfere", "boost", side=side)
    throw = button("+ One-shot", shot.tap, spoken=f"One-shot for the {side}") if shot else None
    return card(column([said, throw], 0), padding=4, border=ft.Border.all(2, lead or theme.TILE))


def _chase(desk: Desk, combat: Json, scale: float) -> list[ft.Control | None]:
    def runner(name: str, run: Json) -> ft.Control:
        left, rolls = run["chased_by"], desk.frame.view["escapes"][name]
        so_far = [Badge("escaped", "good") if away else Badge("caught", "harm") for away in rolls]
        ending = "Dead" if desk.frame.view["players"][name]["dead"] else "Caught" if False in rolls else "Away"
        needs = f"{max(run['needs'], 1)}{'+' * (run['needs'] < 6)}" if left else ending
        chasers = f"Chased by {listed(f'#{monster}' for monster in left)}" if left and len(combat["pack"]) > 1 else ""
        lines = [
            one_line(strong(name, 15 * scale)),
            strong(needs, (58 if left else 32) * scale, color=theme.ACCENT if left else theme.QUIET),
            quiet("on the die to escape", 12 * scale) if left else None,
            one_line(plain(chasers, 12 * scale)) if chasers else None,
            badge_words(so_far, "", 12 * scale) if so_far else None,
        ]
        return card(centred(lines, 0), height=176 * scale, padding=6)

    runners = [runner(name, run) for name, run in combat["runners"].items()]
    return [grid(runners, len(runners))]


def _bench(desk: Desk, combat: Json, scale: float) -> ft.Control:
    def face(tile: Tile, height: float, _dimmed: bool) -> ft.Control:
        figures = parts.figures(desk, tile.player)
        ink = theme.QUIET if figures["dead"] or figures["out"] else theme.TEXT
        name = one_line(strong(tile.label, 13 * scale, color=ink, expand=True))
        level = quiet(f"lv {tile.figure}", 11 * scale) if tile.figure else None
        status = badge_words(_part_in(combat, tile, figures["strength"]), "", 11.5 * scale)
        return card(
            column([row([name, level], 2), status], 0, alignment=ft.MainAxisAlignment.CENTER),
            height=height,
            padding=ft.Padding.symmetric(horizontal=6 * scale),
            border=ft.Border.all(2, theme.ACCENT if tile.label in combat["brings"] else theme.TILE),
        )

    tiles = desk.frame.board.tiles
    columns = len(tiles) if desk.width > 600 and len(tiles) <= 4 else 3
    return grid([standard.tile(desk, tile, theme.TOUCH * scale, face) for tile in tiles], columns, gap=4 * scale)


def _part_in(combat: Json, tile: Tile, strength: int) -> Sequence[Badge]:
    if tile.label in combat["brings"]:
        part = "running" if combat["runners"] else "fighting" if tile.label == combat["fighter"] else "helping"
        return [badge for badge in tile.badges if badge.text in ("dead", "offline")] or [Badge(part, "accent")]
    could = combat["could_help"].get(tile.label)
    if could is None:
        return tile.badges or [Badge(f"strength {strength}".replace("-", "−"))]
    adds = signed(could["adds"])
    if combat["winning"]:
        return [Badge(f"could add {adds}")]
    return [Badge(f"{adds}, enough", "good") if could["enough"] else Badge(f"{adds}, {could['short_by']} short")]
