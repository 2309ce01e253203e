"""Skills and event cards: finding out what they do, asking for their targets, and remembering what was entered."""

from collections.abc import Sequence
from dataclasses import replace

from companion.engine.chance import Request, Value
from companion.games.killers import events
from companion.games.killers.notation import CHOSEN, COUNTED, LARGEST_AMOUNT, MOST_STEPS, chosen_aims, parse, written
from companion.games.killers.pack import MOST_BUTTONS
from companion.games.killers.rules import deaths, turns
from companion.games.killers.state import Action, Arena, Blow, Killer, Power


def open_action(game: Arena, action: Action) -> None:
    game.action = action
    game.tell(events.Prepared(killer=action.killer, step=action.power))
    go_on(game)


def call_off(game: Arena) -> None:
    if game.action and game.action.card:
        # The card has been seen, so the next draw must be another.
        game.round += 1
        deaths.deal_if_none_held(game)
    game.action = None


def card_to_draw(game: Arena) -> Sequence[Request]:
    if game.action is None or game.action.stage != "drawing":
        return ()
    # The request names the player and not the killer. Otherwise undoing, and playing the other killer's card,
    # would draw a different one.
    return [Request("card", "event", game.round, game.turn, cards=len(game.pack.deck))]


def turn_up_card(game: Arena, request: Request, value: Value) -> None:
    action, card = game.current, game.pack.deck[int(value) - 1]
    holder = game.killers[action.killer]
    holder.events -= 1
    action.card, action.text, action.effects = card.name, card.text, card.effects
    action.stage = "aiming" if card.effects else "entering"
    game.tell(events.Revealed(killer=action.killer, card=card.name, text=card.text, players=[holder.player]))
    if card.text:
        game.tell(events.ReadOut(text=card.text))
    go_on(game, just_revealed=True)


def go_on(game: Arena, just_revealed: bool = False) -> None:
    """Resolve the action, unless there is a target to ask for. If only one rival can be the target, it is chosen."""
    action = game.current
    if action.stage != "aiming":
        return
    while game.steps_to_aim(action):
        possible = [killer for killer in game.living if not game.target_refusal(action, killer)]
        if not possible:
            break
        if len(possible) > 1 or possible[0].player == game.turn:
            return
        action.targets.append(possible[0].name)
    actor, steps = game.killers[action.killer], parse(action.effects)
    chosen = dict(zip(chosen_aims(steps), action.targets, strict=False))
    if action.by_hand:
        remember(game, actor, action.power, action.effects)
    if action.card and not just_revealed:
        # The news is about to be replaced, so it names the card again.
        game.tell(events.Acted(killer=actor.name, action="event", card=action.card))
    game.action = None
    blows = [(step, game.aimed(actor, step.aim, chosen)) for step in steps]
    use(game, actor, action.power, blows, revealed=bool(action.card))


def use(game: Arena, actor: Killer, power: Power, blows: Sequence[Blow], revealed: bool = False) -> None:
    if not revealed:
        game.tell(events.Acted(killer=actor.name, action=power, players=[actor.player]))
        if power == "event":
            actor.events -= 1
            if game.real_events:
                game.tell(events.ShuffledBack(killer=actor.name, cards=1))
    turns.act(game, actor, blows)


def remember(game: Arena, actor: Killer, power: Power, effects: str) -> None:
    if effects and power == "skill":
        actor.remembered = effects
    elif effects:
        game.buttons = [effects, *(button for button in game.buttons if button != effects)][:MOST_BUTTONS]


def as_button(actor: Killer, blows: Sequence[Blow]) -> str:
    """Effects on named killers, as a button that asks for its targets. Empty if the notation cannot say it."""
    others = dict.fromkeys(targets[0].name for _, targets in blows if targets[0] is not actor)
    sayable = all(1 <= step.amount <= LARGEST_AMOUNT for step, _ in blows if step.verb in COUNTED)
    if not sayable or len(others) > len(CHOSEN) or len(blows) > MOST_STEPS:
        return ""
    aims = dict(zip(others, CHOSEN, strict=False))
    return written(replace(step, aim=aims.get(targets[0].name, "self")) for step, targets in blows)
