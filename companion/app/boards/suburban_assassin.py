"""Suburbia: who has handed in, who is dead and who moves. The finale's hearts are the standard tiles."""

from dataclasses import replace

import flet as ft

from companion.app import theme
from companion.app.boards import GameBoard
from companion.app.table import dock, passing, phones, reveal, standard
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import button, grid, link
from companion.app.widgets.layout import column, row
from companion.app.widgets.tiles import badge_words
from companion.app.widgets.words import one_line, strong
from companion.engine.model import Json
from companion.engine.panels import Tile

ON_THE_TRACK = ("orders", "spins", "revival", "moving")


def _sign(figures: Json, tile: Tile, ordering: bool) -> tuple[ft.IconData, ft.Colors]:
    """Only from what everyone may know, though the manager's view holds more."""
    signs = (
        (figures["out"], ft.Icons.LOGOUT, theme.QUIET),
        (figures["dead"], ft.Icons.DANGEROUS, theme.HARM),
        (figures["retired"], ft.Icons.BEACH_ACCESS, theme.GOOD),
        (tile.mark == "turn", ft.Icons.DIRECTIONS_CAR, theme.ACCENT),
        (ordering and figures["handed_in"], ft.Icons.MARK_EMAIL_READ, theme.GOOD),
        (figures["stunned"], ft.Icons.PERSONAL_INJURY, theme.HARM),
        (ordering, ft.Icons.HOURGLASS_EMPTY, theme.QUIET),
    )
    return next(((icon, colour) for holds, icon, colour in signs if holds), (ft.Icons.HOUSE, theme.QUIET))


def board(desk: Desk) -> ft.Control:
    view, tiles = desk.frame.view, desk.frame.board.tiles
    if view["phase"] not in ON_THE_TRACK:
        return standard.board(desk)
    columns = 1 if len(tiles) <= 5 and desk.width < 600 else 3 if len(tiles) > 8 and desk.width >= 600 else 2
    rows, room = -(-len(tiles) // columns), desk.height - standard.FACTS_HEIGHT
    height = max(theme.TOUCH, min((room - 6 * (rows - 1)) / rows, 150 if desk.tv else 96 if desk.width > 600 else 64))
    roomy = desk.width / columns > 250

    def face(tile: Tile, height: float, dimmed: bool) -> ft.Control:
        figures, scale = view["players"][tile.label], min(height / 60, 1.9)
        icon, colour = _sign(figures, tile, view["phase"] in ("orders", "spins"))
        down = figures["dead"] or figures["out"]
        revives = "revives on 9 or 10" if roomy and figures["dead"] and not figures["buried"] else ""
        words = " · ".join(filter(None, [revives, tile.detail]))
        name = one_line(strong(tile.label, max(14, 17 * scale), color=theme.QUIET if down else None))
        status = badge_words(tile.badges, words, max(11, 12 * scale)) if tile.badges or words else None
        square = strong(tile.figure[:6], 20 * scale) if tile.figure else None
        return ft.Container(
            row(
                [
                    ft.Icon(icon, color=colour, size=28 * scale),
                    column([name, status], 0, expand=True, tight=True),
                    square,
                ],
                10 * scale,
            ),
            height=height,
            padding=ft.Padding.symmetric(horizontal=10 * scale),
            bgcolor=None if down else theme.TILE,
            border=ft.Border.all(2, theme.ACCENT if tile.mark == "turn" else theme.TILE),
            border_radius=theme.RADIUS,
        )

    cells = [standard.tile(desk, tile, height, face) for tile in tiles]
    return column([grid(cells, columns, gap=6), standard.facts(desk)])


def questions(desk: Desk) -> ft.Control:
    scene, awaited = desk.scene, desk.frame.awaited
    passing_round = button("Pass the device", lambda: passing.pass_the_device(desk)) if awaited else None
    # Always there for a manager, since its coming and going would say that there is something to see.
    peek = (
        None if scene.managerless else passing.Peek(desk.frame.board.secrets or ["Nothing secret yet."], passing_round)
    )
    more = standard.aside_links(desk)
    invite = phones.offer(desk, lambda action: link("Let phones join", action, ft.Icons.QR_CODE_2))
    if invite and awaited and "free" in scene.seats.values():
        more.insert(0, invite)
    how = "Tap a player to hand them this device." if scene.managerless else "Tap a player to enter their slip."
    prompts = [
        replace(prompt, hint=f"{how} {prompt.hint}") if awaited and prompt.key == "lock" else prompt
        for prompt in standard.main_prompts(desk)
    ]
    return column([peek or passing_round, dock.questions(desk, prompts, more=more)])


BOARD = GameBoard(board, questions, ending=reveal.invitation)
