"""The moves of a fight, from meeting the monster to the kill."""

from companion.engine.errors import Malformed, require
from companion.engine.messages import message
from companion.engine.model import Count, Figure, PlayerId, Seated
from companion.engine.moves import Move
from companion.games.munchkin import events, rules
from companion.games.munchkin.moves.character import TurnMove
from companion.games.munchkin.state import Combat, Dungeon, Monster, Side

MOST_MONSTERS = 99


class FightersMove(Move):
    def owner(self, game: Dungeon) -> PlayerId | None:
        return game.fighter

    def check(self, game: Dungeon) -> None:
        rules.require_fighting(game)
        self.allow(game)

    def allow(self, game: Dungeon) -> None:
        """What else it asks."""


class Interference(Move):
    """Anyone at the table may throw it in."""

    def open_to(self, game: Dungeon, player: PlayerId) -> bool:
        return not game.players[player].out

    def check(self, game: Dungeon) -> None:
        rules.require_fighting(game)


class SignedCard(Interference):
    """It carries the name of whoever played it. The referee may leave that out, and a seat gives only its own."""

    player: Seated | None = None

    def owner(self, game: Dungeon) -> PlayerId | None:
        return self.player

    def open_to(self, game: Dungeon, player: PlayerId) -> bool:
        return self.player in (None, player) and super().open_to(game, player)

    def sent_by(self, game: Dungeon, player: PlayerId) -> Move:
        return self if self.player else self.model_copy(update={"player": player})

    def check(self, game: Dungeon) -> None:
        super().check(game)
        if self.player:
            game.require_in(self.player)


class Arrival(Move):
    level: Count
    treasures: Count
    levels: Count = 1

    def arrive(self, game: Dungeon, added_by: PlayerId | None = None) -> None:
        combat = game.current
        combat.arrived += 1
        printed = self.model_dump(include={"level", "treasures", "levels"})
        combat.monsters.append(Monster(number=combat.arrived, added_by=added_by, **printed))
        game.tell(events.Met(fighter=combat.fighter, monster=combat.arrived, level=self.level, player=added_by))


class Fight(TurnMove, Arrival):
    do, noun = "fight", message("fight")

    def check(self, game: Dungeon) -> None:
        rules.require_peace(game)
        dead = message("{player} is dead, and fights nothing more this turn.")
        game.require(game.turn, game.turn in game.living, dead)

    def apply(self, game: Dungeon) -> None:
        game.combat, game.escapes, game.fought = Combat(fighter=game.active), {}, True
        game.fled = None
        self.arrive(game)


class AddMonster(SignedCard, Arrival):
    do, noun = "monster", message("monster")

    def check(self, game: Dungeon) -> None:
        super().check(game)
        require(len(game.current.monsters) < MOST_MONSTERS, message("There is no room for another monster."))

    def apply(self, game: Dungeon) -> None:
        rules.note_card(game, self.owner(game), self.level)
        self.arrive(game, self.owner(game))


class Enhance(SignedCard):
    do, noun = "enhance", message("enhancer")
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
        if self.player:
            monster.enhanced_by[self.player] = monster.enhanced_by.get(self.player, 0) + self.by
        rules.note_card(game, self.player, self.by)
        alone = game.current.arrived == 1
        game.tell(
            events.Enhanced(monster=self.monster, by=self.by, treasures=self.treasures, player=self.player, alone=alone)
        )


class Boost(SignedCard):
    do, noun = "boost", message("one-shot")
    side: Side
    by: Figure

    def apply(self, game: Dungeon) -> None:
        combat = game.current
        combat.boosts[self.side] += self.by
        if self.player:
            given = combat.boosted_by.setdefault(self.side, {})
            given[self.player] = given.get(self.player, 0) + self.by
        rules.note_card(game, self.player, self.by if self.side == "monsters" else -self.by)
        game.tell(
            events.Boosted(
                side=self.side, by=self.by, player=self.player, party=combat.party, monsters=len(combat.monsters)
            )
        )


class Remove(FightersMove):
    do, noun = "remove", message("removal")
    monster: Count
    slain: bool = False
    leaves_treasure: bool = False

    def check(self, game: Dungeon) -> None:
        if self.slain and self.leaves_treasure:
            raise Malformed(message('The move "remove" takes "slain" or "leaves_treasure", and not both.'))
        if self.slain or self.leaves_treasure:
            rules.require_fighting(game)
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
                rules.win_fight(game)
            return
        combat.left_behind += monster.hoard if self.leaves_treasure else 0
        told = events.LeftTreasure if self.leaves_treasure else events.Removed
        game.tell(told(monster=self.monster, last=not combat.monsters))
        if not combat.monsters and combat.left_behind and combat.fighter in game.living:
            rules.pay_treasures(game, combat, combat.left_behind)
        if combat.running:
            rules.shake_off(game, self.monster)
        elif not combat.monsters:
            game.close_combat()


class HandOver(FightersMove):
    do, noun = "hand-over", message("change of fighter")
    player: Seated

    def allow(self, game: Dungeon) -> None:
        game.require(self.player, self.player != game.fighter, message("{player} is already the fighter."))
        game.require_in(self.player)
        game.require(
            self.player, self.player in game.living, message("{player} is dead, and cannot take over a fight.")
        )

    def apply(self, game: Dungeon) -> None:
        combat = game.current
        game.tell(events.HandedOver(player=combat.fighter, to=self.player))
        if combat.helper and combat.helper != self.player:
            game.tell(events.Helped(player=combat.helper, stopped=True))
        combat.fighter, combat.helper, combat.bribe = self.player, None, None
        combat.asked, combat.offers = None, []


class Kill(FightersMove):
    do, noun = "kill", message("kill")

    def allow(self, game: Dungeon) -> None:
        short = game.short_by(game.current.party)
        tied = game.total(game.current.party) == game.current.against
        require(not (short and tied), message("A tie loses, without a Warrior."))
        require(not short, message("The party needs {short} more to win.", short=short))

    def apply(self, game: Dungeon) -> None:
        rules.win_fight(game)
