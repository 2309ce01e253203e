"""What Blind Bastard shows: the piles, the stakes, and who pays whom at the end."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from companion.engine.messages import listed, message
from companion.engine.model import PlayerId, Seated, Viewer
from companion.engine.panels import Badge, Board, Tile, Waiting
from companion.engine.views import Shown
from companion.games.murderville.blind_bastard.payments import Payment, signed_money
from companion.games.murderville.blind_bastard.rules import BlindRules
from companion.games.murderville.blind_bastard.state import BlindDuel, Step
from companion.games.murderville.piles.view import (
    CollectorView,
    PileDuelView,
    PilesView,
    pile_duel_view,
    pile_facts,
    pile_tile,
    piles_board,
    piles_view,
)
from companion.games.murderville.view import awaiting, awaiting_throw, duel_panel, player_view, staking_side


class GamblerView(CollectorView):
    money: int


class BlindDuelView(PileDuelView):
    bet: int


class PaymentView(Shown):
    payer: Annotated[Seated, Field(serialization_alias="from")]
    payee: Annotated[Seated, Field(serialization_alias="to")]
    cents: Annotated[int, Field(serialization_alias="amount")]


class BlindView(PilesView):
    players: Mapping[Seated, GamblerView]
    duel: BlindDuelView | None
    limit: int
    step: Step | Literal["flip"] | None
    bet: int
    total: int | None
    payments: list[PaymentView]


def view(game: BlindRules, viewer: Viewer) -> BlindView:
    duel, shown = None if game.over else game.duel, game.duel or game.last
    return piles_view(
        BlindView,
        game,
        players={player: player_view(GamblerView, game, player) for player in game.players},
        duel=shown and pile_duel_view(BlindDuelView, shown),
        limit=game.options.limit,
        step=("flip" if duel.tied else duel.step) if duel else None,
        bet=duel.bet if duel else 0,
        total=duel.total if duel else None,
        payments=[PaymentView.of(payment) for payment in game.payments] if game.over else [],
    )


def board(game: BlindRules, viewer: Viewer) -> Board:
    payments = game.payments if game.over else []
    tiles = [_tile(game, player, payments) for player in game.players]
    bet = message("Bet {cents:money}", cents=game.duel.bet) if game.duel and game.duel.bet and not game.over else ""
    stakes = message("The higher card takes everything on the table.")
    if game.duel and game.duel.bet:
        stakes = message("A bet of {cents:money} is at stake.", cents=game.duel.bet)
    panel = duel_panel(game, lambda player: staking_side(game.current, player, game.current.played[player]), stakes)
    waiting = _waiting(game, game.duel) if game.duel else None
    return piles_board(game, tiles, [*pile_facts(game), *filter(None, [bet])], panel, _topic(game), waiting)


def _waiting(game: BlindRules, duel: BlindDuel) -> Waiting:
    if duel.throws:
        return awaiting_throw(game, again=True)
    words, players = {
        "bet": (message("{player} decides what to bet."), [duel.target]),
        "call": (message("{player} calls, raises or walks away."), [duel.challenger]),
        "raised": (message("{player} calls the raise or walks away."), [duel.target]),
        "wager": (message("{player} decides how many more cards to wager."), [duel.target]),
        "match": (message("{player} matches the wager or concedes."), [duel.challenger]),
        "throw": (message("{challenger} and {target} turn their cards over."), [*duel.pair]),
    }[duel.step]
    return awaiting(game, words, *players)


def balance_badge(cents: int) -> Badge:
    return Badge(signed_money(cents), "good" if cents > 0 else "harm" if cents else "plain")


def _tile(game: BlindRules, player: PlayerId, payments: Sequence[Payment]) -> Tile:
    tile = pile_tile(game, player, [balance_badge(game.players[player].money)] if game.options.limit else [])
    debts = [
        message("{payee} {cents:money}", payee=game.name(owed.payee), cents=owed.cents)
        for owed in payments
        if owed.payer == player
    ]
    return replace(tile, detail=message("pays {debts}", debts=listed(debts))) if debts else tile


def _topic(game: BlindRules) -> str:
    if game.duel is None:
        return "A card face down"
    return {"wager": "The wager", "match": "The wager", "throw": "The throw"}.get(game.duel.step, "The bet")
