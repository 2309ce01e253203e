"""The table during a fight: the two totals, who is winning, and everyone who could tip it."""

from collections.abc import Sequence

import flet as ft

from companion.app import theme
from companion.app.boards.munchkin import parts
from companion.app.boards.munchkin.window import window
from companion.app.table import standard
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import button, grid
from companion.app.widgets.fitting import fitted_name, size_to_fit, width_of
from companion.app.widgets.layout import card, centred, column, row
from companion.app.widgets.tiles import EDGE, LINE, badge_words, cell_width, name_line, words_height
from companion.app.widgets.words import heading, plain, quiet, strong
from companion.engine.model import Json
from companion.engine.panels import Badge, Tile
from companion.engine.words import listed, signed
from companion.games.munchkin.display import help_words

_MIDDLE = ft.TextAlign.CENTER
# The height of the whole board on a phone, from which larger screens are scaled.
_PHONE_HEIGHT = 350
_SIDE_PADDING = 4


def fight_board(desk: Desk) -> ft.Control:
    combat = desk.frame.view["combat"]
    scale = max(1, min(desk.width / 540, desk.height / _PHONE_HEIGHT))
    top = _chase(desk, combat, scale) if combat["runners"] else _contest(desk, combat, scale)
    cult = None if combat["runners"] else parts.cult(desk, 12 * scale)
    return column([*top, _bench(desk, combat, scale), cult], 6 * scale)


def _contest(desk: Desk, combat: Json, scale: float) -> list[ft.Control | None]:
    winning, pack, brings = combat["winning"], combat["pack"], combat["brings"]
    room, small = cell_width(desk.width, 2) - 2 * (EDGE + _SIDE_PADDING), 11.5 * scale
    names, big = list(desk.frame.names.values()), (70 if desk.height > 280 else 52) * scale

    def brought(name: str) -> str:
        figure = f" {brings[name]}".replace("-", "−")
        return fitted_name(name, names, room - width_of(figure, small), small) + figure

    shares = {
        "party": [*map(brought, brings)],
        "monsters": [_monster(monster, len(pack) > 1 or monster["number"] > 1) for monster in pack],
    }
    for side, boost in combat["boosts"].items():
        shares[side] += [f"one-shots {signed(boost)}"] * bool(boost)
    shares["monsters"] += [f"#{number} is dead" for number in combat["slain"]]
    sums = {side: _in_lines(each, room, small) for side, each in shares.items()}
    lines = max(2, *map(len, sums.values()))

    def panel(which: str, title: str, shown: str, lead: ft.Colors | None) -> ft.Control:
        """`lead` is the colour of the side that is ahead."""
        total = parts.number(combat[which], big, room - 12, color=lead or theme.TEXT)
        detail = quiet("\n".join(sums[which]), small, text_align=_MIDDLE, style=ft.TextStyle(height=LINE))
        height = 21 * scale + big * 1.05 + lines * (small * LINE + 0.5)
        words = centred([strong(shown, 14 * scale, no_wrap=True), total, detail], 0, height=height)
        label = f"{title}: {total.value}, from {listed(shares[which])}"
        said = ft.Semantics(content=words, label=label, exclude_semantics=True, container=True)
        shot = parts.offer(desk, "interfere", "boost", side=which)
        throw = button("+ One-shot", shot.tap, spoken=f"One-shot for the {which}") if shot else None
        return card(column([said, throw], 0), padding=_SIDE_PADDING, border=ft.Border.all(EDGE, lead or theme.TILE))

    ours, theirs = listed(brings), "The monster" if len(pack) == 1 else f"{len(pack)} monsters"
    too_long = combat["helper"] and width_of(ours, 14 * scale) > room
    party = panel(
        "party",
        ours,
        "The party" if too_long else fitted_name(ours, names, room, 14 * scale),
        theme.GOOD if winning else None,
    )
    monsters = panel("monsters", theirs, theirs, None if winning else theme.HARM)
    verdict = heading(combat["verdict"][0].upper() + combat["verdict"][1:], 24 * scale, text_align=_MIDDLE)
    verdict.color = theme.GOOD if winning else theme.HARM
    wins_game = desk.frame.view["warning"] if combat["would_win"] else None
    stakes = [
        verdict,
        quiet(combat["worth"], 12.5 * scale, text_align=_MIDDLE),
        strong(wins_game, 13 * scale, color=theme.HARM, text_align=_MIDDLE) if wins_game else None,
    ]
    return [grid([party, monsters], 2), column(stakes, 0), window(combat, 14 * scale) if desk.tv and winning else None]


def _monster(monster: Json, numbered: bool) -> str:
    enhanced = f" {signed(monster['enhanced'])}" if monster["enhanced"] else ""
    which = f"#{monster['number']} " if numbered else ""
    return f"{which}level {monster['level']}{enhanced}"


def _in_lines(shares: Sequence[str], width: float, size: float) -> list[str]:
    """Each share stays whole on its line."""
    lines: list[str] = []
    for share in shares:
        if lines and width_of(f"{lines[-1]} · {share}", size) <= width:
            lines[-1] += f" · {share}"
        else:
            lines.append(share)
    return lines


def _chase(desk: Desk, combat: Json, scale: float) -> list[ft.Control | None]:
    room, names = cell_width(desk.width, len(combat["runners"])) - 12, list(desk.frame.names.values())

    def runner(name: str, run: Json) -> ft.Control:
        left, rolls = run["chased_by"], desk.frame.view["escapes"][name]
        so_far = [Badge("escaped", "good") if away else Badge("caught", "harm") for away in rolls]
        ending = "Dead" if desk.frame.view["players"][name]["dead"] else "Caught" if False in rolls else "Escaped"
        needs = f"{max(run['needs'], 1)}{'+' * (run['needs'] < 6)}" if left else ending
        chasers = f"Chased by {listed(f'#{monster}' for monster in left)}" if left and len(combat["pack"]) > 1 else ""
        results = badge_words(so_far, "", 12 * scale, wraps=True)
        results.text_align = _MIDDLE
        lines = [
            name_line(name, names, room, 15 * scale),
            strong(
                needs,
                size_to_fit(needs, room, (58 if left else 32) * scale),
                color=theme.ACCENT if left else theme.QUIET,
            ),
            quiet("on the die to escape", 12 * scale) if left else None,
            plain(chasers, 12 * scale, text_align=_MIDDLE) if chasers else None,
            results if so_far else None,
        ]
        return card(column(lines, 0, horizontal_alignment=ft.CrossAxisAlignment.CENTER), padding=6, expand=1)

    runners = [runner(name, run) for name, run in combat["runners"].items()]
    return [row(runners, intrinsic_height=True, vertical_alignment=ft.CrossAxisAlignment.STRETCH)]


def _bench(desk: Desk, combat: Json, scale: float) -> ft.Control:
    tiles = [standard.with_presence(desk, tile) for tile in desk.frame.board.tiles]
    columns = 2 if desk.width <= 600 else 3 if len(tiles) in (5, 6) else min(len(tiles), 4)
    room = cell_width(desk.width, columns, 4 * scale) - 2 * (EDGE + 6 * scale)
    names, large, small = [tile.label for tile in tiles], 13 * scale, 11.5 * scale
    status = {tile.id: _part_in(combat, tile, parts.figures(desk, tile.player)["strength"]) for tile in tiles}

    def face(tile: Tile, height: float, _dimmed: bool) -> ft.Control:
        figures = parts.figures(desk, tile.player)
        ink = theme.QUIET if figures["dead"] or figures["out"] else theme.TEXT
        level = f"level {tile.figure}" if tile.figure else ""
        name = name_line(tile.label, names, room - 2 - width_of(level, 11 * scale), large, color=ink, expand=True)
        lines = [row([name, quiet(level, 11 * scale)], 2), badge_words(status[tile.id], "", small, wraps=True)]
        return card(
            column(lines, 0, alignment=ft.MainAxisAlignment.CENTER),
            height=height,
            padding=ft.Padding.symmetric(horizontal=6 * scale),
            border=ft.Border.all(EDGE, theme.ACCENT if tile.label in combat["brings"] else theme.TILE),
        )

    words = max(words_height(badges, "", small, room) for badges in status.values())
    height = max(theme.TOUCH * scale, 2 * EDGE + large * LINE + words + 2)
    return grid([standard.tile(desk, tile, height, face) for tile in tiles], columns, gap=4 * scale)


def _part_in(combat: Json, tile: Tile, strength: int) -> Sequence[Badge]:
    """Only what matters to the fight. The rest of a character is on their sheet."""
    absent = [badge for badge in tile.badges if badge.text in ("dead", "offline", "out", "left")]
    if tile.label in combat["brings"]:
        part = "running" if combat["runners"] else "fighting" if tile.label == combat["fighter"] else "helping"
        return absent or [Badge(part, "accent")]
    could = combat["could_help"].get(tile.label)
    if could is None:
        return absent or [Badge(f"strength {strength}".replace("-", "−"))]
    if combat["winning"]:
        return [Badge(f"Could add {could['adds']}".replace("-", "−"))]
    return [Badge(help_words(could["adds"], could["enough"]), "good" if could["enough"] else "plain")]
