"""The fight: turns, effects and deaths."""

from collections.abc import Iterable, Mapping, Sequence

from companion.engine.errors import Refusal, require
from companion.engine.events import WentOut
from companion.engine.game import Game, Player
from companion.engine.model import LARGEST_FIGURE, PlayerId, find_player
from companion.engine.names import quoted
from companion.games.killers import events as told
from companion.games.killers.notation import INFLICTS, STATUSES, Status, Step
from companion.games.killers.pack import Pack
from companion.games.killers.state import Killer, KillersOptions

# One effect, with the killers that it falls on.
Blow = tuple[Step, Sequence[Killer]]

_NO_PACK = Pack()


class Arena(Game[Player]):
    bulky_options = frozenset({"pack", "killers"})

    options: KillersOptions
    round: int = 0  # counts turns
    killers: dict[str, Killer] = {}  # by name
    # The players whose killers died last, who share the win if nobody is left.
    last_fallen: list[PlayerId] = []
    # The turn's action ended the game, so if a correction reopens it the turn passes.
    acted: bool = False

    @property
    def pack(self) -> Pack:
        return self.options.pack or _NO_PACK

    @property
    def real_events(self) -> bool:
        return self.options.real_cards or not self.pack.events

    @property
    def living(self) -> list[Killer]:
        return [killer for killer in self.killers.values() if not killer.out]

    def team(self, player: PlayerId | None) -> list[Killer]:
        return [killer for killer in self.killers.values() if killer.player == player]

    def fighters(self, player: PlayerId | None) -> list[Killer]:
        return [killer for killer in self.team(player) if not killer.out]

    def find(self, name: str) -> Killer | None:
        return self.killers.get(find_player({known: known for known in self.killers}, name) or "")

    def named(self, name: str) -> Killer:
        killer = self.killers.get(name) or self.find(name)
        if killer is None:
            raise Refusal(f"No killer called {quoted(name)} is in this game.")
        return killer

    def alive(self, name: str) -> Killer:
        killer = self.named(name)
        require(not killer.out, f"{killer.name} is dead.")
        return killer

    # Turns

    def pass_turn(self) -> None:
        self.start_turn(self.seats_after(self.turn)[0])

    def start_turn(self, player: PlayerId) -> None:
        self.turn, self.acted = player, False
        self.round += 1
        fighters = self.fighters(player)
        for killer in fighters:
            killer.blocking = False
            if killer.bleeding:
                killer.health = max(0, killer.health - killer.bleeding)
                self.tell(told.Bled(killer=killer.name, damage=killer.bleeding))
        if self.judge_deaths({killer.name: killer.bled_by for killer in fighters}):
            self.deal_if_none_held()
            self.judge_end()
        if not self.over and self.players[player].out:
            self.pass_turn()

    def act(self, actor: Killer, blows: Sequence[Blow] = ()) -> None:
        """Apply the turn's action, judge it, and pass the turn on."""
        for step, targets in blows:
            self.strike(actor, step, targets)
        # Maimed in its own turn, a killer suffers in the next.
        fresh = {target.name for step, targets in blows if step.verb == "maim" for target in targets}
        self.cure([own for own in self.fighters(self.turn) if own.health and own.name not in fresh], "maimed")
        self.judge_deaths(dict.fromkeys(self.killers, actor.name))
        self.deal_if_none_held()
        self.acted = True
        self.judge_end()
        if not self.over:
            self.pass_turn()

    # Effects

    def strike(self, actor: Killer, step: Step, targets: Sequence[Killer]) -> None:
        if not targets:
            return
        if step.verb == "damage":
            self.damage(actor, targets, step.amount)
        elif step.verb == "heal":
            self.tell(told.Healed(health={target.name: self.heal(target, step.amount) for target in targets}))
        elif step.verb in INFLICTS:
            self.inflict(actor, targets, INFLICTS[step.verb])
        elif step.verb == "cure":
            for status in [step.status] if step.status else STATUSES:
                self.cure(targets, status)
        elif step.verb == "shield":
            self.shield(targets)
        elif step.verb == "draw":
            self.draw(targets, step.amount)
        else:
            self.steal(actor, targets, step.amount)

    def damage(self, actor: Killer, targets: Sequence[Killer], amount: int) -> None:
        dealt, blocked = {}, []
        for target in targets:
            if actor.charmed_by == target.name:
                self.tell(told.Skipped(killer=target.name, why="charmer"))
                continue
            dealt[target.name] = through = damage_through(target, amount)
            target.health = max(0, target.health - through)
            if target.blocking:
                blocked.append(target.name)
                target.blocking = self.options.lasting_block and not through
        if dealt:
            self.tell(told.Hurt(damage=dealt, blocked=blocked))
        self.cure(
            [target for target in targets if dealt.get(target.name) and target.charmed_by == actor.name], "charmed"
        )

    def heal(self, target: Killer, amount: int) -> int:
        cap = LARGEST_FIGURE if self.options.no_healing_cap else target.full_health
        gained = max(0, min(amount, cap - target.health))
        target.health += gained
        return gained

    def inflict(self, actor: Killer, targets: Sequence[Killer], status: Status) -> None:
        if status == "charmed" and len(self.living) <= 2:
            self.tell(told.Skipped(killer=actor.name, why="last-two"))
            return
        struck = []
        for target in targets:
            if status == "bleeding":
                target.bleeding = target.bleeding + 1 if self.options.bleeding_stacks else 1
                target.bled_by = actor.name
            elif status == "maimed":
                target.maimed = True
            elif target is actor:
                self.tell(told.Skipped(killer=actor.name, why="own-charm"))
                continue
            else:
                target.charmed_by = actor.name
            struck.append(target.name)
        if struck:
            self.tell(told.Afflicted(killers=struck, status=status, by=actor.name))

    def cure(self, targets: Iterable[Killer], status: Status) -> None:
        cured = [target for target in targets if status in target.statuses]
        for target in cured:
            target.cure(status)
        if cured:
            self.tell(told.Recovered(killers=[target.name for target in cured], status=status))

    def shield(self, targets: Sequence[Killer]) -> None:
        for target in targets:
            if target.maimed:
                self.tell(told.Skipped(killer=target.name, why="maimed"))
            else:
                target.blocking = True
        if able := [target.name for target in targets if not target.maimed]:
            self.tell(told.Shielded(killers=able))

    def draw(self, targets: Sequence[Killer], cards: int) -> None:
        for target in targets:
            target.events += cards
        self.tell(told.Took(killers=[target.name for target in targets], cards=cards))

    def steal(self, actor: Killer, targets: Sequence[Killer], cards: int) -> None:
        for target in targets:
            if target is not actor and target.events:
                self.hand_over(target, actor, min(cards, target.events))
            elif len(targets) == 1:
                self.tell(told.Skipped(killer=target.name, why="no-cards"))

    def hand_over(self, source: Killer, taker: Killer, cards: int) -> None:
        source.events -= cards
        taker.events += cards
        self.tell(told.Took(killers=[taker.name], cards=cards, source=source.name))

    # Deaths

    def judge_deaths(self, credited: Mapping[str, str | None]) -> bool:
        """Take out everyone at 0 together, given who would be credited with each. Did anyone die?"""
        victims = [killer for killer in self.living if not killer.health]
        for victim in victims:
            by = self.killers.get(credited.get(victim.name) or "")
            by = by if by and by.health else None
            self.tell(told.Died(killer=victim.name, by=by.name if by else None))
            victim.slain_by = by.player if by else None
            self.credit(victim.slain_by, victim.player)
            if by and victim.events:
                self.hand_over(victim, by, victim.events)
            elif by:
                self.draw([by], 1)
        if not victims:
            return False
        self.remove(victims)
        self.last_fallen = self.in_seat_order(victim.player for victim in victims)
        for player in self.last_fallen:
            self.players[player].fell_to = [victim.slain_by for victim in victims if victim.player == player]
            if self.beaten(player):
                self.players[player].out = True
                self.tell(WentOut(player=player))
        for victim in victims:
            victim.comeback = (1, 0) if self.players[victim.player].out else None
        return True

    def beaten(self, player: PlayerId) -> bool:
        return not self.fighters(player)

    def remove(self, victims: Sequence[Killer]) -> None:
        for victim in victims:
            if victim.events and self.real_events:
                self.tell(told.ShuffledBack(killer=victim.name, cards=victim.events))
            victim.die()
        living = self.living
        freed = [one for one in living if one.charmed_by and (len(living) <= 2 or self.killers[one.charmed_by].out)]
        self.cure(freed, "charmed")

    def deal_if_none_held(self) -> None:
        living = self.living
        if living and not any(killer.events for killer in living):
            for killer in living:
                killer.events = 1
            self.tell(told.Dealt(real=self.real_events, again=True))

    def judge_end(self) -> None:
        if len(self.still_in) <= 1:
            self.end(self.still_in or self.last_fallen)


def damage_through(target: Killer, amount: int) -> int:
    return max(0, amount - target.block) if target.blocking else amount
