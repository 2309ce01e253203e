"""The sealed box on the table: who has handed in, and then what it held."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import flet as ft

from companion.app import theme
from companion.app.boards.open_table.counters import Counters
from companion.app.table import standard
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import grid
from companion.app.widgets.fitting import fitted_name
from companion.app.widgets.layout import card, centred, column, row
from companion.app.widgets.tiles import EDGE, badge_words, cell_width, name_tag, tile_frame, tile_shape
from companion.app.widgets.words import heading, one_line, quiet, read_as, strong, written
from companion.engine.messages import Text, joined, message, number, plural
from companion.engine.model import PlayerId
from companion.engine.panels import OFFLINE, Tile
from companion.games.open_table.box.state import Said
from companion.games.open_table.box.view import HANDED_IN, TO_ANSWER, BoxView, TallyView, progress

TITLE_HEIGHT = 64
# The counters stay beneath an open box if this much room is left for each row of their tiles.
COUNTERS_ROW = 74


def _scale(desk: Desk) -> float:
    return 1 if desk.width < 600 else 1.25


def _title(desk: Desk, box: BoxView, state: Text, icon: ft.IconData) -> ft.Control:
    scale, question = _scale(desk), box.question or message("The sealed box")
    words = [heading(question, (22 if len(written(question)) < 50 else 16) * scale), quiet(state, 13 * scale)]
    return row([ft.Icon(icon, color=theme.ACCENT, size=34 * scale), column(words, 0, expand=True, tight=True)], 10)


def _bar(share: float, ink: ft.Colors, height: float) -> ft.Control:
    return ft.ProgressBar(share, color=ink, bgcolor=theme.LINE, bar_height=height, border_radius=height)


def sealed(desk: Desk, box: BoxView) -> ft.Control:
    tiles = [tile for tile in desk.frame.board.tiles if tile.mark != "out"]
    handed_in = len(tiles) - len(box.awaited)
    title = _title(desk, box, progress(handed_in, len(tiles)), ft.Icons.LOCK)

    tallest = max(170, desk.width / 5.4) if desk.width > 600 else 104
    columns, tall = tile_shape(len(tiles), desk.width, desk.height - (TITLE_HEIGHT + 20) * _scale(desk), tallest)

    def face(tile: Tile, height: float, dimmed: bool) -> ft.Control:
        waited_for, size = tile.id in box.awaited, min(height / 4.8, 18 * _scale(desk))
        icon, ink = (ft.Icons.HOURGLASS_EMPTY, theme.QUIET) if waited_for else (ft.Icons.MARK_EMAIL_READ, theme.GOOD)
        inside = cell_width(desk.width, columns) - 2 * EDGE - size
        name = name_tag(tile.label, desk.colours, inside, size)
        held = one_line(quiet(joined([tile.figure, tile.unit]), size * 0.78)) if tile.figure else None
        status = TO_ANSWER if waited_for else HANDED_IN
        offline = badge_words([OFFLINE], "", size * 0.8) if OFFLINE in tile.badges else None
        state = row([ft.Icon(icon, color=ink, size=size), badge_words([status], "", size * 0.8)], 2)
        lines = column([name, state, offline or held], 0, tight=False, alignment=ft.MainAxisAlignment.CENTER)
        return tile_frame(replace(tile, mark=None), height, lines, size / 2)

    bar = _bar(handed_in / len(tiles), theme.GOOD, 6 * _scale(desk))
    return column([title, bar, grid([standard.tile(desk, tile, tall, face) for tile in tiles], columns)])


def opened(desk: Desk, box: BoxView) -> ft.Control:
    room = desk.height - TITLE_HEIGHT * _scale(desk)
    if box.opens == "tally":
        count = sum(row.count for row in box.tally)
        state = plural("{count} answer, and nobody sees whose", "{count} answers, and nobody sees whose", count)
        shown, height = _tally(desk, box.tally, room)
    elif box.opens == "together":
        state = message("Everyone's answers")
        shown, height = _answers(desk, box.answers, room)
    else:
        # The referee's view holds the answers, but they are drawn only while "Hold to peek" is held.
        state, shown, height = message("Open to the referee alone"), None, 0
    title = _title(desk, box, state, ft.Icons.LOCK_OPEN if shown else ft.Icons.VISIBILITY_OFF)
    left, players = room - height - theme.GAP, desk.frame.board.tiles
    fits = any(tile.figure for tile in players) and left >= COUNTERS_ROW * -(-len(players) // (desk.width // 110))
    return column([title, shown, Counters(replace(desk, height=left), key="counters") if fits else None])


def _said(answer: Said) -> Text:
    return number(answer, ",") if isinstance(answer, int) else answer


def _answers(desk: Desk, answers: Mapping[PlayerId, Said], room: float) -> tuple[ft.Control, float]:
    """The answers as slips, and the height that they take."""
    by_name = {desk.frame.names[player]: _said(answer) for player, answer in answers.items()}
    scale, longest = _scale(desk), max((len(written(answer)) for answer in by_name.values()), default=0)
    columns, height = tile_shape(len(answers), desk.width, room, 80 * scale)
    size = min(height * 0.4, (desk.width / columns - 24) / max(longest, 1) * 1.55)
    # Long answers are read in full, a row each.
    short = size >= 16 * scale
    if not short:
        columns, size = 1 if desk.width < 600 else 2, (20 if longest <= 28 else 15) * scale

    def slip(name: str, answer: Text) -> ft.Control:
        whose = fitted_name(name, by_name, cell_width(desk.width, columns) - 12, 13 * scale)
        lines = [one_line(quiet(whose, 13 * scale)), strong(answer, size, color=theme.ACCENT)]
        body = card(centred(lines, 0) if short else column(lines, 0), padding=6, height=height if short else None)
        return read_as(message("{player} said {answer}", player=name, answer=answer), body)

    slips = grid([slip(*each) for each in by_name.items()], columns)
    return slips, -(-len(answers) // columns) * (height + theme.GAP) if short else room


def _tally(desk: Desk, tally: Sequence[TallyView], room: float) -> tuple[ft.Control, float]:
    scale, most = _scale(desk), tally[0].count if tally else 1
    columns = 1 if len(tally) * 48 * scale <= room else 2 if desk.width < 600 else 3
    rows = -(-len(tally) // columns)
    height = max(44, min(62 * scale, room / max(rows, 1) - theme.GAP))

    def bar(line: TallyView) -> ft.Control:
        said, count = _said(line.answer), line.count
        ink = theme.ACCENT if count == most else theme.TEXT
        words = strong(said, height * (0.32 if len(written(said)) < 24 else 0.25), color=ink, expand=True)
        figure = strong(number(count), height * 0.5, color=ink, style=ft.TextStyle(height=1.05))
        share = _bar(count / most, ink, height / 11)
        padding = ft.Padding.symmetric(horizontal=12, vertical=height * 0.15)
        drawn = card(column([row([words, figure]), share], height / 14), padding=padding)
        return read_as(message("{count} for {answer}", count=count, answer=said), drawn)

    return grid([*map(bar, tally)], columns), rows * (height + theme.GAP)
