"""The fight on the table: its monsters, what has been thrown in, and who has yet to run."""

from companion.engine.errors import Refusal
from companion.engine.model import Model, PlayerId

ESCAPE = 5
WINDOW_SECONDS = 2.6


class Monster(Model):
    number: int
    level: int
    treasures: int  # enhancers can take it below 0
    levels: int
    enhanced: int = 0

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
    bribe: Bribe | None = None
    monsters: list[Monster] = []
    slain: list[Monster] = []  # by a card; they pay if the fight is won
    left_behind: int = 0  # the treasures of monsters that went without them
    shaken_off: list[int] = []  # the monsters that were removed after running began
    arrived: int = 0
    boosts: dict[str, int] = {"party": 0, "monsters": 0}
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
        raise Refusal(f"There is no monster {number} in this fight.")

    def add(self, level: int, treasures: int, levels: int) -> None:
        self.arrived += 1
        self.monsters.append(Monster(number=self.arrived, level=level, treasures=treasures, levels=levels))

    def shake_off(self, number: int) -> None:
        """Nobody rolls for this monster any more, not even a second time."""
        self.shaken_off.append(number)
        for runner in self.runners.values():
            runner.chased_by = [other for other in runner.chased_by if other != number]
            if runner.failed and runner.failed.monster == number:
                runner.failed = None

    def dismiss_helper(self) -> None:
        self.helper = self.bribe = None
