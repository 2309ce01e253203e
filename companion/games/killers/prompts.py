"""The questions of Killers. A tap on a tile attacks, or gives a skill or a card its target."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count

from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.engine.words import counted, signed
from companion.games.killers.arena import damage_through
from companion.games.killers.board import front_killer, tile_id
from companion.games.killers.corrections import AdjustKiller, Correctable, SetStatus
from companion.games.killers.draft import Draft
from companion.games.killers.moves import (
    AddEffect,
    Attack,
    Block,
    Cancel,
    Pass,
    Pick,
    Ready,
    Resolve,
    Target,
    UseEvent,
    UseSkill,
)
from companion.games.killers.notation import CONDITIONS, LARGEST_AMOUNT, STATUSES, Aim, Step, chosen_aims, written
from companion.games.killers.pack import KillerCard
from companion.games.killers.state import Action, Killer

MOST_PICK_BUTTONS = 15
BUTTONS_ON_THE_TURN = 3

_AIMS: dict[Aim, str] = {
    "target": "A chosen killer",
    "self": "Itself",
    "others": "All the others",
    "everyone": "Everyone",
    "second target": "A second chosen killer",
}


def prompts(game: Correctable) -> Iterator[Prompt]:
    front = front_killer(game)
    if game.action:
        yield (_entering if game.action.stage == "entering" else _aiming)(game, game.action)
    elif game.picks:
        yield _picking(game, game.picks[0])
    elif front:
        yield _turn(game, front)
    if game.phase == "fight" and game.options.double_trouble:
        yield from (_correcting(game, player) for player in game.still_in)


def _picking(game: Draft, player: PlayerId) -> Prompt:
    def figures(card: KillerCard) -> str:
        said = f"Health {card.health}, attack {card.attack}, block {card.block}. {card.skill or card.effects}"
        return said.rstrip()

    cards = game.undrafted
    answers = [Answer(card.name, Pick(killer=card.name), note=figures(card)) for card in cards]
    if len(cards) > MOST_PICK_BUTTONS:
        which = Blank("choice", ("killer",), "Which killer?", [Choice(c.name, c.name, figures(c)) for c in cards])
        answers = [Answer("Pick from the pack", answers[0].move, "main", blanks=[which])]
    blanks = [
        Blank("text", ("killer",), "What is the killer called?"),
        Blank("number", ("health",), "Its health?", low=1, high=LARGEST_AMOUNT),
        Blank("number", ("attack",), "Its attack?", high=LARGEST_AMOUNT),
        Blank("number", ("block",), "Its block?", high=LARGEST_AMOUNT),
        Blank("text", ("skill",), "What does its skill say?", skip="Leave it out"),
    ]
    # A name that is no killer's stands in for the one to be typed.
    unused = next(name for name in (f"Killer {number}" for number in count(1)) if not game.find(name))
    typed = Pick(killer=unused, health=10, attack=3, block=2)
    answers.append(Answer("Type a killer in", typed, "minor" if cards else "main", blanks=blanks))
    question = f"Which killer does {game.name(player)} pick?"
    return Prompt("pick", question, answers, owner=player, to_owner="Which killer do you pick?")


def _turn(game: Draft, front: Killer) -> Prompt:
    fighters = game.fighters(game.turn)
    answers = [a for own in fighters for a in _actions(game, own, f"{own.name}: " if len(fighters) > 1 else "")]
    for killer in fighters:
        if killer is not front:
            answers.append(
                Answer(f"Switch to {killer.name}", Ready(killer=killer.name), note=f"attack {killer.attack}")
            )
    # On a player's phone each is a button, so they come after the few that would be lost beneath them.
    attacks = [_attack(game, front, target) for target in game.living if target is not front]
    answers += attacks + [_attack(game, front, no) for no in game.killers.values() if no.out or no is front]
    if game.real_events:
        for button in game.buttons[:BUTTONS_ON_THE_TURN]:
            answers.append(Answer(f"Event: {button}", UseEvent(killer=front.name, button=button), "minor"))
    if front.remembered or (front.effects and (game.real_events or not game.starter)):
        answers.append(Answer("The skill does something else", UseSkill(killer=front.name, by_hand=True), "minor"))
    answers.append(Answer("Pass", Pass(killer=front.name), "minor"))
    whose = f"{game.name(game.turn)}'s turn: {front.name}"
    return Prompt("turn", whose, answers, _hint(front), game.turn, to_owner=f"What does {front.name} do?")


def _hint(killer: Killer) -> str:
    parts = ["Maimed: no attack or block." if killer.maimed else f"Tap a killer to attack for {killer.attack}."]
    if killer.charmed_by:
        parts.append(f"Charmed: no damage to {killer.charmed_by}.")
    if killer.bleeding:
        parts.append(f"Bleeding {killer.bleeding} a turn.")
    return " ".join(parts)


def _attack(game: Draft, actor: Killer, target: Killer) -> Answer:
    left = max(0, target.health - damage_through(target, actor.attack))
    return Answer(
        f"Attack {target.name}",
        Attack(killer=actor.name, target=target.name),
        note="" if target.out or target is actor else f"{target.health} → {left}",
        tile=tile_id(game, target),
        confirm=_doubt(game, actor, target, [Step("damage")]),
        explain=True,
    )


def _doubt(game: Draft, actor: Killer, target: Killer, steps: Sequence[Step]) -> str:
    if target is not actor and target.player == actor.player and any(step.harms for step in steps):
        return f"{target.name} is {game.name(actor.player)}'s own killer. Hit it anyway?"
    if actor.charmed_by == target.name and any(step.verb == "damage" for step in steps):
        return f"{actor.name} is charmed, so {target.name} would take no damage. Go on?"
    return ""


def _actions(game: Draft, killer: Killer, whose: str) -> list[Answer]:
    name = killer.name
    if killer.remembered:
        skill = UseSkill(killer=name, button=killer.remembered)
    else:
        skill = UseSkill(killer=name) if killer.effects else UseSkill(killer=name, by_hand=True)
    event = UseEvent(killer=name, by_hand=True) if game.real_events else UseEvent(killer=name)
    return [
        Answer(f"{whose}Block", Block(killer=name), note=f"{killer.block} off the next hit", explain=True),
        Answer(f"{whose}Skill", skill, note=killer.remembered or killer.skill or killer.effects),
        Answer(f"{whose}Event", event, note=counted(killer.events, "card"), explain=True),
    ]


def _aiming(game: Draft, action: Action) -> Prompt:
    actor, steps = game.killers[action.killer], game.steps_to_aim(action)
    answers = [
        Answer(
            target.name,
            Target(target=target.name),
            tile=tile_id(game, target),
            confirm=_doubt(game, actor, target, steps),
            explain=True,
        )
        for target in game.killers.values()
    ]
    aim = chosen_aims(steps)[0] if steps else "target"
    question = f"{action.card or actor.name}: who is the {aim}?"
    hint = f"{written(steps).capitalize()}."
    return Prompt("target", question, [*answers, Answer("Never mind", Cancel(), "minor")], hint, game.turn)


def _entering(game: Draft, action: Action) -> Prompt:
    actor = game.killers[action.killer]
    whom = Blank("choice", ("aim",), "To whom?", [Choice(aim, label) for aim, label in _AIMS.items()])
    much = Blank("number", ("amount",), "How much?", low=1, high=LARGEST_AMOUNT)
    many = Blank("number", ("amount",), "How many cards?", low=1, high=5)
    cures = [Choice(status, status.title()) for status in STATUSES]
    cured = Blank("choice", ("status",), "Which status?", cures, skip="All of them")
    answers = [
        Answer("Damage", AddEffect(verb="damage"), blanks=[much, whom]),
        Answer("Heal", AddEffect(verb="heal"), blanks=[much, whom]),
        Answer("Cure", AddEffect(verb="cure"), blanks=[cured, whom]),
        Answer("Bleeding", AddEffect(verb="bleed"), blanks=[whom]),
        Answer("Maimed", AddEffect(verb="maim"), blanks=[whom]),
        Answer("Charmed", AddEffect(verb="charm"), blanks=[whom]),
        Answer("Draw cards", AddEffect(verb="draw"), "minor", blanks=[many, whom]),
        Answer("Steal cards", AddEffect(verb="steal"), "minor", blanks=[many, whom]),
        Answer("Shield", AddEffect(verb="shield"), "minor", blanks=[whom]),
    ]
    back = Answer("Never mind", Cancel(), "minor")
    if action.effects:
        done = Answer("That is all", Resolve(), "main")
        return Prompt("effects", "Anything more?", [done, *answers, back], f"So far: {action.effects}.", game.turn)
    known = _known_cards(game) if action.power == "event" else []
    answers = [*known, *answers, Answer("Nothing happens", Resolve(), "minor"), back]
    what = f"{actor.name}'s skill" if action.power == "skill" else action.card or "the event card"
    hint = actor.skill if action.power == "skill" else action.text or "Turn it up and read it out."
    return Prompt("effects", f"What does {what} do?", answers, hint, game.turn)


def _known_cards(game: Draft) -> list[Answer]:
    answers = [Answer(button.capitalize(), Resolve(button=button), "main") for button in game.buttons]
    printed = [Choice(card.effects, card.name, card.text) for card in game.pack.events if card.effects]
    if printed and game.real_events:
        which = Blank("choice", ("button",), "Which card is it?", printed)
        answers.append(Answer("A card of the pack", Resolve(), "main", blanks=[which]))
    return answers


def _correcting(game: Correctable, player: PlayerId) -> Prompt:
    """The engine's steppers reach only a player's first living killer."""
    figures = [Choice(figure, word.capitalize()) for figure, word in game.adjustable.items() if figure != "kills"]
    blanks = [
        Blank("choice", ("figure",), "Which figure?", figures),
        Blank("choice", ("by",), "By how much?", [Choice(by, signed(by)) for by in (-3, -2, -1, 1, 2, 3)]),
    ]
    answers = []
    for killer in game.team(player):
        move = AdjustKiller(player=player, killer=killer.name, figure="health", by=1)
        if killer.out:
            mistaken = move.model_copy(update={"mistake": True})
            answers.append(Answer(f"{killer.name} never died", mistaken, note="The death and the kill do not count"))
            answers.append(Answer(f"Revive {killer.name}", move, note="The death and the kill still count"))
        else:
            answers.append(Answer(killer.name, move, blanks=blanks))
    return Prompt("correct-killer", "Correct a killer", answers, owner=player, aside=True, standing=True)


def status_corrections(game: Correctable, player: PlayerId) -> Iterator[Answer]:
    given = [Choice(status, status.title()) for status in CONDITIONS if status != "charmed"]
    for killer in game.fighters(player):
        change, which = partial(SetStatus, player=player, killer=killer.name), killer.name * (game.killers_each > 1)
        # Those that it does not have are refused, and so not offered.
        for status in CONDITIONS:
            yield Answer(f"Not {status}", change(status=status, holds=False), note=which)
        what = Blank("choice", ("status",), f"Which status does {killer.name} get?", given)
        yield Answer("Give a status", change(status="bleeding"), note=which, blanks=[what])
        if others := [Choice(other.name, other.name) for other in game.living if other is not killer]:
            who = Blank("choice", ("by",), f"Who has charmed {killer.name}?", others)
            yield Answer("Give a charm", change(status="charmed", by=others[0].value), note=which, blanks=[who])
