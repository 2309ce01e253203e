"""What each effect of a skill or an event card does."""

from collections.abc import Iterable, Sequence

from companion.engine.model import LARGEST_FIGURE
from companion.games.killers import events
from companion.games.killers.notation import INFLICTS, STATUSES, Status, Step
from companion.games.killers.state import Arena, Killer


def strike(game: Arena, actor: Killer, step: Step, targets: Sequence[Killer]) -> None:
    if not targets:
        return
    if step.verb == "damage":
        damage(game, actor, targets, step.amount)
    elif step.verb == "heal":
        gained = {target.name: heal(game, target, step.amount) for target in targets}
        game.tell(events.Healed(health=gained, players=game.owners(targets)))
    elif step.verb in INFLICTS:
        inflict(game, actor, targets, INFLICTS[step.verb])
    elif step.verb == "cure":
        for status in [step.status] if step.status else STATUSES:
            cure(game, targets, status)
    elif step.verb == "shield":
        shield(game, targets)
    elif step.verb == "draw":
        draw(game, targets, step.amount)
    else:
        steal(game, actor, targets, step.amount)


def damage(game: Arena, actor: Killer, targets: Sequence[Killer], amount: int) -> None:
    dealt, blocked = {}, []
    for target in targets:
        if actor.charmed_by == target.name:
            game.tell(events.Skipped(killer=target.name, why="charmer"))
            continue
        dealt[target.name] = through = damage_through(target, amount)
        if target.player != actor.player:
            actor.dealt += min(through, target.health)
        target.stopped += amount - through
        target.health = max(0, target.health - through)
        if target.blocking:
            blocked.append(target.name)
            target.blocking = game.options.lasting_block and not through
    if dealt:
        players = game.owners(game.killers[name] for name in dealt)
        game.tell(events.Hurt(damage=dealt, blocked=blocked, by=actor.name, players=players))
    cure(game, [target for target in targets if dealt.get(target.name) and target.charmed_by == actor.name], "charmed")


def damage_through(target: Killer, amount: int) -> int:
    return max(0, amount - target.block) if target.blocking else amount


def heal(game: Arena, target: Killer, amount: int) -> int:
    cap = LARGEST_FIGURE if game.options.no_healing_cap else target.full_health
    gained = max(0, min(amount, cap - target.health))
    target.health += gained
    return gained


def inflict(game: Arena, actor: Killer, targets: Sequence[Killer], status: Status) -> None:
    if status == "charmed" and len(game.living) <= 2:
        game.tell(events.Skipped(killer=actor.name, why="last-two"))
        return
    struck = []
    for target in targets:
        if status == "bleeding":
            target.bleeding = target.bleeding + 1 if game.options.bleeding_stacks else 1
            target.bled_by = actor.name
        elif status == "maimed":
            target.maimed = True
        elif target is actor:
            game.tell(events.Skipped(killer=actor.name, why="own-charm"))
            continue
        else:
            target.charmed_by = actor.name
        struck.append(target.name)
    if struck:
        players = game.owners(game.killers[name] for name in struck)
        game.tell(events.Afflicted(killers=struck, status=status, by=actor.name, players=players))


def cure(game: Arena, targets: Iterable[Killer], status: Status) -> None:
    cured = [target for target in targets if status in target.statuses]
    for target in cured:
        target.cure(status)
    if cured:
        game.tell(events.Recovered(killers=[target.name for target in cured], status=status))


def shield(game: Arena, targets: Sequence[Killer]) -> None:
    for target in targets:
        if target.maimed:
            game.tell(events.Skipped(killer=target.name, why="maimed"))
        else:
            target.blocking = True
    if able := [target.name for target in targets if not target.maimed]:
        game.tell(events.Shielded(killers=able))


def draw(game: Arena, targets: Sequence[Killer], cards: int) -> None:
    for target in targets:
        target.events += cards
    game.tell(events.Took(killers=[target.name for target in targets], cards=cards))


def steal(game: Arena, actor: Killer, targets: Sequence[Killer], cards: int) -> None:
    for target in targets:
        if target is not actor and target.events:
            hand_over(game, target, actor, min(cards, target.events))
        elif len(targets) == 1:
            game.tell(events.Skipped(killer=target.name, why="no-cards"))


def hand_over(game: Arena, source: Killer, taker: Killer, cards: int) -> None:
    source.events -= cards
    taker.events += cards
    game.tell(events.Took(killers=[taker.name], cards=cards, source=source.name))
