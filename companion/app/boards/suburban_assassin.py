"""Suburbia: who has handed in, who is dead and who moves. The finale's hearts are the standard tiles."""

from dataclasses import replace

import flet as ft

from companion.app import theme
from companion.app.boards import GameBoard
from companion.app.table import dock, passing, phones, reveal, standard
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import grid, link
from companion.app.widgets.fitting import width_of
from companion.app.widgets.layout import column, row
from companion.app.widgets.tiles import EDGE, LINE, badge_words, cell_width, name_tag, tile_frame, words_height
from companion.app.widgets.words import strong
from companion.engine.messages import Text, joined, message
from companion.engine.panels import Tile
from companion.games.suburban_assassin.prompts import Ask
from companion.games.suburban_assassin.view import AssassinView, SuburbanView

ON_THE_TRACK = ("orders", "spins", "revival", "moving")


def _sign(assassin: AssassinView, tile: Tile, ordering: bool) -> tuple[ft.IconData, ft.Colors]:
    """It uses only what everyone may know, though the manager's view holds more."""
    signs = (
        (assassin.out, ft.Icons.LOGOUT, theme.QUIET),
        (assassin.dead, ft.Icons.DANGEROUS, theme.HARM),
        (assassin.retired, ft.Icons.BEACH_ACCESS, theme.GOOD),
        (tile.mark == "turn", ft.Icons.DIRECTIONS_CAR, theme.ACCENT),
        (ordering and assassin.handed_in, ft.Icons.MARK_EMAIL_READ, theme.GOOD),
        (assassin.stunned, ft.Icons.PERSONAL_INJURY, theme.HARM),
        (ordering, ft.Icons.HOURGLASS_EMPTY, theme.QUIET),
    )
    return next(((icon, colour) for holds, icon, colour in signs if holds), (ft.Icons.HOUSE, theme.QUIET))


def board(desk: Desk) -> ft.Control:
    view, tiles = desk.view(SuburbanView), [standard.with_presence(desk, tile) for tile in desk.frame.board.tiles]
    if view.phase not in ON_THE_TRACK:
        return standard.board(desk)
    columns = 1 if len(tiles) <= 5 and desk.width < 600 else 3 if len(tiles) > 8 and desk.width >= 600 else 2
    rows, room = -(-len(tiles) // columns), desk.height - standard.FACTS_HEIGHT
    usual = max(theme.TOUCH, min((room - 6 * (rows - 1)) / rows, 96 if desk.width > 600 else 64))
    width, scale = cell_width(desk.width, columns, 6), min(usual / 60, 1.9)
    large, small = max(14, 17 * scale), max(11, 12 * scale)

    def parts(tile: Tile) -> tuple[str, Text, float]:
        """The square if it is short enough to stand by itself, the words beneath the name, and the width for both."""
        assassin = view.players[tile.id]
        named = "" if assassin.out else assassin.square or ""
        square = named if width_of(named, 20 * scale) <= width / 4 else ""
        revives = message("revives on 9 or 10") if width > 250 and assassin.dead and not assassin.buried else ""
        words = joined(["" if square else named, revives, tile.detail], " · ")
        beside = width_of(square, 20 * scale) + 10 * scale if square else 0
        return square, words, width - 2 * EDGE - 58 * scale - beside

    def height_of(tile: Tile) -> float:
        _, words, inside = parts(tile)
        return 2 * EDGE + 8 + large * LINE + words_height(tile.badges, words, small, inside)

    def face(tile: Tile, height: float, dimmed: bool) -> ft.Control:
        assassin, (square, words, inside) = view.players[tile.id], parts(tile)
        icon, colour = _sign(assassin, tile, view.phase in ("orders", "spins"))
        down = assassin.dead or assassin.out
        name = name_tag(tile.label, desk.colours, inside, large, color=theme.QUIET if down else None)
        status = badge_words(tile.badges, words, small, wraps=True) if tile.badges or words else None
        cells = [
            ft.Icon(icon, color=colour, size=28 * scale),
            column([name, status], 0, expand=True, tight=True),
            strong(square, 20 * scale) if square else None,
        ]
        return tile_frame(replace(tile, mark="out") if down else tile, height, row(cells, 10 * scale), 10 * scale)

    # Each row is as tall as its own words need, so that one long line does not push the others out of view.
    heights = [max(usual, *map(height_of, tiles[start : start + columns])) for start in range(0, len(tiles), columns)]
    cells = [standard.tile(desk, tile, heights[place // columns], face) for place, tile in enumerate(tiles)]
    return column([grid(cells, columns, gap=6), standard.facts(desk)])


def questions(desk: Desk) -> ft.Control:
    scene, awaited = desk.scene, desk.frame.awaited
    passing_round = passing.pass_button(desk)
    # Always there for a manager, since its coming and going would say that there is something to see.
    secrets = desk.frame.board.secrets or [message("Nothing secret yet.")]
    peek = None if scene.managerless else passing.Peek(secrets, passing_round)
    more = standard.aside_links(desk)
    invite = phones.offer(desk, lambda action: link(message("Let phones join"), action, ft.Icons.QR_CODE_2))
    if invite and awaited and "free" in scene.seats.values():
        more.insert(0, invite)
    if scene.managerless:
        how = message("Tap a player to hand them this device.")
    else:
        how = message("Tap a player to enter their slip.")
    prompts = [
        replace(prompt, hint=joined([how, prompt.hint])) if awaited and prompt.key == Ask.LOCK else prompt
        for prompt in standard.main_prompts(desk)
    ]
    return column([peek or passing_round, dock.questions(desk, prompts, more=more)])


BOARD = GameBoard(board, questions, ending=reveal.invitation)
