"""The table between fights: a line for each player, with level and gear one tap up or down."""

from dataclasses import dataclass

import flet as ft

from companion.app import theme
from companion.app.boards.munchkin import parts
from companion.app.table import standard
from companion.app.table.desk import Desk
from companion.app.widgets.layout import column, row
from companion.app.widgets.tiles import LINE, badge_words, name_tag, words_height
from companion.app.widgets.versus import big_figure
from companion.app.widgets.words import fitted, quiet
from companion.engine.messages import Text, message, number
from companion.engine.panels import Tile
from companion.games.munchkin.moves.character import Gear, Level
from companion.games.munchkin.view import MunchkinView

GAP = 4
MOST_STEPS = 20
# A wide screen shows more players than this in two columns.
MOST_IN_A_COLUMN = 6
# Of the badges under a name, as a share of their size: two such lines fit beside a counter.
TIGHT = 1.1


@dataclass(frozen=True)
class Shape:
    width: float
    height: float
    scale: float  # of the type
    counter: float
    strength: float
    track: float  # nothing on a phone

    @property
    def indent(self) -> float:
        return 9 * self.scale

    @property
    def name_width(self) -> float:
        return self.width - self.indent - self.track - 2 * self.counter - self.strength


def race_board(desk: Desk) -> ft.Control:
    view, tiles = desk.view(MunchkinView), [standard.with_presence(desk, tile) for tile in desk.frame.board.tiles]
    wide = desk.width > 600
    size = 16 if wide else 13
    notices = [each for each in (parts.warning(desk, size), parts.cult(desk, size)) if each]
    spare = -20 if view.caught or view.looting else 50
    half = -(-len(tiles) // 2)
    groups = [tiles[:half], tiles[half:]] if desk.width > 700 and tiles[MOST_IN_A_COLUMN:] else [tiles]
    width = (desk.width - theme.GAP * (len(groups) - 1)) / len(groups)
    shape = _shape(width, (desk.height + spare - size * (1.5 + 2 * len(notices))) / len(groups[0]) - GAP)
    lists = [
        column([_headings(shape), *(_line(desk, tile, shape) for tile in group)], GAP, width=width) for group in groups
    ]
    return column([row(lists, vertical_alignment=ft.CrossAxisAlignment.START), *notices], GAP)


def _shape(width: float, room: float) -> Shape:
    if width <= 600:
        return Shape(width, min(max(room, theme.TOUCH), 72), 1, 2 * theme.TOUCH, 50, 0)
    height = min(max(room, theme.TOUCH), 88)
    scale = min(height / 38, width / 560)
    return Shape(width, height, scale, width * 0.16, width * 0.12, width * 0.26)


def _headings(shape: Shape) -> ft.Control:
    def over(word: Text, width: float) -> ft.Control:
        return fitted(quiet(word, 11 * shape.scale, width=width, text_align=ft.TextAlign.CENTER), width)

    counters = [over(word, shape.counter) for word in (message("Level"), message("Gear"))]
    words = row([*counters, over(message("Strength"), shape.strength)], 0)
    words.alignment = ft.MainAxisAlignment.END
    return ft.Semantics(content=words, exclude_semantics=True)


def _line(desk: Desk, tile: Tile, shape: Shape) -> ft.Control:
    large, small = 15 * shape.scale, 11 * shape.scale
    # Badges that do not fit under the name get the line's whole width, beneath the counters.
    tall = words_height(tile.badges, "", small, shape.name_width) * TIGHT / LINE
    beside = large * LINE + tall <= shape.height - 4

    def face(shown: Tile, height: float, _dimmed: bool) -> ft.Control:
        ink = {"turn": theme.ACCENT, "out": theme.QUIET}.get(shown.mark or "", theme.TEXT)
        arrow = 13 * shape.scale * (shown.mark == "turn")
        name = name_tag(shown.label, desk.colours, shape.name_width - arrow, large, color=ink, expand=True)
        marker = ft.Icon(ft.Icons.PLAY_ARROW, size=arrow, color=ink) if arrow else None
        status = badge_words(shown.badges, "", small, wraps=True) if shown.badges and beside else None
        if status:
            status.style = ft.TextStyle(height=TIGHT)
        words = column([row([marker, name], 0), status], 0, alignment=ft.MainAxisAlignment.CENTER)
        return ft.Container(words, height=height, padding=ft.Padding.only(left=shape.indent))

    cells: list[ft.Control | None] = [ft.Container(standard.tile(desk, tile, shape.height, face), expand=True)]
    if tile.mark != "out":
        character = parts.character(desk, tile.player)
        strength = big_figure(number(character.strength), 20 * shape.scale, shape.strength - 4, width=shape.strength)
        cells += [
            _track(character.level, desk.view(MunchkinView).winning_level, shape) if shape.track else None,
            parts.counter(desk, tile.player, Level, 28 * shape.scale, shape.counter, shape.height),
            parts.counter(desk, tile.player, Gear, 17 * shape.scale, shape.counter, shape.height),
            ft.Semantics(content=strength, exclude_semantics=True),
        ]
    beneath = None
    if not beside:
        said = ft.Semantics(content=badge_words(tile.badges, "", small, wraps=True), exclude_semantics=True)
        beneath = ft.Container(said, padding=ft.Padding.only(left=shape.indent, right=shape.indent, bottom=6))
    edge = ft.Border.all(2, theme.ACCENT if tile.mark == "turn" else theme.TILE)
    return ft.Container(
        column([row(cells, 0), beneath], 0),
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
