"""The moves that change a character, and those of a turn outside combat."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from companion.engine.errors import Malformed, require
from companion.engine.model import LARGEST_SUM, Figure, Name, PlayerId, Seated
from companion.engine.moves import Move
from companion.engine.words import listed, name_key, quoted
from companion.games.munchkin import events
from companion.games.munchkin.character import CLASSES, Sex, kind_key, spelled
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


class Level(Move):
    do, noun = "level", "change of level"
    player: Seated | None = None
    # In place of `player`, when one card changes several. The game ends only after all of them, so they can share it.
    players: Annotated[list[Seated], Field(min_length=1, max_length=99)] | None = None
    by: Figure
    wins: bool = False

    def _changed(self, game: Dungeon) -> list[PlayerId]:
        return game.in_seat_order([self.player] if self.player else self.players or [])

    def owner(self, game: Dungeon) -> PlayerId | None:
        changed = self._changed(game)
        return changed[0] if len(changed) == 1 else None

    def open_to(self, game: Dungeon, player: PlayerId) -> bool:
        # A player changes no level but their own, except to share a win that they could take alone.
        changed = self._changed(game)
        shares_a_win = self.wins and self.by == 1 and set(changed) <= set(game.one_level_short())
        return changed == [player] or (player in changed and shares_a_win)

    def check(self, game: Dungeon) -> None:
        if (self.player is None) == (self.players is None):
            raise Malformed('The move "level" needs "player" or "players", and not both.')
        for player in self._changed(game):
            game.require_in(player)

    def apply(self, game: Dungeon) -> None:
        for player in self._changed(game):
            game.gain(player, self.by, self.wins)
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


def _read_kinds(game: Dungeon, typed: Sequence[str], known: Sequence[str], trait: str) -> list[str]:
    if game.options.expansions:
        return [spelled(kind, known) for kind in typed]
    for kind in typed:
        require(kind in known, f"This game has no {trait} called {quoted(kind)}, only {listed(known, 'or')}.")
    return list(typed)


def _check_kinds(chosen: Sequence[str], trait: str, card: str, has_card: bool) -> None:
    require(len(set(map(kind_key, chosen))) == len(chosen), f"Nobody has the same {trait} twice.")
    require(len(chosen) <= 2, f"Even {card} allows no more than two.")
    require(len(chosen) <= 1 or has_card, f"A second {trait} takes {card}.")


class Class(OwnMove):
    do, noun = "class", "change of class"
    classes: Kinds
    super: bool = False

    def _chosen(self, game: Dungeon) -> list[str]:
        # A Warrior who is typed in at a Cthulhu table is still a Warrior.
        known = [*game.known_classes, *CLASSES] if game.options.expansions else game.classes
        return _read_kinds(game, self.classes, known, "class")

    def allow(self, game: Dungeon) -> None:
        chosen = self._chosen(game)
        _check_kinds(chosen, "class", "Super Munchkin", self.super)
        game.check_classes(self.player, chosen)

    def apply(self, game: Dungeon) -> None:
        character, chosen = game.players[self.player], self._chosen(game)
        character.classes, character.super_munchkin = chosen, self.super
        game.tell(events.Became(player=self.player, trait="class", now=chosen, doubled=self.super))
        warn(game, self.player)
        game.judge()


class Race(OwnMove):
    do, noun = "race", "change of race"
    races: Kinds
    half_breed: bool = False

    def _chosen(self, game: Dungeon) -> list[str]:
        return _read_kinds(game, self.races, game.known_races, "race")

    def allow(self, game: Dungeon) -> None:
        require(game.races, "This game has no races, unless the sets are mixed.")
        _check_kinds(self._chosen(game), "race", "Half-Breed", self.half_breed)

    def apply(self, game: Dungeon) -> None:
        character, chosen = game.players[self.player], self._chosen(game)
        character.races, character.half_breed = chosen, self.half_breed
        game.tell(events.Became(player=self.player, trait="race", now=chosen, doubled=self.half_breed))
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
