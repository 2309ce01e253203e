"""The sealed box on the table: who has handed in, and then what it held."""

from collections.abc import Sequence
from dataclasses import replace

import flet as ft

from companion.app import theme
from companion.app.boards.open_table.counters import Counters
from companion.app.table import standard
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import grid
from companion.app.widgets.fitting import fitted_name
from companion.app.widgets.layout import card, centred, column, row
from companion.app.widgets.tiles import EDGE, badge_words, cell_width, name_line, tile_frame, tile_shape
from companion.app.widgets.words import heading, one_line, quiet, strong
from companion.engine.model import Json
from companion.engine.panels import Tile
from companion.engine.words import counted

TITLE_HEIGHT = 64
# The counters stay beneath an open box if this much room is left for each row of their tiles.
COUNTERS_ROW = 74


def _scale(desk: Desk) -> float:
    return 1 if desk.width < 600 else 1.6 if desk.tv else 1.25


def _title(desk: Desk, box: Json, state: str, icon: ft.IconData) -> ft.Control:
    scale, question = _scale(desk), box["question"] or "The sealed box"
    words = [heading(question, (22 if len(question) < 50 else 16) * scale), quiet(state, 13 * scale)]
    return row([ft.Icon(icon, color=theme.ACCENT, size=34 * scale), column(words, 0, expand=True, tight=True)], 10)


def _bar(share: float, ink: ft.Colors, height: float) -> ft.Control:
    return ft.ProgressBar(share, color=ink, bgcolor=theme.LINE, bar_height=height, border_radius=height)


def sealed(desk: Desk, box: Json) -> ft.Control:
    tiles = [tile for tile in desk.frame.board.tiles if tile.mark != "out"]
    handed_in = len(tiles) - len(box["awaited"])
    title = _title(desk, box, f"{handed_in} of {len(tiles)} handed in", ft.Icons.LOCK)

    tallest = max(170, desk.width / 5.4) if desk.width > 600 else 104
    columns, tall = tile_shape(len(tiles), desk.width, desk.height - (TITLE_HEIGHT + 20) * _scale(desk), tallest)

    def face(tile: Tile, height: float, dimmed: bool) -> ft.Control:
        waited_for, size = tile.label in box["awaited"], min(height / 4.8, 18 * _scale(desk))
        icon, ink = (ft.Icons.HOURGLASS_EMPTY, theme.QUIET) if waited_for else (ft.Icons.MARK_EMAIL_READ, theme.GOOD)
        inside = cell_width(desk.width, columns) - 2 * EDGE - size
        name = name_line(tile.label, [*desk.frame.names.values()], inside, size)
        held = one_line(quiet(f"{tile.figure} {tile.unit}", size * 0.78)) if tile.figure else None
        first, status = tile.badges[0], tile.badges[-1]
        offline = badge_words([first], "", size * 0.8) if first.tone == "harm" else None
        state = row([ft.Icon(icon, color=ink, size=size), badge_words([status], "", size * 0.8)], 2)
        lines = column([name, state, offline or held], 0, tight=False, alignment=ft.MainAxisAlignment.CENTER)
        return tile_frame(replace(tile, mark=None), height, lines, size / 2)

    progress = _bar(handed_in / len(tiles), theme.GOOD, 6 * _scale(desk))
    return column([title, progress, grid([standard.tile(desk, tile, tall, face) for tile in tiles], columns)])


def opened(desk: Desk, box: Json) -> ft.Control:
    room = desk.height - TITLE_HEIGHT * _scale(desk)
    if box["opens"] == "tally":
        state = f"{counted(sum(each['count'] for each in box['tally']), 'answer')}, and nobody sees whose"
        shown, height = _tally(desk, box["tally"], room)
    elif box["opens"] == "together":
        state = "Everyone's answers"
        shown, height = _answers(desk, box["answers"], room)
    else:
        # The referee's view holds the answers, and only Hold to peek may build them.
        state, shown, height = "Open to the referee alone", None, 0
    title = _title(desk, box, state, ft.Icons.LOCK_OPEN if shown else ft.Icons.VISIBILITY_OFF)
    left, players = room - height - theme.GAP, desk.frame.board.tiles
    fits = any(tile.figure for tile in players) and left >= COUNTERS_ROW * -(-len(players) // (desk.width // 110))
    return column([title, shown, Counters(replace(desk, height=left), key="counters") if fits else None])


def _said(answer: object) -> str:
    return f"{answer:,}".replace("-", "−") if isinstance(answer, int) else str(answer)


def _answers(desk: Desk, answers: Json, room: float) -> tuple[ft.Control, float]:
    """With the height that they take."""
    scale, longest = _scale(desk), max((len(_said(answer)) for answer in answers.values()), default=0)
    columns, height = tile_shape(len(answers), desk.width, room, 80 * scale)
    size = min(height * 0.4, (desk.width / columns - 24) / max(longest, 1) * 1.55)
    # Long answers are read in full, a row each.
    short = size >= 16 * scale
    if not short:
        columns, size = 1 if desk.width < 600 else 2, (20 if longest <= 28 else 15) * scale

    def slip(name: str, answer: object) -> ft.Control:
        whose = fitted_name(name, answers, cell_width(desk.width, columns) - 12, 13 * scale)
        lines = [one_line(quiet(whose, 13 * scale)), strong(_said(answer), size, color=theme.ACCENT)]
        body = card(centred(lines, 0) if short else column(lines, 0), padding=6, height=height if short else None)
        return ft.Semantics(content=body, label=f"{name} said {_said(answer)}", exclude_semantics=True, container=True)

    slips = grid([slip(*each) for each in answers.items()], columns)
    return slips, -(-len(answers) // columns) * (height + theme.GAP) if short else room


def _tally(desk: Desk, tally: Sequence[Json], room: float) -> tuple[ft.Control, float]:
    scale, most = _scale(desk), tally[0]["count"] if tally else 1
    columns = 1 if len(tally) * 48 * scale <= room else 2 if desk.width < 600 else 3
    rows = -(-len(tally) // columns)
    height = max(44, min(62 * scale, room / max(rows, 1) - theme.GAP))

    def bar(line: Json) -> ft.Control:
        said, count = _said(line["answer"]), line["count"]
        ink = theme.ACCENT if count == most else theme.TEXT
        words = strong(said, height * (0.32 if len(said) < 24 else 0.25), color=ink, expand=True)
        figure = strong(str(count), height * 0.5, color=ink, style=ft.TextStyle(height=1.05))
        share = _bar(count / most, ink, height / 11)
        padding = ft.Padding.symmetric(horizontal=12, vertical=height * 0.15)
        drawn = card(column([row([words, figure]), share], height / 14), padding=padding)
        return ft.Semantics(content=drawn, label=f"{count} for {said}", exclude_semantics=True, container=True)

    return grid([*map(bar, tally)], columns), rows * (height + theme.GAP)
