"""What the styles with piles show."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal, TypeVar

from companion.engine.messages import Text, in_context, message, number
from companion.engine.model import PlayerId, Seated
from companion.engine.panels import OUT, Badge, Board, Pips, Side, Tile, Versus, Waiting
from companion.engine.views import Shown
from companion.games.murderville.piles.rules import AnyPiles
from companion.games.murderville.piles.state import PileDuel
from companion.games.murderville.view import (
    DuelView,
    HandView,
    MurdervilleView,
    armory_facts,
    awaiting_coin,
    coin_panel,
    due_coin,
    player_tile,
    round_board,
    table_view,
)


class CollectorView(HandView):
    pile: int


class DrawView(Shown):
    player: Seated
    cards: int


class PileDuelView(DuelView):
    cards: list[int]  # on the table: the challenger's, then the target's
    coin: bool
    drawn: list[DrawView]


class PilesView(MurdervilleView):
    players: Mapping[Seated, CollectorView]
    duel: PileDuelView | None  # the round in progress, or the one just settled
    played: dict[Seated, int]
    tied: list[Seated]
    tie_break: Literal["coin", "spinner"] | None


D = TypeVar("D", bound=PileDuelView)
V = TypeVar("V", bound=PilesView)


def pile_duel_view(shape: type[D], duel: PileDuel, **own: object) -> D:
    drawn = [DrawView(player=player, cards=cards) for player, cards in duel.drawn]
    return shape.of(duel, coin=duel.tied, drawn=drawn, **own)


def piles_view(shape: type[V], game: AnyPiles, **own: object) -> V:
    tie_break = ("spinner" if game.tally.spin_off else "coin") if game.tally and not game.over else None
    played = game.duel.played if game.duel else {}
    return table_view(shape, game, game.armory, played=played, tied=game.tied_for_the_game, tie_break=tie_break, **own)


def pile_tile(game: AnyPiles, player: PlayerId, badges: Sequence[Badge]) -> Tile:
    """A player who is out can still win, so their pile stays in sight."""
    seated, tile, tally = game.players[player], player_tile(game, player), game.tally
    standing = [Badge(message("tied"), "accent")] if player in game.tied_for_the_game else []
    won = game.outcome is not None and player in game.outcome.winners
    if won:
        standing = [Badge(message("won the tie") if tally and tally.winner == player else message("winner"), "accent")]
    in_the_count = tally is not None and not seated.left
    held = message("{cards} unplayed") if tally else message("{cards} in hand")
    return replace(
        tile,
        figure=number(seated.pile),
        value=seated.pile,
        unit=in_context("cards", "won"),
        pips=Pips("card", seated.hand) if seated.hand and not tally and not game.over else None,
        detail=held.given({"cards": seated.hand}) if seated.hand else "",
        badges=[*standing, *badges, *(badge for badge in tile.badges if not (in_the_count and badge is OUT))],
        mark="turn" if won else None if in_the_count else tile.mark,
    )


def pile_facts(game: AnyPiles) -> list[Text]:
    if game.tally or game.over:
        return []
    armory, discards = armory_facts(game.armory)
    facts = [armory if game.armory.cards else message("Armory empty")]
    if game.armory.discard:
        facts.append(discards)
    if game.duel and game.duel.spoils:
        facts.append(message("{cards} on the table", cards=game.duel.spoils))
    return facts


def piles_board(
    game: AnyPiles,
    tiles: Sequence[Tile],
    facts: Sequence[Text],
    panel: Versus | None,
    topic: str,
    waiting: Waiting | None,
) -> Board:
    if game.tally is None:
        return round_board(game, tiles, facts, panel, topic, waiting)
    counted, coin = Board(tiles, message("the count"), facts, topic="The count"), due_coin(game)
    if coin is None:
        return counted
    sides = (Side(game.name(player), None, players=[player]) for player in game.tally.leaders)
    return replace(counted, panel=coin_panel(coin, *sides), waiting=awaiting_coin(game, coin))
