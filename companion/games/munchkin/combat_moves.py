"""The moves of a fight, from meeting the monster to the kill or the last roll."""

from collections.abc import Sequence
from typing import Literal

from companion.engine import chance_moves
from companion.engine.chance_moves import Pick
from companion.engine.errors import require
from companion.engine.game import AnyGame
from companion.engine.model import Count, Figure, Name, PlayerId, Seated
from companion.engine.moves import Move
from companion.games.munchkin import events
from companion.games.munchkin.character_moves import TurnMove
from companion.games.munchkin.combat import Bribe, Combat, Runner
from companion.games.munchkin.rules import Dungeon

MOST_MONSTERS = 99

Side = Literal["party", "monsters"]


class FightersMove(TurnMove):
    def check(self, game: Dungeon) -> None:
        game.require_fighting()
        self.allow(game)

    def allow(self, game: Dungeon) -> None:
        """What else it asks."""


class Interference(Move):
    """Anyone at the table may throw it in."""

    def open_to(self, game: Dungeon, player: PlayerId) -> bool:
        return not game.players[player].out

    def check(self, game: Dungeon) -> None:
        game.require_fighting()


class Arrival(Move):
    level: Count
    treasures: Count
    levels: Count = 1

    def apply(self, game: Dungeon) -> None:
        combat = game.current
        combat.add(self.level, self.treasures, self.levels)
        game.tell(events.Met(fighter=combat.fighter, monster=combat.arrived, level=self.level))


class Fight(TurnMove, Arrival):
    do = "fight"

    def check(self, game: Dungeon) -> None:
        game.require_peace()
        require(game.turn in game.living, f"{game.name(game.turn)} is dead, and fights nothing more this turn.")

    def apply(self, game: Dungeon) -> None:
        game.combat, game.escapes, game.fought = Combat(fighter=game.active), {}, True
        super().apply(game)


class AddMonster(Interference, Arrival):
    do = "monster"

    def check(self, game: Dungeon) -> None:
        super().check(game)
        require(len(game.current.monsters) < MOST_MONSTERS, "There is no room for another monster.")


class Enhance(Interference):
    do, noun = "enhance", "enhancer"
    monster: Count
    by: Figure
    treasures: Figure = 0

    def check(self, game: Dungeon) -> None:
        super().check(game)
        game.current.monster(self.monster)

    def apply(self, game: Dungeon) -> None:
        monster = game.current.monster(self.monster)
        monster.enhanced += self.by
        monster.treasures += self.treasures
        game.tell(events.Enhanced(monster=self.monster, by=self.by, treasures=self.treasures))


class Boost(Interference):
    do, noun = "boost", "one-shot"
    side: Side
    by: Figure

    def apply(self, game: Dungeon) -> None:
        game.current.boosts[self.side] += self.by
        game.tell(events.Boosted(side=self.side, by=self.by))


class Help(FightersMove):
    do = "help"
    player: Seated | None

    def allow(self, game: Dungeon) -> None:
        combat = game.current
        if self.player is None:
            require(combat.helper, "Nobody is helping.")
            return
        require(combat.helper is None, f"{game.name(combat.helper)} is already helping, and only one player can.")
        require(self.player != combat.fighter, "The helper is somebody other than the fighter.")
        game.require_in(self.player)
        require(self.player in game.living, f"{game.name(self.player)} is dead, and cannot help.")

    def apply(self, game: Dungeon) -> None:
        combat = game.current
        if self.player:
            combat.helper = self.player
            game.tell(events.Helped(player=self.player))
        else:
            game.leave_combat(combat.party[-1])


class NoteBribe(FightersMove):
    do = "bribe"
    treasures: Count = 0
    note: Name | None = None

    def allow(self, game: Dungeon) -> None:
        require(game.current.helper, "Nobody is helping, so there is nobody to bribe.")

    def apply(self, game: Dungeon) -> None:
        combat = game.current
        combat.bribe = Bribe(treasures=self.treasures, note=self.note) if self.treasures or self.note else None
        game.tell(events.Bribed(helper=combat.party[-1], treasures=self.treasures, note=self.note))


class Remove(FightersMove):
    do, noun = "remove", "removal"
    monster: Count

    def allow(self, game: Dungeon) -> None:
        game.current.monster(self.monster)

    def apply(self, game: Dungeon) -> None:
        combat = game.current
        combat.monsters.remove(combat.monster(self.monster))
        game.tell(events.Removed(monster=self.monster, last=not combat.monsters))
        if not combat.monsters:
            game.close_combat()


class Kill(FightersMove):
    do = "kill"

    def allow(self, game: Dungeon) -> None:
        short = game.short_by(game.current.party)
        tied = game.total(game.current.party) == game.current.against
        require(not short, "A tie loses, without a Warrior." if tied else f"The party needs {short} more to win.")

    def apply(self, game: Dungeon) -> None:
        combat = game.current
        game.tell(events.Killed(party=combat.party, monsters=len(combat.monsters)))
        for player, levels in game.rewards().items():
            game.gain(player, levels, wins=True)
        game.victors = combat.party if game.options.shared_victory else []
        game.close_combat()
        game.judge()
        if not game.over:
            game.tell(events.Rewarded(player=combat.fighter, treasures=combat.treasures, face_up=bool(combat.helper)))
            if combat.helper and combat.bribe:
                game.tell(events.BribeDue(helper=combat.helper, **combat.bribe.model_dump()))


class Run(FightersMove):
    do, noun = "run", "running away"
    modifiers: dict[Seated, Figure] | None = None

    def allow(self, game: Dungeon) -> None:
        require(set(self.modifiers or ()) <= set(game.current.party), "Only the fighter and the helper run.")

    def apply(self, game: Dungeon) -> None:
        combat = game.current
        game.runs += 1
        for player in combat.party:
            pack = [monster.number for monster in combat.monsters]
            combat.runners[player] = Runner(chased_by=pack, modifier=(self.modifiers or {}).get(player, 0))
            game.escapes[player] = []
        game.tell(events.Ran(party=combat.party))


class Roll(chance_moves.Roll):
    monster: Count | None = None
    modifier: Figure = 0
    # In place of `value`, when only the outcome of a real die is told.
    escaped: bool | None = None

    def open_to(self, game: AnyGame, player: PlayerId) -> bool:
        return super().open_to(game, player) and self.escaped is None

    def picks(self, game: AnyGame) -> Sequence[Pick]:
        picks = super().picks(game)
        if self.escaped is None:
            return picks
        return [Pick(pick.request, 6 if self.escaped else 1, self.escaped) for pick in picks]

    def check(self, game: Dungeon) -> None:  # type: ignore[override]
        super().check(game)
        if self.monster is not None:
            game.current.monster(self.monster)
            chased = self.monster in game.current.runners[self.by].chased_by
            require(chased, f"{game.name(self.by)} has already rolled for monster {self.monster}.")
        if self.escaped is not None:
            require(self.value is None, "Say what the die showed or how it came out, but not both.")
            needs = game.needs(self.by) - self.modifier
            require(needs <= 6 if self.escaped else needs > 1, "With those modifiers, no roll comes out that way.")

    def apply(self, game: Dungeon) -> None:  # type: ignore[override]
        runner = game.current.runners[self.by]
        runner.chased_by.sort(key=lambda number: number != self.monster)
        runner.once = self.modifier


COMBAT_MOVES: Sequence[type[Move]] = (Fight, AddMonster, Enhance, Boost, Help, NoteBribe, Remove, Kill, Run, Roll)
