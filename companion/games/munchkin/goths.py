"""The walk round the table when a goth appears. It guides, and holds up no other move."""

from companion.engine.errors import require
from companion.engine.events import Event
from companion.engine.model import Count, Names, PlayerId, Seated
from companion.engine.moves import Move
from companion.engine.prompts import Answer, Prompt
from companion.games.munchkin.blanks import NEWCOMER, choice, which_monster
from companion.games.munchkin.combat_moves import AddMonster, Interference
from companion.games.munchkin.rules import Dungeon


class GothCalled(Event):
    kind, tone = "munchkin.goth-called", "instruction"
    player: PlayerId | None  # None when the walk is over

    def words(self, name: Names) -> str:
        return f"{name[self.player]}, you may add one goth from your hand." if self.player else "No goth joins."


class Goths(Dungeon):
    to_ask: list[PlayerId] = []
    # The monsters that have summoned, or were summoned.
    spent: list[int] = []

    @property
    def summoner(self) -> PlayerId | None:
        """Who is being asked for a goth."""
        if self.combat is None or self.combat.running:
            return None
        return next((player for player in self.to_ask if player in self.living), None)

    def close_combat(self) -> None:
        super().close_combat()
        self.to_ask, self.spent = [], []

    def goth_answers(self) -> list[Answer]:
        fresh = [monster.number for monster in self.current.monsters if monster.number not in self.spent]
        if not fresh:
            return []
        blanks = which_monster(self, fresh, "Which is the goth?")
        if self.current.arrived > 1:
            blanks.append(choice("player", "Who drew or played it?", self.choices(self.living)))
        return [Answer("Call for a goth", Goth(monster=fresh[0], player=self.active), "minor", blanks=blanks)]

    def summoning_prompt(self, player: PlayerId) -> Prompt:
        answers = [
            Answer("Yes", Summon(level=1, treasures=1), blanks=NEWCOMER),
            Answer("No", NoGoth(), "main"),
            Answer("Nobody does", NoGoth(anyone=True), "minor"),
        ]
        question, hint = f"Does {self.name(player)} add a goth?", "Only one joins. Undead may also join Undead."
        return Prompt("summon", question, answers, hint, player, to_owner="Do you add a goth?")


class Goth(Interference):
    do = "goth"
    monster: Count
    player: Seated  # who drew or played it

    def check(self, game: Goths) -> None:  # type: ignore[override]
        super().check(game)
        game.current.monster(self.monster)
        game.require_in(self.player)
        require(game.summoner is None, "The table is still being asked about the last goth.")
        require(self.monster not in game.spent, "A goth summons once, and one that was summoned not at all.")

    def apply(self, game: Goths) -> None:
        game.to_ask = [self.player, *game.seats_after(self.player)[:-1]]
        game.spent.append(self.monster)
        game.tell(GothCalled(player=game.summoner))


class Summon(AddMonster):
    do, noun = "summon", "goth"

    def owner(self, game: Goths) -> PlayerId | None:
        return game.summoner

    def open_to(self, game: Goths, player: PlayerId) -> bool:  # type: ignore[override]
        return game.summoner == player

    def check(self, game: Goths) -> None:  # type: ignore[override]
        super().check(game)
        require(game.summoner, "No goth is calling for another.")

    def apply(self, game: Goths) -> None:  # type: ignore[override]
        super().apply(game)
        game.to_ask = []
        game.spent.append(game.current.arrived)


class NoGoth(Move):
    do, noun = "no-goth", "pass"
    anyone: bool = False  # nor does anybody after them

    def owner(self, game: Goths) -> PlayerId | None:
        return None if self.anyone else game.summoner

    def check(self, game: Goths) -> None:
        require(game.summoner, "No goth is calling for another.")

    def apply(self, game: Goths) -> None:
        passed = game.summoner
        game.to_ask = [] if self.anyone else [player for player in game.to_ask if player != passed]
        game.tell(GothCalled(player=game.summoner))
