"""The table during a fight: the two totals, who is winning, and everyone who could tip it."""

from collections.abc import Sequence
from dataclasses import replace

import flet as ft

from companion.app import theme
from companion.app.boards.munchkin import parts
from companion.app.table import standard
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import button, grid
from companion.app.widgets.fitting import cell_width, size_to_fit, width_of
from companion.app.widgets.layout import card, column, row
from companion.app.widgets.tiles import EDGE, LINE, badge_words, name_tag, words_height
from companion.app.widgets.versus import versus
from companion.app.widgets.words import plain, quiet, strong, written
from companion.engine.messages import Phrase, listed, message, number
from companion.engine.model import PlayerId
from companion.engine.panels import DEAD, LEFT, OFFLINE, OUT, Badge, Tile, Versus
from companion.games.munchkin.moves.combat import Boost
from companion.games.munchkin.state import Side
from companion.games.munchkin.view import CombatView, MunchkinView, RunnerView
from companion.games.munchkin.words import would_add

_MIDDLE = ft.TextAlign.CENTER
# The height of the whole board on a phone, from which larger screens are scaled.
_PHONE_HEIGHT = 350


def fight_board(desk: Desk, combat: CombatView) -> ft.Control:
    scale, panel = max(1, min(desk.width / 540, desk.height / _PHONE_HEIGHT)), desk.frame.board.panel
    top = _contest(desk, combat, panel, scale) if isinstance(panel, Versus) else [_chase(desk, combat, scale)]
    return column(
        [*top, _bench(desk, combat, scale), None if combat.runners else parts.cult(desk, 12 * scale)], 6 * scale
    )


def _contest(desk: Desk, combat: CombatView, panel: Versus, scale: float) -> Sequence[ft.Control | None]:
    def one_shot(side: Side, spoken: Phrase) -> ft.Control | None:
        shot = desk.offer(Boost, where=lambda move: move.side == side)
        return button(message("Boost"), shot.tap, spoken=spoken) if shot else None

    shots = (
        one_shot("party", message("Boost the party")),
        one_shot("monsters", message("Boost the monsters")),
    )
    # The sides have the names already, and a phone has no room for them again.
    panel = replace(panel, verdict=combat.verdict)
    figure_size = (70 if desk.height > 280 else 52) * scale
    return versus(panel, desk.frame.names, desk.colours, desk.width, scale, figure_size, shots)


def _chase(desk: Desk, combat: CombatView, scale: float) -> ft.Control:
    view, names, room = desk.view(MunchkinView), desk.frame.names, cell_width(desk.width, len(combat.runners)) - 12

    def runner(player: PlayerId, run: RunnerView) -> ft.Control:
        left, rolls = run.chased_by, view.escapes[player]
        if left:
            figure = message("{roll}+", roll=max(run.needs, 1)) if run.needs < 6 else number(run.needs)
        else:
            figure = (
                message("Dead")
                if view.players[player].dead
                else message("Escaped")
                if all(rolls)
                else message("Caught")
            )
        so_far = [Badge(message("escaped"), "good") if away else Badge(message("caught"), "harm") for away in rolls]
        results = badge_words(so_far, "", 12 * scale, wraps=True)
        results.text_align = _MIDDLE
        chased = message("Chased by {monsters}", monsters=listed(message("#{number}", number=each) for each in left))
        size = size_to_fit(written(figure), room, (58 if left else 32) * scale)
        lines = [
            name_tag(names[player], desk.colours, room, 15 * scale),
            strong(figure, size, color=theme.ACCENT if left else theme.QUIET),
            quiet(message("on the die to escape"), 12 * scale) if left else None,
            plain(chased, 12 * scale, text_align=_MIDDLE) if left and len(combat.pack) > 1 else None,
            results if so_far else None,
        ]
        return card(column(lines, 0, horizontal_alignment=ft.CrossAxisAlignment.CENTER), padding=6, expand=1)

    runners = [runner(*each) for each in combat.runners.items()]
    return row(runners, intrinsic_height=True, vertical_alignment=ft.CrossAxisAlignment.STRETCH)


def _bench(desk: Desk, combat: CombatView, scale: float) -> ft.Control:
    tiles, names = [standard.with_presence(desk, tile) for tile in desk.frame.board.tiles], desk.frame.names
    columns = 2 if desk.width <= 600 else 3 if len(tiles) in (5, 6) else min(len(tiles), 4)
    room = cell_width(desk.width, columns, 4 * scale) - 2 * (EDGE + 6 * scale)
    large, small = 13 * scale, 11.5 * scale
    status = {tile.id: _part_in(combat, tile, parts.character(desk, tile.player).strength) for tile in tiles}

    def face(tile: Tile, height: float, _dimmed: bool) -> ft.Control:
        character = parts.character(desk, tile.player)
        ink = theme.QUIET if character.dead or character.out else theme.TEXT
        level = "" if character.out else written(message("level {level}", level=character.level))
        width = room - 2 - width_of(level, 11 * scale)
        name = name_tag(names[tile.player], desk.colours, width, large, color=ink, expand=True)
        lines = [row([name, quiet(level, 11 * scale)], 2), badge_words(status[tile.id], "", small, wraps=True)]
        return card(
            column(lines, 0, alignment=ft.MainAxisAlignment.CENTER),
            height=height,
            padding=ft.Padding.symmetric(horizontal=6 * scale),
            border=ft.Border.all(EDGE, theme.ACCENT if tile.player in combat.brings else theme.TILE),
        )

    words = max(words_height(badges, "", small, room) for badges in status.values())
    height = max(theme.TOUCH * scale, 2 * EDGE + large * LINE + words + 2)
    return grid([standard.tile(desk, tile, height, face) for tile in tiles], columns, gap=4 * scale)


def _part_in(combat: CombatView, tile: Tile, strength: int) -> Sequence[Badge]:
    """Only what matters to the fight. The rest of a character is on their sheet."""
    absent = [badge for badge in tile.badges if badge in (DEAD, OFFLINE, OUT, LEFT)]
    if tile.player in combat.brings:
        part = message("fighting") if tile.player == combat.fighter else message("helping")
        return absent or [Badge(message("running") if combat.runners else part, "accent")]
    could = combat.could_help.get(tile.player)
    if could is None:
        return absent or [Badge(message("strength {strength}", strength=strength))]
    if tile.player in combat.offers:
        return [Badge(message("Offers to add {adds}", adds=could.adds), "good")]
    if tile.player == combat.asked:
        return [Badge(message("Asked to add {adds}", adds=could.adds), "good")]
    if combat.winning:
        return [Badge(message("Could add {adds}", adds=could.adds))]
    return [Badge(would_add(could.adds, could.enough), "good" if could.enough else "plain")]
