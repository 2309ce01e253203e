"""What happens in Munchkin, and what the table is told to do about it."""

from typing import Literal

from companion.engine.events import Event
from companion.engine.model import Names, PlayerId
from companion.engine.words import counted, listed, signed
from companion.games.munchkin.character import titled


def bribe_words(treasures: int, note: str | None) -> str:
    return listed(filter(None, [treasures and counted(treasures, "treasure"), note])) or "nothing"


def looting_words(order: list[list[PlayerId]], name: Names) -> str:
    ranks = (listed(name[player] for player in tied) + (" (roll for it)" if len(tied) > 1 else "") for tied in order)
    return ", then ".join(ranks)


class Dealt(Event):
    kind, tone = "munchkin.dealt", "instruction"
    player: PlayerId | None = None

    def words(self, name: Names) -> str:
        return f"{name[self.player] if self.player else 'Everyone'}, draw 4 Door and 4 Treasure cards."


class TurnBegan(Event):
    kind, tone = "munchkin.turn-began", "headline"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]}'s turn"


class CameBack(Event):
    kind = "munchkin.came-back"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} is back from the dead."


class Levelled(Event):
    kind = "munchkin.levelled"
    player: PlayerId
    level: int
    by: int
    held: Literal["dead", "top", "bottom"] | None = None  # why it moved less than was asked

    def words(self, name: Names) -> str:
        verb = "goes up to" if self.by > 0 else "drops to" if self.by else "stays at"
        why = {
            None: "",
            "dead": ": the dead gain nothing",
            "top": ": the last level takes a kill",
            "bottom": ": there is none lower",
        }[self.held]
        return f"{name[self.player]} {verb} level {self.level}{why}."


class Geared(Event):
    # Logged only, so that counting up new treasure leaves the instruction to draw it on screen.
    kind, tone = "munchkin.geared", "log"
    player: PlayerId
    gear: int
    by: int

    def words(self, name: Names) -> str:
        return f"{name[self.player]}'s gear changes by {signed(self.by)} and is now {signed(self.gear)}."


class Became(Event):
    kind = "munchkin.became"
    player: PlayerId
    trait: Literal["class", "race", "sex"]
    now: list[str]
    doubled: bool = False

    def words(self, name: Names) -> str:
        now = listed(map(titled, self.now)) or {"class": "none", "race": "Human", "sex": "not noted"}[self.trait]
        card = f", with {'Super Munchkin' if self.trait == 'class' else 'Half-Breed'}" if self.doubled else ""
        return f"{name[self.player]}'s {self.trait} is now {now}{card}."


class Cursed(Event):
    kind = "munchkin.cursed"
    player: PlayerId
    curse: str
    lifted: bool = False

    def words(self, name: Names) -> str:
        return f"{name[self.player]} is {'rid of' if self.lifted else 'under'} a curse: {self.curse}."


class Sold(Event):
    kind, tone = "munchkin.sold", "instruction"
    player: PlayerId
    gold: int

    def words(self, name: Names) -> str:
        return f"{name[self.player]}, discard the items sold for {self.gold:,} gold. There is no change."


class ItemMoved(Event):
    kind = "munchkin.item-moved"
    player: PlayerId
    item: str
    verb: Literal["lists", "equips", "puts away", "loses", "sells", "gives"]
    to: PlayerId | None = None

    def words(self, name: Names) -> str:
        return f"{name[self.player]} {self.verb} {self.item}{f' to {name[self.to]}' if self.to else ''}."


class Cheated(Event):
    kind = "munchkin.cheated"
    player: PlayerId
    item: str
    stopped: bool = False

    def words(self, name: Names) -> str:
        if self.stopped:
            return f"{name[self.player]} no longer cheats to use {self.item}."
        return f"{name[self.player]} cheats, and may use {self.item} whoever it is meant for."


class Warned(Event):
    kind, tone = "munchkin.warned", "instruction"
    player: PlayerId
    warning: str

    def words(self, name: Names) -> str:
        return f"{name[self.player]}, check your cards: {self.warning}."


class Died(Event):
    kind, tone, cue = "munchkin.died", "headline", "out"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} dies"


class Looted(Event):
    kind, tone = "munchkin.looted", "instruction"
    order: list[list[PlayerId]]

    def words(self, name: Names) -> str:
        if not self.order:
            return "Nobody is alive to loot the body. Discard its cards."
        return f"Take one card each from the body: {looting_words(self.order, name)}. Discard the rest."


class Met(Event):
    kind = "munchkin.met"
    fighter: PlayerId
    monster: int
    level: int

    def words(self, name: Names) -> str:
        if self.monster == 1:
            return f"{name[self.fighter]} meets a level {self.level} monster."
        return f"Monster {self.monster}, of level {self.level}, joins the fight."


class Enhanced(Event):
    kind = "munchkin.enhanced"
    monster: int
    by: int
    treasures: int

    def words(self, name: Names) -> str:
        treasure = f", and its treasure {signed(self.treasures)}" if self.treasures else ""
        return f"Monster {self.monster} gets {signed(self.by)}{treasure}."


class Boosted(Event):
    kind = "munchkin.boosted"
    side: str
    by: int

    def words(self, name: Names) -> str:
        return f"A one-shot: {signed(self.by)} for the {self.side}."


class Helped(Event):
    kind = "munchkin.helped"
    player: PlayerId
    stopped: bool = False

    def words(self, name: Names) -> str:
        return f"{name[self.player]} {'stops helping' if self.stopped else 'helps'}."


class Bribed(Event):
    kind = "munchkin.bribed"
    helper: PlayerId
    treasures: int
    note: str | None

    def words(self, name: Names) -> str:
        return f"{name[self.helper]} is promised {bribe_words(self.treasures, self.note)}."


class BribeDue(Bribed):
    kind, tone = "munchkin.bribe-due", "instruction"

    def words(self, name: Names) -> str:
        return f"Pay {name[self.helper]} as agreed: {bribe_words(self.treasures, self.note)}."


class Removed(Event):
    kind = "munchkin.removed"
    monster: int
    last: bool

    def words(self, name: Names) -> str:
        if self.last:
            return f"Monster {self.monster} leaves and takes its treasure. The fight is over, and gives no level."
        return f"Monster {self.monster} leaves, with its level and treasure."


class LeftTreasure(Removed):
    kind = "munchkin.left-treasure"

    def words(self, name: Names) -> str:
        if self.last:
            return f"Monster {self.monster} leaves without its treasure. The fight is over, and gives no level."
        return f"Monster {self.monster} leaves without its treasure, which is drawn once no monster is left."


class Slain(Event):
    kind = "munchkin.slain"
    monster: int

    def words(self, name: Names) -> str:
        return f"A card kills monster {self.monster}. Its levels and treasure are paid only if the fight is won."


class HandedOver(Event):
    kind, tone = "munchkin.handed-over", "headline"
    player: PlayerId
    to: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.to]} takes over the fight from {name[self.player]}"


class Killed(Event):
    kind, tone = "munchkin.killed", "headline"
    party: list[PlayerId]
    monsters: int

    def words(self, name: Names) -> str:
        who, verb = listed(name[player] for player in self.party), "kills" if len(self.party) == 1 else "kill"
        return f"{who} {verb} {'the monster' if self.monsters == 1 else f'{self.monsters} monsters'}"


class Rewarded(Event):
    kind, tone = "munchkin.rewarded", "instruction"
    player: PlayerId
    treasures: int
    face_up: bool

    def words(self, name: Names) -> str:
        if not self.treasures:
            return "There is no treasure to draw."
        cards = counted(self.treasures, "Treasure card")
        return f"{name[self.player]}, draw {cards} face {'up' if self.face_up else 'down'}."


class Ran(Event):
    kind, tone = "munchkin.ran", "headline"
    party: list[PlayerId]

    def words(self, name: Names) -> str:
        return f"{listed(name[player] for player in self.party)} {'runs' if len(self.party) == 1 else 'run'} away"


class Rolled(Event):
    player: PlayerId
    monster: int | None  # None if it is the only one
    modifier: int

    @property
    def aided(self) -> str:
        return f" with {signed(self.modifier)} on the roll" if self.modifier else ""


class Escaped(Rolled):
    kind, tone = "munchkin.escaped", "headline"

    def words(self, name: Names) -> str:
        return f"{name[self.player]} escapes{f' monster {self.monster}' if self.monster else ''}{self.aided}"


class Caught(Rolled):
    kind, tone = "munchkin.caught", "instruction"

    def words(self, name: Names) -> str:
        monster = f"monster {self.monster}" if self.monster else "the monster"
        return f"{name[self.player]} is caught by {monster}{self.aided}. Read out its Bad Stuff, which happens now."


class SlippedAway(Event):
    kind, tone = "munchkin.slipped-away", "headline"
    player: PlayerId
    monster: int | None  # None if it is the only one

    def words(self, name: Names) -> str:
        if self.monster:
            return f"{name[self.player]} escapes monster {self.monster} with a card"
        return f"{name[self.player]} escapes with a card"


class Rerolled(Event):
    kind, tone = "munchkin.rerolled", "instruction"
    player: PlayerId
    monster: int | None  # None if it is the only one

    def words(self, name: Names) -> str:
        if self.monster:
            return f"{name[self.player]}'s failed roll for monster {self.monster} does not count. Roll again."
        return f"{name[self.player]}'s failed roll does not count. Roll again."


class CalledOff(Event):
    kind = "munchkin.called-off"

    def words(self, name: Names) -> str:
        return "The fight is over, with no reward."
