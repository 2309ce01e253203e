"""What a game of Munchkin remembers, and what can be read off it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Annotated, Literal

from pydantic import Field

from companion.engine.errors import Refusal
from companion.engine.game import Game, Player
from companion.engine.messages import message
from companion.engine.model import Model, Natural, PlayerId
from companion.engine.names import name_key
from companion.engine.options import PLAYERS_REPORT, Asked, Options

Sex = Literal["male", "female"]
Slot = Literal["headgear", "armour", "footgear", "one-hand", "two-hands"]
Side = Literal["party", "monsters"]

CLASSES = ("warrior", "wizard", "thief", "cleric")
RACES = ("elf", "dwarf", "halfling")
SEXES = ("male", "female")
HANDS = {"one-hand": 1, "two-hands": 2}
# The lowest roll that escapes, before any modifier.
ESCAPE = 5
# How long the table has to interfere before a kill.
WINDOW_SECONDS = 2.6

_SHARED = Asked(message("Shared victory"), message("Whoever helps in the winning kill wins too."))
_LISTEN = Asked(message("Listen at the door"), message("Draw a Door card first. Looting then gives a Treasure."))
_GOAL = Asked(message("Winning level"), message("Choose 20 for a long game."), house_rule=True, low=2, high=99)
_EXPANSIONS = Asked(message("Expansions"), message("For 2 to 8 players, with any class or race."), True)


class MunchkinOptions(Options):
    players_report: Annotated[bool, PLAYERS_REPORT] = False
    shared_victory: Annotated[bool, _SHARED] = False
    listen_at_the_door: Annotated[bool, _LISTEN] = False
    winning_level: Annotated[int, Field(ge=2, le=9999), _GOAL] = 10
    expansions: Annotated[bool, _EXPANSIONS] = False


@lru_cache(maxsize=256)
def kind_key(kind: str) -> str:
    """Equal for two spellings of one class or race."""
    return name_key(kind.replace("-", " "))


class Item(Model):
    number: int  # its own for the whole game, whoever holds it
    name: str
    bonus: int
    gold: int
    slot: Slot | None
    big: bool
    equipped: bool
    only: str | None  # the class, race or sex that may use it
    # A card lets its owner use it, whoever it is for. None is an item saved by release 0.1.0, where every item counted.
    cheat: bool | None = Field(None, exclude_if=lambda cheat: cheat is None)


class ItemProblem(Model):
    """Against the usual limits on items. It is never refused, because cards override them."""

    about: Literal["headgear", "armour", "footgear", "hands", "big", "adds-nothing", "meant-for-another"]
    count: int = 0
    item: str = ""
    only: str = ""


class Character(Player):
    level: Natural = 1
    unlisted: int = 0  # the gear that no listed item accounts for
    items: list[Item] = []
    classes: list[str] = []
    super_munchkin: bool = False
    races: list[str] = []
    half_breed: bool = False
    sex: Sex | None = None
    curses: list[str] = []
    dead: bool = False
    redraws: bool = False  # died, and has not had a turn since
    owes_penalty: bool = False  # died under a curse, and has not said what it leaves
    # For the night's awards.
    monsters_killed: Natural = 0
    kills_helped: Natural = 0
    sabotages: Natural = 0
    getaways: Natural = 0

    @property
    def gear(self) -> int:
        return self.unlisted + sum(item.bonus for item in self.items if item.equipped and not self.is_barred_from(item))

    @property
    def strength(self) -> int:
        return self.level + self.gear

    @property
    def hand_limit(self) -> int:
        return 6 if "dwarf" in self.races else 5

    def is_a(self, kind: str) -> bool:
        """For items. An ability asks `classes` or `races` itself, so that a class called Elf has none."""
        return kind_key(kind) in map(kind_key, [*self.classes, *(self.races or ["human"]), self.sex or ""])

    def is_barred_from(self, item: Item) -> bool:
        """An item for another class or race adds nothing. One for the other sex only brings a warning."""
        return item.cheat is False and item.only is not None and item.only not in SEXES and not self.is_a(item.only)

    def item(self, number: int) -> Item:
        for item in self.items:
            if item.number == number:
                return item
        raise Refusal(message("{player} has no such item.", player=self.name))

    def item_problems(self) -> Iterator[ItemProblem]:
        worn = [item for item in self.items if item.equipped]
        for slot in ("headgear", "armour", "footgear"):
            if (count := sum(item.slot == slot for item in worn)) > 1:
                yield ItemProblem(about=slot, count=count)
        if (hands := sum(HANDS.get(item.slot or "", 0) for item in worn)) > 2:
            yield ItemProblem(about="hands", count=hands)
        if (big := sum(item.big for item in self.items)) > 1 and "dwarf" not in self.races:
            yield ItemProblem(about="big", count=big)
        for item in worn:
            if item.only and not item.cheat and not self.is_a(item.only):
                barred = self.is_barred_from(item)
                yield ItemProblem(
                    about="adds-nothing" if barred else "meant-for-another", item=item.name, only=item.only
                )


class Monster(Model):
    number: int
    level: int
    treasures: int  # enhancers can take it below 0
    levels: int
    enhanced: int = 0
    # Where it is known: who added it to the fight, and whose enhancers make up `enhanced`.
    added_by: PlayerId | None = None
    enhanced_by: dict[PlayerId, int] = {}

    @property
    def strength(self) -> int:
        return self.level + self.enhanced

    @property
    def hoard(self) -> int:
        return max(self.treasures, 0)


class FailedRoll(Model):
    monster: int
    place: int  # in the runner's list of escapes


class Runner(Model):
    chased_by: list[int]  # the monsters still to roll for, the next one first
    modifier: int = 0
    once: int = 0  # for the roll that is being made
    failed: FailedRoll | None = None  # the last roll, if it failed
    rerolled: list[int] = []  # a monster for each roll that was taken back


class Bribe(Model):
    treasures: int
    note: str | None


class Combat(Model):
    fighter: PlayerId
    helper: PlayerId | None = None
    # Help takes two: whom the fighter has asked, and who has offered.
    asked: PlayerId | None = None
    offers: list[PlayerId] = []
    bribe: Bribe | None = None
    monsters: list[Monster] = []
    slain: list[Monster] = []  # by a card; they pay if the fight is won
    left_behind: int = 0  # the treasures of monsters that went without them
    shaken_off: list[int] = []  # the monsters that were removed after running began
    arrived: int = 0
    boosts: dict[Side, int] = {"party": 0, "monsters": 0}
    boosted_by: dict[Side, dict[PlayerId, int]] = {}  # the part of `boosts` whose authors are known
    runners: dict[PlayerId, Runner] = {}
    # The screens start the 2.6 seconds again whenever it differs.
    changes: int = 0

    @property
    def party(self) -> list[PlayerId]:
        return [self.fighter, self.helper] if self.helper else [self.fighter]

    @property
    def running(self) -> bool:
        return bool(self.runners)

    @property
    def against(self) -> int:
        return sum(monster.strength for monster in self.monsters) + self.boosts["monsters"]

    @property
    def prey(self) -> list[Monster]:
        """The monsters that a kill pays for."""
        return self.monsters + self.slain

    @property
    def pursuers(self) -> list[int]:
        """The monsters that the party began to run from."""
        return sorted([*(monster.number for monster in self.monsters), *self.shaken_off])

    @property
    def treasures(self) -> int:
        return sum(monster.hoard for monster in self.prey) + self.left_behind

    @property
    def levels(self) -> int:
        return sum(monster.levels for monster in self.prey)

    def monster(self, number: int) -> Monster:
        for monster in self.monsters:
            if monster.number == number:
                return monster
        raise Refusal(message("There is no monster {number} in this fight.", number=number))


class Dungeon(Game[Character]):
    adjustable = {"level": message("level"), "gear": message("gear"), "strength": message("strength")}

    options: MunchkinOptions
    combat: Combat | None = None
    # The fight that the party last ran from, which a second roll opens again.
    fled: Combat | None = None
    fought: bool = False  # this turn
    escapes: dict[PlayerId, list[bool]] = {}
    runs: int = 0
    items_listed: int = 0
    # The party of the winning kill, kept so that a correction afterwards does not lose a shared victory.
    victors: list[PlayerId] = []

    @property
    def classes(self) -> Sequence[str]:
        return CLASSES

    @property
    def races(self) -> Sequence[str]:
        return RACES

    @property
    def known_classes(self) -> list[str]:
        """The game's own, and any from an expansion that somebody has."""
        return [*dict.fromkeys([*self.classes, *(kind for each in self.players.values() for kind in each.classes)])]

    @property
    def known_races(self) -> list[str]:
        return [*dict.fromkeys([*self.races, *(kind for each in self.players.values() for kind in each.races)])]

    @property
    def goal(self) -> int:
        return self.options.winning_level

    @property
    def living(self) -> list[PlayerId]:
        return [player for player in self.still_in if not self.players[player].dead]

    @property
    def active(self) -> PlayerId:
        assert self.turn is not None
        return self.turn

    def check_classes(self, player: PlayerId, classes: Sequence[str]) -> None:
        """Refuse a change of class that this set forbids."""

    def looters(self) -> list[list[PlayerId]]:
        """Highest level first, with those who tie together."""
        ranked = sorted(self.living, key=lambda player: -self.players[player].level)
        return [list(tied) for _, tied in groupby(ranked, key=lambda player: self.players[player].level)]

    def one_level_short(self) -> list[PlayerId]:
        return [player for player in self.living if self.players[player].level == self.goal - 1]

    def near_victory(self, player: PlayerId) -> bool:
        character = self.players[player]
        return not self.over and not character.out and (character.level == self.goal - 1 or player in self.would_win())

    def charity(self) -> list[PlayerId]:
        """Who gets the cards beyond the limit. With nobody, they are discarded."""
        lowest = self.looters()[-1] if self.active in self.living else []
        return [] if self.active in lowest else lowest

    @property
    def current(self) -> Combat:
        if self.combat is None:
            raise Refusal(message("Nobody is fighting a monster."))
        return self.combat

    @property
    def between_rounds(self) -> bool:
        return self.combat is None

    @property
    def fighter(self) -> PlayerId | None:
        """Whoever is in the fight, which a card may have handed over, or else whoever may start one."""
        return self.combat.fighter if self.combat else self.turn

    def might(self, player: PlayerId) -> int:
        """What a player brings to a fight."""
        return self.players[player].strength

    def total(self, party: Sequence[PlayerId]) -> int:
        return sum(map(self.might, party)) + self.current.boosts["party"]

    def short_by(self, party: Sequence[PlayerId]) -> int:
        """How much more this party needs to win, or 0 if it is winning."""
        wins_ties = any("warrior" in self.players[player].classes for player in party)
        return max(0, self.current.against - self.total(party) + (not wins_ties))

    def could_help(self) -> list[PlayerId]:
        combat = self.current
        return [] if combat.helper or combat.running else [other for other in self.living if other != combat.fighter]

    def offering(self) -> list[PlayerId]:
        return [player for player in self.could_help() if player in self.current.offers]

    def asked_to_help(self) -> PlayerId | None:
        return self.current.asked if self.current.asked in self.could_help() else None

    def would_tip(self, helper: PlayerId) -> bool:
        """Would the fighter be winning with this player's help?"""
        return not self.short_by([self.current.fighter, helper])

    def rewards(self) -> dict[PlayerId, int]:
        """The levels that a kill would give."""
        combat = self.current
        rewards = {combat.fighter: combat.levels}
        if combat.helper and "elf" in self.players[combat.helper].races:
            rewards[combat.helper] = len(combat.prey)
        return rewards

    def would_win(self) -> list[PlayerId]:
        """Who wins the game if this fight ends in a kill."""
        if self.combat is None or self.combat.running:
            return []
        winners = [player for player, by in self.rewards().items() if self.players[player].level + by >= self.goal]
        shared = self.options.shared_victory and self.combat.fighter in winners
        return self.in_seat_order(self.combat.party if shared else winners)

    def needs(self, player: PlayerId) -> int:
        """The lowest roll that escapes. It can lie beyond the faces of the die."""
        runner = self.current.runners[player]
        return ESCAPE - runner.modifier - runner.once - ("elf" in self.players[player].races)

    def still_to_roll(self) -> list[PlayerId]:
        runners = self.combat.runners if self.combat else {}
        return [player for player, runner in runners.items() if runner.chased_by]

    def among_several(self, monster: int) -> int | None:
        """A pursuer's number, which is not worth saying if it is the only one."""
        return monster if len(self.current.pursuers) > 1 else None

    def caught(self) -> list[PlayerId]:
        """Who may have Bad Stuff to enter."""
        return [player for player in self.living if self.fought and False in self.escapes.get(player, ())]

    def close_combat(self) -> None:
        self.combat = None
