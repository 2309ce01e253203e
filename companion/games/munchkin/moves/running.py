"""The moves of running away: giving up the fight, the rolls, and the cards that change a roll."""

from collections.abc import Sequence

from companion.engine import chance_moves
from companion.engine.chance_moves import Pick
from companion.engine.errors import Refusal, require
from companion.engine.game import AnyGame
from companion.engine.messages import message
from companion.engine.model import Count, Figure, PlayerId, Seated
from companion.engine.moves import Move
from companion.games.munchkin import events, rules
from companion.games.munchkin.moves.combat import FightersMove
from companion.games.munchkin.state import Combat, Dungeon, FailedRoll, Runner


def _require_chased(game: Dungeon, player: PlayerId, monster: int) -> None:
    game.current.monster(monster)
    chased = monster in game.current.runners[player].chased_by
    game.require(player, chased, message("{player} has already rolled for monster {monster}.", monster=monster))


class Run(FightersMove):
    do, noun = "run", message("running away")
    modifiers: dict[Seated, Figure] | None = None

    def allow(self, game: Dungeon) -> None:
        require(set(self.modifiers or ()) <= set(game.current.party), message("Only the fighter and the helper run."))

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
        return super().open_to(game, player) and (self.escaped is None or game.options.players_report)

    def picks(self, game: AnyGame) -> Sequence[Pick]:
        picks = super().picks(game)
        if self.escaped is None:
            return picks
        return [Pick(pick.request, 6 if self.escaped else 1, self.escaped) for pick in picks]

    def check(self, game: Dungeon) -> None:  # type: ignore[override]
        super().check(game)
        if self.monster is not None:
            _require_chased(game, self.by, self.monster)
        if self.escaped is not None:
            require(self.value is None, message("Say what the die showed or how it came out, but not both."))
            needs = game.needs(self.by) - self.modifier
            require(
                needs <= 6 if self.escaped else needs > 1, message("With those modifiers, no roll comes out that way.")
            )

    def apply(self, game: Dungeon) -> None:  # type: ignore[override]
        runner = game.current.runners[self.by]
        runner.chased_by.sort(key=lambda number: number != self.monster)
        runner.once = self.modifier


class RunnersMove(Move):
    by: Seated

    def owner(self, game: Dungeon) -> PlayerId:
        return self.by


class Escape(RunnersMove):
    do, noun = "escape", message("escape")
    monster: Count | None = None

    def check(self, game: Dungeon) -> None:
        runner = game.current.runners.get(self.by)
        game.require(self.by, runner and runner.chased_by, message("{player} is not running from any monster."))
        if self.monster is not None:
            _require_chased(game, self.by, self.monster)

    def apply(self, game: Dungeon) -> None:
        runner = game.current.runners[self.by]
        monster = self.monster or runner.chased_by[0]
        runner.chased_by.remove(monster)
        game.escapes[self.by].append(True)
        game.players[self.by].getaways += 1
        game.tell(events.SlippedAway(player=self.by, monster=game.among_several(monster)))
        rules.finish_running(game)


class Reroll(RunnersMove):
    do, noun = "reroll", message("second roll")

    def _taken_back(self, game: Dungeon) -> tuple[Combat, FailedRoll]:
        combat = game.combat or game.fled
        runner = combat.runners.get(self.by) if combat else None
        if combat is None or runner is None or runner.failed is None:
            raise Refusal(message("{player} has no failed roll to take back.", player=game.name(self.by)))
        return combat, runner.failed

    def check(self, game: Dungeon) -> None:
        game.require_in(self.by)
        game.require(self.by, self.by in game.living, message("{player} is dead, and rolls no more."))
        self._taken_back(game)

    def apply(self, game: Dungeon) -> None:
        combat, failed = self._taken_back(game)
        game.combat, game.fled = combat, None
        runner = combat.runners[self.by]
        runner.failed = None
        runner.chased_by.insert(0, failed.monster)
        runner.rerolled.append(failed.monster)
        del game.escapes[self.by][failed.place]
        game.tell(events.Rerolled(player=self.by, monster=game.among_several(failed.monster)))
