"""The state of a game of Munchkin, and the rules that several moves share."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated

from pydantic import Field

from companion.engine.chance import Request, Value
from companion.engine.corrections import Adjust
from companion.engine.errors import Refusal, require
from companion.engine.events import Event
from companion.engine.game import Game
from companion.engine.model import LARGEST_FIGURE, PlayerId
from companion.engine.moves import Move
from companion.engine.options import Asked, Options
from companion.games.munchkin import events
from companion.games.munchkin.character import CLASSES, RACES, Character
from companion.games.munchkin.combat import ESCAPE, Combat, FailedRoll


class MunchkinOptions(Options):
    shared_victory: Annotated[bool, Asked("Shared victory", "Whoever helps in the winning kill wins too.")] = False
    listen_at_the_door: Annotated[
        bool, Asked("Listen at the door", "A face-down Door card first, and looting draws a Treasure.")
    ] = False
    winning_level: Annotated[
        int, Field(ge=2, le=9999), Asked("Winning level", "20 makes an epic.", house_rule=True, low=2, high=99)
    ] = 10
    expansions: Annotated[
        bool, Asked("Expansions", "Seats 2 to 8, and takes classes and races by any name.", house_rule=True)
    ] = False


class Dungeon(Game[Character]):
    adjustable = {"level": "level", "gear": "gear", "strength": "strength"}

    options: MunchkinOptions
    combat: Combat | None = None
    # The fight that the party last ran from, which a second roll opens again.
    fled: Combat | None = None
    fought: bool = False  # this turn
    escapes: dict[PlayerId, list[bool]] = {}
    runs: int = 0
    items_listed: int = 0
    # The party of the winning kill, kept so that a correction afterwards does not lose a shared victory.
    victors: list[PlayerId] = []

    @property
    def classes(self) -> Sequence[str]:
        return CLASSES

    @property
    def races(self) -> Sequence[str]:
        return RACES

    @property
    def known_classes(self) -> list[str]:
        """The game's own, and any from an expansion that somebody has."""
        return [*dict.fromkeys([*self.classes, *(kind for each in self.players.values() for kind in each.classes)])]

    @property
    def known_races(self) -> list[str]:
        return [*dict.fromkeys([*self.races, *(kind for each in self.players.values() for kind in each.races)])]

    @property
    def goal(self) -> int:
        return self.options.winning_level

    @property
    def living(self) -> list[PlayerId]:
        return [player for player in self.still_in if not self.players[player].dead]

    @property
    def active(self) -> PlayerId:
        assert self.turn is not None
        return self.turn

    def begin(self) -> None:
        self.tell(events.Dealt())

    def tell(self, event: Event) -> None:
        # Every move tells something, so no change to a fight can be missed here.
        if self.combat:
            self.combat.changes += 1
        super().tell(event)

    def judge(self) -> None:
        winners = [player for player in self.still_in if self.players[player].level >= self.goal]
        if not set(self.victors[:1]) & set(winners):
            self.victors = []
        if winners:
            self.end(winners + self.victors)
        else:
            super().judge()

    # Characters

    def check_classes(self, player: PlayerId, classes: Sequence[str]) -> None:
        """Refuse a change of class that this set forbids."""

    def gain(self, player: PlayerId, by: int, wins: bool = False) -> None:
        character = self.players[player]
        if by > 0 and character.dead:
            self.tell(events.Levelled(player=player, level=character.level, by=0, held="dead"))
            return
        before, asked = character.level, character.level + by
        character.level = level = max(1, min(asked, self.goal if wins else self.goal - 1))
        told = events.Levelled(player=player, level=level, by=level - before)
        if level != asked and level < self.goal:
            told = told.model_copy(update={"held": "top" if asked > level else "bottom"})
        self.tell(told)

    def looters(self) -> list[list[PlayerId]]:
        """Highest level first, with those who tie together."""
        ranked = sorted(self.living, key=lambda player: -self.players[player].level)
        return [list(tied) for _, tied in groupby(ranked, key=lambda player: self.players[player].level)]

    def one_level_short(self) -> list[PlayerId]:
        return [player for player in self.living if self.players[player].level == self.goal - 1]

    def near_victory(self, player: PlayerId) -> bool:
        character = self.players[player]
        return not self.over and not character.out and (character.level == self.goal - 1 or player in self.would_win())

    # The turn

    def pass_turn(self) -> None:
        super().pass_turn()
        self.start_turn()

    def start_turn(self) -> None:
        self.round += 1
        self.fought, self.fled = False, None
        self.tell(events.TurnBegan(player=self.active))
        for player, character in self.players.items():
            if character.dead and not character.out:
                self.tell(events.CameBack(player=player))
            character.dead = character.owes_penalty = False
        if self.players[self.active].redraws:
            self.players[self.active].redraws = False
            self.tell(events.Dealt(player=self.active))

    def charity(self) -> list[PlayerId]:
        """Who gets the cards beyond the limit. With nobody, they are discarded."""
        lowest = self.looters()[-1] if self.active in self.living else []
        return [] if self.active in lowest else lowest

    # Combat

    @property
    def current(self) -> Combat:
        if self.combat is None:
            raise Refusal("Nobody is fighting a monster.")
        return self.combat

    @property
    def between_rounds(self) -> bool:
        return self.combat is None

    @property
    def fighter(self) -> PlayerId | None:
        """Whoever is in the fight, which a card may have handed over, or else whoever may start one."""
        return self.combat.fighter if self.combat else self.turn

    def require_peace(self) -> None:
        require(self.combat is None, f"{self.name(self.fighter)} is in a fight. Finish that first.")

    def require_fighting(self) -> None:
        require(not self.current.running, "Running has begun, so the fight cannot be changed.")

    def might(self, player: PlayerId) -> int:
        """What a player brings to a fight."""
        return self.players[player].strength

    def total(self, party: Sequence[PlayerId]) -> int:
        return sum(map(self.might, party)) + self.current.boosts["party"]

    def short_by(self, party: Sequence[PlayerId]) -> int:
        """How much more this party needs to win, or 0 if it is winning."""
        wins_ties = any("warrior" in self.players[player].classes for player in party)
        return max(0, self.current.against - self.total(party) + (not wins_ties))

    def could_help(self) -> list[PlayerId]:
        combat = self.current
        return [] if combat.helper or combat.running else [other for other in self.living if other != combat.fighter]

    def rewards(self) -> dict[PlayerId, int]:
        """The levels that a kill would give."""
        combat = self.current
        rewards = {combat.fighter: combat.levels}
        if combat.helper and "elf" in self.players[combat.helper].races:
            rewards[combat.helper] = len(combat.prey)
        return rewards

    def would_win(self) -> list[PlayerId]:
        """Who wins the game if this fight ends in a kill."""
        if self.combat is None or self.combat.running:
            return []
        winners = [player for player, by in self.rewards().items() if self.players[player].level + by >= self.goal]
        shared = self.options.shared_victory and self.combat.fighter in winners
        return self.in_seat_order(self.combat.party if shared else winners)

    def win_fight(self) -> None:
        combat = self.current
        self.tell(events.Killed(party=combat.party, monsters=len(combat.prey)))
        for player, levels in self.rewards().items():
            self.gain(player, levels, wins=True)
        self.victors = combat.party if self.options.shared_victory else []
        self.close_combat()
        self.judge()
        if not self.over:
            self.pay_treasures(combat, combat.treasures)

    def pay_treasures(self, combat: Combat, treasures: int) -> None:
        self.tell(events.Rewarded(player=combat.fighter, treasures=treasures, face_up=bool(combat.helper)))
        if combat.helper and combat.bribe:
            self.tell(events.BribeDue(helper=combat.helper, **combat.bribe.model_dump()))

    def close_combat(self) -> None:
        self.combat = None

    def call_off(self) -> None:
        if self.combat:
            self.close_combat()
            self.tell(events.CalledOff())

    def leave_combat(self, player: PlayerId) -> None:
        """For a player who has died or been put out."""
        combat = self.combat
        if combat is None or player not in combat.party:
            return
        if combat.running:
            combat.runners[player].chased_by = []
            self.finish_running()
        elif player == combat.fighter:
            self.call_off()
        else:
            combat.dismiss_helper()
            self.tell(events.Helped(player=player, stopped=True))

    # Running away

    def needs(self, player: PlayerId) -> int:
        """The lowest roll that escapes. It can lie beyond the faces of the die."""
        runner = self.current.runners[player]
        return ESCAPE - runner.modifier - runner.once - ("elf" in self.players[player].races)

    def requests(self) -> Sequence[Request]:
        runners = self.combat.runners if self.combat else {}
        return [self._next_roll(player) for player, runner in runners.items() if runner.chased_by]

    def _next_roll(self, player: PlayerId) -> Request:
        # Each runner has one roll against each monster, fixed by its place in the pack. Were the rolls fixed by
        # their order, undo could hand a bad one to a harmless monster and face the deadly one afresh.
        runner = self.current.runners[player]
        monster = runner.chased_by[0]
        again = runner.rerolled.count(monster)
        place = self.current.pursuers.index(monster) + 1
        return Request("die", f"reroll-{again}" if again else "run", self.runs, player, place, "Run away!")

    def on_chance(self, request: Request, value: Value) -> None:
        assert request.by is not None
        runner, needs = self.current.runners[request.by], self.needs(request.by)
        monster, runner.once, escaped = runner.chased_by.pop(0), 0, int(value) >= needs
        runner.failed = None if escaped else FailedRoll(monster=monster, place=len(self.escapes[request.by]))
        self.escapes[request.by].append(escaped)
        told = events.Escaped if escaped else events.Caught
        self.tell(told(player=request.by, monster=self.among_several(monster), modifier=ESCAPE - needs))
        self.finish_running()

    def among_several(self, monster: int) -> int | None:
        """A pursuer's number, which is not worth saying if it is the only one."""
        return monster if len(self.current.pursuers) > 1 else None

    def finish_running(self) -> None:
        if not self.requests():
            self.fled = self.combat
            self.close_combat()

    def caught(self) -> list[PlayerId]:
        """Who may have Bad Stuff to enter."""
        return [player for player in self.living if self.fought and False in self.escapes.get(player, ())]

    # Corrections

    def check_correction(self, correction: Move) -> None:
        if isinstance(correction, Adjust) and correction.figure == "level":
            level = self.players[correction.player].level + correction.by
            require(level <= self.goal, f"There is no level above {self.goal}.")

    def lowest(self, figure: str) -> int:
        return 1 if figure == "level" else -LARGEST_FIGURE

    def adjust(self, player: PlayerId, figure: str, by: int) -> None:
        super().adjust(player, "level" if figure == "level" else "unlisted", by)

    def put_out(self, player: PlayerId) -> None:
        if player == self.turn:
            self.call_off()
        self.leave_combat(player)
        super().put_out(player)

    def give_turn(self, player: PlayerId) -> None:
        self.call_off()
        self.turn = player
        self.start_turn()

    def welcome(self, player: PlayerId) -> None:
        self.players[player].redraws = False
        self.tell(events.Dealt(player=player))
