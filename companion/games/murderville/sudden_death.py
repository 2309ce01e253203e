"""Sudden Death: no cards, only the Coin of Fate."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Annotated

from companion.engine import chance_moves
from companion.engine.chance import Request, Value
from companion.engine.errors import require
from companion.engine.game import About, Player
from companion.engine.messages import message, plural
from companion.engine.model import PlayerId, Viewer
from companion.engine.options import Asked
from companion.engine.panels import Board
from companion.engine.prompts import Prompt
from companion.games.murderville.moves import Challenge
from companion.games.murderville.prompts import challenge_prompt
from companion.games.murderville.rules import Murderville
from companion.games.murderville.state import DIRECTION, FAMILY, Duel, DuelOptions
from companion.games.murderville.view import (
    MurdervilleView,
    PlayerView,
    duel_panel,
    duel_side,
    player_tile,
    player_view,
    round_board,
    table_view,
)


class SuddenDeathOptions(DuelOptions):
    next_seat: Annotated[
        bool, Asked(message("Always challenge the next seat"), message("One tap a round."), house_rule=True)
    ] = False
    winner_stays_on: Annotated[
        bool, Asked(message("The winner stays on"), message("Whoever wins the flip challenges next."), house_rule=True)
    ] = False


class Flip(chance_moves.Flip):
    """When the target is always the next seat, the flip makes the challenge too."""

    def check(self, game: SuddenDeath) -> None:  # type: ignore[override]
        if not game.target_is_given:
            super().check(game)

    def apply(self, game: SuddenDeath) -> None:  # type: ignore[override]
        if game.target_is_given:
            game.open_round(game.neighbour)


class SuddenDeath(Murderville[Player, Duel]):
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

    def check_challenge(self, target: PlayerId) -> None:
        super().check_challenge(target)
        if self.options.next_seat:
            require(target == self.neighbour, message("The next seat is {player}'s.", player=self.name(self.neighbour)))

    def requests(self) -> Sequence[Request]:
        return self.coin(message("Coin of Fate!"), message("The loser is out.")) if self.duel else ()

    def on_chance(self, request: Request, value: Value) -> None:
        winner = self.coin_winner(value)
        self.knock_out(self.current.opponent(winner), winner)
        self.close_round()
        if self.options.winner_stays_on:
            self.turn = winner

    def prompts(self) -> Iterator[Prompt]:
        if self.target_is_given and self.turn:
            challenger, target = self.name(self.turn), self.name(self.neighbour)
            answers = chance_moves.coin_answers(self, self.turn, self.neighbour, Flip)
            hint = self.coin_hint(self.turn, self.neighbour, message("The loser is out."))
            yield Prompt(
                "chance", message("{challenger} against {target}", challenger=challenger, target=target), answers, hint
            )
        elif self.duel is None:
            yield challenge_prompt(self)

    def view_for(self, viewer: Viewer) -> MurdervilleView:
        players = {player: player_view(PlayerView, self, player) for player in self.players}
        return table_view(MurdervilleView, self, players=players)

    def board(self, viewer: Viewer) -> Board:
        tiles = [
            player_tile(self, player, seated.kills, plural("kill", "kills", seated.kills))
            for player, seated in self.players.items()
        ]
        panel = duel_panel(self, lambda player: duel_side(self.current, player))
        return round_board(self, tiles, [], panel, topic="Sudden Death")
