"""Deaths, the event cards that change hands with them, and the end of the game."""

from collections.abc import Mapping, Sequence

from companion.engine.events import WentOut
from companion.games.killers import events
from companion.games.killers.rules import effects
from companion.games.killers.state import Arena, Killer


def judge_deaths(game: Arena, credited: Mapping[str, str | None]) -> bool:
    """Take out all killers at 0 health together, and say whether any died. `credited` maps each to its slayer."""
    victims = [killer for killer in game.living if not killer.health]
    for victim in victims:
        by = game.killers.get(credited.get(victim.name) or "")
        by = by if by and by.health else None
        last = not any(own.health for own in game.team(victim.player))
        game.tell(events.Died(killer=victim.name, by=by.name if by else None, players=[victim.player], last=last))
        victim.slain_by = by.player if by else None
        game.credit(victim.slain_by, victim.player)
        if by and victim.events:
            effects.hand_over(game, victim, by, victim.events)
        elif by:
            effects.draw(game, [by], 1)
    if not victims:
        return False
    remove(game, victims)
    game.last_fallen = game.in_seat_order(victim.player for victim in victims)
    for player in game.last_fallen:
        game.players[player].fell_to = [victim.slain_by for victim in victims if victim.player == player]
        if not game.fighters(player) and player not in game.picks:
            game.players[player].out = True
            game.tell(WentOut(player=player))
    for victim in victims:
        victim.comeback = (1, 0) if game.players[victim.player].out else None
    return True


def remove(game: Arena, victims: Sequence[Killer]) -> None:
    for victim in victims:
        if victim.events and game.real_events:
            game.tell(events.ShuffledBack(killer=victim.name, cards=victim.events))
        victim.die()
    living = game.living
    freed = [one for one in living if one.charmed_by and (len(living) <= 2 or game.killers[one.charmed_by].out)]
    effects.cure(game, freed, "charmed")


def deal_if_none_held(game: Arena) -> None:
    living = game.living
    if living and not any(killer.events for killer in living):
        for killer in living:
            killer.events = 1
        game.tell(events.Dealt(real=game.real_events, again=True))


def judge_end(game: Arena) -> None:
    if len(game.still_in) <= 1:
        game.end(game.still_in or game.last_fallen)
