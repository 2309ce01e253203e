"""The rulebook's five actions, the pick, and the steps by which the screens build up a skill or an event."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from companion.engine.errors import Refusal, require
from companion.engine.model import LARGEST_FIGURE, Count, Model, Name, PlayerId
from companion.engine.moves import Move
from companion.engine.names import quoted
from companion.engine.words import listed
from companion.games.killers import events as told
from companion.games.killers.draft import Draft
from companion.games.killers.notation import (
    COUNTED,
    INFLICTS,
    LARGEST_AMOUNT,
    MOST_STEPS,
    Aim,
    Effects,
    Status,
    Step,
    Verb,
    parse,
    written,
)
from companion.games.killers.pack import Health, KillerCard, Text
from companion.games.killers.powers import generalised
from companion.games.killers.state import Action, Killer, Power


class Pick(Move):
    """A killer from the pack by its name, or any other with its figures."""

    do = "pick"
    killer: Name
    health: Health | None = None
    attack: Count | None = None
    block: Count | None = None
    skill: Text = ""
    effects: Effects = ""

    def owner(self, game: Draft) -> PlayerId | None:
        return game.picks[0] if game.picks else None

    def card(self, game: Draft) -> KillerCard:
        if self.health is not None and self.attack is not None and self.block is not None:
            return KillerCard(name=self.killer, **self.model_dump(exclude={"killer"}))
        require((self.health, self.attack, self.block) == (None,) * 3, "A killer needs its health, attack and block.")
        card = game.pack.killer(self.killer)
        if card is None:
            raise Refusal(f"The pack has no killer called {quoted(self.killer)}. Give its health, attack and block.")
        return card

    def check(self, game: Draft) -> None:
        require(game.picks, "Nobody has a killer to pick right now.")
        if taken := game.find(self.killer):
            raise Refusal(f"{game.name(taken.player)} has picked {taken.name} already.")
        self.card(game)

    def apply(self, game: Draft) -> None:
        game.pick(self.card(game))


class TurnMove(Move):
    def owner(self, game: Draft) -> PlayerId | None:
        return game.turn


class KillersMove(TurnMove):
    """A move that one of the player's killers makes, with no other action under way."""

    killer: Name | None = None

    def actor(self, game: Draft) -> Killer:
        if game.picks:
            raise Refusal(f"{game.name(game.picks[0])} picks a killer first.")
        require(game.phase == "fight", "The roll-off comes first.")
        require(game.action is None, "A skill or an event card is still being played.")
        if self.killer is None:
            fighters = game.fighters(game.turn)
            require(len(fighters) == 1, f"Say which killer acts: {listed((own.name for own in fighters), 'or')}.")
            return fighters[0]
        killer = game.alive(self.killer)
        require(killer.player == game.turn, f"It is {game.name(game.turn)}'s turn, and {killer.name} is not theirs.")
        return killer

    def check(self, game: Draft) -> None:
        self.actor(game)


class Attack(KillersMove):
    do = "attack"
    target: Name

    def check(self, game: Draft) -> None:
        actor, target = self.actor(game), game.alive(self.target)
        require(target is not actor, f"{actor.name} must attack another killer.")
        require(not actor.maimed, f"{actor.name} is maimed, and cannot attack this turn.")
        require(actor.charmed_by != target.name, f"{actor.name} is charmed, and cannot attack {target.name}.")

    def apply(self, game: Draft) -> None:
        actor, target = self.actor(game), game.named(self.target)
        game.tell(told.Acted(killer=actor.name, action="attack", target=target.name))
        game.act(actor, [(Step("damage", amount=actor.attack), [target])])


class Block(KillersMove):
    do = "block"

    def check(self, game: Draft) -> None:
        actor = self.actor(game)
        require(not actor.maimed, f"{actor.name} is maimed, and cannot block this turn.")

    def apply(self, game: Draft) -> None:
        actor = self.actor(game)
        actor.blocking = True
        game.tell(told.Acted(killer=actor.name, action="block"))
        game.act(actor)


class Pass(KillersMove):
    do = "pass"

    def apply(self, game: Draft) -> None:
        actor = self.actor(game)
        game.tell(told.Acted(killer=actor.name, action="pass"))
        game.act(actor)


class Effect(Model):
    target: Name
    damage: Annotated[int, Field(ge=1, le=LARGEST_FIGURE)] | None = None
    heal: Count | None = None
    apply: Status | None = None
    cure: Status | None = None

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        if [self.damage, self.heal, self.apply, self.cure].count(None) != 3:
            raise ValueError("an effect has just one of damage, heal, apply and cure")
        return self

    @property
    def step(self) -> Step:
        if self.apply:
            return Step(next(verb for verb, status in INFLICTS.items() if status == self.apply))
        if self.cure:
            return Step("cure", status=self.cure)
        return Step("damage", amount=self.damage) if self.damage else Step("heal", amount=self.heal or 0)


class UsePower(KillersMove):
    """With none of its three fields, the pack says what happens."""

    power: ClassVar[Power]
    effects: Annotated[list[Effect], Field(max_length=999)] | None = None
    # For the screens: a remembered effect, whose targets are asked for next, or effects yet to be entered.
    button: Effects | None = None
    by_hand: bool = False

    def from_pack(self, game: Draft, actor: Killer) -> Action:
        raise NotImplementedError

    def action(self, game: Draft, actor: Killer) -> Action:
        if self.button is None and not self.by_hand:
            return self.from_pack(game, actor)
        action = Action(power=self.power, killer=actor.name, stage="entering", by_hand=True)
        if self.button is not None:
            action.stage, action.effects = "aiming", self.button
        return action

    def check(self, game: Draft) -> None:
        actor = self.actor(game)
        require(self.power == "skill" or actor.events, f"{actor.name} holds no event card.")
        ways = (self.effects is not None) + (self.button is not None) + self.by_hand
        require(ways <= 1, "Give just one of effects, button and by_hand.")
        if self.effects is None:
            self.action(game, actor)
        for effect in self.effects or ():
            game.alive(effect.target)

    def apply(self, game: Draft) -> None:
        actor = self.actor(game)
        if self.effects is None:
            game.open_action(self.action(game, actor))
            return
        blows = [(effect.step, [game.named(effect.target)]) for effect in self.effects]
        if game.real_events if self.power == "event" else not actor.effects:
            game.remember(actor, self.power, generalised(actor, blows))
        game.use(actor, self.power, blows)


class UseSkill(UsePower):
    do, power = "skill", "skill"

    def from_pack(self, game: Draft, actor: Killer) -> Action:
        require(actor.effects, f"The app does not know what {actor.name}'s skill does. Give its effects.")
        return Action(power="skill", killer=actor.name, stage="aiming", effects=actor.effects)


class UseEvent(UsePower):
    do, noun, power = "event", "event card", "event"

    def from_pack(self, game: Draft, actor: Killer) -> Action:
        require(not game.real_events, "The app does not know what a real event card does. Give its effects.")
        return Action(power="event", killer=actor.name, stage="drawing")


class Ready(KillersMove):
    """In Double Trouble, which killer a tap on a tile attacks with. It is not the turn's action."""

    do, noun = "ready", "choice of killer"

    def apply(self, game: Draft) -> None:
        game.ready = self.actor(game).name
        game.tell(told.Prepared(killer=game.ready, step="ready"))


class Target(TurnMove):
    do, noun = "target", "choice of target"
    target: Name

    def check(self, game: Draft) -> None:
        require(game.current.stage == "aiming", "The effects come before their targets.")
        refusal = game.target_refusal(game.current, game.named(self.target))
        require(not refusal, refusal)

    def apply(self, game: Draft) -> None:
        action, target = game.current, game.named(self.target)
        action.targets.append(target.name)
        game.tell(told.Prepared(killer=action.killer, step="target", detail=target.name))
        game.go_on()


class Entering(TurnMove):
    def check(self, game: Draft) -> None:
        require(game.current.stage == "entering", "The effects are known: choose the target.")


class AddEffect(Entering):
    do, noun = "add-effect", "effect"
    verb: Verb
    aim: Aim = "self"
    amount: Annotated[int, Field(ge=1, le=LARGEST_AMOUNT)] = 1
    status: Status | None = None

    def check(self, game: Draft) -> None:
        super().check(game)
        require(len(parse(game.current.effects)) < MOST_STEPS, f"A skill or a card has at most {MOST_STEPS} effects.")

    def apply(self, game: Draft) -> None:
        action = game.current
        amount, status = self.amount if self.verb in COUNTED else 0, self.status if self.verb == "cure" else None
        step = Step(self.verb, self.aim, amount, status)
        action.effects = written([*parse(action.effects), step])
        game.tell(told.Prepared(killer=action.killer, step="effect", detail=str(step)))


class Resolve(Entering):
    """The effects are all entered, or are those of a button."""

    do, noun = "resolve", "effects"
    button: Effects | None = None

    def apply(self, game: Draft) -> None:
        action = game.current
        action.stage, action.by_hand, action.effects = "aiming", True, self.button or action.effects
        game.tell(told.Prepared(killer=action.killer, step="effect", detail=action.effects))
        game.go_on()


class Cancel(TurnMove):
    do, noun = "cancel", "change of mind"

    def check(self, game: Draft) -> None:
        require(not game.current.card, "A card that has been turned up must be played.")

    def apply(self, game: Draft) -> None:
        game.tell(told.Prepared(killer=game.current.killer, step="cancel"))
        game.call_off()
