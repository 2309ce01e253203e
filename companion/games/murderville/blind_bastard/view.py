"""What Blind Bastard shows: the piles, the stakes, and who pays whom at the end."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from companion.engine.messages import listed, message
from companion.engine.model import PlayerId, Seated, Viewer
from companion.engine.panels import Badge, Board, Tile
from companion.engine.views import Shown
from companion.games.murderville.blind_bastard.payments import Payment, signed_money
from companion.games.murderville.blind_bastard.rules import BlindRules
from companion.games.murderville.blind_bastard.state import Step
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
from companion.games.murderville.view import duel_panel, player_view, staking_side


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
    panel = duel_panel(game, lambda player: staking_side(game.current, player, game.current.played[player]), bet)
    return piles_board(game, tiles, [*pile_facts(game), *filter(None, [bet])], panel, _topic(game))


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
