"""What a game of Killers is set up with, what it keeps, and what can be read off that."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from companion.engine.chance import Contest
from companion.engine.errors import Refusal, require
from companion.engine.events import Event
from companion.engine.game import Game, Player
from companion.engine.messages import Text, message
from companion.engine.model import Model, Natural, PlayerId, Seated, find_player
from companion.engine.names import name_key, quoted
from companion.engine.options import PLAYERS_REPORT, Asked, Options
from companion.games.killers.effect_words import effects_in_words
from companion.games.killers.events import Naming
from companion.games.killers.notation import CHOSEN, Aim, Status, Step, chosen_aims, parse
from companion.games.killers.pack import KillerCard, Pack
from companion.games.killers.starter import worded
from companion.games.killers.words import KILLERS_FIGURES

Phase = Literal["draft-roll", "draft", "start-roll", "fight"]
Power = Literal["skill", "event"]


class KillersOptions(Options):
    players_report: Annotated[bool, PLAYERS_REPORT] = False
    killers: dict[Seated, Annotated[list[KillerCard], Field(max_length=9)]] | None = None  # skips the draft
    pack: Pack | None = None
    double_trouble: Annotated[
        bool, Asked(message("Double Trouble"), message("Two killers each, for 4 to 6 players."))
    ] = False
    real_cards: bool = False  # event cards are entered by hand, and without a pack the killers are typed in
    lasting_block: Annotated[
        bool, Asked(message("Lasting block"), message("A block that stops a whole hit stays up."), house_rule=True)
    ] = False
    bleeding_stacks: Annotated[
        bool, Asked(message("Bleeding stacks"), message("Each new wound costs 1 more health a turn."), house_rule=True)
    ] = False
    no_healing_cap: Annotated[
        bool, Asked(message("No cap on healing"), message("Health may rise above where it started."), house_rule=True)
    ] = False
    snake_draft: Annotated[
        bool,
        Asked(message("Snake draft"), message("In Double Trouble, the second picks run backwards."), house_rule=True),
    ] = False


# Cached because a view is built for every move, and validating a card takes longer than all the rest of it.
_card = lru_cache(maxsize=1024)(KillerCard)


class Killer(Model):
    name: str
    player: PlayerId
    health: Natural
    full_health: Natural
    attack: Natural
    block: Natural
    skill: str = ""
    effects: str = ""  # the skill's, from its card
    remembered: str = ""  # the skill's, as last entered by hand
    typed: bool = False  # at the table, and not picked from the pack

    out: bool = False
    events: int = 0
    blocking: bool = False
    bleeding: int = 0  # damage a turn
    bled_by: str | None = None
    maimed: bool = False
    charmed_by: str | None = None
    # The health and cards that a correction brings it back with.
    comeback: tuple[int, int] | None = None
    slain_by: PlayerId | None = None  # who has the kill for its last death
    # For the night's awards: the health that it took from rivals, and the damage that its blocks stopped.
    dealt: Natural = 0
    stopped: Natural = 0

    @property
    def statuses(self) -> list[Status]:
        held: dict[Status, object] = {"bleeding": self.bleeding, "maimed": self.maimed, "charmed": self.charmed_by}
        return [status for status, value in held.items() if value]

    def cure(self, status: Status) -> None:
        if status == "bleeding":
            self.bleeding, self.bled_by = 0, None
        elif status == "maimed":
            self.maimed = False
        else:
            self.charmed_by = None

    def die(self) -> None:
        self.out, self.health, self.events, self.blocking = True, 0, 0, False
        for status in self.statuses:
            self.cure(status)

    def card(self) -> KillerCard:
        """For a pack. Effects entered by hand may be partial, so they are kept only if it has no skill text."""
        return _card(
            name=self.name,
            health=self.full_health,
            attack=self.attack,
            block=self.block,
            skill=self.skill,
            effects=self.effects if self.skill else self.remembered or self.effects,
        )


class Action(Model):
    """A skill or an event that has been begun, and waits for its card, its effects or its targets."""

    power: Power
    killer: str
    stage: Literal["drawing", "entering", "aiming"]
    effects: str = ""
    by_hand: bool = False
    # The card that the app has turned up, which cannot be put back.
    card: str = ""
    text: str = ""
    targets: list[str] = []


# One effect, with the killers that it falls on.
Blow = tuple[Step, Sequence[Killer]]

_NO_PACK = Pack()


class Arena(Game[Player]):
    bulky_options = frozenset({"pack", "killers"})
    # All but the kills belong to a killer: the player's first living one, unless the move names another.
    adjustable = {**KILLERS_FIGURES, "kills": message("kills")}

    options: KillersOptions
    round: int = 0  # counts turns
    killers: dict[str, Killer] = {}  # by name
    # The players whose killers died last, who share the win if nobody is left.
    last_fallen: list[PlayerId] = []
    # The turn's action ended the game, so if a correction reopens it the turn passes.
    acted: bool = False
    action: Action | None = None
    buttons: list[str] = []  # what real event cards have done, the latest first
    phase: Phase = "draft-roll"
    roll_off: Contest | None = None
    # Who has yet to pick, in order. Someone who joins late picks before play goes on.
    picks: list[PlayerId] = []
    starter: bool = False  # the pack is the app's own
    ready: str | None = None  # in Double Trouble, the killer that the screen attacks with

    @property
    def pack(self) -> Pack:
        return self.options.pack or _NO_PACK

    @property
    def real_events(self) -> bool:
        return self.options.real_cards or not self.pack.events

    @property
    def killers_each(self) -> int:
        return 2 if self.options.double_trouble else 1

    @property
    def undrafted(self) -> list[KillerCard]:
        taken = {name_key(name) for name in self.killers}
        return [card for card in self.pack.killers if name_key(card.name) not in taken]

    @property
    def living(self) -> list[Killer]:
        return [killer for killer in self.killers.values() if not killer.out]

    @property
    def current(self) -> Action:
        if self.action is None:
            raise Refusal(message("No skill or event card is being played."))
        return self.action

    @property
    def between_rounds(self) -> bool:
        return self.action is None

    def is_starters(self, killer: Killer) -> bool:
        return self.starter and not killer.typed

    def called(self, killer: Killer) -> Text:
        return worded(killer.name, self.is_starters(killer))

    def printed(self, text: str) -> Text:
        """A name or a text of this game's pack."""
        return worded(text, self.starter)

    def skill_text(self, killer: Killer) -> Text:
        return worded(killer.skill, self.is_starters(killer))

    def skill_words(self, killer: Killer) -> Text:
        if killer.skill and not killer.remembered:
            return self.skill_text(killer)
        return effects_in_words(killer.remembered or killer.effects)

    def tell(self, event: Event) -> None:
        if isinstance(event, Naming):
            own = {name for name, killer in self.killers.items() if killer.typed} if self.starter else None
            event = event.keeping(own)
        super().tell(event)

    def team(self, player: PlayerId | None) -> list[Killer]:
        return [killer for killer in self.killers.values() if killer.player == player]

    def fighters(self, player: PlayerId | None) -> list[Killer]:
        return [killer for killer in self.team(player) if not killer.out]

    def find(self, name: str) -> Killer | None:
        return self.killers.get(find_player({known: known for known in self.killers}, name) or "")

    def named(self, name: str) -> Killer:
        killer = self.killers.get(name) or self.find(name)
        if killer is None:
            raise Refusal(message("No killer called {name} is in this game.", name=quoted(name)))
        return killer

    def alive(self, name: str) -> Killer:
        killer = self.named(name)
        require(not killer.out, message("{killer} is dead.", killer=self.called(killer)))
        return killer

    def first_fighter(self, player: PlayerId) -> Killer:
        self.require_in(player)
        fighters = self.fighters(player)
        self.require(player, fighters, message("{player} has no killer yet."))
        return fighters[0]

    def killer_of(self, player: PlayerId, name: str) -> Killer:
        self.require_in(player)
        killer = self.named(name)
        self.require(
            player, killer.player == player, message("{killer} is not {player}'s killer.", killer=self.called(killer))
        )
        return killer

    def steps_to_aim(self, action: Action) -> list[Step]:
        """The effects on the target that is to be chosen next."""
        steps = parse(action.effects)
        aims = chosen_aims(steps)[len(action.targets) :][:1]
        return [step for step in steps if step.aim in aims]

    def target_refusal(self, action: Action, target: Killer) -> Text:
        if target.out:
            return message("{killer} is dead.", killer=self.called(target))
        if target.name in action.targets:
            return message("{killer} has been chosen already.", killer=self.called(target))
        if target.name == action.killer and any(step.harms for step in self.steps_to_aim(action)):
            return message("{killer} must choose another killer.", killer=self.called(target))
        return ""

    def aimed(self, actor: Killer, aim: Aim, chosen: dict[Aim, str]) -> list[Killer]:
        if aim in CHOSEN:
            return [self.killers[chosen[aim]]] if aim in chosen else []
        rivals = [killer for killer in self.living if killer.player != actor.player]
        if aim in ("weakest", "strongest"):
            ranked = sorted((killer.health for killer in rivals), reverse=aim == "strongest")
            return [killer for killer in rivals if killer.health == ranked[0]]
        others = [killer for killer in self.living if killer is not actor]
        return {"self": [actor], "others": others, "rivals": rivals, "everyone": self.living}[aim]

    def owners(self, killers: Iterable[Killer]) -> list[PlayerId]:
        return [*dict.fromkeys(killer.player for killer in killers)]

    def tile_id(self, killer: Killer) -> str:
        place = self.team(killer.player).index(killer) + 1 if self.killers_each > 1 else None
        return f"{killer.player}.{place}" if place else killer.player

    @property
    def acting(self) -> Killer | None:
        """The killer that is acting, or that a tap on a tile would attack with."""
        if self.over or self.phase != "fight":
            return None
        if self.action:
            return self.killers[self.action.killer]
        return min(self.fighters(self.turn), key=lambda own: (own.name != self.ready, own.maimed), default=None)
