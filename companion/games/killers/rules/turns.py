"""A turn: bleeding as it starts, and then one action."""

from collections.abc import Sequence

from companion.engine.model import PlayerId
from companion.games.killers import events
from companion.games.killers.rules import deaths, effects
from companion.games.killers.state import Arena, Blow, Killer


def pass_turn(game: Arena) -> None:
    start_turn(game, game.seats_after(game.turn)[0])


def start_turn(game: Arena, player: PlayerId) -> None:
    game.turn, game.acted, game.ready = player, False, None
    game.round += 1
    fighters = game.fighters(player)
    for killer in fighters:
        killer.blocking = False
        if killer.bleeding:
            killer.health = max(0, killer.health - killer.bleeding)
            game.tell(events.Bled(killer=killer.name, damage=killer.bleeding, players=[player]))
    if deaths.judge_deaths(game, {killer.name: killer.bled_by for killer in fighters}):
        deaths.deal_if_none_held(game)
        deaths.judge_end(game)
    if not game.over and game.players[player].out:
        pass_turn(game)


def act(game: Arena, actor: Killer, blows: Sequence[Blow] = ()) -> None:
    """Apply the turn's action, judge it, and pass the turn on."""
    for step, targets in blows:
        effects.strike(game, actor, step, targets)
    # Being maimed wears off at the end of a killer's turn, unless it happened in that very turn.
    fresh = {target.name for step, targets in blows if step.verb == "maim" for target in targets}
    effects.cure(game, [own for own in game.fighters(game.turn) if own.health and own.name not in fresh], "maimed")
    deaths.judge_deaths(game, dict.fromkeys(game.killers, actor.name))
    deaths.deal_if_none_held(game)
    game.acted = True
    deaths.judge_end(game)
    if not game.over:
        pass_turn(game)
