"""What happens in suburbia.

The journal alone can retell a round: `RoundBegan`, a `CarriedOut` for each active player, an `Attacked` for each
attempt on a life, and `Died`. An empty audience is the manager alone, until the end.
"""

from collections.abc import Sequence
from typing import Literal

from companion.engine.events import Event
from companion.engine.messages import Message, Text, listed, message, plural
from companion.engine.model import Names, PlayerId
from companion.engine.moments import Moment, Staging
from companion.games.suburban_assassin.state import WOUND, Action, Means

# An attack that is "outdone" hit its target, but another killer has the credit.
Result = Literal["missed", "stopped", "outdone", "killed"]
Guess = Literal["suspect", "predict"]


def dollars(amount: int) -> Message:
    return message("−${amount:,}", amount=-amount) if amount < 0 else message("${amount:,}", amount=amount)


def _moment(staging: Staging, headline: Text, caption: Text, players: Sequence[PlayerId], seconds: float) -> Moment:
    """Every screen plays it, so that no phone tells first."""
    return Moment(staging, headline, caption, players, seconds, everywhere=True)


def _night(number: int, victims: Sequence[PlayerId], names: Names) -> list[Moment]:
    """It is made from who died and nothing else, so all quiet nights are alike."""
    falls = _moment("nightfall", message("Night falls"), message("One by one, the lights go out."), (), 3)
    scream = message("A scream from {player}'s house")
    murders = [_moment("murder", scream.given({"player": names[victim]}), "", [victim], 2) for victim in victims]
    if not victims:
        found = message("Everyone wakes up")
    elif len(victims) <= 3:
        found = plural(
            "{players} did not wake up",
            "{players} did not wake up",
            len(victims),
            players=listed(names[victim] for victim in victims),
        )
    else:
        found = plural("{count} neighbour did not wake up", "{count} neighbours did not wake up", len(victims))
    return [falls, *murders, _moment("dawn", found, message("Morning, round {round}", round=number), victims, 2.5)]


class RoundBegan(Event):
    kind, tone = "suburban.round-began", "log"
    says = message("Round {round} begins.")
    round: int


class OrdersDue(Event):
    kind, tone = "suburban.orders-due", "instruction"
    excused: list[PlayerId] = []  # the dead, the retired and whoever sits this round out

    def concerns(self, viewer: str) -> bool:
        return viewer not in self.excused

    def sentence(self, names: Names) -> Message:
        if self.excused:
            return message("Everyone who plays this round hands in a secret order: kill, defend or do nothing.")
        return message("Hand in your secret orders: kill, defend or do nothing.")


class HandedIn(Event):
    kind, tone = "suburban.handed-in", "log"
    says = message("{player} hands in an order.")
    player: PlayerId


class Ordered(Event):
    kind, tone = "suburban.ordered", "log"
    round: int
    player: PlayerId
    action: Action
    target: PlayerId | None = None

    def sentence(self, names: Names) -> Message:
        return {
            "kill": message("{player}'s order: kill {target}."),
            "defend": message("{player}'s order: defend."),
            "nothing": message("{player}'s order: do nothing."),
        }[self.action]


class Locked(Event):
    kind, tone = "suburban.locked", "log"
    says = message("The orders are locked.")


class CarriedOut(Event):
    """The order that stood at the lock, with its spin if that counted."""

    kind, tone = "suburban.carried-out", "log"
    round: int
    player: PlayerId
    action: Action
    target: PlayerId | None = None
    spin: int | None = None
    defended: bool = False

    def sentence(self, names: Names) -> Message:
        if self.action == "nothing":
            return message("{player} chose to do nothing.")
        if self.action == "defend" and self.spin:
            return message("{player} chose to defend, and spun {spin}.")
        if self.action == "defend":
            return message("{player} chose to defend.")
        if self.spin:
            return message("{player} chose to kill {target}, and spun {spin}.")
        return message("{player} chose to kill {target}.")


class Attacked(Event):
    kind, tone = "suburban.attacked", "log"
    round: int
    means: Means
    attacker: PlayerId
    target: PlayerId
    spin: int | None = None  # an ambush has none
    result: Result

    def sentence(self, names: Names) -> Message:
        weapon = {
            "order": message("{attacker}'s attack"),
            "revenge": message("{attacker}'s revenge"),
            "ambush": message("{attacker}'s tiny assassin"),
        }[self.means]
        return {
            "missed": message("{weapon} misses {target}."),
            "stopped": message("{weapon} is stopped by {target}'s defence."),
            "outdone": message("{weapon} hits {target}, but another killer has the credit."),
            "killed": message("{weapon} kills {target}."),
        }[self.result].given({"weapon": weapon.given({"attacker": names[self.attacker]})})


class Died(Event):
    kind, tone, cue = "suburban.died", "headline", "out"
    reveals = True
    round: int
    means: Means
    players: list[PlayerId]

    def sentence(self, names: Names) -> Message:
        count = len(self.players)
        if self.means == "revenge":
            return plural("{players} is killed in revenge", "{players} are killed in revenge", count)
        if self.means == "ambush":
            return plural("{players} is killed by a tiny assassin", "{players} are killed by a tiny assassin", count)
        return plural("{players} is dead", "{players} are dead", count)

    def moments(self, names: Names) -> Sequence[Moment]:
        if self.means == "order":
            return _night(self.round, self.players, names)
        one_by_one = (self.model_copy(update={"players": [victim]}) for victim in self.players)
        return [_moment("murder", each.words(names), "", each.players, 2.5) for each in one_by_one]


class LayDown(Event):
    kind, tone = "suburban.lay-down", "instruction"
    players: list[PlayerId]
    for_good: bool = False

    def concerns(self, viewer: str) -> bool:
        # Their own phone says it larger.
        return viewer not in self.players

    def sentence(self, names: Names) -> Message:
        if self.for_good:
            return plural(
                "{players}, take your pawn off the board.",
                "{players}, take your pawn off the board.",
                len(self.players),
            )
        return plural(
            "{players}, lay your pawn down where it is.",
            "{players}, lay your pawn down where it is.",
            len(self.players),
        )


class NobodyDied(Event):
    kind, tone = "suburban.nobody-died", "headline"
    reveals = True
    says = message("A quiet night: nobody died")
    round: int

    def moments(self, names: Names) -> Sequence[Moment]:
        return _night(self.round, (), names)


class Guessed(Event):
    kind, tone = "suburban.guessed", "log"
    player: PlayerId
    guess: Guess
    target: PlayerId

    def sentence(self, names: Names) -> Message:
        if self.guess == "suspect":
            return message("{player} suspects {target}.")
        return message("{player} expects {target} to die tonight.")


class Marked(Event):
    """The guess that counted."""

    kind, tone = "suburban.marked", "log"
    round: int
    player: PlayerId
    guess: Guess
    target: PlayerId
    right: bool

    def sentence(self, names: Names) -> Message:
        return {
            ("suspect", True): message("{player} rightly names {target} as the killer."),
            ("suspect", False): message("{player} wrongly suspects {target}."),
            ("predict", True): message("{player} saw {target}'s death coming."),
            ("predict", False): message("{player} wrongly expected {target} to die."),
        }[self.guess, self.right]


class StayedDead(Event):
    kind = "suburban.stayed-dead"
    says = message("{player} stays dead.")
    round: int
    player: PlayerId


class CameBack(Event):
    kind, tone = "suburban.came-back", "headline"
    says = message("{player} was only lying low")
    round: int
    player: PlayerId

    def moments(self, names: Names) -> Sequence[Moment]:
        return [_moment("revival", self.words(names), message("The lights are back on."), [self.player], 3)]


class LearnedKiller(Event):
    kind, tone = "suburban.learned-killer", "log"
    says = message("{player} was killed by {killer}.")
    player: PlayerId
    killer: PlayerId


class StandUp(Event):
    kind, tone = "suburban.stand-up", "instruction"
    player: PlayerId
    other_pawns: int

    def sentence(self, names: Names) -> Message:
        if self.other_pawns == 1:
            return message(
                "{player}, stand your pawn anywhere up to the other pawn. Just behind the leader is allowed."
            )
        return message("{player}, stand your pawn anywhere between the other pawns. Just behind the leader is allowed.")


class Returned(Event):
    kind = "suburban.returned"
    player: PlayerId
    square: str | None = None

    def sentence(self, names: Names) -> Message:
        if self.square:
            return message("{player} is back on {square}, and moves again next round.")
        return message("{player} is back, and moves again next round.")


class HasNoRevenge(Event):
    """It is told only when the whole table can see that there is none."""

    kind = "suburban.has-no-revenge"
    player: PlayerId
    for_revenge: bool = False

    def sentence(self, names: Names) -> Message:
        if self.for_revenge:
            return message("{player} was killed in revenge, and gets no revenge for that.")
        return message("{player}'s killer is out of reach, so there is no revenge.")


class NeverKilled(Event):
    """The referee has taken back their last death on the track, so the reveal leaves it out."""

    kind, tone = "suburban.never-killed", "log"
    says = message("The attack that killed {player} is struck from the record.")
    player: PlayerId


class SworeRevenge(Event):
    kind, tone = "suburban.swore-revenge", "log"
    says = message("{player} goes after {target}.")
    round: int
    player: PlayerId
    target: PlayerId


class Landed(Event):
    kind = "suburban.landed"
    player: PlayerId
    square: str | None = None

    def sentence(self, names: Names) -> Message:
        return message("{player} lands on {square}.") if self.square else message("{player} has moved.")


class AllMoved(Event):
    kind = "suburban.all-moved"
    says = message("Everyone has moved.")


class Retired(Event):
    kind, tone = "suburban.retired", "headline"
    says = message("{player} retires")
    player: PlayerId


class HasChildren(Event):
    kind = "suburban.has-children"
    player: PlayerId
    count: int

    def sentence(self, names: Names) -> Message:
        return plural("{player} has {count} tiny assassin.", "{player} has {count} tiny assassins.", self.count)


class Placed(Event):
    kind = "suburban.placed"
    player: PlayerId
    squares: list[str]

    def sentence(self, names: Names) -> Message:
        if self.squares:
            return message("{player}'s tiny assassins wait on {squares}.", squares=listed(self.squares))
        return message("{player}'s tiny assassins are all at home.")


class WentHome(Event):
    kind, tone = "suburban.went-home", "instruction"
    player: PlayerId
    square: str | None = None

    def sentence(self, names: Names) -> Message:
        if self.square:
            return message("{player}, take your tiny assassin home from {square}.")
        return message("{player}, take your tiny assassin home.")


class FoughtOff(Event):
    kind, tone = "suburban.fought-off", "headline"
    says = message("{player}'s defence stops a tiny assassin")
    player: PlayerId


class KnivesOut(Event):
    kind, tone = "suburban.knives-out", "headline"
    players: list[PlayerId]

    def sentence(self, names: Names) -> Message:
        return plural("{players} is in a knife fight", "{players} are in a knife fight", len(self.players))

    def moments(self, names: Names) -> Sequence[Moment]:
        return [_moment("strike", message("Knife fight!"), message("The highest spin wins."), self.players, 1.5)]


class WonKnifeFight(Event):
    kind, tone = "suburban.won-knife-fight", "headline"
    says = message("{player} wins the knife fight")
    round: int
    player: PlayerId
    losers: list[PlayerId]


class LostTurn(Event):
    kind, tone = "suburban.lost-turn", "instruction"
    players: list[PlayerId]

    def sentence(self, names: Names) -> Message:
        return plural("{players}, sit out the next round.", "{players}, sit out the next round.", len(self.players))


class TrackEnded(Event):
    kind, tone = "suburban.track-ended", "headline"
    says = message("The finale begins")


class CountMoney(Event):
    kind, tone = "suburban.count-money", "instruction"
    says = message("Count your money, and take off your loans.")


class Counted(Event):
    kind = "suburban.counted"
    player: PlayerId
    amount: int

    def sentence(self, names: Names) -> Message:
        return message("{player} has {amount}.", amount=dollars(self.amount))


class BecameBoss(Event):
    kind, tone = "suburban.became-boss", "headline"
    says = message("{player} is the boss")
    player: PlayerId

    def moments(self, names: Names) -> Sequence[Moment]:
        caption = message("The richest assassin waits in Millionaire Acres.")
        return [_moment("news", self.words(names), caption, [self.player], 2.5)]


class TakePlaces(Event):
    kind, tone = "suburban.take-places", "instruction"
    boss: PlayerId
    survivor: PlayerId | None = None

    def sentence(self, names: Names) -> Message:
        if self.survivor:
            return message("{survivor}, go after {boss} in Millionaire Acres.")
        return message("{boss}, wait in Millionaire Acres. The rest of you, go to Countryside Estates.")

    def moments(self, names: Names) -> Sequence[Moment]:
        if not self.survivor:
            return ()
        headline = message("{survivor} creeps up on {boss}").given(self.parts(names))
        return [_moment("news", headline, message("A 7 or more surprises the boss."), [self.survivor, self.boss], 2.5)]


class Strikes(Event):
    kind = "suburban.strikes"
    player: PlayerId
    target: PlayerId | None = None

    def sentence(self, names: Names) -> Message:
        return message("{player} strikes at {target}.") if self.target else message("{player} spun highest.")

    def moments(self, names: Names) -> Sequence[Moment]:
        if not self.target:
            return ()
        headline = message("{player} strikes at {target}").given(self.parts(names))
        return [_moment("news", headline, message("An 8 or more blocks."), [self.player, self.target], 1.2)]


class Struck(Event):
    kind, tone = "suburban.struck", "headline"
    opens_news = True
    player: PlayerId
    target: PlayerId
    hit: bool
    surprise: bool = False
    left: int = 0  # of the target's hit points

    def sentence(self, names: Names) -> Message:
        if not self.hit:
            return message("{target} saw it coming") if self.surprise else message("{target} blocks")
        if self.surprise:
            return message("{target} is surprised, and loses {wound} hit points", wound=WOUND)
        return message("{target} loses {wound} hit points", wound=WOUND)

    def moments(self, names: Names) -> Sequence[Moment]:
        left = plural("{target} has {count} hit point left.", "{target} has {count} hit points left.", self.left)
        caption = left.given({"target": names[self.target]}) if self.left else ""
        return [_moment("strike" if self.hit else "block", self.words(names), caption, [self.target], 1.6)]
