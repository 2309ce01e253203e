"""Blind Bastard: two cards face down, what is staked on them, and who pays whom at the end."""

import flet as ft

from companion.app import theme
from companion.app.boards import Draft, GameBoard, duels, piles
from companion.app.boards.duels import Card, Corner
from companion.app.boards.murderville import Teams
from companion.app.guard import component
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import button, grid
from companion.app.widgets.fitting import fitted_name, width_of
from companion.app.widgets.layout import card, centred, column, row
from companion.app.widgets.words import plain, strong
from companion.engine.model import Json
from companion.engine.panels import Badge
from companion.games.murderville.payments import money

RULE = "The higher card takes everything on the table"
USUAL_LIMITS = (0, 100, 500, 2000)
# For each step: the side that the table waits for, and what for.
AWAITED = {
    "bet": (1, "to bet"),
    "call": (0, "to call or raise"),
    "raised": (1, "to call"),
    "wager": (1, "to wager"),
    "match": (0, "to match"),
}


def _round(desk: Desk, duel: Json, height: float) -> ft.Control:
    view = desk.frame.json
    waited_for, to_do = AWAITED.get(view["step"], (None, ""))

    def corner(side: int, name: str) -> Corner:
        count = duel["cards"][side]
        cards = [Card("down"), *[Card("up")] * (count - 1)]
        status = piles.outcome(duel, side) or (Badge(to_do, "accent") if side == waited_for else None)
        return Corner(name, cards, str(count), "staked", status)

    if duel["winner"]:
        foot = piles.drawing(duel)
    elif duel["coin"]:
        foot = "No card is left to throw: the coin decides"
    elif view["step"] == "match" and view["total"]:
        foot = f"The cards face up must reach {view['total']}"
    else:
        foot = f"The limit is {money(view['limit'])}" if view["step"] in ("bet", "call", "raised") else RULE
    corners = [corner(0, duel["challenger"]), corner(1, duel["target"])]
    return duels.ring(desk, corners, foot, height, money(duel["bet"]) if duel["bet"] else "vs")


def board(desk: Desk) -> ft.Control:
    return piles.board(desk, _round, [Card("place")], RULE)


def paying_up(desk: Desk) -> ft.Control | None:
    view, wide = desk.frame.json, desk.width > 600
    size = 20 if wide else 16
    if not view["limit"]:
        return None

    def payment(owed: Json) -> ft.Control:
        pays = ft.TextSpan(" pays ", ft.TextStyle(font_family=theme.SANS, color=theme.QUIET))
        # Each name has a line to itself at worst.
        room = (desk.width / 3 if wide else desk.width - width_of(money(owed["amount"]), size * 1.15)) - 5 * size
        payer, payee = (fitted_name(owed[side], view["players"], room, size) for side in ("from", "to"))
        who = strong("", size, spans=[ft.TextSpan(payer), pays, ft.TextSpan(payee)], expand=not wide)
        who.style = ft.TextStyle(height=1.2)
        amount = strong(money(owed["amount"]), size * (1.6 if wide else 1.15), color=theme.ACCENT)
        who.text_align = ft.TextAlign.CENTER if wide else ft.TextAlign.START
        line = centred([who, amount], 0) if wide else row([who, amount])
        spoken = f"Payment: {owed['from']} pays {owed['to']} {amount.value}"
        return ft.Semantics(content=line, label=spoken, exclude_semantics=True, container=True)

    lines = [*map(payment, view["payments"])] or [plain("All square: no money changes hands.", size)]
    padding = ft.Padding.symmetric(horizontal=size * 0.7, vertical=size * 0.5)
    return card(grid(lines, 3 if wide else 1, True), padding=padding, border=ft.Border.all(2, theme.ACCENT))


@component
def SetUp(draft: Draft) -> ft.Control:
    def usual(cents: int) -> ft.Control:
        label, chosen = money(cents) if cents else "No", cents == draft.options.get("limit", 0)
        return button(label, lambda: draft.choose("limit", cents), "chosen" if chosen else "plain")

    return column([Teams(draft), plain("Play for money?"), grid([*map(usual, USUAL_LIMITS)], len(USUAL_LIMITS))])


BOARD = GameBoard(board, setup=SetUp, ending=paying_up)
