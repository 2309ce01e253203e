"""What the referee's corrections do in Killers, in every phase."""

from companion.engine.corrections import Adjust, Adjusted, BringBack, Correction, GiveTurn, Join
from companion.engine.errors import Refusal, require
from companion.engine.model import LARGEST_FIGURE, Name, PlayerId, Seated
from companion.engine.moves import Move
from companion.games.killers import events as told
from companion.games.killers.draft import Draft
from companion.games.killers.notation import Condition
from companion.games.killers.state import Killer


class Correctable(Draft):
    # All but the kills belong to a killer: the player's first living one, unless the move names another.
    adjustable = {"health": "health", "events": "event cards", "attack": "attack", "block": "block", "kills": "kills"}

    @property
    def between_rounds(self) -> bool:
        return self.action is None

    def check_correction(self, correction: Move) -> None:
        present = sum(not seated.left for seated in self.players.values())
        if isinstance(correction, Join) or (isinstance(correction, BringBack) and self.players[correction.player].left):
            self.require_room(present + 1)
        elif isinstance(correction, GiveTurn) and self.phase == "draft":
            require(correction.player in self.picks, f"{self.name(correction.player)} has finished picking.")
        elif isinstance(correction, Adjust) and correction.figure != "kills":
            require(self.phase == "fight", "A killer's figures can be corrected once the fight has begun.")

    def judge(self) -> None:
        self.judge_end()
        if self.action:
            actor = self.killers[self.action.killer]
            unpaid = self.action.power == "event" and not self.action.card and not actor.events
            if self.over or actor.out or unpaid:
                self.call_off()
            else:
                self.action.targets = [name for name in self.action.targets if not self.killers[name].out]
                self.go_on()
        elif self.acted and not self.over:
            self.pass_turn()

    def first_fighter(self, player: PlayerId) -> Killer:
        self.require_in(player)
        fighters = self.fighters(player)
        if not fighters:
            raise Refusal(f"{self.name(player)} has no killer yet.")
        return fighters[0]

    def killer_of(self, player: PlayerId, name: str) -> Killer:
        self.require_in(player)
        killer = self.named(name)
        require(killer.player == player, f"{killer.name} is not {self.name(player)}'s killer.")
        return killer

    def figure(self, player: PlayerId, figure: str) -> int:
        return super().figure(player, figure) if figure == "kills" else int(getattr(self.first_fighter(player), figure))

    def adjust(self, player: PlayerId, figure: str, by: int) -> None:
        if figure == "kills":
            super().adjust(player, figure, by)
        else:
            self.adjust_killer(self.first_fighter(player), figure, by)

    def adjust_killer(self, killer: Killer, figure: str, by: int) -> None:
        setattr(killer, figure, getattr(killer, figure) + by)
        if killer.out:
            self.revive(killer, killer.health, 0)
        elif self.judge_deaths({}):
            self.deal_if_none_held()

    def revive(self, killer: Killer, health: int, events: int) -> None:
        killer.out, killer.health, killer.comeback = False, health, None
        self.tell(told.Revived(killer=killer.name, health=health))
        if events:
            self.draw([killer], events)

    def put_out(self, player: PlayerId) -> None:
        """The turn passes afterwards, and only if the game goes on: a turn's start can kill."""
        self.players[player].out = True
        fighters = self.fighters(player)
        for killer in fighters:
            killer.comeback = (killer.health, killer.events)
        self.remove(fighters)
        self.picks = [other for other in self.picks if other != player]
        if self.phase in ("start-roll", "fight"):
            self.deal_if_none_held()
        if self.roll_off is None:
            self.next_pick()
        elif winner := self.roll_off.drop(player):
            self.win_roll_off(winner)

    def bring_back(self, player: PlayerId) -> None:
        super().bring_back(player)
        team = self.team(player)
        for killer in team:
            if killer.comeback:
                self.revive(killer, *killer.comeback)
        if self.phase != "draft-roll":
            self.picks += [player] * (self.killers_each - len(team))

    def welcome(self, player: PlayerId) -> None:
        self.bring_back(player)

    def give_turn(self, player: PlayerId) -> None:
        if self.roll_off:
            self.win_roll_off(player)
        elif self.phase == "draft":
            self.picks.remove(player)
            self.picks.insert(0, player)
            self.next_pick()
        else:
            self.call_off()
            # Whoever has the turn already does not bleed for it twice.
            if player != self.turn:
                self.start_turn(player)


class AdjustKiller(Adjust):
    """With `killer` it reaches either of a player's two, and health brings back one that has died."""

    killer: Name | None = None
    # With one that is brought back: it never died, as with `bring-back`.
    mistake: bool = False

    def allow(self, game: Correctable) -> None:  # type: ignore[override]
        revives = self.killer is not None and self.figure == "health" and game.named(self.killer).out
        require(revives or not self.mistake, "Only the death of a killer can be taken back as a mistake.")
        if self.killer is None or self.figure not in game.adjustable or self.figure == "kills":
            super().allow(game)
            return
        killer = game.killer_of(self.player, self.killer)
        require(not killer.out or (self.figure == "health" and self.by > 0), f"{killer.name} is dead.")
        after, whose = getattr(killer, self.figure) + self.by, f"{killer.name}'s {game.adjustable[self.figure]}"
        require(after >= 0, f"{whose} cannot go below 0.")
        require(self.by <= 0 or after <= LARGEST_FIGURE, f"{whose} cannot go above {LARGEST_FIGURE:,}.")

    def correct(self, game: Correctable) -> None:  # type: ignore[override]
        if self.killer is None or self.figure == "kills":
            super().correct(game)
            return
        killer = game.named(self.killer)
        game.tell(Adjusted(player=self.player, figure=f"{killer.name}, {game.adjustable[self.figure]}", by=self.by))
        game.adjust_killer(killer, self.figure, self.by)
        if self.mistake:
            game.uncredit(killer.slain_by, self.player)
            game.tell(told.DeathTakenBack(killer=killer.name))


class SetStatus(Correction):
    """Gives a killer a status, or with `holds` false takes one away. It is the player's first, unless it is named."""

    do = "status"
    player: Seated
    killer: Name | None = None
    status: Condition
    holds: bool = True
    by: Name | None = None  # the charmer, or whoever made it bleed

    def subject(self, game: Correctable) -> Killer:
        return game.first_fighter(self.player) if self.killer is None else game.killer_of(self.player, self.killer)

    def allow(self, game: Correctable) -> None:  # type: ignore[override]
        require(game.phase == "fight", "A killer's statuses can be corrected once the fight has begun.")
        killer = game.alive(self.subject(game).name)
        by = game.alive(self.by) if self.by else None
        if not self.holds:
            held = killer.blocking if self.status == "blocking" else self.status in killer.statuses
            require(held, f"{killer.name} is not {self.status}.")
        elif self.status == "charmed":
            require(len(game.living) > 2, "The last two killers cannot be charmed.")
            require(by and by is not killer, f"Say which other killer has charmed {killer.name}.")

    def correct(self, game: Correctable) -> None:  # type: ignore[override]
        killer, by = self.subject(game), game.named(self.by).name if self.by else None
        if self.status == "blocking":
            killer.blocking = self.holds
        elif not self.holds:
            killer.cure(self.status)
        elif self.status == "bleeding":
            killer.bleeding, killer.bled_by = killer.bleeding + 1 if game.options.bleeding_stacks else 1, by
        elif self.status == "maimed":
            killer.maimed = True
        else:
            killer.charmed_by = by
        game.tell(told.StatusSet(killer=killer.name, status=self.status, holds=self.holds, by=by or ""))
