"""What happens in suburbia.

The journal alone can retell a round: `RoundBegan`, a `CarriedOut` for each active player, an `Attacked` for each
attempt on a life, and `Died`. An empty audience is the manager alone, until the end.
"""

from typing import Literal

from companion.engine.events import Event
from companion.engine.model import Names, PlayerId
from companion.engine.words import counted, listed
from companion.games.suburban_assassin.state import WOUND, Action, Means

# "outdone" hit, but another killer has the credit.
Result = Literal["missed", "stopped", "outdone", "killed"]


def order_words(action: Action, target: PlayerId | None, name: Names) -> str:
    return f"kill {name[target]}" if target else "defend" if action == "defend" else "do nothing"


def dollars(amount: int) -> str:
    return f"{'−' if amount < 0 else ''}${abs(amount):,}"


def _are(players: list[PlayerId], name: Names) -> str:
    return f"{listed(name[player] for player in players)} {'is' if len(players) == 1 else 'are'}"


class RoundBegan(Event):
    kind, tone = "suburban.round-began", "log"
    round: int

    def words(self, name: Names) -> str:
        return f"Round {self.round} begins."


class OrdersDue(Event):
    kind, tone = "suburban.orders-due", "instruction"
    excused: list[PlayerId] = []  # the dead, the retired and whoever sits this round out

    def concerns(self, viewer: str) -> bool:
        return viewer not in self.excused

    def words(self, name: Names) -> str:
        if self.excused:
            return "Everyone who plays this round hands in a secret order: kill, defend or nothing."
        return "Hand in your secret orders: kill, defend or nothing."


class HandedIn(Event):
    kind, tone = "suburban.handed-in", "log"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} hands in an order."


class Ordered(Event):
    kind, tone = "suburban.ordered", "log"
    round: int
    player: PlayerId
    action: Action
    target: PlayerId | None = None

    def words(self, name: Names) -> str:
        return f"{name[self.player]}'s order: {order_words(self.action, self.target, name)}."


class Locked(Event):
    kind, tone = "suburban.locked", "log"

    def words(self, name: Names) -> str:
        return "The orders are locked."


class CarriedOut(Event):
    """The order that stood at the lock, with its spin if that counted."""

    kind, tone = "suburban.carried-out", "log"
    round: int
    player: PlayerId
    action: Action
    target: PlayerId | None = None
    spin: int | None = None
    defended: bool = False

    def words(self, name: Names) -> str:
        spun = f", and spun {self.spin}" if self.spin else ""
        return f"{name[self.player]} chose to {order_words(self.action, self.target, name)}{spun}."


class Attacked(Event):
    kind, tone = "suburban.attacked", "log"
    round: int
    means: Means
    attacker: PlayerId
    target: PlayerId
    spin: int | None = None  # an ambush has none
    result: Result

    def words(self, name: Names) -> str:
        weapon = {"order": "attack", "revenge": "revenge", "ambush": "tiny assassin"}[self.means]
        target = name[self.target]
        result = {
            "missed": f"misses {target}",
            "stopped": f"is stopped by {target}'s defence",
            "outdone": f"hits {target}, but another killer has the credit",
            "killed": f"kills {target}",
        }[self.result]
        return f"{name[self.attacker]}'s {weapon} {result}."


class Died(Event):
    kind, tone, cue = "suburban.died", "headline", "out"
    reveals = True
    round: int
    means: Means
    players: list[PlayerId]

    def words(self, name: Names) -> str:
        how = {"order": "dead", "revenge": "killed in revenge", "ambush": "killed by a tiny assassin"}[self.means]
        return f"{_are(self.players, name)} {how}"


class LayDown(Event):
    kind, tone = "suburban.lay-down", "instruction"
    players: list[PlayerId]
    for_good: bool = False

    def words(self, name: Names) -> str:
        what = "take your pawn off the board" if self.for_good else "lay your pawn down where it is"
        return f"{listed(name[player] for player in self.players)}, {what}."


class NobodyDied(Event):
    kind, tone = "suburban.nobody-died", "headline"
    reveals = True
    round: int

    def words(self, name: Names) -> str:
        return "A quiet night: nobody died"


class StayedDead(Event):
    kind = "suburban.stayed-dead"
    round: int
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} stays dead."


class CameBack(Event):
    kind, tone = "suburban.came-back", "headline"
    round: int
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} was only lying low"


class LearnedKiller(Event):
    kind, tone = "suburban.learned-killer", "log"
    player: PlayerId
    killer: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} was killed by {name[self.killer]}."


class StandUp(Event):
    kind, tone = "suburban.stand-up", "instruction"
    player: PlayerId
    other_pawns: int

    def words(self, name: Names) -> str:
        where = "up to the other pawn" if self.other_pawns == 1 else "between the other pawns"
        return f"{name[self.player]}, stand your pawn anywhere {where}. Just behind the leader is allowed."


class Returned(Event):
    kind = "suburban.returned"
    player: PlayerId
    square: str | None = None

    def words(self, name: Names) -> str:
        where = f" on {self.square}" if self.square else ""
        return f"{name[self.player]} is back{where}, and moves again next round."


class HasNoRevenge(Event):
    """Only when the whole table can tell."""

    kind = "suburban.has-no-revenge"
    player: PlayerId
    for_revenge: bool = False

    def words(self, name: Names) -> str:
        if self.for_revenge:
            return f"{name[self.player]} was killed in revenge, and gets no revenge for that."
        return f"{name[self.player]}'s killer is out of reach, so there is no revenge."


class NeverKilled(Event):
    """The referee has taken back their last death on the track, so the reveal leaves it out."""

    kind, tone = "suburban.never-killed", "log"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"The attack that killed {name[self.player]} is struck from the record."


class SworeRevenge(Event):
    kind, tone = "suburban.swore-revenge", "log"
    round: int
    player: PlayerId
    target: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} goes after {name[self.target]}."


class Landed(Event):
    kind = "suburban.landed"
    player: PlayerId
    square: str | None = None

    def words(self, name: Names) -> str:
        return f"{name[self.player]} lands on {self.square}." if self.square else f"{name[self.player]} has moved."


class Retired(Event):
    kind, tone = "suburban.retired", "headline"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} retires"


class HasChildren(Event):
    kind = "suburban.has-children"
    player: PlayerId
    count: int

    def words(self, name: Names) -> str:
        return f"{name[self.player]} has {counted(self.count, 'tiny assassin')}."


class Placed(Event):
    kind = "suburban.placed"
    player: PlayerId
    squares: list[str]

    def words(self, name: Names) -> str:
        where = f"wait on {listed(self.squares)}" if self.squares else "are all at home"
        return f"{name[self.player]}'s tiny assassins {where}."


class WentHome(Event):
    kind, tone = "suburban.went-home", "instruction"
    player: PlayerId
    square: str | None = None

    def words(self, name: Names) -> str:
        return f"{name[self.player]}, take your tiny assassin home{f' from {self.square}' if self.square else ''}."


class FoughtOff(Event):
    kind, tone = "suburban.fought-off", "headline"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]}'s defence stops a tiny assassin"


class KnivesOut(Event):
    kind, tone = "suburban.knives-out", "headline"
    players: list[PlayerId]

    def words(self, name: Names) -> str:
        return f"{_are(self.players, name)} in a knife fight"


class WonKnifeFight(Event):
    kind, tone = "suburban.won-knife-fight", "headline"
    round: int
    player: PlayerId
    losers: list[PlayerId]

    def words(self, name: Names) -> str:
        return f"{name[self.player]} wins the knife fight"


class LostTurn(Event):
    kind, tone = "suburban.lost-turn", "instruction"
    players: list[PlayerId]

    def words(self, name: Names) -> str:
        return f"{listed(name[player] for player in self.players)}, sit out the next round."


class TrackEnded(Event):
    kind, tone = "suburban.track-ended", "headline"

    def words(self, name: Names) -> str:
        return "The finale begins"


class CountMoney(Event):
    kind, tone = "suburban.count-money", "instruction"

    def words(self, name: Names) -> str:
        return "Count your money, and take off your loans."


class Counted(Event):
    kind = "suburban.counted"
    player: PlayerId
    amount: int

    def words(self, name: Names) -> str:
        return f"{name[self.player]} has {dollars(self.amount)}."


class BecameBoss(Event):
    kind, tone = "suburban.became-boss", "headline"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} is the boss"


class TakePlaces(Event):
    kind, tone = "suburban.take-places", "instruction"
    boss: PlayerId
    survivor: PlayerId | None = None

    def words(self, name: Names) -> str:
        if self.survivor:
            return f"{name[self.survivor]}, go after {name[self.boss]} in Millionaire Acres."
        return f"{name[self.boss]}, wait in Millionaire Acres. The rest of you, go to Countryside Estates."


class Strikes(Event):
    kind = "suburban.strikes"
    player: PlayerId
    target: PlayerId | None = None

    def words(self, name: Names) -> str:
        return f"{name[self.player]} {f'strikes at {name[self.target]}' if self.target else 'has the strike'}."


class Struck(Event):
    kind, tone = "suburban.struck", "headline"
    player: PlayerId
    target: PlayerId
    hit: bool
    surprise: bool = False

    def words(self, name: Names) -> str:
        target = name[self.target]
        if self.surprise:
            return f"{target} is surprised, and loses {WOUND}" if self.hit else f"{target} saw it coming"
        return f"{target} loses {WOUND}" if self.hit else f"{target} blocks"
