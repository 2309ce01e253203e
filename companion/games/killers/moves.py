"""The pick, the rulebook's five actions, the steps that build up a skill or an event, and Killers' own corrections."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from companion.engine.corrections import Adjust, Correction
from companion.engine.errors import Refusal, require
from companion.engine.messages import listed, message
from companion.engine.model import LARGEST_FIGURE, Count, Model, Name, PlayerId, Seated
from companion.engine.moves import Move
from companion.engine.names import quoted
from companion.games.killers import events
from companion.games.killers.notation import (
    COUNTED,
    INFLICTS,
    LARGEST_AMOUNT,
    MOST_STEPS,
    TOO_MANY_STEPS,
    Aim,
    Condition,
    Effects,
    Status,
    Step,
    Verb,
    parse,
    written,
)
from companion.games.killers.pack import CardText, Health, KillerCard
from companion.games.killers.rules import corrections, draft, powers, turns
from companion.games.killers.state import Action, Arena, Killer, Power
from companion.games.killers.words import KILLERS_FIGURES


class Pick(Move):
    """A killer from the pack by its name, or any other with its figures."""

    do, noun = "pick", message("pick")
    killer: Name
    health: Health | None = None
    attack: Count | None = None
    block: Count | None = None
    skill: CardText = ""
    effects: Effects = ""

    def owner(self, game: Arena) -> PlayerId | None:
        return game.picks[0] if game.picks else None

    def card(self, game: Arena) -> KillerCard:
        if self.health is not None and self.attack is not None and self.block is not None:
            return KillerCard(name=self.killer, **self.model_dump(exclude={"killer"}))
        require(
            (self.health, self.attack, self.block) == (None,) * 3,
            message("A killer needs its health, attack and block."),
        )
        card = game.pack.killer(self.killer)
        if card is None:
            unknown = message("The pack has no killer called {name}. Give its health, attack and block.")
            raise Refusal(unknown.given({"name": quoted(self.killer)}))
        return card

    def check(self, game: Arena) -> None:
        require(game.picks, message("Nobody has a killer to pick right now."))
        if taken := game.find(self.killer):
            game.require(
                taken.player, False, message("{player} has picked {killer} already.", killer=game.called(taken))
            )
        self.card(game)

    def apply(self, game: Arena) -> None:
        draft.pick(game, self.card(game))


class TurnMove(Move):
    def owner(self, game: Arena) -> PlayerId | None:
        return game.turn


class KillersMove(TurnMove):
    """A move that one of the player's killers makes, with no other action under way."""

    killer: Name | None = None

    def actor(self, game: Arena) -> Killer:
        if game.picks:
            raise Refusal(message("{player} picks a killer first.", player=game.name(game.picks[0])))
        require(game.phase == "fight", message("The roll-off comes first."))
        require(game.action is None, message("A skill or an event card is still being played."))
        if self.killer is None:
            fighters = game.fighters(game.turn)
            either = listed(map(game.called, fighters), "or")
            require(len(fighters) == 1, message("Say which killer acts: {killers}.", killers=either))
            return fighters[0]
        killer = game.alive(self.killer)
        not_theirs = message("It is {player}'s turn, and {killer} is not theirs.", killer=game.called(killer))
        game.require(game.turn, killer.player == game.turn, not_theirs)
        return killer

    def check(self, game: Arena) -> None:
        self.actor(game)


class Attack(KillersMove):
    do, noun = "attack", message("attack")
    target: Name

    def check(self, game: Arena) -> None:
        actor, target = self.actor(game), game.alive(self.target)
        require(target is not actor, message("{killer} must attack another killer.", killer=game.called(actor)))
        require(
            not actor.maimed, message("{killer} is maimed, and cannot attack this turn.", killer=game.called(actor))
        )
        charmed = message(
            "{killer} is charmed, and cannot attack {target}.", killer=game.called(actor), target=game.called(target)
        )
        require(actor.charmed_by != target.name, charmed)

    def apply(self, game: Arena) -> None:
        actor, target = self.actor(game), game.named(self.target)
        game.tell(events.Acted(killer=actor.name, action="attack", target=target.name))
        turns.act(game, actor, [(Step("damage", amount=actor.attack), [target])])


class Block(KillersMove):
    do, noun = "block", message("block")

    def check(self, game: Arena) -> None:
        actor = self.actor(game)
        require(not actor.maimed, message("{killer} is maimed, and cannot block this turn.", killer=game.called(actor)))

    def apply(self, game: Arena) -> None:
        actor = self.actor(game)
        actor.blocking = True
        game.tell(events.Acted(killer=actor.name, action="block", players=[actor.player]))
        turns.act(game, actor)


class Pass(KillersMove):
    do, noun = "pass", message("pass")

    def apply(self, game: Arena) -> None:
        actor = self.actor(game)
        game.tell(events.Acted(killer=actor.name, action="pass", players=[actor.player]))
        turns.act(game, actor)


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
    """A skill or an event card. Without `effects`, `button` or `by_hand`, the pack says what it does."""

    power: ClassVar[Power]
    effects: Annotated[list[Effect], Field(max_length=999)] | None = None
    # For the screens: a remembered effect, whose targets are asked for next, or effects yet to be entered.
    button: Effects | None = None
    by_hand: bool = False

    def from_pack(self, game: Arena, actor: Killer) -> Action:
        raise NotImplementedError

    def action(self, game: Arena, actor: Killer) -> Action:
        if self.button is None and not self.by_hand:
            return self.from_pack(game, actor)
        action = Action(power=self.power, killer=actor.name, stage="entering", by_hand=True)
        if self.button is not None:
            action.stage, action.effects = "aiming", self.button
        return action

    def check(self, game: Arena) -> None:
        actor = self.actor(game)
        require(
            self.power == "skill" or actor.events, message("{killer} holds no event card.", killer=game.called(actor))
        )
        ways = (self.effects is not None) + (self.button is not None) + self.by_hand
        require(ways <= 1, "Give just one of effects, button and by_hand.")
        if self.effects is None:
            self.action(game, actor)
        for effect in self.effects or ():
            game.alive(effect.target)

    def apply(self, game: Arena) -> None:
        actor = self.actor(game)
        if self.effects is None:
            powers.open_action(game, self.action(game, actor))
            return
        blows = [(effect.step, [game.named(effect.target)]) for effect in self.effects]
        unknown_to_the_app = game.real_events if self.power == "event" else not actor.effects
        if unknown_to_the_app:
            powers.remember(game, actor, self.power, powers.as_button(actor, blows))
        powers.use(game, actor, self.power, blows)


class UseSkill(UsePower):
    do, noun, power = "skill", message("skill"), "skill"

    def from_pack(self, game: Arena, actor: Killer) -> Action:
        require(
            actor.effects,
            message("The app does not know what {killer}'s skill does. Give its effects.", killer=game.called(actor)),
        )
        return Action(power="skill", killer=actor.name, stage="aiming", effects=actor.effects)


class UseEvent(UsePower):
    do, noun, power = "event", message("event card"), "event"

    def from_pack(self, game: Arena, actor: Killer) -> Action:
        require(not game.real_events, message("The app does not know what a real event card does. Give its effects."))
        return Action(power="event", killer=actor.name, stage="drawing")


class Ready(KillersMove):
    """In Double Trouble, which killer a tap on a tile attacks with. It is not the turn's action."""

    do, noun = "ready", message("choice of killer")

    def apply(self, game: Arena) -> None:
        game.ready = self.actor(game).name
        game.tell(events.Prepared(killer=game.ready, step="ready"))


class Target(TurnMove):
    do, noun = "target", message("choice of target")
    target: Name

    def check(self, game: Arena) -> None:
        require(game.current.stage == "aiming", message("The effects come before their targets."))
        refusal = game.target_refusal(game.current, game.named(self.target))
        require(not refusal, refusal)

    def apply(self, game: Arena) -> None:
        action, target = game.current, game.named(self.target)
        action.targets.append(target.name)
        game.tell(events.Prepared(killer=action.killer, step="target", detail=target.name))
        powers.go_on(game)


class Entering(TurnMove):
    def check(self, game: Arena) -> None:
        require(game.current.stage == "entering", message("The effects are known: choose the target."))


class AddEffect(Entering):
    do, noun = "add-effect", message("effect")
    verb: Verb
    aim: Aim = "self"
    amount: Annotated[int, Field(ge=1, le=LARGEST_AMOUNT)] = 1
    status: Status | None = None

    def check(self, game: Arena) -> None:
        super().check(game)
        require(len(parse(game.current.effects)) < MOST_STEPS, TOO_MANY_STEPS)

    def apply(self, game: Arena) -> None:
        action = game.current
        amount, status = self.amount if self.verb in COUNTED else 0, self.status if self.verb == "cure" else None
        step = Step(self.verb, self.aim, amount, status)
        action.effects = written([*parse(action.effects), step])
        game.tell(events.Prepared(killer=action.killer, step="effect", detail=str(step)))


class Resolve(Entering):
    """The effects are all entered, or are those of a button."""

    do, noun = "resolve", message("effects")
    button: Effects | None = None

    def apply(self, game: Arena) -> None:
        action = game.current
        action.stage, action.by_hand, action.effects = "aiming", True, self.button or action.effects
        game.tell(events.Prepared(killer=action.killer, step="effect", detail=action.effects))
        powers.go_on(game)


class Cancel(TurnMove):
    do, noun = "cancel", message("change of mind")

    def check(self, game: Arena) -> None:
        require(not game.current.card, message("A card that has been turned up must be played."))

    def apply(self, game: Arena) -> None:
        game.tell(events.Prepared(killer=game.current.killer, step="cancel"))
        powers.call_off(game)


class AdjustKiller(Adjust):
    """With `killer` it adjusts either of a player's two killers. Adding health brings back one that has died."""

    killer: Name | None = None
    # When this brings a killer back: its death leaves the counts, as with `bring-back`.
    mistake: bool = False

    def allow(self, game: Arena) -> None:  # type: ignore[override]
        revives = self.killer is not None and self.figure == "health" and game.named(self.killer).out
        require(revives or not self.mistake, message("Only the death of a killer can be taken back as a mistake."))
        if self.killer is None or self.figure not in KILLERS_FIGURES:
            super().allow(game)
            return
        killer = game.killer_of(self.player, self.killer)
        if self.figure != "health" or self.by <= 0:
            game.alive(killer.name)
        after, whose = getattr(killer, self.figure) + self.by, {"killer": game.called(killer)}
        word = KILLERS_FIGURES[self.figure]
        too_low = message("{killer}'s {figure} cannot go below 0.", figure=word)
        too_high = message("{killer}'s {figure} cannot go above {highest:,}.", figure=word, highest=LARGEST_FIGURE)
        require(after >= 0, too_low.given(whose))
        require(self.by <= 0 or after <= LARGEST_FIGURE, too_high.given(whose))

    def correct(self, game: Arena) -> None:  # type: ignore[override]
        if self.killer is None or self.figure == "kills":
            super().correct(game)
            return
        killer = game.named(self.killer)
        figure = KILLERS_FIGURES[self.figure].id
        game.tell(events.KillerAdjusted(player=self.player, killer=killer.name, figure=figure, by=self.by))
        corrections.adjust_killer(game, killer, self.figure, self.by)
        if self.mistake:
            game.uncredit(killer.slain_by, self.player)
            game.tell(events.DeathTakenBack(killer=killer.name))


class SetStatus(Correction):
    """Gives a killer a status, or with `holds` false takes one away. It is the player's first, unless it is named."""

    do = "status"
    player: Seated
    killer: Name | None = None
    status: Condition
    holds: bool = True
    by: Name | None = None  # the charmer, or whoever made it bleed

    def subject(self, game: Arena) -> Killer:
        return game.first_fighter(self.player) if self.killer is None else game.killer_of(self.player, self.killer)

    def allow(self, game: Arena) -> None:  # type: ignore[override]
        require(game.phase == "fight", message("A killer's statuses can be corrected once the fight has begun."))
        killer = game.alive(self.subject(game).name)
        by = game.alive(self.by) if self.by else None
        if not self.holds:
            held = killer.blocking if self.status == "blocking" else self.status in killer.statuses
            lacks = {
                "bleeding": message("{killer} is not bleeding."),
                "maimed": message("{killer} is not maimed."),
                "charmed": message("{killer} is not charmed."),
                "blocking": message("{killer} is not blocking."),
            }[self.status]
            require(held, lacks.given({"killer": game.called(killer)}))
        elif self.status == "charmed":
            require(len(game.living) > 2, message("The last two killers cannot be charmed."))
            require(
                by and by is not killer,
                message("Say which other killer has charmed {killer}.", killer=game.called(killer)),
            )

    def correct(self, game: Arena) -> None:  # type: ignore[override]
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
        game.tell(events.StatusSet(killer=killer.name, status=self.status, holds=self.holds, by=by or ""))


MOVES: Sequence[type[Move]] = (
    *(Pick, Attack, Block, UseSkill, UseEvent, Pass),
    *(Ready, AddEffect, Resolve, Target, Cancel),
    *(AdjustKiller, SetStatus),
)
