"""Sudden Death: no cards, only the Coin of Fate."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from companion.engine import chance_moves
from companion.engine.chance import Request, Value
from companion.engine.errors import require
from companion.engine.game import About, Player
from companion.engine.model import PlayerId, Viewer
from companion.engine.options import Asked
from companion.engine.panels import Board
from companion.engine.prompts import Prompt
from companion.games.murderville.duel import DIRECTION, FAMILY, Challenge, Duel, DuelOptions, Murderville


class SuddenDeathOptions(DuelOptions):
    next_seat: Annotated[bool, Asked("Always challenge the next seat", "One tap a round.", house_rule=True)] = False
    winner_stays_on: Annotated[
        bool, Asked("The winner stays on", "Whoever wins the flip challenges next.", house_rule=True)
    ] = False


class SuddenDeath(Murderville[Player, Duel]):
    about = About(
        "sudden-death",
        "Sudden Death",
        "No cards. The Coin of Fate decides, until one is left.",
        help=("murderville-sudden-death", "murderville"),
        family=FAMILY,
        direction=DIRECTION,
        chant="Coin of Fate!",
    )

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
            require(target == self.neighbour, f"The next seat is {self.name(self.neighbour)}'s.")

    def requests(self) -> Sequence[Request]:
        return self.coin("Coin of Fate!", "The loser is out.") if self.duel else ()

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
            hint = f"Life favours {challenger}, Death {target}. The loser is out."
            yield Prompt("chance", f"{challenger} against {target}", answers, hint)
        elif self.duel is None:
            yield self.challenge_prompt()

    def board(self, viewer: Viewer) -> Board:
        tiles = [
            self.tile(player, str(seated.kills), "kill" if seated.kills == 1 else "kills")
            for player, seated in self.players.items()
        ]
        return self.duel_board(tiles, "Sudden Death")


class Flip(chance_moves.Flip):
    """When the target is always the next seat, the flip makes the challenge too."""

    def check(self, game: SuddenDeath) -> None:  # type: ignore[override]
        if not game.target_is_given:
            super().check(game)

    def apply(self, game: SuddenDeath) -> None:  # type: ignore[override]
        if game.target_is_given:
            game.open_round(game.neighbour)


SuddenDeath.moves = Challenge, Flip
