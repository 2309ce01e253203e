"""The moves of the cult, and the walk round the table when a goth appears, which holds up no other move."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from companion.engine.errors import require
from companion.engine.messages import message
from companion.engine.model import Count, PlayerId, Seated
from companion.engine.moves import Move
from companion.games.munchkin import moves as munchkin
from companion.games.munchkin.moves.character import OwnMove
from companion.games.munchkin.moves.combat import AddMonster, Interference
from companion.games.munchkin.rules import warn_of_items
from companion.games.munchkin_cthulhu.events import Converted, Cured, GothCalled
from companion.games.munchkin_cthulhu.rules import cure
from companion.games.munchkin_cthulhu.state import CULTIST, CthulhuDungeon


def _reports_the_card(game: CthulhuDungeon, player: PlayerId) -> bool:
    """A card that changes several players is entered once, by whoever has the turn."""
    return game.options.players_report and player == game.turn


class Convert(Move):
    do, noun = "cultists", message("conversion")
    players: Annotated[list[Seated], Field(min_length=1, max_length=99)]

    def owner(self, game: CthulhuDungeon) -> PlayerId | None:
        return self.players[0] if len(set(self.players)) == 1 else None

    def open_to(self, game: CthulhuDungeon, player: PlayerId) -> bool:
        return super().open_to(game, player) or _reports_the_card(game, player)

    def check(self, game: CthulhuDungeon) -> None:
        for player in self.players:
            game.require_in(player)

    def apply(self, game: CthulhuDungeon) -> None:
        converts = [player for player in game.sane if player in self.players]
        game.tell(Converted(players=converts))
        for player in converts:
            character = game.players[player]
            character.classes = [*character.classes[:1], CULTIST] if character.super_munchkin else [CULTIST]
            warn_of_items(game, player)
        game.judge()


class Cure(OwnMove):
    do, noun = "cure", message("cure")

    def allow(self, game: CthulhuDungeon) -> None:  # type: ignore[override]
        game.require(self.player, self.player in game.cultists, message("{player} is not a Cultist."))
        game.require(self.player, len(game.cultists) > 1, message("{player} is the only Cultist, and cannot be cured."))

    def apply(self, game: CthulhuDungeon) -> None:
        cure(game, self.player)
        game.tell(Cured(player=self.player))
        warn_of_items(game, self.player)
        game.judge()


class DivineIntervention(Move):
    do, noun = "divine-intervention", message("divine intervention")

    def open_to(self, game: CthulhuDungeon, player: PlayerId) -> bool:
        return _reports_the_card(game, player)

    def apply(self, game: CthulhuDungeon) -> None:
        for player in game.players:
            cure(game, player)
        game.tell(Cured())
        game.judge()


class Goth(Interference):
    do, noun = "goth", message("goth")
    monster: Count
    player: Seated  # who drew or played it

    def check(self, game: CthulhuDungeon) -> None:  # type: ignore[override]
        super().check(game)
        game.current.monster(self.monster)
        game.require_in(self.player)
        require(game.summoner is None, message("The table is still being asked about the last goth."))
        require(self.monster not in game.spent, message("A goth summons once, and one that was summoned not at all."))

    def apply(self, game: CthulhuDungeon) -> None:
        game.to_ask = [self.player, *game.seats_after(self.player)[:-1]]
        game.spent.append(self.monster)
        game.tell(GothCalled(player=game.summoner))


class Summon(AddMonster):
    do, noun = "summon", message("goth")

    def owner(self, game: CthulhuDungeon) -> PlayerId | None:  # type: ignore[override]
        return game.summoner

    def open_to(self, game: CthulhuDungeon, player: PlayerId) -> bool:  # type: ignore[override]
        return game.summoner == player and super().open_to(game, player)

    def check(self, game: CthulhuDungeon) -> None:  # type: ignore[override]
        super().check(game)
        require(game.summoner, message("No goth is calling for another."))
        game.require(
            game.summoner, self.player in (None, game.summoner), message("{player} is being asked for a goth.")
        )

    def apply(self, game: CthulhuDungeon) -> None:  # type: ignore[override]
        super().apply(game)
        game.to_ask = []
        game.spent.append(game.current.arrived)


class NoGoth(Move):
    do, noun = "no-goth", message("pass")
    anyone: bool = False  # nor does anybody after them

    def owner(self, game: CthulhuDungeon) -> PlayerId | None:
        return None if self.anyone else game.summoner

    def check(self, game: CthulhuDungeon) -> None:
        require(game.summoner, message("No goth is calling for another."))

    def apply(self, game: CthulhuDungeon) -> None:
        passed = game.summoner
        game.to_ask = [] if self.anyone else [player for player in game.to_ask if player != passed]
        game.tell(GothCalled(player=game.summoner))


MOVES: Sequence[type[Move]] = (*munchkin.MOVES, Convert, Cure, DivineIntervention, Goth, Summon, NoGoth)
