"""What the phone whose turn it is gets asked: a few buttons, with the rest behind "More"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.engine.messages import Phrase, joined, message
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.games.killers import describing
from companion.games.killers import prompts as shared
from companion.games.killers.moves import Cancel, Target
from companion.games.killers.rules.effects import damage_through
from companion.games.killers.state import Action, Arena, Killer

# Of the ways to say what a real card does.
MOST_IN_VIEW = 5


def prompts(game: Arena) -> Iterator[Prompt]:
    acting = game.acting
    if game.action:
        asked, rare = (_entering if game.action.stage == "entering" else _aiming)(game, game.action)
    elif acting and not game.picks:
        asked, rare = _turn(game, acting)
    else:
        return
    yield replace(asked, key=f"own-{asked.key}", seat_only=True)
    rare = [replace(answer, style="plain") for answer in rare]
    yield Prompt(f"more-{asked.key}", message("More"), rare, owner=game.turn, seat_only=True, aside=True)


def _turn(game: Arena, acting: Killer) -> tuple[Prompt, Sequence[Answer]]:
    fighters = game.fighters(game.turn)
    two = len(fighters) > 1
    answers = [answer for own in fighters for answer in (*_attack(game, own, two), *shared.actions(game, own, two))]
    rare = [*shared.rare(game, acting)]
    if two:
        # Eight buttons are enough, without those that cannot be tapped.
        answers = [replace(answer, explain=False) for answer in answers]
        for own, other in (fighters, fighters[::-1]):
            label = message("{killer} attacks {target}", killer=game.called(own), target=game.called(other))
            rare.append(replace(shared.attack(game, own, other), label=label, tile=None, explain=False))
    question = (
        message("What do your killers do?") if two else message("What does {killer} do?", killer=game.called(acting))
    )
    ailing = (own for own in fighters if own.statuses)
    hint = joined(joined([game.called(own) if two else None, describing.ailments(game, own)], ": ") for own in ailing)
    return Prompt(shared.Ask.TURN, question, answers, hint, game.turn), rare


def _attack(game: Arena, own: Killer, named: bool) -> Iterator[Answer]:
    """One button, which then asks for the target."""
    targets = [target for target in game.living if target.player != own.player and target.name != own.charmed_by]
    if not targets:
        return
    choices = [
        Choice(target.name, game.called(target), _after_a_hit(game, own, target), target.player) for target in targets
    ]
    whom = Blank("choice", ("target",), message("Whom does {killer} attack?", killer=game.called(own)), choices)
    first = replace(shared.attack(game, own, targets[0]), style="main", tile=None, note=choices[0].note)
    if len(targets) > 1:
        note = message("does {attack} damage", attack=own.attack)
        first = replace(first, label=message("Attack"), note=note, blanks=[whom])
    yield (
        replace(first, label=message("{killer}: {action}", killer=game.called(own), action=first.label))
        if named
        else first
    )


def _after_a_hit(game: Arena, own: Killer, target: Killer) -> Phrase:
    left = max(0, target.health - damage_through(target, own.attack))
    if not left:
        said = message("{player}'s killer dies")
    elif left == target.health:
        said = message("{player}'s killer blocks it all")
    else:
        said = message("{player}'s killer drops from {health} to {left}", health=target.health, left=left)
    return said.given({"player": game.name(target.player)})


def _aiming(game: Arena, action: Action) -> tuple[Prompt, Sequence[Answer]]:
    def as_a_button(answer: Answer) -> Answer:
        if not isinstance(answer.move, Target):
            return answer
        target = game.killers[answer.move.target]
        whose = message("{player}'s killer, {health} health", player=game.name(target.player), health=target.health)
        return replace(answer, note=whose, tile=None, player=target.player, explain=False)

    asked = shared.going_on(game, action)
    return replace(asked, answers=[*map(as_a_button, asked.answers)]), ()


def _entering(game: Arena, action: Action) -> tuple[Prompt, Sequence[Answer]]:
    asked = shared.going_on(game, action)
    # A card of the pack comes before the buttons, of which the latest is first.
    known = sorted((answer for answer in asked.answers if answer.style == "main"), key=lambda each: not each.blanks)
    ranked = [*known[:2], *(answer for answer in asked.answers if answer.style == "plain")]
    shown = [*ranked[:MOST_IN_VIEW], *(answer for answer in asked.answers if isinstance(answer.move, Cancel))]
    return replace(asked, answers=shown), [answer for answer in asked.answers if answer not in shown]
