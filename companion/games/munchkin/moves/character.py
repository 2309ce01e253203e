"""The moves that change a character, and those of a turn outside combat."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from companion.engine.errors import Malformed, require
from companion.engine.messages import Message, listed, message
from companion.engine.model import LARGEST_SUM, Figure, Name, PlayerId, Seated
from companion.engine.moves import Move
from companion.engine.names import clean_name, name_key, quoted
from companion.games.munchkin import events, rules
from companion.games.munchkin.state import CLASSES, Dungeon, Sex, kind_key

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
    do, noun = "level", message("change of level")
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
            raise Malformed(message('The move "level" needs "player" or "players", and not both.'))
        for player in self._changed(game):
            game.require_in(player)

    def apply(self, game: Dungeon) -> None:
        for player in self._changed(game):
            rules.gain(game, player, self.by, self.wins)
        game.judge()


class Gear(OwnMove):
    do, noun = "gear", message("change of gear")
    value: Figure | None = None
    by: Figure | None = None

    def allow(self, game: Dungeon) -> None:
        if (self.value is None) == (self.by is None):
            raise Malformed(message('The move "gear" takes one of "value" and "by".'))

    def apply(self, game: Dungeon) -> None:
        character = game.players[self.player]
        by = (self.by or 0) if self.value is None else self.value - character.gear
        character.unlisted += by
        character.owes_penalty = False
        game.tell(events.Geared(player=self.player, gear=character.gear, by=by))


def spelled(typed: str, known: Iterable[str]) -> str:
    """A class or race that may have any name, in the spelling that the table already has for it."""
    name = clean_name(typed)
    return next((kind for kind in known if kind_key(kind) == kind_key(name)), name)


def _read_kinds(game: Dungeon, typed: Sequence[str], known: Sequence[str], unknown: Message) -> list[str]:
    if game.options.expansions:
        return [spelled(kind, known) for kind in typed]
    for kind in typed:
        require(kind in known, unknown.given({"kind": quoted(kind), "known": listed(known, "or")}))
    return list(typed)


def _differ(kinds: Sequence[str]) -> bool:
    return len(set(map(kind_key, kinds))) == len(kinds)


class Class(OwnMove):
    do, noun = "class", message("change of class")
    classes: Kinds
    super: bool = False

    def _chosen(self, game: Dungeon) -> list[str]:
        # A Warrior who is typed in at a Cthulhu table is still a Warrior.
        known = [*game.known_classes, *CLASSES] if game.options.expansions else game.classes
        return _read_kinds(game, self.classes, known, message("This game has no class called {kind}, only {known}."))

    def allow(self, game: Dungeon) -> None:
        chosen = self._chosen(game)
        require(_differ(chosen), message("Nobody has the same class twice."))
        require(len(chosen) <= 2, message("Even Super Munchkin allows no more than two."))
        require(len(chosen) <= 1 or self.super, message("A second class takes Super Munchkin."))
        game.check_classes(self.player, chosen)

    def apply(self, game: Dungeon) -> None:
        character, chosen = game.players[self.player], self._chosen(game)
        character.classes, character.super_munchkin = chosen, self.super
        game.tell(events.Became(player=self.player, trait="class", now=chosen, doubled=self.super))
        rules.warn_of_items(game, self.player)
        game.judge()


class Race(OwnMove):
    do, noun = "race", message("change of race")
    races: Kinds
    half_breed: bool = False

    def _chosen(self, game: Dungeon) -> list[str]:
        unknown = message("This game has no race called {kind}, only {known}.")
        return _read_kinds(game, self.races, game.known_races, unknown)

    def allow(self, game: Dungeon) -> None:
        require(game.races, message("This game has no races, unless the sets are mixed."))
        chosen = self._chosen(game)
        require(_differ(chosen), message("Nobody has the same race twice."))
        require(len(chosen) <= 2, message("Even Half-Breed allows no more than two."))
        require(len(chosen) <= 1 or self.half_breed, message("A second race takes Half-Breed."))

    def apply(self, game: Dungeon) -> None:
        character, chosen = game.players[self.player], self._chosen(game)
        character.races, character.half_breed = chosen, self.half_breed
        game.tell(events.Became(player=self.player, trait="race", now=chosen, doubled=self.half_breed))
        rules.warn_of_items(game, self.player)


class SetSex(OwnMove):
    do, noun = "sex", message("change of sex")
    sex: Sex | None

    def apply(self, game: Dungeon) -> None:
        game.players[self.player].sex = self.sex
        game.tell(events.Became(player=self.player, trait="sex", now=[self.sex] if self.sex else []))
        rules.warn_of_items(game, self.player)


class Curse(OwnMove):
    do, noun = "curse", message("curse")
    name: Name

    def allow(self, game: Dungeon) -> None:
        require(len(game.players[self.player].curses) < MOST_CURSES, message("There is no room for another curse."))

    def apply(self, game: Dungeon) -> None:
        game.players[self.player].curses.append(self.name)
        game.tell(events.Cursed(player=self.player, curse=self.name))


class Lift(OwnMove):
    do, noun = "lift", message("lifted curse")
    name: Name

    def _meant(self, game: Dungeon) -> list[str]:
        curses = game.players[self.player].curses
        return [self.name] if self.name in curses else [one for one in curses if name_key(one) == name_key(self.name)]

    def allow(self, game: Dungeon) -> None:
        none = message(
            "{player} is under no curse called {curse}.", player=game.name(self.player), curse=quoted(self.name)
        )
        require(self._meant(game), none)

    def apply(self, game: Dungeon) -> None:
        character, curse = game.players[self.player], self._meant(game)[0]
        character.curses.remove(curse)
        character.owes_penalty &= bool(character.curses)
        game.tell(events.Cursed(player=self.player, curse=curse, lifted=True))


class Die(OwnMove):
    do, noun = "die", message("death")

    def allow(self, game: Dungeon) -> None:
        game.require(self.player, not game.players[self.player].dead, message("{player} is already dead."))

    def apply(self, game: Dungeon) -> None:
        character = game.players[self.player]
        character.dead = character.redraws = True
        character.unlisted, character.items = 0, []
        character.owes_penalty = bool(character.curses)
        game.credit(None, self.player)
        game.tell(events.Died(player=self.player))
        game.tell(events.Looted(order=game.looters()))
        rules.leave_combat(game, self.player)


class Sell(TurnMove):
    do, noun = "sell", message("sale")
    gold: Annotated[int, Field(ge=0, le=LARGEST_SUM)] = 0
    # Listed items that go too. Their worth is added to `gold`.
    items: Annotated[list[int], Field(max_length=99)] = []

    def _worth(self, game: Dungeon) -> int:
        return self.gold + sum(game.players[game.active].item(number).gold for number in set(self.items))

    def check(self, game: Dungeon) -> None:
        rules.require_peace(game)
        levels = self._worth(game) // GOLD_PER_LEVEL
        require(levels, message("A level costs {gold:,} gold.", gold=GOLD_PER_LEVEL))
        reached = game.players[game.active].level + levels
        require(reached < game.goal, message("Level {level} cannot be bought.", level=game.goal))

    def apply(self, game: Dungeon) -> None:
        character, worth = game.players[game.active], self._worth(game)
        character.items = [item for item in character.items if item.number not in self.items]
        game.tell(events.Sold(player=game.active, gold=worth))
        rules.gain(game, game.active, worth // GOLD_PER_LEVEL)


class EndTurn(TurnMove):
    do, noun = "end-turn", message("end of turn")

    def check(self, game: Dungeon) -> None:
        rules.require_peace(game)

    def apply(self, game: Dungeon) -> None:
        game.pass_turn()
        game.judge()
