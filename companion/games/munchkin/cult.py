"""The Cult of Cthulhu: who is in it, what it adds, and how it ends a game."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from companion.engine.errors import require
from companion.engine.events import Event
from companion.engine.model import Names, PlayerId, Seated
from companion.engine.moves import Move
from companion.engine.options import Asked
from companion.engine.words import listed
from companion.games.munchkin.character import CLASSES, RACES
from companion.games.munchkin.character_moves import OwnMove, warn
from companion.games.munchkin.rules import Dungeon, MunchkinOptions

CULTIST = "cultist"
CTHULHU_CLASSES = ("investigator", "professor", "monster-whacker", CULTIST)


class CthulhuOptions(MunchkinOptions):
    mixed: Annotated[bool, Asked("Mixed with Munchkin", "Both sets' classes, and the races.")] = False
    cultist_bonus: Annotated[
        int, Field(ge=0, le=9999), Asked("A Cultist's bonus", "For each other Cultist.", low=0, high=9)
    ] = 2


class Converted(Event):
    kind, tone = "munchkin.converted", "headline"
    players: list[PlayerId]

    def words(self, name: Names) -> str:
        who = listed(name[player] for player in self.players) or "Nobody new"
        return f"{who} {'join' if len(self.players) > 1 else 'joins'} the cult"


class Cured(Event):
    kind, tone = "munchkin.cured", "headline"
    player: PlayerId | None = None

    def words(self, name: Names) -> str:
        return f"{name[self.player]} is cured" if self.player else "The gods step in, and everyone is cured"


class LastSane(Event):
    kind = "munchkin.last-sane"
    player: PlayerId
    waits: bool = False

    def words(self, name: Names) -> str:
        level = "will gain a level on coming back" if self.waits else "gains a level for it"
        return f"{name[self.player]} is the only one outside the cult, and {level}."


class AllCultists(Event):
    kind = "munchkin.all-cultists"
    all_dead: bool = False

    def words(self, name: Names) -> str:
        if self.all_dead:
            return "Everyone is a Cultist, so the game ends. Nobody is alive, so the highest level of all wins."
        return "Everyone is a Cultist, so the game ends and the highest level among the living wins."


class Cult(Dungeon):
    options: CthulhuOptions
    one_sane: bool = False  # after the move before
    owed: PlayerId | None = None  # the last sane player, while death keeps them from their level

    @property
    def classes(self) -> Sequence[str]:
        return CTHULHU_CLASSES + CLASSES if self.options.mixed else CTHULHU_CLASSES

    @property
    def races(self) -> Sequence[str]:
        return RACES if self.options.mixed or self.options.expansions else ()

    @property
    def cultists(self) -> list[PlayerId]:
        return [player for player in self.still_in if CULTIST in self.players[player].classes]

    @property
    def sane(self) -> list[PlayerId]:
        return [player for player in self.still_in if CULTIST not in self.players[player].classes]

    @property
    def cult_bonus(self) -> int:
        return self.options.cultist_bonus * max(len(self.cultists) - 1, 0)

    def might(self, player: PlayerId) -> int:
        return super().might(player) + self.cult_bonus * (CULTIST in self.players[player].classes)

    def check_classes(self, player: PlayerId, classes: Sequence[str]) -> None:
        stays = CULTIST in classes or CULTIST not in self.players[player].classes
        require(stays, "Nobody leaves the cult by choice: it takes a card that cures.")

    def cure(self, player: PlayerId) -> None:
        character = self.players[player]
        character.classes = [kind for kind in character.classes if kind != CULTIST]

    def judge(self) -> None:
        if len(self.still_in) > 1:
            self.reward_the_last_sane()
        super().judge()
        if not self.over and not self.sane:
            self.tell(AllCultists(all_dead=not self.living))
            rivals = self.living or self.still_in
            best = max(self.players[player].level for player in rivals)
            self.end(player for player in rivals if self.players[player].level == best)

    def reward_the_last_sane(self) -> None:
        last = self.sane[0] if len(self.sane) == 1 else None
        newly, self.one_sane = not self.one_sane, last is not None
        due = last is not None and (newly or self.owed == last)
        self.owed = last if due and last not in self.living else None
        if last and due and (newly or not self.owed):
            self.tell(LastSane(player=last, waits=self.owed is not None))
            if not self.owed:
                self.gain(last, 1, wins=True)


class Convert(Move):
    do, noun = "cultists", "conversion"
    players: Annotated[list[Seated], Field(min_length=1, max_length=99)]

    def owner(self, game: Cult) -> PlayerId | None:
        return self.players[0] if len(set(self.players)) == 1 else None

    def check(self, game: Cult) -> None:
        for player in self.players:
            game.require_in(player)

    def apply(self, game: Cult) -> None:
        converts = [player for player in game.sane if player in self.players]
        game.tell(Converted(players=converts))
        for player in converts:
            character = game.players[player]
            character.classes = [*character.classes[:1], CULTIST] if character.super_munchkin else [CULTIST]
            warn(game, player)
        game.judge()


class Cure(OwnMove):
    do = "cure"

    def allow(self, game: Cult) -> None:  # type: ignore[override]
        require(self.player in game.cultists, f"{game.name(self.player)} is not a Cultist.")
        require(len(game.cultists) > 1, f"{game.name(self.player)} is the only Cultist, and cannot be cured.")

    def apply(self, game: Cult) -> None:
        game.cure(self.player)
        game.tell(Cured(player=self.player))
        warn(game, self.player)
        game.judge()


class DivineIntervention(Move):
    do, noun = "divine-intervention", "divine intervention"

    def apply(self, game: Cult) -> None:
        for player in game.players:
            game.cure(player)
        game.tell(Cured())
        game.judge()
