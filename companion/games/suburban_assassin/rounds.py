"""A round on the track: orders, spins, revival and moving."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.chance import Request
from companion.engine.model import PlayerId
from companion.games.suburban_assassin import events
from companion.games.suburban_assassin.finale import Finale
from companion.games.suburban_assassin.state import AVENGES, ODD, REVIVES, Means, Order, same_square


class Attack(NamedTuple):
    attacker: PlayerId
    target: PlayerId
    spin: int | None
    hits: bool


class Rounds(Finale):
    def advance(self) -> None:
        """Take every step that needs nobody, until the game waits or is over."""
        while not self.over and self.step():
            pass

    def step(self) -> bool:
        if len(self.still_in) <= 1:
            self.end(self.still_in)
        elif self.in_finale:
            return self.step_finale()
        elif not self.yet_to_retire:
            self.begin_finale()
        elif self.phase == "orders" and self.locks_itself:
            self.lock()
        elif self.phase == "spins" and not self.spinning:
            self.resolve_orders()
        elif unasked := self.nothing_to_decide:
            self.return_unasked(unasked[0])
        elif self.phase == "revival" and not (self.lying_low or self.returning or self.spinning):
            self.resolve_revenge()
        elif self.awaits_mover:
            return self.call_mover()
        else:
            return False
        return True

    # Orders

    def begin_round(self) -> None:
        self.phase, self.turn, self.bout = "orders", None, 0
        self.came_back, self.revival_spun = [], False
        self.lying_low = [player for player in self.yet_to_retire if self.players[player].dead]
        for seated in self.players.values():
            seated.loses_this_round, seated.loses_next_round = seated.loses_next_round, False
            seated.order, seated.defended, seated.avenges = None, False, False
        self.tell(events.RoundBegan(round=self.round))
        if self.active and not self.locks_itself:
            self.tell(events.OrdersDue(excused=[player for player in self.players if player not in self.active]))

    @property
    def skips_orders(self) -> bool:
        return self.options.guided and not self.orders_matter

    @property
    def locks_itself(self) -> bool:
        return self.skips_orders or (self.options.managerless and not self.yet_to_order)

    def order_of(self, player: PlayerId) -> Order:
        return self.players[player].order or Order()

    def lock(self) -> None:
        self.phase = "spins"
        self.tell(events.Locked())
        for seated in self.players.values():
            seated.spin = seated.revenge_spin = None
        self.spinning = [
            player
            for player in ([] if self.skips_orders else self.active)
            if self.options.everyone_spins or self.order_of(player).action != "nothing"
        ]

    def spin_in_secret(self, player: PlayerId, spin: int) -> None:
        self.spinning.remove(player)
        if self.phase == "spins":
            self.players[player].spin = spin
        elif self.players[player].avenges:
            self.players[player].revenge_spin = spin

    def resolve_orders(self) -> None:
        attacks, skipped = [], self.skips_orders
        for player in [] if skipped else self.active:
            seated, order = self.players[player], self.order_of(player)
            seated.defended = order.action == "defend" and seated.spin in ODD
            self.tell(
                events.CarriedOut(
                    round=self.round,
                    player=player,
                    action=order.action,
                    target=order.target,
                    spin=None if order.action == "nothing" else seated.spin,
                    defended=seated.defended,
                    audience=[player],
                )
            )
            if order.target:
                attacks.append(Attack(player, order.target, seated.spin, seated.spin in ODD))
        if not self.attack("order", attacks) and not skipped:
            self.tell(events.NobodyDied(round=self.round))
        self.begin_revival()

    def attack(self, means: Means, attacks: Sequence[Attack]) -> list[PlayerId]:
        """Resolve these together, given in seat order, and say who died."""
        defence_helps = means == "order" or (means == "ambush" and self.options.defence_stops_assassins)
        killers: dict[PlayerId, PlayerId] = {}
        for attacker, target, spin, hits in sorted(attacks, key=lambda attack: -(attack.spin or 0)):
            if not self.players[target].on_the_track:  # put out by the referee since
                continue
            result: events.Result
            if not hits:
                result = "missed"
            elif defence_helps and self.players[target].defended:
                result = "stopped"
            else:
                result = "killed" if killers.setdefault(target, attacker) == attacker else "outdone"
            self.tell(
                events.Attacked(
                    round=self.round,
                    means=means,
                    attacker=attacker,
                    target=target,
                    spin=spin,
                    result=result,
                    audience=[],
                )
            )
        victims, for_good = self.in_seat_order(killers), means == "revenge" and self.options.permanent_revenge
        for victim in victims:
            seated = self.players[victim]
            seated.fall()
            seated.killer, seated.killed_by, seated.buried = killers[victim], means, for_good
            self.credit(killers[victim], victim)
        if victims:
            self.tell(events.Died(round=self.round, means=means, players=victims))
            self.tell(events.LayDown(players=victims, for_good=for_good))
        return victims

    # Revival

    def begin_revival(self) -> None:
        self.phase = "revival"
        most = self.options.most_misses
        for player in [player for player in self.lying_low if most and self.players[player].misses >= most]:
            self.come_back(player)

    def spin_to_revive(self, player: PlayerId, spin: int) -> None:
        self.revival_spun = True
        if spin in REVIVES:
            self.come_back(player)
        else:
            self.lying_low.remove(player)
            self.players[player].misses += 1
            self.tell(events.StayedDead(round=self.round, player=player))

    def come_back(self, player: PlayerId) -> None:
        seated = self.players[player]
        seated.get_up()
        self.lying_low.remove(player)
        self.came_back.append(player)
        self.unasked = [other for other in self.unasked if other != player]
        self.returning = self.in_seat_order([*self.returning, player])
        self.tell(events.CameBack(round=self.round, player=player))
        pawns = sum(not self.players[other].buried for other in self.still_in)
        self.tell(events.StandUp(player=player, other_pawns=pawns - 1))
        if seated.killer:
            self.tell(events.LearnedKiller(player=player, killer=seated.killer, audience=[player]))

    @property
    def nothing_to_decide(self) -> list[PlayerId]:
        """Those whom a guided table need not wait for: they have no revenge to take, and no square to name."""
        if not self.options.guided or self.options.says_squares or self.lying_low:
            return []
        return [player for player in self.returning if self.plainly_cannot_avenge(player)]

    def return_unasked(self, player: PlayerId) -> None:
        self.tell(events.HasNoRevenge(player=player, for_revenge=self.players[player].killed_by == "revenge"))
        self.take_up_life(player, None, revenge=False)
        self.unasked = self.in_seat_order([*self.unasked, player])

    def take_up_life(self, player: PlayerId, square: str | None, revenge: bool) -> None:
        seated = self.players[player]
        seated.square, seated.avenges = square or seated.square, revenge
        self.returning.remove(player)
        self.tell(events.Returned(player=player, square=square))
        if revenge and seated.killer:
            self.tell(events.SworeRevenge(round=self.round, player=player, target=seated.killer, audience=[player]))
        # Even trying is a secret, for it would tell the table that the killer is alive and has not retired.
        if revenge or (self.options.everyone_spins and seated.killed_by != "revenge"):
            self.spinning = self.in_seat_order([*self.spinning, player])

    def resolve_revenge(self) -> None:
        attacks = [
            Attack(player, seated.killer, seated.revenge_spin, seated.revenge_spin in AVENGES)
            for player, seated in self.players.items()
            if seated.avenges and seated.killer
        ]
        self.attack("revenge", attacks)
        self.phase, self.movers = "moving", self.due_to_move

    # Moving

    @property
    def due_to_move(self) -> list[PlayerId]:
        return [player for player in self.active if player not in self.came_back]

    def call_mover(self) -> bool:
        self.turn = next(iter(self.movers), None)
        if self.turn is None:
            self.round += 1
            self.begin_round()
        return self.phase == "orders"

    def land(
        self, player: PlayerId, square: str | None, ambush: PlayerId | None, post: str | None, meets: Sequence[PlayerId]
    ) -> None:
        """`post` is the square of the tiny assassin that strikes, if the table says so."""
        self.unasked = []
        self.movers.remove(player)
        self.players[player].square = square
        self.tell(events.Landed(player=player, square=square))
        waiting = (owner for owner in self.still_in if owner != player and self.assassin_on(owner, square))
        owner = ambush or next(waiting, None)
        if owner and self.ambush(owner, player, post or square):
            return
        there = [other for other in self.others_on_the_track(player) if same_square(self.players[other].square, square)]
        if there or meets:
            self.knife_fighters = self.in_seat_order([player, *there, *meets])
            self.spin_off(list(self.knife_fighters))
            self.tell(events.KnivesOut(players=list(self.knife_fighters)))

    def assassin_on(self, owner: PlayerId, square: str | None) -> str | None:
        return next((placed for placed in self.players[owner].placed if same_square(placed, square)), None)

    def ambush(self, owner: PlayerId, player: PlayerId, square: str | None) -> bool:
        if not self.attack("ambush", [Attack(owner, player, None, hits=True)]):
            if not self.options.hidden_assassins:
                self.tell(events.FoughtOff(player=player))
            return False
        if placed := self.assassin_on(owner, square) or next(reversed(self.players[owner].placed), None):
            self.players[owner].placed.remove(placed)
        self.tell(events.WentHome(player=owner, square=placed, audience=self.knows_assassins(owner)))
        return True

    def retire(self, player: PlayerId) -> None:
        self.movers.remove(player)
        self.players[player].retired, self.players[player].square = True, None
        self.tell(events.Retired(player=player))

    def set_children(self, player: PlayerId, count: int) -> None:
        seated = self.players[player]
        for square in seated.placed[count:]:
            self.tell(events.WentHome(player=player, square=square, audience=self.knows_assassins(player)))
        seated.children, seated.placed = count, seated.placed[:count]

    def win_spin_off(self, winner: PlayerId) -> None:
        self.contest = None
        if self.phase == "money":
            self.crown(winner)
        elif self.in_finale:
            self.take_strike(winner)
        else:
            losers, self.knife_fighters = [player for player in self.knife_fighters if player != winner], []
            for loser in losers:
                self.players[loser].loses_next_round = True
            self.tell(events.WonKnifeFight(round=self.round, player=winner, losers=losers))
            if losers:
                self.tell(events.LostTurn(players=losers))

    # Chance

    def round_requests(self) -> Sequence[Request]:
        if self.contest:
            purpose, hint = f"knife-{self.turn}-{self.bout}", "All but the highest lose the next round."
            return self.contest.requests(purpose, self.round, "Knife fight", hint)
        if self.phase == "spins":
            return self.secret_spins("order", "Secret spins", "All spin out of sight. Odd succeeds (1 in 2).")
        if self.phase == "revival" and self.lying_low:
            ask, hint = "Only lying low?", "9 or 10 is alive again (1 in 5)."
            # With nobody to move, each round waits for its tap, and so the table can choose the finale.
            follows = bool(self.due_to_move)
            return [
                Request("spinner", "revival", self.round, player, 1, ask, hint, succeeds=REVIVES, follows=follows)
                for player in self.lying_low
            ]
        if self.phase == "revival" and not self.returning:
            return self.secret_spins("revenge", "Revenge?", "Spin out of sight. For an avenger 7 to 10 kills (2 in 5).")
        return ()

    def secret_spins(self, purpose: str, ask: str, hint: str) -> list[Request]:
        return [Request("spinner", purpose, self.round, player, 1, ask, hint, secret=True) for player in self.spinning]
