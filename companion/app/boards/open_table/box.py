"""The sealed box on the table: who has handed in, and then what it held."""

import math
from collections.abc import Sequence
from dataclasses import replace

import flet as ft

from companion.app import theme
from companion.app.boards.open_table.counters import Counters
from companion.app.guard import component
from companion.app.table import dock, standard
from companion.app.table.desk import Desk
from companion.app.table.peek import hold_button, use_held
from companion.app.widgets.buttons import grid, icon_button
from companion.app.widgets.charts import token
from companion.app.widgets.fitting import (
    cell_width,
    fitted_name,
    lines_of,
    longest_word,
    size_to_fit,
    width_of,
    wrapped,
)
from companion.app.widgets.layout import MARGIN, card, centred, column, row
from companion.app.widgets.tiles import EDGE, badge_words, name_tag, tile_frame, tile_shape
from companion.app.widgets.words import heading, one_line, plain, quiet, read_as, strong, written
from companion.engine.messages import Text, joined, message, plural
from companion.engine.panels import OFFLINE, Item, Listing, Tile, with_unit
from companion.games.open_table.box.moves import Pose
from companion.games.open_table.box.prompts import BoxAsk
from companion.games.open_table.box.view import (
    HANDED_IN,
    TO_ANSWER,
    BoxView,
    is_read_at_a_glance,
    listing,
    progress,
)

TITLE_HEIGHT = 64
# The counters stay beneath an open box if this much room is left for each row of their tiles.
COUNTERS_ROW = 74
LINE_HEIGHT = 1.4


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
        figure = with_unit(tile.figure, tile.unit, tile.unit_first)
        held = one_line(quiet(figure, size * 0.78)) if tile.figure else None
        status = TO_ANSWER if waited_for else HANDED_IN
        offline = badge_words([OFFLINE], "", size * 0.8) if OFFLINE in tile.badges else None
        said = badge_words([status], "", size_to_fit(written(status.text), inside - size - 2, size * 0.8))
        state = row([ft.Icon(icon, color=ink, size=size), said], 2)
        lines = column([name, state, offline or held], 0, tight=False, alignment=ft.MainAxisAlignment.CENTER)
        return tile_frame(replace(tile, mark=None), height, lines, size / 2)

    bar = _bar(handed_in / len(tiles), theme.GOOD, 6 * _scale(desk))
    return column([title, bar, grid([standard.tile(desk, tile, tall, face) for tile in tiles], columns)])


def ready_questions(desk: Desk) -> list[ft.Control]:
    """A button for the set-up's question and one for the last, or for the last alone while its box is open."""
    offers = desk.offers(Pose, BoxAsk.READY)
    if desk.prompt(BoxAsk.PUT_AWAY):
        return [dock.offer_button(offer) for offer in offers[-1:]]
    return [dock.answer_button(desk, offer.prompt, offer.answer, height=60) for offer in offers]


def opened(desk: Desk, box: BoxView) -> ft.Control:
    scale, names = _scale(desk), desk.frame.names
    room = desk.height - TITLE_HEIGHT * scale
    if box.opens == "referee":
        title = _title(desk, box, message("Open to the referee alone"), ft.Icons.VISIBILITY_OFF)
        # A host who plays is no manager. A few short answers are among the board's secrets.
        if desk.scene.managerless or is_read_at_a_glance(box):
            return column([title, _counters(desk, room)])
        return column([title, _Pages(desk, listing(box, names), room, key="pages")])
    held = listing(box, names)
    count = sum(line.count for line in box.tally)
    anonymous = plural("{count} answer, and nobody sees whose", "{count} answers, and nobody sees whose", count)
    title = _title(desk, box, anonymous if box.opens == "tally" else message("Everyone's answers"), ft.Icons.LOCK_OPEN)
    totals = strong(held.totals, 14 * scale, color=theme.ACCENT) if held.totals else None
    if totals:
        room -= lines_of(written(held.totals), desk.width, 14 * scale) * 14 * scale * LINE_HEIGHT + theme.GAP
    shown, height = (_tally if held.highest_count else _answers)(desk, held, room) if held.items else (None, 0)
    return column([title, totals, shown, _counters(desk, room - height)])


def _counters(desk: Desk, room: float) -> ft.Control | None:
    left, players = room - theme.GAP, desk.frame.board.tiles
    fits = any(tile.figure for tile in players) and left >= COUNTERS_ROW * -(-len(players) // (desk.width // 110))
    return Counters(replace(desk, height=left), key="counters") if fits else None


def _token(desk: Desk, item: Item, size: float) -> ft.Control | None:
    return token(desk.frame.names[item.player], desk.scene.colours[item.player], size) if item.player else None


def _in_columns(cards: Sequence[ft.Control], columns: int) -> ft.Control:
    """Cards of any height, each as tall as its own words."""
    laid_out = grid(cards, columns)
    assert isinstance(laid_out, ft.Column)
    for each in laid_out.controls:
        assert isinstance(each, ft.Row)
        each.vertical_alignment = ft.CrossAxisAlignment.START
    return laid_out


def _answers(desk: Desk, held: Listing, room: float) -> tuple[ft.Control, float]:
    """The answers as slips, and the height that they take."""
    scale, texts = _scale(desk), [written(item.said) for item in held.items]
    columns, height = tile_shape(len(texts), desk.width, room, 80 * scale)
    inside = cell_width(desk.width, columns) - 12
    size = min(size_to_fit(text, inside, height * 0.4) for text in texts)
    short = size >= 16 * scale and not any("\n" in text for text in texts)

    def slip(item: Item) -> ft.Control:
        whose = fitted_name(written(item.label), desk.frame.names.values(), inside, 13 * scale)
        lines = [one_line(quiet(whose, 13 * scale)), strong(item.said, size, color=theme.ACCENT)]
        return card(centred(lines, 0), padding=6, height=height)

    def letter(item: Item) -> ft.Control:
        whose = row([_token(desk, item, 22 * scale), strong(item.label, 14 * scale, color=theme.QUIET, expand=True)])
        return card(column([whose, plain(item.said, 16 * scale)], 4))

    cards = [
        read_as(
            message("{player} said {answer}", player=item.label, answer=item.said), (slip if short else letter)(item)
        )
        for item in held.items
    ]
    if short:
        return grid(cards, columns), -(-len(texts) // columns) * (height + theme.GAP)
    return _in_columns(cards, 1 if desk.width < 600 else 2), room


def _tally(desk: Desk, held: Listing, room: float) -> tuple[ft.Control, float]:
    """A row for each answer, which grows with its words. Rows stand side by side only if each then takes one line."""
    scale, items, most = _scale(desk), held.items, held.highest_count
    is_roomy = len(items) * 64 * scale <= room and all(len(written(item.said)) < 24 for item in items)
    size, small = (20 if is_roomy else 15) * scale, 12 * scale
    beside = (
        2 * MARGIN
        + theme.GAP
        + width_of(written(items[0].times), size * 1.4)
        + (size * 1.3 + theme.GAP) * bool(items[0].player)
    )

    def inside(columns: int) -> float:
        return cell_width(desk.width, columns) - beside

    def height_of(item: Item, columns: int) -> float:
        said = max(len(wrapped(written(item.said), inside(columns), size)), 1.1) * size
        return (said + lines_of(written(item.words), inside(columns), small) * small) * LINE_HEIGHT + 24 + theme.GAP

    def fits(columns: int) -> bool:
        texts = [written(item.said) for item in items]
        widest = [*texts, *(longest_word(written(item.words)) for item in items)]
        return all("\n" not in text and width_of(text, size) <= inside(columns) for text in widest)

    is_crowded = sum(height_of(item, 1) for item in items) > room
    columns = next((across for across in ((3, 2) if desk.width > 600 else (2,)) if is_crowded and fits(across)), 1)

    def bar(item: Item) -> ft.Control:
        count = item.count or 0
        ink = theme.ACCENT if count == most else theme.TEXT
        # A number is made smaller before it is split.
        fitting = size if isinstance(item.said, str) else size_to_fit(written(item.said), inside(columns), size)
        words = column([strong(item.said, fitting, color=ink), quiet(item.words, small) if item.words else None], 0)
        figure = strong(item.times, size * 1.4, color=ink, style=ft.TextStyle(height=1.05))
        top = row([_token(desk, item, size * 1.3), ft.Container(words, expand=True), figure])
        padding = ft.Padding.symmetric(horizontal=MARGIN, vertical=8)
        drawn = card(column([top, _bar(count / most, ink, 4 * scale)], 4), padding=padding)
        return read_as(
            joined([message("{count} for {answer}", count=count, answer=item.said), item.words], ", "), drawn
        )

    rows = [items[start : start + columns] for start in range(0, len(items), columns)]
    height = sum(max(height_of(item, columns) for item in each) for each in rows)
    return _in_columns([*map(bar, items)], columns), height


def _paged(held: Listing, width: float, size: float, most: int) -> list[list[tuple[str, bool]]]:
    """At most so many lines to a page, each with whether it is a heading. No answer is without its giver's name."""

    def lines(text: Text, is_heading: bool) -> list[tuple[str, bool]]:
        return [(line, is_heading) for line in wrapped(written(text), width, size)]

    pages = [lines(held.totals, True) if held.totals else []]
    for item in held.items:
        name, rest = lines(item.label, True), lines(item.said, False)
        while rest:
            if pages[-1] and len(pages[-1]) + len(name) + min(len(rest), 2) > most:
                pages.append([])
            taken = max(1, most - len(pages[-1]) - len(name))
            pages[-1] += name + rest[:taken]
            name, rest = lines(message("{name}, continued", name=item.label), True), rest[taken:]
    return pages


@component
def _Pages(desk: Desk, secrets: Listing, room: float) -> ft.Control:
    """Nothing can be scrolled while a button is held, so these are read a page at a time."""
    place, set_place = ft.use_state(0)
    held, show = use_held()
    size = 14 * _scale(desk)
    most = max(4, int((room - theme.TOUCH - 2 * theme.GAP - 2 * MARGIN) / (size * LINE_HEIGHT)))
    pages = _paged(secrets, desk.width - 2 * MARGIN, size, most)
    height = max(most, *map(len, pages)) * math.ceil(size * LINE_HEIGHT) + 2 * MARGIN
    page = min(place, len(pages) - 1)
    covered = centred(
        [quiet(message("The answers show here while you hold the button."), text_align=ft.TextAlign.CENTER)]
    )
    named = ft.TextStyle(font_family=theme.BOLD, color=theme.ACCENT)
    spans = [
        ft.TextSpan("\n" * bool(index) + line, named if is_heading else None)
        for index, (line, is_heading) in enumerate(pages[page])
    ]
    words = ft.Text(spans=spans, size=size, style=ft.TextStyle(height=LINE_HEIGHT)) if held else covered
    back = icon_button(ft.Icons.CHEVRON_LEFT, message("Previous page"), (lambda: set_place(page - 1)) if page else None)
    on = (lambda: set_place(page + 1)) if page + 1 < len(pages) else None
    turning = [
        back,
        strong(message("{page} of {pages}", page=page + 1, pages=len(pages))),
        icon_button(ft.Icons.CHEVRON_RIGHT, message("Next page"), on),
        ft.Container(hold_button(message("Hold to read"), show), expand=True),
    ]
    return column([card(words, height=height), row(turning, 4)])
