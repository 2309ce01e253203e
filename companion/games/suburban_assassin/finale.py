"""The finale: the count of money, the brawl and the boss."""

from collections.abc import Sequence

from companion.engine.chance import Contest, Request
from companion.engine.events import WentOut
from companion.engine.model import PlayerId
from companion.games.suburban_assassin import events
from companion.games.suburban_assassin.state import BLOCKS, SURPRISES, WOUND, Phase, Suburb

BLOCK_ODDS = f"8 to 10 blocks (3 in 10). Otherwise they lose {WOUND}."


class Finale(Suburb):
    @property
    def brawlers(self) -> list[PlayerId]:
        return [player for player in self.still_in if player != self.boss]

    @property
    def fighters(self) -> list[PlayerId]:
        return self.brawlers if self.phase == "brawl" else self.still_in

    @property
    def rivals(self) -> list[PlayerId]:
        return [player for player in self.fighters if player != self.turn]

    @property
    def yet_to_count(self) -> list[PlayerId]:
        return [player for player in self.still_in if self.players[player].money is None]

    @property
    def surprise_is_due(self) -> bool:
        return self.phase == "boss" and not self.surprise_tried

    def begin_finale(self) -> None:
        self.phase, self.turn, self.contest, self.bout = "money", None, None, 0
        self.spinning, self.lying_low, self.returning, self.movers = [], [], [], []
        self.tell(events.TrackEnded())
        absent = [
            player
            for player in self.still_in
            if self.players[player].buried or (self.players[player].dead and self.options.dead_stay_out)
        ]
        # If the house rules would leave nobody to fight it, everybody does.
        for player in absent if absent != self.still_in else ():
            self.players[player].out = True
            self.tell(WentOut(player=player))
        for player in self.still_in:
            seated = self.players[player]
            seated.get_up()
            seated.loses_next_round = seated.loses_this_round = False
        if len(self.still_in) > 1:
            self.tell(events.CountMoney())

    def step_finale(self) -> bool:
        """Take the next step that needs nobody, if there is one."""
        if self.boss is None:
            return self.find_richest()
        phase: Phase = "brawl" if len(self.brawlers) > 1 else "boss"
        if phase != self.phase:
            self.phase = phase
            self.call_off()
            self.tell(events.TakePlaces(boss=self.boss, survivor=self.brawlers[0] if phase == "boss" else None))
        if self.turn is None and self.contest is None and not self.surprise_is_due:
            self.spin_off(self.fighters)
        elif self.turn and self.target is None and len(self.rivals) == 1:
            self.aim(self.rivals[0])
        return False

    def find_richest(self) -> bool:
        if self.contest or self.yet_to_count:
            return False
        most = max(self.players[player].money or 0 for player in self.still_in)
        richest = [player for player in self.still_in if self.players[player].money == most]
        if len(richest) == 1:
            self.crown(richest[0])
        else:
            self.spin_off(richest)
        return True

    def crown(self, player: PlayerId) -> None:
        self.boss = player
        self.tell(events.BecameBoss(player=player))

    def spin_off(self, players: list[PlayerId]) -> None:
        self.bout += 1
        self.contest = Contest(players=players)

    def call_off(self) -> None:
        self.contest = self.turn = self.target = None

    def take_strike(self, player: PlayerId) -> None:
        self.turn = player
        if len(self.rivals) > 1:
            self.tell(events.Strikes(player=player))

    def aim(self, target: PlayerId) -> None:
        assert self.turn is not None
        self.target = target
        self.tell(events.Strikes(player=self.turn, target=target))

    def finale_requests(self) -> Sequence[Request]:
        if self.contest and self.boss is None:
            return self.contest.requests("richest", self.bout, "A tie for richest", "The highest spin is the boss.")
        if self.contest:
            return self.contest.requests("strike", self.bout, "Who strikes?", "The highest spin has the strike.")
        if self.target:
            ask = f"Does {self.name(self.target)} block?"
            return [
                Request("spinner", "block", self.bout, self.target, 1, ask, BLOCK_ODDS, succeeds=BLOCKS, follows=True)
            ]
        if self.surprise_is_due:
            ask, hint = "A surprise attack", f"7 to 10 takes {WOUND} from the boss (2 in 5), with no block."
            return [Request("spinner", "surprise", 1, self.brawlers[0], 1, ask, hint, succeeds=SURPRISES)]
        return ()

    def block(self, spin: int) -> None:
        assert self.turn is not None and self.target is not None
        self.land_blow(self.turn, self.target, hit=spin not in BLOCKS)
        self.call_off()

    def surprise(self, player: PlayerId, spin: int) -> None:
        assert self.boss is not None
        self.surprise_tried = True
        self.land_blow(player, self.boss, hit=spin in SURPRISES, surprise=True)

    def land_blow(self, player: PlayerId, target: PlayerId, hit: bool, surprise: bool = False) -> None:
        self.tell(events.Struck(player=player, target=target, hit=hit, surprise=surprise))
        if hit:
            seated = self.players[target]
            seated.hp = max(seated.hp - WOUND, 0)
            if not seated.hp:
                self.knock_out(target, player)
