"""What is shown: the view's figures, the board and the guide to a turn."""

from companion.engine.model import Json, PlayerId
from companion.engine.panels import Badge, Board, Pips, Tile
from companion.engine.words import counted, listed, signed
from companion.games.munchkin.character import titled
from companion.games.munchkin.combat import WINDOW_SECONDS
from companion.games.munchkin.events import bribe_words, looting_words
from companion.games.munchkin.rules import Dungeon

_PLACES = {1: "1st", 2: "2nd", 3: "3rd"}


def figures(game: Dungeon, player: PlayerId) -> Json:
    character = game.players[player]
    return {
        "level": character.level,
        "gear": character.gear,
        "strength": character.strength,
        "classes": list(character.classes),
        "races": list(character.races),
        "dead": character.dead,
        "curses": list(character.curses),
        "super": character.super_munchkin,
        "half_breed": character.half_breed,
        "sex": character.sex,
        "items": [item.model_dump(exclude={"cheat"} if item.cheat is None else None) for item in character.items],
        "item_notes": [*map(character.describe, character.items)],
        "warnings": list(character.warnings()),
        "can_win": game.near_victory(player),
        "out": character.out,
    }


def table_figures(game: Dungeon) -> Json:
    charity = {"limit": game.players[game.active].hand_limit, "to": [*map(game.name, game.charity())]}
    return {
        "combat": _combat(game) if game.combat else None,
        "escapes": {game.name(player): list(rolls) for player, rolls in game.escapes.items()},
        "winning_level": game.goal,
        "guide": [] if game.over else guide(game),
        "warning": warning(game),
        "charity": None if game.over else charity,
        "caught": [*map(game.name, game.caught())],
        "looting": [[*map(game.name, tied)] for tied in _looting(game)],
    }


def _combat(game: Dungeon) -> Json:
    combat = game.current
    short = game.short_by(combat.party)
    return {
        "party": game.total(combat.party),
        "monsters": combat.against,
        "winning": not short,
        "treasures": combat.treasures,
        "short_by": short,
        "verdict": verdict(game),
        "worth": worth(game),
        "brings": {game.name(player): game.might(player) for player in combat.party},
        "fighter": game.name(combat.fighter),
        "helper": game.name(combat.helper) if combat.helper else None,
        "bribe": combat.bribe.model_dump() if combat.bribe else None,
        "boosts": dict(combat.boosts),
        "pack": [
            monster.model_dump() | {"strength": monster.strength, "treasures": monster.hoard}
            for monster in combat.monsters
        ],
        "slain": [monster.number for monster in combat.slain],
        "left_behind": combat.left_behind,
        "could_help": {
            game.name(other): {
                "adds": game.might(other),
                "enough": not game.short_by([combat.fighter, other]),
                "short_by": game.short_by([combat.fighter, other]),
            }
            for other in game.could_help()
        },
        "rewards": {game.name(player): levels for player, levels in game.rewards().items()},
        "would_win": [*map(game.name, game.would_win())],
        "runners": {
            game.name(player): {"chased_by": list(runner.chased_by), "needs": game.needs(player)}
            for player, runner in combat.runners.items()
        },
        "changes": combat.changes,
        "window": WINDOW_SECONDS,
    }


def _looting(game: Dungeon) -> list[list[PlayerId]]:
    return game.looters() if game.living != game.still_in else []


def guide(game: Dungeon) -> list[str]:
    """What is left of this turn, step by step."""
    character, listens = game.players[game.active], game.options.listen_at_the_door
    if character.dead:
        return ["The dead come back as the next turn starts."]
    receivers = [*map(game.name, game.charity())]
    where = f"go to {listed(receivers)}{', split evenly' * (len(receivers) > 1)}" if receivers else "are discarded"
    charity = f"Charity: cards beyond {character.hand_limit} {where}."
    if game.fought:
        return [charity]
    return [
        "Draw a Door card face down, then kick open the door." if listens else "Kick open the door.",
        f"No fight? Look for trouble, or loot a face-down {'Treasure' if listens else 'Door'} card.",
        charity,
    ]


def warning(game: Dungeon) -> str | None:
    if game.would_win() and not game.over:
        return f"This kill wins the game for {listed(map(game.name, game.would_win()))}"
    near = [game.name(player) for player in game.players if game.near_victory(player)]
    return f"{listed(near)} can win with the next kill" if near else None


def verdict(game: Dungeon) -> str:
    """Who is winning the fight, and by how much."""
    combat = game.current
    lead = game.total(combat.party) - combat.against
    tie = "a tie loses" if game.short_by(combat.party) else "a Warrior wins the tie"
    return f"{'winning' if lead > 0 else 'losing'} by {abs(lead)}" if lead else tie


def standing(game: Dungeon) -> str:
    combat = game.current
    return f"{game.total(combat.party)} against {combat.against}: {verdict(game)}".replace("-", "−")


def worth(game: Dungeon) -> str:
    combat = game.current
    said = f"Worth {counted(combat.levels, 'level')} and {counted(combat.treasures, 'treasure')}."
    if combat.helper and (levels := game.rewards().get(combat.helper)):
        said += f" {game.name(combat.helper)}, an Elf, gains {levels}."
    if combat.bribe:
        said += f" Bribe: {bribe_words(combat.bribe.treasures, combat.bribe.note)}."
    return said


def odds(game: Dungeon, player: PlayerId) -> str:
    needs = game.needs(player)
    if not 1 < needs <= 6:
        return "Any roll escapes." if needs <= 1 else "No roll escapes without a modifier."
    return f"Roll {needs} or more to escape." if needs < 6 else "Roll a 6 to escape."


def help_note(game: Dungeon, player: PlayerId) -> str:
    return help_words(game.might(player), not game.short_by([game.current.fighter, player]))


def help_words(adds: int, enough: bool) -> str:
    return (f"Adds {adds}: enough" if enough else f"Adds {adds}: not enough").replace("-", "−")


def board(game: Dungeon) -> Board:
    tiles = [_tile(game, player) for player in game.players]
    return Board(tiles, f"turn {game.round}", [] if game.over else _facts(game), _topic(game))


def _tile(game: Dungeon, player: PlayerId) -> Tile:
    character, combat = game.players[player], game.combat
    if character.out:
        return Tile(player, character.name, badges=[Badge("left" if character.left else "out")], mark="out")
    helping = combat is not None and combat.helper == player
    needed = combat is not None and not game.over and player in game.could_help() and game.short_by(combat.party) > 0
    kinds = " ".join(map(titled, character.kinds))
    looting = "" if combat else _place_in_looting(game, player)
    badges = [
        (character.dead, Badge("dead", "harm")),
        (game.near_victory(player), Badge("can win", "harm")),
        (helping, Badge("helping", "accent")),
        (needed and not game.short_by([game.current.fighter, player]), Badge("enough to help", "good")),
        (looting, Badge(looting, "accent")),
        (kinds, Badge(kinds, "good" if "cultist" in character.classes else "plain")),
        (character.curses, Badge(counted(len(character.curses), "curse"), "harm")),
        (any(character.warnings()), Badge("check items", "harm")),
    ]
    return Tile(
        player,
        character.name,
        str(character.level),
        "level",
        Pips("bar", character.level, game.goal),
        f"gear {signed(character.gear)}, strength {character.strength}".replace("-", "−"),
        [badge for shown, badge in badges if shown],
        None if game.over else "turn" if player == game.turn else "target" if helping else None,
    )


def _place_in_looting(game: Dungeon, player: PlayerId) -> str:
    ahead = 0
    for tied in _looting(game):
        if player in tied:
            place = _PLACES.get(ahead + 1, f"{ahead + 1}th")
            return f"loots {place}{' (roll)' * (len(tied) > 1)}"
        ahead += len(tied)
    return ""


def _facts(game: Dungeon) -> list[str]:
    facts, combat = [*filter(None, [warning(game)])], game.combat
    if combat and not combat.running and len(combat.monsters) > 1:
        facts += [f"Monster {monster.number} has strength {monster.strength}" for monster in combat.monsters]
    if combat and not combat.running and combat.bribe:
        facts.append(f"Bribe: {bribe_words(combat.bribe.treasures, combat.bribe.note)}")
    if _looting(game):
        facts.append(f"Looting: {looting_words(_looting(game), game.names)}")
    if not combat:
        facts.append(guide(game)[-1].rstrip("."))
    return facts


def _topic(game: Dungeon) -> str:
    if game.combat:
        return "Running away" if game.combat.running else "Combat"
    return "Death" if game.living != game.still_in else "The turn"
