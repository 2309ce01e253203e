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


class Runner(Model):
    chased_by: list[int]  # the monsters still to roll for, the next one first
    modifier: int = 0
    once: int = 0  # for the roll that is being made


class Bribe(Model):
    treasures: int
    note: str | None


class Combat(Model):
    fighter: PlayerId
    helper: PlayerId | None = None
    bribe: Bribe | None = None
    monsters: list[Monster] = []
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
    def treasures(self) -> int:
        return sum(max(monster.treasures, 0) for monster in self.monsters)

    @property
    def levels(self) -> int:
        return sum(monster.levels for monster in self.monsters)

    def monster(self, number: int) -> Monster:
        for monster in self.monsters:
            if monster.number == number:
                return monster
        raise Refusal(f"There is no monster {number} in this fight.")

    def add(self, level: int, treasures: int, levels: int) -> None:
        self.arrived += 1
        self.monsters.append(Monster(number=self.arrived, level=level, treasures=treasures, levels=levels))

    def dismiss_helper(self) -> None:
        self.helper = self.bribe = None
