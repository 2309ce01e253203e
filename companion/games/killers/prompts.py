"""The questions of Killers. A tap on a tile attacks, or gives a skill or a card its target."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import partial
from itertools import count

from companion.engine.messages import Phrase, Text, capitalised, joined, message, signed
from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.games.killers import describing, words
from companion.games.killers.effect_words import effects_as_sentence, effects_in_words
from companion.games.killers.moves import (
    AddEffect,
    AdjustKiller,
    Attack,
    Block,
    Cancel,
    Pass,
    Pick,
    Ready,
    Resolve,
    SetStatus,
    Target,
    UseEvent,
    UseSkill,
)
from companion.games.killers.notation import (
    CONDITIONS,
    LARGEST_AMOUNT,
    STATUSES,
    Aim,
    Condition,
    Step,
    chosen_aims,
    written,
)
from companion.games.killers.state import Action, Arena, Killer


class Ask(StrEnum):
    """The keys of the questions. A board finds its answers under these."""

    PICK = "pick"
    TURN = "turn"
    TARGET = "target"
    EFFECTS = "effects"
    CORRECT_KILLER = "correct-killer"


MOST_PICK_BUTTONS = 15
BUTTONS_ON_THE_TURN = 3

_AIMS: dict[Aim, Phrase] = {
    "target": message("A chosen killer"),
    "self": message("The killer that acts"),
    "others": message("All the others"),
    "everyone": message("Everyone"),
    "second target": message("A second chosen killer"),
}
_ENDS: dict[Condition, Phrase] = {
    "bleeding": message("Not bleeding"),
    "maimed": message("Not maimed"),
    "charmed": message("Not charmed"),
    "blocking": message("Not blocking"),
}


def open_prompts(game: Arena) -> Iterator[Prompt]:
    """A phone has the pick as it is here, and the rest from `phone.py`."""
    acting = game.acting
    if game.action:
        yield replace(going_on(game, game.action), referee_only=True)
    elif game.picks:
        yield _picking(game, game.picks[0])
    elif acting:
        yield _turn(game, acting)
    if game.phase == "fight" and game.options.double_trouble:
        yield from (_correcting(game, player) for player in game.still_in)


def going_on(game: Arena, action: Action) -> Prompt:
    return (_entering if action.stage == "entering" else _aiming)(game, action)


def _picking(game: Arena, player: PlayerId) -> Prompt:
    cards = game.undrafted
    answers = [
        Answer(game.printed(card.name), Pick(killer=card.name), note=describing.figures(game, card)) for card in cards
    ]
    if len(cards) > MOST_PICK_BUTTONS:
        which = Blank(
            "choice",
            ("killer",),
            message("Which killer?"),
            [Choice(c.name, game.printed(c.name), describing.figures(game, c)) for c in cards],
        )
        answers = [Answer(message("Pick from the pack"), answers[0].move, "main", blanks=[which])]
    blanks = [
        Blank("text", ("killer",), message("What is the killer called?")),
        Blank("number", ("health",), message("How much health does it have?"), low=1, high=LARGEST_AMOUNT),
        Blank("number", ("attack",), message("How much damage does its attack do?"), high=LARGEST_AMOUNT),
        Blank("number", ("block",), message("How much damage does its block stop?"), high=LARGEST_AMOUNT),
        Blank("text", ("skill",), message("What does its skill say?"), skip=message("Leave it out")),
    ]
    # A name that is no killer's stands in for the one to be typed.
    unused = next(name for name in (f"Killer {number}" for number in count(1)) if not game.find(name))
    typed = Pick(killer=unused, health=10, attack=3, block=2)
    answers.append(Answer(message("Type a killer in"), typed, "minor" if cards else "main", blanks=blanks))
    question = message("Which killer does {player} pick?", player=game.name(player))
    return Prompt(Ask.PICK, question, answers, owner=player, to_owner=message("Which killer do you pick?"))


def _turn(game: Arena, acting: Killer) -> Prompt:
    fighters = game.fighters(game.turn)
    answers = [answer for own in fighters for answer in actions(game, own, named=len(fighters) > 1)]
    for killer in fighters:
        if killer is not acting:
            switch = message("Switch to {killer}", killer=game.called(killer))
            answers.append(
                Answer(switch, Ready(killer=killer.name), note=message("attack {attack}", attack=killer.attack))
            )
    answers += [attack(game, acting, target) for target in game.killers.values()]
    question = message("{player}'s turn: {killer}", player=game.name(game.turn), killer=game.called(acting))
    how = None if acting.maimed else message("Tap a killer to attack for {attack}.", attack=acting.attack)
    hint = joined([how, describing.ailments(game, acting)])
    return Prompt(Ask.TURN, question, [*answers, *rare(game, acting)], hint, game.turn, referee_only=True)


def rare(game: Arena, killer: Killer) -> Iterator[Answer]:
    if game.real_events:
        for button in game.buttons[:BUTTONS_ON_THE_TURN]:
            label = message("Event: {effects}", effects=effects_in_words(button))
            yield Answer(label, UseEvent(killer=killer.name, button=button), "minor")
    if killer.remembered or (killer.effects and (game.real_events or not game.starter)):
        yield Answer(message("The skill does something else"), UseSkill(killer=killer.name, by_hand=True), "minor")
    yield Answer(message("Pass"), Pass(killer=killer.name), "minor")


def attack(game: Arena, actor: Killer, target: Killer) -> Answer:
    return Answer(
        message("Attack {target}", target=game.called(target)),
        Attack(killer=actor.name, target=target.name),
        tile=game.tile_id(target),
        confirm=_doubt(game, actor, target, [Step("damage")]),
        explain=True,
    )


def _doubt(game: Arena, actor: Killer, target: Killer, steps: Sequence[Step]) -> Text:
    """What to confirm first, if this choice of target is probably a slip."""
    if target is not actor and target.player == actor.player and any(step.harms for step in steps):
        return message(
            "{target} is {player}'s own killer. Hit it anyway?",
            target=game.called(target),
            player=game.name(actor.player),
        )
    if actor.charmed_by == target.name and any(step.verb == "damage" for step in steps):
        return message(
            "{killer} is charmed, so {target} would take no damage. Go on?",
            killer=game.called(actor),
            target=game.called(target),
        )
    return ""


def actions(game: Arena, killer: Killer, named: bool) -> list[Answer]:
    name = killer.name
    if killer.remembered:
        skill = UseSkill(killer=name, button=killer.remembered)
    else:
        skill = UseSkill(killer=name) if killer.effects else UseSkill(killer=name, by_hand=True)
    event = UseEvent(killer=name, by_hand=True) if game.real_events else UseEvent(killer=name)

    def label(action: Phrase) -> Phrase:
        return message("{killer}: {action}", killer=game.called(killer), action=action) if named else action

    softens = message("stops {block} damage", block=killer.block)
    return [
        Answer(label(message("Block")), Block(killer=name), note=softens, explain=True),
        Answer(label(message("Skill")), skill, note=game.skill_words(killer)),
        Answer(label(message("Event")), event, note=words.cards(killer.events), explain=True),
    ]


def _aiming(game: Arena, action: Action) -> Prompt:
    actor, steps = game.killers[action.killer], game.steps_to_aim(action)
    answers = [
        Answer(
            game.called(target),
            Target(target=target.name),
            tile=game.tile_id(target),
            confirm=_doubt(game, actor, target, steps),
            explain=True,
        )
        for target in game.killers.values()
    ]
    aim = chosen_aims(steps)[0] if steps else "target"
    question = {
        "target": message("{source}: who is the target?"),
        "second target": message("{source}: who is the second target?"),
        "third target": message("{source}: who is the third target?"),
    }[aim].given({"source": game.printed(action.card) or game.called(actor)})
    back = Answer(message("Never mind"), Cancel(), "minor")
    return Prompt(
        Ask.TARGET, question, [*answers, back], joined([effects_as_sentence(written(steps)), "."], ""), game.turn
    )


def _statuses(statuses: Sequence[Condition]) -> list[Choice]:
    return [Choice(status, capitalised(words.CONDITION_NAMES[status])) for status in statuses]


def _entering(game: Arena, action: Action) -> Prompt:
    actor = game.killers[action.killer]
    whom = Blank(
        "choice", ("aim",), message("Whom does it affect?"), [Choice(aim, label) for aim, label in _AIMS.items()]
    )
    much = Blank("number", ("amount",), message("By how much?"), low=1, high=LARGEST_AMOUNT)
    many = Blank("number", ("amount",), message("How many cards?"), low=1, high=5)
    cured = Blank("choice", ("status",), message("Which status?"), _statuses(STATUSES), skip=message("All of them"))
    answers = [
        Answer(message("Damage"), AddEffect(verb="damage"), blanks=[much, whom]),
        Answer(message("Heal"), AddEffect(verb="heal"), blanks=[much, whom]),
        Answer(message("Cure"), AddEffect(verb="cure"), blanks=[cured, whom]),
        Answer(message("Bleeding"), AddEffect(verb="bleed"), blanks=[whom]),
        Answer(message("Maimed"), AddEffect(verb="maim"), blanks=[whom]),
        Answer(message("Charmed"), AddEffect(verb="charm"), blanks=[whom]),
        Answer(message("Draw cards"), AddEffect(verb="draw"), "minor", blanks=[many, whom]),
        Answer(message("Steal cards"), AddEffect(verb="steal"), "minor", blanks=[many, whom]),
        Answer(message("Shield"), AddEffect(verb="shield"), "minor", blanks=[whom]),
    ]
    back = Answer(message("Never mind"), Cancel(), "minor")
    if action.effects:
        done = Answer(message("That is all"), Resolve(), "main")
        so_far = message("So far: {effects}.", effects=effects_in_words(action.effects))
        return Prompt(Ask.EFFECTS, message("Does it do anything else?"), [done, *answers, back], so_far, game.turn)
    known = _known_cards(game) if action.power == "event" else []
    answers = [*known, *answers, Answer(message("Nothing happens"), Resolve(), "minor"), back]
    if action.power == "skill":
        question = message("What does {killer}'s skill do?", killer=game.called(actor))
    elif action.card:
        question = message("What does {card} do?", card=game.printed(action.card))
    else:
        question = message("What does the event card do?")
    on_the_card = game.printed(action.text) or message("Turn it up and read it out.")
    hint = game.skill_text(actor) if action.power == "skill" else on_the_card
    return Prompt(Ask.EFFECTS, question, answers, hint, game.turn)


def _known_cards(game: Arena) -> list[Answer]:
    answers = [Answer(effects_as_sentence(button), Resolve(button=button), "main") for button in game.buttons]
    printed = [
        Choice(card.effects, game.printed(card.name), game.printed(card.text))
        for card in game.pack.events
        if card.effects
    ]
    if printed and game.real_events:
        which = Blank("choice", ("button",), message("Which card is it?"), printed)
        answers.append(Answer(message("A card of the pack"), Resolve(), "main", blanks=[which]))
    return answers


def _correcting(game: Arena, player: PlayerId) -> Prompt:
    """For Double Trouble, since the engine's steppers change only a player's first living killer."""
    figures = [Choice(figure, capitalised(word)) for figure, word in words.KILLERS_FIGURES.items()]
    blanks = [
        Blank("choice", ("figure",), message("Which figure?"), figures),
        Blank("choice", ("by",), message("By how much?"), [Choice(by, signed(by)) for by in (-3, -2, -1, 1, 2, 3)]),
    ]
    answers = []
    for killer in game.team(player):
        move = AdjustKiller(player=player, killer=killer.name, figure="health", by=1)
        if killer.out:
            mistaken = move.model_copy(update={"mistake": True})
            never_died = message("{killer} never died", killer=game.called(killer))
            revive = message("Revive {killer}", killer=game.called(killer))
            answers.append(Answer(never_died, mistaken, note=message("The death and the kill do not count")))
            answers.append(Answer(revive, move, note=message("The death and the kill still count")))
        else:
            answers.append(Answer(game.called(killer), move, blanks=blanks))
    return Prompt(Ask.CORRECT_KILLER, message("Correct a killer"), answers, owner=player, aside=True, standing=True)


def status_corrections(game: Arena, player: PlayerId) -> Iterator[Answer]:
    given = _statuses([status for status in CONDITIONS if status != "charmed"])
    for killer in game.fighters(player):
        change = partial(SetStatus, player=player, killer=killer.name)
        which = game.called(killer) if game.killers_each > 1 else ""
        # Ending a status that the killer does not have is refused, and so is not offered.
        for status, label in _ENDS.items():
            yield Answer(label, change(status=status, holds=False), note=which)
        what = Blank(
            "choice", ("status",), message("Which status does {killer} get?", killer=game.called(killer)), given
        )
        yield Answer(message("Give a status"), change(status="bleeding"), note=which, blanks=[what])
        if others := [Choice(other.name, game.called(other)) for other in game.living if other is not killer]:
            who = Blank("choice", ("by",), message("Who has charmed {killer}?", killer=game.called(killer)), others)
            charm = change(status="charmed", by=others[0].value)
            yield Answer(message("Give a charm"), charm, note=which, blanks=[who])
