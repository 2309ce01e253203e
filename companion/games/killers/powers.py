"""Skills and event cards: finding out what they do, asking for their targets, and remembering what was entered."""

from collections.abc import Sequence
from dataclasses import replace

from companion.engine.chance import Request, Value
from companion.engine.errors import Refusal
from companion.games.killers import events as told
from companion.games.killers.arena import Arena, Blow
from companion.games.killers.notation import (
    CHOSEN,
    COUNTED,
    LARGEST_AMOUNT,
    MOST_STEPS,
    Aim,
    Step,
    chosen_aims,
    parse,
    written,
)
from companion.games.killers.pack import MOST_BUTTONS
from companion.games.killers.state import Action, Killer, Power


class Powers(Arena):
    action: Action | None = None
    buttons: list[str] = []  # what real event cards have done, the latest first

    @property
    def current(self) -> Action:
        if self.action is None:
            raise Refusal("No skill or event card is being played.")
        return self.action

    def open_action(self, action: Action) -> None:
        self.action = action
        self.tell(told.Prepared(killer=action.killer, step=action.power))
        self.go_on()

    def call_off(self) -> None:
        if self.action and self.action.card:
            # The card has been seen, so the next draw must be another.
            self.round += 1
            self.deal_if_none_held()
        self.action = None

    # The deck

    def requests(self) -> Sequence[Request]:
        if self.action is None or self.action.stage != "drawing":
            return ()
        # Not labelled by the killer, or undoing and playing the other one's card would buy a second try.
        return [Request("card", "event", self.round, self.turn, cards=len(self.pack.deck))]

    def on_chance(self, request: Request, value: Value) -> None:
        action, card = self.current, self.pack.deck[int(value) - 1]
        self.killers[action.killer].events -= 1
        action.card, action.text, action.effects = card.name, card.text, card.effects
        action.stage = "aiming" if card.effects else "entering"
        self.tell(told.Revealed(killer=action.killer, card=card.name))
        if card.text:
            self.tell(told.ReadOut(text=card.text))
        self.go_on(asked=False)

    # Targets

    def steps_to_aim(self, action: Action) -> list[Step]:
        """The effects on the target that is to be chosen next."""
        steps = parse(action.effects)
        aims = chosen_aims(steps)[len(action.targets) :][:1]
        return [step for step in steps if step.aim in aims]

    def target_refusal(self, action: Action, target: Killer) -> str:
        if target.out:
            return f"{target.name} is dead."
        if target.name in action.targets:
            return f"{target.name} has been chosen already."
        if target.name == action.killer and any(step.harms for step in self.steps_to_aim(action)):
            return f"{target.name} must choose another killer."
        return ""

    def go_on(self, asked: bool = True) -> None:
        """Resolve the action, unless there is a target to ask for. The only rival left needs no asking."""
        action = self.current
        if action.stage != "aiming":
            return
        while self.steps_to_aim(action):
            possible = [killer for killer in self.living if not self.target_refusal(action, killer)]
            if not possible:
                break
            if len(possible) > 1 or possible[0].player == self.turn:
                return
            action.targets.append(possible[0].name)
        actor, steps = self.killers[action.killer], parse(action.effects)
        chosen = dict(zip(chosen_aims(steps), action.targets, strict=False))
        if action.by_hand:
            self.remember(actor, action.power, action.effects)
        if action.card and asked:
            # The news is about to be replaced, so it names the card again.
            self.tell(told.Acted(killer=actor.name, action="event", card=action.card))
        self.action = None
        self.use(
            actor, action.power, [(step, self.aimed(actor, step.aim, chosen)) for step in steps], bool(action.card)
        )

    def aimed(self, actor: Killer, aim: Aim, chosen: dict[Aim, str]) -> list[Killer]:
        if aim in CHOSEN:
            return [self.killers[chosen[aim]]] if aim in chosen else []
        rivals = [killer for killer in self.living if killer.player != actor.player]
        if aim in ("weakest", "strongest"):
            ranked = sorted((killer.health for killer in rivals), reverse=aim == "strongest")
            return [killer for killer in rivals if killer.health == ranked[0]]
        others = [killer for killer in self.living if killer is not actor]
        return {"self": [actor], "others": others, "rivals": rivals, "everyone": self.living}[aim]

    def use(self, actor: Killer, power: Power, blows: Sequence[Blow], revealed: bool = False) -> None:
        if not revealed:
            self.tell(told.Acted(killer=actor.name, action=power))
            if power == "event":
                actor.events -= 1
                if self.real_events:
                    self.tell(told.ShuffledBack(killer=actor.name, cards=1))
        self.act(actor, blows)

    # Buttons

    def remember(self, actor: Killer, power: Power, effects: str) -> None:
        if effects and power == "skill":
            actor.remembered = effects
        elif effects:
            self.buttons = [effects, *(button for button in self.buttons if button != effects)][:MOST_BUTTONS]


def generalised(actor: Killer, blows: Sequence[Blow]) -> str:
    """Effects on named killers, as a button that asks for its targets. Empty if the notation cannot say it."""
    others = dict.fromkeys(targets[0].name for _, targets in blows if targets[0] is not actor)
    sayable = all(1 <= step.amount <= LARGEST_AMOUNT for step, _ in blows if step.verb in COUNTED)
    if not sayable or len(others) > len(CHOSEN) or len(blows) > MOST_STEPS:
        return ""
    aims = dict(zip(others, CHOSEN, strict=False))
    return written(replace(step, aim=aims.get(targets[0].name, "self")) for step, targets in blows)
