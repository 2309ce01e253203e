"""The rules of Munchkin that several moves share."""

from collections.abc import Sequence

from companion.engine.chance import Request, Value
from companion.engine.corrections import Adjust
from companion.engine.errors import require
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.engine.moves import Move
from companion.games.munchkin import events
from companion.games.munchkin.state import ESCAPE, Combat, Dungeon, FailedRoll


def begin(game: Dungeon) -> None:
    game.tell(events.Dealt())


def judge(game: Dungeon) -> None:
    winners = [player for player in game.still_in if game.players[player].level >= game.goal]
    if not set(game.victors[:1]) & set(winners):
        game.victors = []
    if winners:
        game.end(winners + game.victors)
    elif len(game.still_in) <= 1:
        game.end(game.still_in)


def gain(game: Dungeon, player: PlayerId, by: int, wins: bool = False) -> None:
    """Only a gain that `wins` can reach the last level."""
    character = game.players[player]
    if by > 0 and character.dead:
        game.tell(events.Levelled(player=player, level=character.level, by=0, held="dead"))
        return
    before, asked = character.level, character.level + by
    character.level = level = max(1, min(asked, game.goal if wins else game.goal - 1))
    held: events.Held = None if level in (asked, game.goal) else "top" if asked > level else "bottom"
    game.tell(events.Levelled(player=player, level=level, by=level - before, held=held))


def warn_of_items(game: Dungeon, player: PlayerId) -> None:
    if problems := list(game.players[player].item_problems()):
        game.tell(events.Warned(player=player, problems=problems))


def start_turn(game: Dungeon) -> None:
    game.round += 1
    game.fought, game.fled = False, None
    game.tell(events.TurnBegan(player=game.active))
    for player, character in game.players.items():
        if character.dead and not character.out:
            game.tell(events.CameBack(player=player))
        character.dead = character.owes_penalty = False
    if game.players[game.active].redraws:
        welcome(game, game.active)


# Combat


def require_peace(game: Dungeon) -> None:
    require(game.combat is None, message("{player} is in a fight. Finish that first.", player=game.name(game.fighter)))


def require_fighting(game: Dungeon) -> None:
    require(not game.current.running, message("Running has begun, so the fight cannot be changed."))


def take_helper(game: Dungeon, player: PlayerId) -> None:
    combat = game.current
    combat.helper, combat.asked, combat.offers = player, None, []
    game.tell(events.Helped(player=player))


def note_card(game: Dungeon, author: PlayerId | None, for_the_monsters: int) -> None:
    """A card that someone outside the party plays for the monsters is sabotage."""
    if author and author not in game.current.party and for_the_monsters > 0:
        game.players[author].sabotages += 1


def win_fight(game: Dungeon) -> None:
    combat = game.current
    game.players[combat.fighter].monsters_killed += len(combat.prey)
    if combat.helper:
        game.players[combat.helper].kills_helped += 1
    game.tell(events.Killed(party=combat.party, monsters=len(combat.prey)))
    for player, levels in game.rewards().items():
        gain(game, player, levels, wins=True)
    game.victors = combat.party if game.options.shared_victory else []
    game.close_combat()
    game.judge()
    if not game.over:
        pay_treasures(game, combat, combat.treasures)


def pay_treasures(game: Dungeon, combat: Combat, treasures: int) -> None:
    game.tell(events.Rewarded(player=combat.fighter, treasures=treasures, face_up=bool(combat.helper)))
    if combat.helper and combat.bribe:
        game.tell(events.BribeDue(helper=combat.helper, treasures=combat.bribe.treasures, note=combat.bribe.note))


def call_off(game: Dungeon) -> None:
    if game.combat:
        game.close_combat()
        game.tell(events.CalledOff())


def leave_combat(game: Dungeon, player: PlayerId) -> None:
    """For a helper who stops, or a player who has died or been put out."""
    combat = game.combat
    if combat is None or player not in combat.party:
        return
    if combat.running:
        combat.runners[player].chased_by = []
        finish_running(game)
    elif player == combat.fighter:
        call_off(game)
    else:
        combat.helper = combat.bribe = None
        game.tell(events.Helped(player=player, stopped=True))


# Running away


def rolls_to_escape(game: Dungeon) -> Sequence[Request]:
    return [_next_roll(game, player) for player in game.still_to_roll()]


def _next_roll(game: Dungeon, player: PlayerId) -> Request:
    # Each runner has one roll against each monster, fixed by its place in the pack. Were the rolls fixed by
    # their order, undo could hand a bad one to a harmless monster and face the deadly one afresh.
    runner = game.current.runners[player]
    monster = runner.chased_by[0]
    again = runner.rerolled.count(monster)
    place = game.current.pursuers.index(monster) + 1
    return Request("die", f"reroll-{again}" if again else "run", game.runs, player, place, message("Run away!"))


def take_roll(game: Dungeon, request: Request, value: Value) -> None:
    assert request.by is not None
    runner, needs = game.current.runners[request.by], game.needs(request.by)
    monster, runner.once, escaped = runner.chased_by.pop(0), 0, int(value) >= needs
    runner.failed = None if escaped else FailedRoll(monster=monster, place=len(game.escapes[request.by]))
    game.escapes[request.by].append(escaped)
    game.players[request.by].getaways += escaped
    told = events.Escaped if escaped else events.Caught
    game.tell(told(player=request.by, monster=game.among_several(monster), modifier=ESCAPE - needs))
    finish_running(game)


def shake_off(game: Dungeon, monster: int) -> None:
    """Nobody rolls for this monster any more, not even a second time."""
    game.current.shaken_off.append(monster)
    for runner in game.current.runners.values():
        runner.chased_by = [other for other in runner.chased_by if other != monster]
        if runner.failed and runner.failed.monster == monster:
            runner.failed = None
    finish_running(game)


def finish_running(game: Dungeon) -> None:
    if not rolls_to_escape(game):
        game.fled = game.combat
        game.close_combat()


# Corrections


def check_correction(game: Dungeon, correction: Move) -> None:
    if isinstance(correction, Adjust) and correction.figure == "level":
        level = game.players[correction.player].level + correction.by
        require(level <= game.goal, message("There is no level above {level}.", level=game.goal))


def give_turn(game: Dungeon, player: PlayerId) -> None:
    call_off(game)
    game.turn = player
    start_turn(game)


def welcome(game: Dungeon, player: PlayerId) -> None:
    game.players[player].redraws = False
    game.tell(events.Dealt(player=player))
