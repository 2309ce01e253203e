"""The moves that change a character, and those of a turn outside combat."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from companion.engine.errors import Malformed, require
from companion.engine.model import LARGEST_SUM, Figure, Name, PlayerId, Seated
from companion.engine.moves import Move
from companion.engine.words import listed, name_key, quoted
from companion.games.munchkin import events
from companion.games.munchkin.character import Sex
from companion.games.munchkin.rules import Dungeon

GOLD_PER_LEVEL = 1000
MOST_CURSES = 999

Kinds = Annotated[list[str], Field(max_length=99)]


class OwnMove(Move):
    """A change to one character, which its player may make at any time."""

    player: Seated

    def owner(self, game: Dungeon) -> PlayerId:
        return self.player

    def check(self, game: Dungeon) -> None:
        game.require_in(self.player)
        self.allow(game)

    def allow(self, game: Dungeon) -> None:
        """What else it asks."""


class TurnMove(Move):
    def owner(self, game: Dungeon) -> PlayerId | None:
        return game.turn


class Level(OwnMove):
    do, noun = "level", "change of level"
    by: Figure
    wins: bool = False

    def apply(self, game: Dungeon) -> None:
        game.gain(self.player, self.by, self.wins)
        game.judge()


class Gear(OwnMove):
    do, noun = "gear", "change of gear"
    value: Figure | None = None
    by: Figure | None = None

    def allow(self, game: Dungeon) -> None:
        if (self.value is None) == (self.by is None):
            raise Malformed('The move "gear" takes one of "value" and "by".')

    def apply(self, game: Dungeon) -> None:
        character = game.players[self.player]
        by = (self.by or 0) if self.value is None else self.value - character.gear
        character.unlisted += by
        character.owes_penalty = False
        game.tell(events.Geared(player=self.player, gear=character.gear, by=by))


def _check_kinds(chosen: Sequence[str], known: Sequence[str], trait: str, card: str, has_card: bool) -> None:
    for kind in chosen:
        require(kind in known, f"This game has no {trait} called {quoted(kind)}, only {listed(known, 'or')}.")
    require(len(set(chosen)) == len(chosen), f"Nobody has the same {trait} twice.")
    require(len(chosen) <= 2, f"Even {card} allows no more than two.")
    require(len(chosen) <= 1 or has_card, f"A second {trait} takes {card}.")


class Class(OwnMove):
    do, noun = "class", "change of class"
    classes: Kinds
    super: bool = False

    def allow(self, game: Dungeon) -> None:
        _check_kinds(self.classes, game.classes, "class", "Super Munchkin", self.super)
        game.check_classes(self.player, self.classes)

    def apply(self, game: Dungeon) -> None:
        character = game.players[self.player]
        character.classes, character.super_munchkin = list(self.classes), self.super
        game.tell(events.Became(player=self.player, trait="class", now=self.classes, doubled=self.super))
        warn(game, self.player)
        game.judge()


class Race(OwnMove):
    do, noun = "race", "change of race"
    races: Kinds
    half_breed: bool = False

    def allow(self, game: Dungeon) -> None:
        require(game.races, "This game has no races, unless the sets are mixed.")
        _check_kinds(self.races, game.races, "race", "Half-Breed", self.half_breed)

    def apply(self, game: Dungeon) -> None:
        character = game.players[self.player]
        character.races, character.half_breed = list(self.races), self.half_breed
        game.tell(events.Became(player=self.player, trait="race", now=self.races, doubled=self.half_breed))
        warn(game, self.player)


class SetSex(OwnMove):
    do, noun = "sex", "change of sex"
    sex: Sex | None

    def apply(self, game: Dungeon) -> None:
        game.players[self.player].sex = self.sex
        game.tell(events.Became(player=self.player, trait="sex", now=[self.sex] if self.sex else []))
        warn(game, self.player)


def warn(game: Dungeon, player: PlayerId) -> None:
    if warnings := "; ".join(game.players[player].warnings()):
        game.tell(events.Warned(player=player, warning=warnings))


class Curse(OwnMove):
    do = "curse"
    name: Name

    def allow(self, game: Dungeon) -> None:
        require(len(game.players[self.player].curses) < MOST_CURSES, "There is no room for another curse.")

    def apply(self, game: Dungeon) -> None:
        game.players[self.player].curses.append(self.name)
        game.tell(events.Cursed(player=self.player, curse=self.name))


class Lift(OwnMove):
    do, noun = "lift", "lifted curse"
    name: Name

    def _meant(self, game: Dungeon) -> list[str]:
        curses = game.players[self.player].curses
        return [self.name] if self.name in curses else [one for one in curses if name_key(one) == name_key(self.name)]

    def allow(self, game: Dungeon) -> None:
        require(self._meant(game), f"{game.name(self.player)} is under no curse called {quoted(self.name)}.")

    def apply(self, game: Dungeon) -> None:
        character, curse = game.players[self.player], self._meant(game)[0]
        character.curses.remove(curse)
        character.owes_penalty &= bool(character.curses)
        game.tell(events.Cursed(player=self.player, curse=curse, lifted=True))


class Die(OwnMove):
    do, noun = "die", "death"

    def allow(self, game: Dungeon) -> None:
        require(not game.players[self.player].dead, f"{game.name(self.player)} is already dead.")

    def apply(self, game: Dungeon) -> None:
        character = game.players[self.player]
        character.dead = character.redraws = True
        character.unlisted, character.items = 0, []
        character.owes_penalty = bool(character.curses)
        game.credit(None, self.player)
        game.tell(events.Died(player=self.player))
        game.tell(events.Looted(order=game.looters()))
        game.leave_combat(self.player)


class Sell(TurnMove):
    do, noun = "sell", "sale"
    gold: Annotated[int, Field(ge=0, le=LARGEST_SUM)] = 0
    # Listed items that go too. Their worth is added to `gold`.
    items: Annotated[list[int], Field(max_length=99)] = []

    def _worth(self, game: Dungeon) -> int:
        return self.gold + sum(game.players[game.active].item(number).gold for number in set(self.items))

    def check(self, game: Dungeon) -> None:
        game.require_peace()
        levels = self._worth(game) // GOLD_PER_LEVEL
        require(levels, f"A level costs {GOLD_PER_LEVEL:,} gold.")
        require(game.players[game.active].level + levels < game.goal, f"Level {game.goal} cannot be bought.")

    def apply(self, game: Dungeon) -> None:
        character, worth = game.players[game.active], self._worth(game)
        character.items = [item for item in character.items if item.number not in self.items]
        game.tell(events.Sold(player=game.active, gold=worth))
        game.gain(game.active, worth // GOLD_PER_LEVEL)


class EndTurn(TurnMove):
    do, noun = "end-turn", "end of turn"

    def check(self, game: Dungeon) -> None:
        game.require_peace()

    def apply(self, game: Dungeon) -> None:
        game.pass_turn()
        game.judge()


CHARACTER_MOVES: Sequence[type[Move]] = (Level, Gear, Class, Race, SetSex, Curse, Lift, Die, Sell, EndTurn)
