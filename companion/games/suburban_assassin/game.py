"""Suburban Assassin as the engine sees it, with the referee's corrections."""

from collections.abc import Iterable, Sequence

from companion.engine import corrections
from companion.engine.chance import Request, Value
from companion.engine.chance_moves import FreeSpin
from companion.engine.errors import require
from companion.engine.events import Event
from companion.engine.game import About, AnyGame
from companion.engine.model import LARGEST_FIGURE, REFEREE, Json, PlayerId, Viewer
from companion.engine.moves import Move
from companion.engine.panels import Board
from companion.engine.prompts import Prompt
from companion.engine.story import Chapter
from companion.games.suburban_assassin.board import board, player_figures, shared_figures
from companion.games.suburban_assassin.events import NeverKilled
from companion.games.suburban_assassin.moves import MOVES, Lock, require_moving, require_on_the_track, require_track
from companion.games.suburban_assassin.prompts import open_prompts
from companion.games.suburban_assassin.rounds import Rounds
from companion.games.suburban_assassin.story import story


class SuburbanAssassin(Rounds):
    about = About(
        "suburban-assassin",
        "Suburban Assassin",
        "Secret orders on a Game of Life board. The last assassin standing wins.",
        help=("suburban-assassin",),
    )
    has_secrets = has_story = True
    adjustable = {"hp": "hit points", "children": "children", "kills": "kills"}

    def begin(self) -> None:
        self.begin_round()

    def requests(self) -> Sequence[Request]:
        return self.finale_requests() if self.in_finale else self.round_requests()

    def on_chance(self, request: Request, value: Value) -> None:
        player, spin = request.by, int(value)
        assert player is not None
        if self.contest:
            if winner := self.contest.record(player, spin):
                self.win_spin_off(winner)
        elif request.secret:
            self.spin_in_secret(player, spin)
        elif request.purpose == "revival":
            self.spin_to_revive(player, spin)
        elif request.purpose == "surprise":
            self.surprise(player, spin)
        else:
            self.block(spin)
        self.advance()

    def timer(self) -> tuple[int, Move] | None:
        seconds = self.options.order_seconds
        # The first round waits for its first order, since phones are still joining.
        begun = self.round > 1 or any(seated.order for seated in self.players.values())
        return (seconds, Lock()) if seconds and begun and self.phase == "orders" and not self.over else None

    def prompts(self) -> Iterable[Prompt]:
        return open_prompts(self)

    def board(self, viewer: Viewer) -> Board:
        return board(self, viewer)

    def figures(self, player: PlayerId, viewer: Viewer) -> Json:
        return player_figures(self, player, viewer)

    def table_figures(self, viewer: Viewer) -> Json:
        return shared_figures(self, viewer)

    def story(self, events: Sequence[Event]) -> Sequence[Chapter]:
        return story(events, self.names)

    # Corrections

    def judge(self) -> None:
        self.advance()

    @property
    def between_rounds(self) -> bool:
        # Rounds that lock by themselves never stop at the orders, so any pause in them will do.
        return self.phase == "orders" or self.in_finale or (self.skips_orders and self.at_a_pause)

    def check_correction(self, correction: Move) -> None:
        if isinstance(correction, corrections.Join):
            require_track(self)
        elif isinstance(correction, corrections.Adjust) and correction.figure == "hp":
            require(self.in_finale, "Nobody is wounded before the finale.")
            self.require_in(correction.player)
        elif isinstance(correction, corrections.GiveTurn) and self.in_finale:
            require(self.phase != "money" and not self.surprise_is_due, "The striking has not begun.")
            require(correction.player in self.fighters, "The boss waits for whoever survives the brawl.")
        elif isinstance(correction, corrections.GiveTurn):
            require_moving(self)
            require_on_the_track(self, correction.player)

    def is_sealed(self, figure: str) -> bool:
        """Without a manager, refusing to go below no kills would tell the host who has some."""
        return figure == "kills" and self.sight(REFEREE) != REFEREE

    def figure(self, player: PlayerId, figure: str) -> int:
        return 0 if self.is_sealed(figure) else super().figure(player, figure)

    def lowest(self, figure: str) -> int:
        return -LARGEST_FIGURE if self.is_sealed(figure) else 0

    def adjust(self, player: PlayerId, figure: str, by: int) -> None:
        seated = self.players[player]
        if figure == "kills":
            seated.kills = max(seated.kills + by, 0)
        elif figure == "children":
            self.set_children(player, seated.children + by)
        else:
            seated.hp += by
            if not seated.hp:
                self.knock_out(player, None)
                self.put_out(player)

    def put_out(self, player: PlayerId) -> None:
        seated = self.players[player]
        seated.out = True
        if not self.in_finale:
            if not seated.dead:
                seated.killer = seated.killed_by = None
            seated.fall()
            seated.order, seated.avenges = None, False
        for waiting in (self.spinning, self.lying_low, self.returning, self.movers, self.knife_fighters):
            if player in waiting:
                waiting.remove(player)
        if player in (self.turn, self.target):
            self.call_off()
            self.knife_fighters = []
        elif self.contest and (winner := self.contest.drop(player)):
            self.win_spin_off(winner)

    def fell_to(self, player: PlayerId) -> list[PlayerId | None]:
        seated = self.players[player]
        return super().fell_to(player) if seated.dead or seated.out else []

    def take_back_deaths(self, player: PlayerId) -> None:
        super().take_back_deaths(player)
        seated = self.players[player]
        if seated.dead:
            seated.killer = seated.killed_by = None
            self.tell(NeverKilled(player=player, audience=[]))

    def bring_back(self, player: PlayerId) -> None:
        seated = self.players[player]
        if not (seated.out or seated.dead):
            seated.retired = False
        seated.out, seated.hp = False, max(seated.hp, 1)
        seated.get_up()
        if player in self.lying_low:
            self.lying_low.remove(player)
        if self.in_finale:
            # It is held again, with them in it.
            self.contest = None

    def welcome(self, player: PlayerId) -> None:
        self.players[player].get_up()

    def give_turn(self, player: PlayerId) -> None:
        if self.in_finale:
            self.call_off()
            self.bout += 1
            self.take_strike(player)
        else:
            self.movers = [player, *(other for other in self.movers if other != player)]


class BringBack(corrections.BringBack):
    """On the track it also raises the dead, and takes back a retirement."""

    def allow(self, game: AnyGame) -> None:
        assert isinstance(game, SuburbanAssassin)
        seated = game.players[self.player]
        if seated.out or seated.on_the_track or game.in_finale:
            super().allow(game)


SuburbanAssassin.moves = *MOVES, BringBack, FreeSpin
