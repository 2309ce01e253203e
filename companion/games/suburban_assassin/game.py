"""Suburban Assassin: its state, rules, moves, prompts, view and story, put together."""

from collections.abc import Iterable, Sequence

from companion.engine.chance_moves import DrawAll
from companion.engine.events import Event, Shared
from companion.engine.game import About
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.engine.moves import Move
from companion.engine.story import Chapter
from companion.games.suburban_assassin import feats, prompts, rules, view
from companion.games.suburban_assassin.events import NeverKilled
from companion.games.suburban_assassin.moves import MOVES, Lock
from companion.games.suburban_assassin.rules import corrections, guesses, track
from companion.games.suburban_assassin.state import REVIVAL_SECONDS, Suburb
from companion.games.suburban_assassin.story import story


class SuburbanAssassin(Suburb):
    about = About(
        "suburban-assassin",
        message("Suburban Assassin"),
        message("Secret orders on a Game of Life board. The last assassin standing wins."),
        help=("suburban-assassin",),
        bgg_id=2921,  # it is played on The Game of Life
    )
    moves = MOVES
    has_secrets = has_story = True
    adjustable = {"hp": message("hit points"), "children": message("children"), "kills": message("kills")}
    secret_figures = ("kills",)

    begin, judge = track.begin_round, rules.advance
    requests, on_chance = rules.spins_due, rules.take_spin
    check_correction, adjust, give_turn = corrections.check_correction, corrections.adjust, corrections.give_turn
    put_out, bring_back = corrections.put_out, corrections.bring_back
    prompts, view_for, board, feats = prompts.open_prompts, view.view, view.board, feats.feats

    def timer(self) -> tuple[int, Move] | None:
        if self.phase == "revival" and self.lying_low and self.options.guided and not self.options.real_chance:
            return REVIVAL_SECONDS, DrawAll()
        seconds = self.options.order_seconds
        # The first round waits for its first order, since phones are still joining.
        begun = self.round > 1 or any(seated.order for seated in self.players.values())
        return (seconds, Lock()) if seconds and begun and self.phase == "orders" and not self.over else None

    def end(self, winners: Iterable[PlayerId], stopped: bool = False, shared: Shared | None = None) -> None:
        guesses.mark_all_suspects(self)
        super().end(winners, stopped, shared)

    def story(self, events: Sequence[Event]) -> Sequence[Chapter]:
        return story(events, self.names)

    @property
    def between_rounds(self) -> bool:
        # Rounds that lock by themselves never stop at the orders, so any pause in them will do.
        return self.phase == "orders" or self.in_finale or (self.skips_orders and self.at_a_pause)

    def fell_to(self, player: PlayerId) -> list[PlayerId | None]:
        seated = self.players[player]
        return super().fell_to(player) if seated.dead or seated.out else []

    def take_back_deaths(self, player: PlayerId) -> None:
        super().take_back_deaths(player)
        seated = self.players[player]
        if seated.dead:
            if seated.killer and seated.killed_by == "revenge":
                avenger = self.players[seated.killer]
                avenger.revenges = max(avenger.revenges - 1, 0)
            seated.killer = seated.killed_by = None
            self.tell(NeverKilled(player=player, audience=[]))

    def welcome(self, player: PlayerId) -> None:
        self.players[player].get_up()
