"""Sudden Death: no cards, only the Coin of Fate."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Annotated

from companion.engine import chance_moves
from companion.engine.chance import Request, Value
from companion.engine.errors import require
from companion.engine.game import About
from companion.engine.messages import message, plural_in_context
from companion.engine.model import PlayerId, Viewer
from companion.engine.options import Asked
from companion.engine.panels import Board
from companion.engine.prompts import Prompt
from companion.games.murderville.moves import Challenge
from companion.games.murderville.prompts import challenge_prompt
from companion.games.murderville.rules import Murderville
from companion.games.murderville.state import DIRECTION, FAMILY, Contender, Duel, DuelOptions
from companion.games.murderville.view import (
    MurdervilleView,
    PlayerView,
    awaiting_coin,
    coin_panel,
    duel_panel,
    duel_side,
    player_tile,
    player_view,
    round_board,
    table_view,
)

STAKE = message("The loser is out.")


class SuddenDeathOptions(DuelOptions):
    next_seat: Annotated[
        bool, Asked(message("Always challenge the next seat"), message("One tap a round."), house_rule=True)
    ] = False
    winner_stays_on: Annotated[
        bool, Asked(message("The winner stays on"), message("Whoever wins the flip challenges next."), house_rule=True)
    ] = False


class Flip(chance_moves.Flip):
    """When the target is always the next seat, the flip makes the challenge too."""

    def between(self, game: SuddenDeath) -> Sequence[PlayerId]:  # type: ignore[override]
        duel = game.given_duel
        return duel.pair if duel else super().between(game)

    def check(self, game: SuddenDeath) -> None:  # type: ignore[override]
        if not game.target_is_given:
            super().check(game)

    def apply(self, game: SuddenDeath) -> None:  # type: ignore[override]
        if game.target_is_given:
            game.open_round(game.neighbour)


class SuddenDeath(Murderville[Contender, Duel]):
    about = About(
        "sudden-death",
        message("Sudden Death"),
        message("No cards. The Coin of Fate decides, until one is left."),
        help=("murderville-sudden-death", "murderville"),
        family=FAMILY,
        direction=DIRECTION,
        chant=message("Coin of Fate!"),
    )
    moves = Challenge, Flip

    options: SuddenDeathOptions

    def new_duel(self, challenger: PlayerId, target: PlayerId) -> Duel:
        return Duel(challenger=challenger, target=target)

    @property
    def neighbour(self) -> PlayerId:
        return self.seats_after(self.turn)[0]

    @property
    def target_is_given(self) -> bool:
        return self.options.next_seat and self.duel is None

    @property
    def given_duel(self) -> Duel | None:
        """The round that the next flip will open and settle."""
        return (
            self.new_duel(self.turn, self.neighbour) if self.target_is_given and self.turn and not self.over else None
        )

    def coin_for(self, duel: Duel) -> Request:
        """Only for showing a given round. The draw is asked for once that round is open."""
        challenger, target = map(self.name, duel.pair)
        question = message("{challenger} against {target}", challenger=challenger, target=target)
        return Request("coin", "coin", self.round, question=question, hint=STAKE, favours=duel.pair)

    def check_challenge(self, target: PlayerId) -> None:
        super().check_challenge(target)
        if self.options.next_seat:
            require(target == self.neighbour, message("The next seat is {player}'s.", player=self.name(self.neighbour)))

    def requests(self) -> Sequence[Request]:
        return self.coin(message("Coin of Fate!"), STAKE) if self.duel else ()

    def on_chance(self, request: Request, value: Value) -> None:
        winner = self.coin_winner(value, fatal=True)
        self.knock_out(self.current.opponent(winner), winner, announced=True)
        self.close_round()
        if self.options.winner_stays_on:
            self.turn = winner

    def prompts(self) -> Iterator[Prompt]:
        if duel := self.given_duel:
            yield from chance_moves.coin_prompts(self, self.coin_for(duel), Flip)
        elif self.duel is None:
            yield challenge_prompt(self)

    def view_for(self, viewer: Viewer) -> MurdervilleView:
        players = {player: player_view(PlayerView, self, player) for player in self.players}
        return table_view(MurdervilleView, self, players=players)

    def board(self, viewer: Viewer) -> Board:
        tiles = [
            player_tile(self, player, seated.kills, plural_in_context("under a number", "kill", "kills", seated.kills))
            for player, seated in self.players.items()
        ]
        panel, waiting = duel_panel(self, lambda player: duel_side(self.current, player)), None
        if duel := self.given_duel:
            coin = self.coin_for(duel)
            panel = coin_panel(coin, *(duel_side(duel, player) for player in duel.pair))
            waiting = awaiting_coin(self, coin)
        return round_board(self, tiles, [], panel, "Sudden Death", waiting)
