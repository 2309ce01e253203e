"""The moves of a fight, from meeting the monster to the kill."""

from collections.abc import Sequence
from typing import Literal

from companion.engine.errors import Malformed, require
from companion.engine.model import Count, Figure, Name, PlayerId, Seated
from companion.engine.moves import Move
from companion.games.munchkin import events
from companion.games.munchkin.character_moves import TurnMove
from companion.games.munchkin.combat import Bribe, Combat
from companion.games.munchkin.rules import Dungeon

MOST_MONSTERS = 99

Side = Literal["party", "monsters"]


class FightersMove(Move):
    def owner(self, game: Dungeon) -> PlayerId | None:
        return game.fighter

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
        game.fled = None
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
    slain: bool = False
    leaves_treasure: bool = False

    def check(self, game: Dungeon) -> None:
        if self.slain and self.leaves_treasure:
            raise Malformed('The move "remove" takes "slain" or "leaves_treasure", and not both.')
        if self.slain or self.leaves_treasure:
            game.require_fighting()
        game.current.monster(self.monster)

    def apply(self, game: Dungeon) -> None:
        combat = game.current
        monster = combat.monster(self.monster)
        combat.monsters.remove(monster)
        if self.slain:
            combat.slain.append(monster)
            if combat.monsters:
                game.tell(events.Slain(monster=self.monster))
            else:
                game.win_fight()
            return
        combat.left_behind += monster.hoard if self.leaves_treasure else 0
        told = events.LeftTreasure if self.leaves_treasure else events.Removed
        game.tell(told(monster=self.monster, last=not combat.monsters))
        if not combat.monsters and combat.left_behind and combat.fighter in game.living:
            game.pay_treasures(combat, combat.left_behind)
        if combat.running:
            combat.shake_off(self.monster)
            game.finish_running()
        elif not combat.monsters:
            game.close_combat()


class HandOver(FightersMove):
    do, noun = "hand-over", "change of fighter"
    player: Seated

    def allow(self, game: Dungeon) -> None:
        require(self.player != game.fighter, f"{game.name(self.player)} is already the fighter.")
        game.require_in(self.player)
        require(self.player in game.living, f"{game.name(self.player)} is dead, and cannot take over a fight.")

    def apply(self, game: Dungeon) -> None:
        combat = game.current
        game.tell(events.HandedOver(player=combat.fighter, to=self.player))
        if combat.helper and combat.helper != self.player:
            game.tell(events.Helped(player=combat.helper, stopped=True))
        combat.dismiss_helper()
        combat.fighter = self.player


class Kill(FightersMove):
    do = "kill"

    def allow(self, game: Dungeon) -> None:
        short = game.short_by(game.current.party)
        tied = game.total(game.current.party) == game.current.against
        require(not short, "A tie loses, without a Warrior." if tied else f"The party needs {short} more to win.")

    def apply(self, game: Dungeon) -> None:
        game.win_fight()


COMBAT_MOVES: Sequence[type[Move]] = (Fight, AddMonster, Enhance, Boost, Help, NoteBribe, Remove, HandOver, Kill)
