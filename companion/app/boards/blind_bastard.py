"""Blind Bastard: two cards face down, what is staked on them, and who pays whom at the end."""

import re
from functools import partial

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
from companion.app.widgets.words import plain, strong, written
from companion.engine.messages import Text, in_context, message
from companion.engine.panels import Badge
from companion.games.murderville.blind_bastard.payments import money
from companion.games.murderville.blind_bastard.view import BlindView, PaymentView, balance_badge

RULE = message("The higher card takes everything on the table")
USUAL_LIMITS = (0, 100, 500, 2000)
# For each step: the side that the table waits for, and what for.
AWAITED: dict[str | None, tuple[int, Text]] = {
    "bet": (1, message("to bet")),
    "call": (0, message("to call or raise")),
    "raised": (1, message("to call")),
    "wager": (1, message("to wager")),
    "match": (0, message("to match")),
}


def _ring(desk: Desk, height: float) -> ft.Control:
    view = desk.view(BlindView)
    duel = view.duel
    if duel is None:
        return duels.before_a_round(desk, [Card("place")], RULE, height)
    waited_for, to_do = AWAITED.get(view.step, (None, ""))

    def corner(side: int) -> Corner:
        count = duel.cards[side]
        cards = [Card("down"), *[Card("up")] * (count - 1)]
        status = piles.outcome(duel, side) or (Badge(to_do, "accent") if side == waited_for else None)
        return Corner(desk.frame.names[duel.pair[side]], cards, count, message("staked"), status)

    if duel.winner:
        foot = piles.drawing(desk, duel)
    elif duel.coin:
        foot = message("No card is left to throw: the coin decides")
    elif view.step == "match" and view.total:
        foot = message("The cards face up must reach {total}", total=view.total)
    else:
        foot = (
            message("The limit is {cents:money}", cents=view.limit) if view.step in ("bet", "call", "raised") else RULE
        )
    return duels.ring(desk, [corner(0), corner(1)], foot, height, money(duel.bet) if duel.bet else duels.VERSUS)


def board(desk: Desk) -> ft.Control:
    view = desk.view(BlindView)
    balances = {player: balance_badge(shown.money) for player, shown in view.players.items() if view.limit}
    return piles.board(desk, partial(_ring, desk), balances)


def paying_up(desk: Desk) -> ft.Control | None:
    view, names, wide = desk.view(BlindView), desk.frame.names, desk.width > 600
    size = 20 if wide else 16
    if not view.limit:
        return None

    def payment(owed: PaymentView) -> ft.Control:
        amount, payer, payee = written(money(owed.cents)), names[owed.payer], names[owed.payee]
        # Each name has a line to itself at worst.
        room = (desk.width / 3 if wide else desk.width - width_of(amount, size * 1.15)) - 5 * size
        spans = _who_pays(*(fitted_name(name, names.values(), room, size) for name in (payer, payee)))
        who = strong("", size, spans=spans, expand=not wide)
        who.style = ft.TextStyle(height=1.2)
        who.text_align = ft.TextAlign.CENTER if wide else ft.TextAlign.START
        parts = [who, strong(amount, size * (1.6 if wide else 1.15), color=theme.ACCENT)]
        line = centred(parts, 0) if wide else row(parts)
        spoken = message("Payment: {payer} pays {payee} {cents:money}", payer=payer, payee=payee, cents=owed.cents)
        return ft.Semantics(content=line, label=written(spoken), exclude_semantics=True, container=True)

    lines = [*map(payment, view.payments)] or [plain(message("All square: no money changes hands."), size)]
    padding = ft.Padding.symmetric(horizontal=size * 0.7, vertical=size * 0.5)
    return card(grid(lines, 3 if wide else 1, True), padding=padding, border=ft.Border.all(2, theme.ACCENT))


def _who_pays(payer: str, payee: str) -> list[ft.TextSpan]:
    """The sentence with its two names in bold, wherever the language puts them."""
    names, quiet = {"{0}": payer, "{1}": payee}, ft.TextStyle(font_family=theme.SANS, color=theme.QUIET)
    pieces = re.split(r"(\{[01]\})", written(message("{payer} pays {payee}", payer="{0}", payee="{1}")))
    return [ft.TextSpan(names[piece]) if piece in names else ft.TextSpan(piece, quiet) for piece in pieces if piece]


@component
def SetUp(draft: Draft) -> ft.Control:
    def usual(cents: int) -> ft.Control:
        label, chosen = (
            money(cents) if cents else in_context("not for money", "No"),
            cents == draft.options.get("limit", 0),
        )
        return button(label, lambda: draft.choose("limit", cents), "chosen" if chosen else "plain")

    return column(
        [Teams(draft), plain(message("Play for money?")), grid([*map(usual, USUAL_LIMITS)], len(USUAL_LIMITS))]
    )


BOARD = GameBoard(board, setup=SetUp, ending=paying_up)
