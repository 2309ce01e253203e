"""What happens in Munchkin, and what the table is told to do about it."""

from collections.abc import Sequence
from typing import Literal

from companion.engine.events import Event
from companion.engine.messages import Message, Text, as_heading, joined, listed, message, plural, recalled
from companion.engine.model import Names, PlayerId
from companion.engine.moments import Moment, Staging
from companion.games.munchkin import words
from companion.games.munchkin.state import ItemProblem, Side

# Why a level moved less than was asked.
Held = Literal["dead", "top", "bottom"] | None
# Shorter than the seconds that the table has to interfere, so that the TV is back on the fight before they are up.
GLIMPSE_SECONDS = 1.4


def _glimpse(staging: Staging, said: Text, *players: PlayerId) -> list[Moment]:
    return [Moment(staging, as_heading(said), players=players, seconds=GLIMPSE_SECONDS)]


class Dealt(Event):
    kind, tone = "munchkin.dealt", "instruction"
    player: PlayerId | None = None

    def sentence(self, names: Names) -> Message:
        if self.player:
            return message("{player}, draw 4 Door and 4 Treasure cards.")
        return message("Everyone, draw 4 Door and 4 Treasure cards.")


class TurnBegan(Event):
    kind, tone = "munchkin.turn-began", "headline"
    says = message("{player}'s turn")
    player: PlayerId

    def moments(self, names: Names) -> Sequence[Moment]:
        return _glimpse("news", self.words(names), self.player)


class CameBack(Event):
    kind = "munchkin.came-back"
    says = message("{player} is back from the dead.")
    player: PlayerId


class Levelled(Event):
    kind = "munchkin.levelled"
    player: PlayerId
    level: int
    by: int
    held: Held = None

    def sentence(self, names: Names) -> Message:
        if self.held == "dead":
            return message("{player} stays at level {level}: the dead gain nothing.")
        if self.held == "top" and self.by > 0:
            return message("{player} goes up to level {level}. Only a kill gives the last level.")
        if self.held == "top":
            return message("{player} stays at level {level}. Only a kill gives the last level.")
        if self.held and self.by:
            return message("{player} drops to level {level}, which is the lowest.")
        if self.held:
            return message("{player} stays at level {level}, which is the lowest.")
        if self.by > 0:
            return message("{player} goes up to level {level}.")
        return message("{player} drops to level {level}.") if self.by else message("{player} stays at level {level}.")

    def moments(self, names: Names) -> Sequence[Moment]:
        return _glimpse("news", self.words(names), self.player) if self.by else ()


class Geared(Event):
    # Logged only, so that counting up new treasure leaves the instruction to draw it on screen.
    kind, tone = "munchkin.geared", "log"
    says = message("{player}'s gear changes by {by:+} and is now {gear:+}.")
    player: PlayerId
    gear: int
    by: int


class Became(Event):
    kind = "munchkin.became"
    player: PlayerId
    trait: Literal["class", "race", "sex"]
    now: list[str]
    doubled: bool = False

    def sentence(self, names: Names) -> Message:
        said = {
            ("class", False): message("{player}'s class is now {now}."),
            ("class", True): message("{player}'s class is now {now}, with Super Munchkin."),
            ("race", False): message("{player}'s race is now {now}."),
            ("race", True): message("{player}'s race is now {now}, with Half-Breed."),
            ("sex", False): message("{player}'s sex is now {now}."),
        }
        none = {"class": message("none"), "race": message("Human"), "sex": message("not noted")}
        return said[self.trait, self.doubled].given({"now": listed(map(words.titled, self.now)) or none[self.trait]})


class Cursed(Event):
    kind = "munchkin.cursed"
    player: PlayerId
    curse: str
    lifted: bool = False

    def sentence(self, names: Names) -> Message:
        if self.lifted:
            return message("{player} is rid of a curse: {curse}.", curse=words.curse(self.curse))
        return message("{player} is under a curse: {curse}.", curse=words.curse(self.curse))


class Sold(Event):
    kind, tone = "munchkin.sold", "instruction"
    says = message("{player}, discard the items sold for {gold:,} gold. You get no gold back.")
    player: PlayerId
    gold: int


class ItemMoved(Event):
    kind = "munchkin.item-moved"
    player: PlayerId
    item: str
    verb: Literal["lists", "equips", "puts away", "loses", "sells", "gives"]
    to: PlayerId | None = None

    def sentence(self, names: Names) -> Message:
        return {
            "lists": message("{player} now has {item}."),
            "equips": message("{player} equips {item}."),
            "puts away": message("{player} puts away {item}."),
            "loses": message("{player} loses {item}."),
            "sells": message("{player} sells {item}."),
            "gives": message("{player} gives {item} to {to}."),
        }[self.verb]


class Cheated(Event):
    kind = "munchkin.cheated"
    player: PlayerId
    item: str
    stopped: bool = False

    def sentence(self, names: Names) -> Message:
        if self.stopped:
            return message("{player} no longer cheats to use {item}.")
        return message("{player} cheats, and may use {item} whoever it is meant for.")


class Warned(Event):
    kind, tone = "munchkin.warned", "instruction"
    player: PlayerId
    problems: list[ItemProblem] = []
    # The id of a message. Release 0.1.0 stored the problems here too, in English.
    warning: str = ""

    def sentence(self, names: Names) -> Message:
        warning = joined(map(words.problem, self.problems), "; ") or recalled(self.warning)
        return message("{player}, check your cards: {warning}.", warning=warning)


class Died(Event):
    kind, tone, cue = "munchkin.died", "headline", "out"
    says = message("{player} dies")
    player: PlayerId

    def moments(self, names: Names) -> Sequence[Moment]:
        return [Moment("out", self.words(names), message("Everyone else loots the body."), [self.player], seconds=3)]


class Looted(Event):
    kind, tone = "munchkin.looted", "instruction"
    order: list[list[PlayerId]]

    def sentence(self, names: Names) -> Message:
        if not self.order:
            return message("Nobody is alive to loot the body. Discard its cards.")
        order = words.looting(self.order, names)
        return message("Take one card each from the body: {order}. Discard the rest.", order=order)


class _Card(Event):
    player: PlayerId | None = None  # who played it, if that is known


class Met(_Card):
    kind = "munchkin.met"
    fighter: PlayerId
    monster: int
    level: int

    def sentence(self, names: Names) -> Message:
        if self.monster == 1:
            return message("{fighter} meets a level {level} monster.")
        if self.player:
            return message("{player} added a level {level} monster to the fight.")
        return message("Monster {monster}, of level {level}, joins the fight.")

    def moments(self, names: Names) -> Sequence[Moment]:
        return _glimpse("strike", self.words(names), self.player or self.fighter)


class Enhanced(_Card):
    kind = "munchkin.enhanced"
    monster: int
    by: int
    treasures: int
    alone: bool = False  # it is the only monster, and so needs no number

    def sentence(self, names: Names) -> Message:
        which = message("the monster") if self.alone else message("monster {number}", number=self.monster)
        said = {
            (True, False): message("{player} gave {which} {by:+}."),
            (True, True): message("{player} gave {which} {by:+}, and its treasure {treasures:+}."),
            (False, False): message("A card gave {which} {by:+}."),
            (False, True): message("A card gave {which} {by:+}, and its treasure {treasures:+}."),
        }
        return said[bool(self.player), bool(self.treasures)].given({"which": which})

    def moments(self, names: Names) -> Sequence[Moment]:
        return _glimpse("strike" if self.by > 0 else "block", self.words(names), self.player) if self.player else ()


class Boosted(_Card):
    kind = "munchkin.boosted"
    side: Side
    by: int
    # Who was on each side. Earlier releases did not store it.
    party: list[PlayerId] = []
    monsters: int = 0

    def sentence(self, names: Names) -> Message:
        whom: Text
        if self.side == "monsters":
            whom = message("the monster") if self.monsters == 1 else message("the monsters")
        elif self.player in self.party:
            return message("{player} played a card for {by:+}.")
        else:
            whom = listed(names[player] for player in self.party) or message("the party")
        said = message("{player} gave {whom} {by:+}.") if self.player else message("A card gave {whom} {by:+}.")
        return said.given({"whom": whom})

    def moments(self, names: Names) -> Sequence[Moment]:
        hurts = (self.side == "monsters") == (self.by > 0)
        return _glimpse("strike" if hurts else "block", self.words(names), self.player) if self.player else ()


class AskedForHelp(Event):
    kind = "munchkin.asked-for-help"
    fighter: PlayerId
    player: PlayerId | None = None

    def sentence(self, names: Names) -> Message:
        if self.player:
            return message("{fighter} asks {player} for help.")
        return message("{fighter} no longer asks for help.")


class OfferedHelp(Event):
    kind = "munchkin.offered-help"
    says = message("{player} offers to help {fighter}, with {adds:+}.")
    player: PlayerId
    fighter: PlayerId
    adds: int


class RefusedHelp(Event):
    kind = "munchkin.refused-help"
    says = message("{player} will not help {fighter}.")
    player: PlayerId
    fighter: PlayerId

    def moments(self, names: Names) -> Sequence[Moment]:
        return _glimpse("news", self.words(names), self.player)


class Helped(Event):
    kind = "munchkin.helped"
    player: PlayerId
    stopped: bool = False

    def sentence(self, names: Names) -> Message:
        return message("{player} stops helping.") if self.stopped else message("{player} joins the fight to help.")

    def moments(self, names: Names) -> Sequence[Moment]:
        return _glimpse("news" if self.stopped else "block", self.words(names), self.player)


class Bribed(Event):
    kind = "munchkin.bribed"
    says = message("{helper} is promised {bribe}.")
    helper: PlayerId
    treasures: int
    note: str | None

    def sentence(self, names: Names) -> Message:
        return self.says.given({"bribe": words.bribe(self.treasures, self.note)})


class BribeDue(Bribed):
    kind, tone = "munchkin.bribe-due", "instruction"
    says = message("Pay {helper} as agreed: {bribe}.")


class Removed(Event):
    kind = "munchkin.removed"
    monster: int
    last: bool

    def sentence(self, names: Names) -> Message:
        if self.last:
            return message("Monster {monster} leaves and takes its treasure. The fight is over, and gives no level.")
        return message("Monster {monster} leaves, with its level and treasure.")


class LeftTreasure(Removed):
    kind = "munchkin.left-treasure"

    def sentence(self, names: Names) -> Message:
        if self.last:
            return message("Monster {monster} leaves without its treasure. The fight is over, and gives no level.")
        return message("Monster {monster} leaves without its treasure, which is drawn once no monster is left.")


class Slain(Event):
    kind = "munchkin.slain"
    says = message("A card kills monster {monster}. Its levels and treasure are paid only if the fight is won.")
    monster: int


class HandedOver(Event):
    kind, tone = "munchkin.handed-over", "headline"
    says = message("{to} takes over the fight from {player}")
    player: PlayerId
    to: PlayerId


class Killed(Event):
    kind, tone = "munchkin.killed", "headline"
    party: list[PlayerId]
    monsters: int

    def sentence(self, names: Names) -> Message:
        if self.monsters == 1:
            return plural("{party} kills the monster", "{party} kill the monster", len(self.party))
        return plural("{party} kills {monsters} monsters", "{party} kill {monsters} monsters", len(self.party))

    def moments(self, names: Names) -> Sequence[Moment]:
        return [Moment("strike", self.words(names), players=self.party)]


class Rewarded(Event):
    kind, tone = "munchkin.rewarded", "instruction"
    player: PlayerId
    treasures: int
    face_up: bool

    def sentence(self, names: Names) -> Message:
        if not self.treasures:
            return message("There is no treasure to draw.")
        cards = plural("{count} Treasure card", "{count} Treasure cards", self.treasures)
        if self.face_up:
            return message("{player}, draw {cards} face up.", cards=cards)
        return message("{player}, draw {cards} face down.", cards=cards)


class Ran(Event):
    kind, tone = "munchkin.ran", "headline"
    party: list[PlayerId]

    def sentence(self, names: Names) -> Message:
        return plural("{party} runs away", "{party} run away", len(self.party))

    def moments(self, names: Names) -> Sequence[Moment]:
        return _glimpse("news", self.words(names), *self.party)


class _OfARunner(Event):
    player: PlayerId
    monster: int | None  # None if it is the only one


class _GotAway(_OfARunner):
    def moments(self, names: Names) -> Sequence[Moment]:
        return [Moment("block", self.words(names), players=[self.player])]


class Escaped(_GotAway):
    kind, tone = "munchkin.escaped", "headline"
    modifier: int

    def sentence(self, names: Names) -> Message:
        if self.monster and self.modifier:
            return message("{player} escapes monster {monster} with {modifier:+} on the roll")
        if self.modifier:
            return message("{player} escapes with {modifier:+} on the roll")
        return message("{player} escapes monster {monster}") if self.monster else message("{player} escapes")


class Caught(_OfARunner):
    kind, tone = "munchkin.caught", "instruction"
    modifier: int

    def sentence(self, names: Names) -> Message:
        caught = {
            (False, False): message("{player} is caught by the monster."),
            (False, True): message("{player} is caught by the monster with {modifier:+} on the roll."),
            (True, False): message("{player} is caught by monster {monster}."),
            (True, True): message("{player} is caught by monster {monster} with {modifier:+} on the roll."),
        }[bool(self.monster), bool(self.modifier)]
        return message("{caught} Read out its Bad Stuff, which happens now.", caught=caught.given(self.parts(names)))

    def moments(self, names: Names) -> Sequence[Moment]:
        caught = message("{player} is caught!", player=names[self.player])
        return [Moment("strike", caught, message("The monster's Bad Stuff happens now."), [self.player])]


class SlippedAway(_GotAway):
    kind, tone = "munchkin.slipped-away", "headline"

    def sentence(self, names: Names) -> Message:
        if self.monster:
            return message("{player} escapes monster {monster} with a card")
        return message("{player} escapes with a card")


class Rerolled(_OfARunner):
    kind, tone = "munchkin.rerolled", "instruction"

    def sentence(self, names: Names) -> Message:
        if self.monster:
            return message("{player}'s failed roll for monster {monster} does not count. Roll again.")
        return message("{player}'s failed roll does not count. Roll again.")


class CalledOff(Event):
    kind = "munchkin.called-off"
    says = message("The fight is over, with no reward.")
