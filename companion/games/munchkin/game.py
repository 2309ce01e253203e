"""Munchkin: its state, rules, moves, prompts and view, put together."""

from companion.engine.events import Event
from companion.engine.game import About, Family
from companion.engine.messages import message
from companion.engine.model import LARGEST_FIGURE, PlayerId
from companion.games.munchkin import board, feats, prompts, rules, view
from companion.games.munchkin.moves import MOVES
from companion.games.munchkin.state import Dungeon


class Munchkin(Dungeon):
    about = About(
        "munchkin",
        message("Munchkin"),
        message("Race to level 10 while the app does the sums. Unofficial."),
        help=("munchkin",),
        family=Family("munchkin", message("Munchkin")),
        fewest=3,
        most=6,
        wider_seating=("expansions", 2, 8),
        bgg_id=1927,
    )
    moves = MOVES

    begin, judge = rules.begin, rules.judge
    requests, on_chance, feats = rules.rolls_to_escape, rules.take_roll, feats.feats
    check_correction, give_turn, welcome = rules.check_correction, rules.give_turn, rules.welcome
    prompts, view_for, board = prompts.open_prompts, view.view, board.board

    def tell(self, event: Event) -> None:
        # Every move tells something, so no change to a fight can be missed here.
        if self.combat:
            self.combat.changes += 1
        super().tell(event)

    def pass_turn(self) -> None:
        super().pass_turn()
        rules.start_turn(self)

    def score(self, player: PlayerId) -> int:
        return self.players[player].level

    def merit(self, player: PlayerId) -> int:
        return self.players[player].level

    def lowest(self, figure: str) -> int:
        return 1 if figure == "level" else -LARGEST_FIGURE

    def adjust(self, player: PlayerId, figure: str, by: int) -> None:
        super().adjust(player, "level" if figure == "level" else "unlisted", by)

    def put_out(self, player: PlayerId) -> None:
        if player == self.turn:
            rules.call_off(self)
        rules.leave_combat(self, player)
        super().put_out(player)
