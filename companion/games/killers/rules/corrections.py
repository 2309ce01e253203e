"""What the referee's corrections do in Killers, in every phase."""

from companion.engine.corrections import Adjust, BringBack, GiveTurn, Join
from companion.engine.errors import require
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.engine.moves import Move
from companion.games.killers import events
from companion.games.killers.rules import deaths, draft, effects, powers, turns
from companion.games.killers.state import Arena, Killer


def check_correction(game: Arena, correction: Move) -> None:
    present = sum(not seated.left for seated in game.players.values())
    if isinstance(correction, Join) or (isinstance(correction, BringBack) and game.players[correction.player].left):
        draft.require_room(game, present + 1)
    elif isinstance(correction, GiveTurn) and game.phase == "draft":
        game.require(correction.player, correction.player in game.picks, message("{player} has finished picking."))
    elif isinstance(correction, Adjust) and correction.figure != "kills":
        require(game.phase == "fight", message("A killer's figures can be corrected once the fight has begun."))


def judge(game: Arena) -> None:
    """After a correction: end the game, or mend the action or the turn that it interrupted."""
    deaths.judge_end(game)
    if game.action:
        actor = game.killers[game.action.killer]
        unpaid = game.action.power == "event" and not game.action.card and not actor.events
        if game.over or actor.out or unpaid:
            powers.call_off(game)
        else:
            game.action.targets = [name for name in game.action.targets if not game.killers[name].out]
            powers.go_on(game)
    elif game.acted and not game.over:
        turns.pass_turn(game)


def adjust_killer(game: Arena, killer: Killer, figure: str, by: int) -> None:
    setattr(killer, figure, getattr(killer, figure) + by)
    if killer.out:
        revive(game, killer, killer.health, 0)
    elif deaths.judge_deaths(game, {}):
        deaths.deal_if_none_held(game)


def revive(game: Arena, killer: Killer, health: int, cards: int) -> None:
    killer.out, killer.health, killer.comeback = False, health, None
    game.tell(events.Revived(killer=killer.name, health=health))
    if cards:
        effects.draw(game, [killer], cards)


def put_out(game: Arena, player: PlayerId) -> None:
    """The turn does not pass here: bleeding at the start of the next could kill, so the end is judged first."""
    game.players[player].out = True
    fighters = game.fighters(player)
    for killer in fighters:
        killer.comeback = (killer.health, killer.events)
    deaths.remove(game, fighters)
    game.picks = [other for other in game.picks if other != player]
    if game.phase in ("start-roll", "fight"):
        deaths.deal_if_none_held(game)
    if game.roll_off is None:
        draft.next_pick(game)
    elif winner := game.roll_off.drop(player):
        draft.win_roll_off(game, winner)


def bring_back(game: Arena, player: PlayerId) -> None:
    game.players[player].out = False
    team = game.team(player)
    for killer in team:
        if killer.comeback:
            revive(game, killer, *killer.comeback)
    if game.phase != "draft-roll":
        game.picks += [player] * (game.killers_each - len(team))


def give_turn(game: Arena, player: PlayerId) -> None:
    if game.roll_off:
        draft.win_roll_off(game, player)
    elif game.phase == "draft":
        game.picks.remove(player)
        game.picks.insert(0, player)
        draft.next_pick(game)
    else:
        powers.call_off(game)
        # Whoever has the turn already does not bleed for it twice.
        if player != game.turn:
            turns.start_turn(game, player)
