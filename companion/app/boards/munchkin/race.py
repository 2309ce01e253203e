"""The table between fights: a line for each player, with level and gear one tap up or down."""

from dataclasses import dataclass

import flet as ft

from companion.app import theme
from companion.app.boards.munchkin import parts
from companion.app.table import standard
from companion.app.table.desk import Desk
from companion.app.widgets.layout import column, row
from companion.app.widgets.tiles import badge_words
from companion.app.widgets.words import one_line, plain, quiet, strong
from companion.engine.panels import Tile

GAP = 4
MOST_STEPS = 20


@dataclass(frozen=True)
class Shape:
    height: float
    scale: float  # of the type
    counter: float
    strength: float
    track: float  # nothing on a phone


def race_board(desk: Desk) -> ft.Control:
    view, tiles = desk.frame.view, desk.frame.board.tiles
    wide = desk.width > 600
    size = desk.width / 44 if desk.tv and wide else 16 if wide else 13
    notices = [each for each in (parts.warning(desk, size), parts.cult(desk, size)) if each]
    # The referee has the guide with the question.
    guide = plain(" ".join(view["guide"]), size, color=theme.QUIET) if desk.tv else None
    spare = -size if desk.tv else -20 if view["caught"] or view["looting"] else 50
    shape = _shape(desk, (desk.height + spare - size * (1.5 + 2 * len(notices))) / len(tiles) - GAP)
    return column([_headings(shape), *(_line(desk, tile, shape) for tile in tiles), *notices, guide], GAP)


def _shape(desk: Desk, room: float) -> Shape:
    if desk.width <= 600:
        return Shape(min(max(room, theme.TOUCH), 72), 1, 2 * theme.TOUCH, 42, 0)
    height = min(max(room, theme.TOUCH), desk.width / 8 if desk.tv else 88)
    scale = min(height / 38, desk.width / 560)
    return Shape(height, scale, desk.width * (0.12 if desk.tv else 0.16), desk.width * 0.12, desk.width * 0.26)


def _headings(shape: Shape) -> ft.Control:
    def over(word: str, width: float, align: ft.TextAlign = ft.TextAlign.CENTER) -> ft.Control:
        return quiet(word, 11 * shape.scale, width=width, text_align=align, no_wrap=True)

    strength = over("Strength" if shape.track else "Str.", shape.strength)
    words = row([over("Level", shape.counter), over("Gear", shape.counter), strength], 0)
    words.alignment = ft.MainAxisAlignment.END
    return ft.Semantics(content=words, exclude_semantics=True)


def _line(desk: Desk, tile: Tile, shape: Shape) -> ft.Control:
    def face(shown: Tile, height: float, _dimmed: bool) -> ft.Control:
        ink = {"turn": theme.ACCENT, "out": theme.QUIET}.get(shown.mark or "", theme.TEXT)
        name = one_line(strong(shown.label, 15 * shape.scale, color=ink, expand=True))
        marker = ft.Icon(ft.Icons.PLAY_ARROW, size=13 * shape.scale, color=ink) if shown.mark == "turn" else None
        status = badge_words(shown.badges, "", 11 * shape.scale) if shown.badges else None
        if isinstance(status, ft.Text):
            status.max_lines, status.style = 1 if shape.track else 2, ft.TextStyle(height=1.1)
        name.style = ft.TextStyle(height=1.2)
        words = column([row([marker, name], 0), status], 0, alignment=ft.MainAxisAlignment.CENTER)
        return ft.Container(words, height=height, padding=ft.Padding.only(left=9 * shape.scale))

    cells: list[ft.Control | None] = [ft.Container(standard.tile(desk, tile, shape.height, face), expand=True)]
    if tile.mark != "out":
        figures = parts.figures(desk, tile.player)
        strength = parts.number(figures["strength"], 20 * shape.scale, shape.strength - 4, width=shape.strength)
        cells += [
            _track(figures["level"], desk.frame.view["winning_level"], shape) if shape.track else None,
            parts.counter(desk, tile.player, "level", 28 * shape.scale, shape.counter, shape.height),
            parts.counter(desk, tile.player, "gear", 17 * shape.scale, shape.counter, shape.height),
            ft.Semantics(content=strength, exclude_semantics=True),
        ]
    edge = ft.Border.all(2, theme.ACCENT if tile.mark == "turn" else theme.TILE)
    return ft.Container(
        row(cells, 0),
        bgcolor=None if tile.mark == "out" else theme.TILE,
        border_radius=theme.RADIUS,
        foreground_decoration=ft.BoxDecoration(border=edge, border_radius=theme.RADIUS),
    )


def _track(level: int, goal: int, shape: Shape) -> ft.Control:
    """The way to the winning level, as one run of glyphs."""
    steps = min(goal, MOST_STEPS)
    done = level * steps // goal
    spans = [
        ft.TextSpan("●" * done, ft.TextStyle(color=theme.HARM if level >= goal - 1 else theme.ACCENT)),
        ft.TextSpan("●" * (steps - done), ft.TextStyle(color=theme.LINE)),
    ]
    dots = ft.Text(spans=spans, size=shape.track / max(steps, 10) * 0.98, no_wrap=True, width=shape.track)
    return ft.Semantics(content=dots, exclude_semantics=True)
