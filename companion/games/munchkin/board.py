"""What any screen can draw of Munchkin: a tile for each character, the fight or the chase, and who does what next."""

from collections import Counter
from collections.abc import Iterator, Mapping

from companion.engine.messages import Phrase, Text, as_heading, joined, message, number, plural
from companion.engine.model import PlayerId, Viewer
from companion.engine.panels import DEAD, Arena, Badge, Board, Pips, Share, Side, Tile, Versus, Waiting, out_tile
from companion.engine.prompts import Wait
from companion.games.munchkin import view, words
from companion.games.munchkin.state import WINDOW_SECONDS, Combat, Dungeon, Monster


def board(game: Dungeon, viewer: Viewer) -> Board:
    if game.combat:
        topic = "Running away" if game.combat.running else "Combat"
    else:
        topic = "Death" if view.looting(game) else "The turn"
    tiles, stage = [_tile(game, player) for player in game.players], message("turn {number}", number=game.round)
    if game.over:
        return Board(tiles, stage, topic=topic)
    panel = None if game.combat is None else _chase(game) if game.combat.running else _fight(game)
    return Board(tiles, stage, [*_facts(game)], topic, panel=panel, waiting=_waiting(game))


def window(combat: Combat) -> Wait:
    return Wait(WINDOW_SECONDS, combat.changes)


def _fight(game: Dungeon) -> Versus:
    combat, winning = game.current, not game.short_by(game.current.party)
    ours = [Share(game.name(player), game.might(player)) for player in combat.party]
    ours += _cards(game, combat.boosts["party"], combat.boosted_by.get("party", {}))
    theirs = [_monster(game, monster) for monster in combat.monsters]
    signed = Counter(combat.boosted_by.get("monsters", {}))
    for monster in combat.monsters:
        signed.update(monster.enhanced_by)
    theirs += _cards(game, combat.against - sum(monster.level for monster in combat.monsters), signed)
    theirs += [Share(message("#{number} is dead", number=monster.number)) for monster in combat.slain]
    pack = plural("The monster", "{count} monsters", len(combat.monsters))
    return Versus(
        Side(message("The party"), game.total(combat.party), ours, combat.party, "good" if winning else None),
        Side(pack, combat.against, theirs, lead=None if winning else "harm"),
        verdict=view.standing(game),
        stakes=view.worth(game),
        alarm=(game.would_win() and view.warning(game)) or "",
        countdown=window(combat) if winning else None,
    )


def _cards(game: Dungeon, total: int, signed: Mapping[PlayerId, int]) -> Iterator[Share]:
    """What cards have added to one side, under the names of those who played them."""
    for player, by in signed.items():
        if by:
            yield Share(message("{player} gave {by:+}", player=game.name(player), by=by), player=player)
    if unsigned := total - sum(signed.values()):
        yield Share(message("cards {by:+}", by=unsigned))


def _monster(game: Dungeon, monster: Monster) -> Share:
    which = message("#{number}", number=monster.number) if game.current.arrived > 1 else None
    level = message("level {level} from {player}") if monster.added_by else message("level {level}")
    said = level.given({"level": monster.level, "player": game.name(monster.added_by)})
    return Share(joined([which, said]), player=monster.added_by)


def _chase(game: Dungeon) -> Arena:
    runners = game.still_to_roll()
    heading = plural("{players} is running away", "{players} are running away", len(runners))

    def odds(player: PlayerId) -> Phrase:
        left = len(game.current.runners[player].chased_by)
        rolls = plural("{count} roll is left.", "{count} rolls are left.", left) if left > 1 else None
        return joined([words.odds(game.needs(player)), rolls])

    each = [odds(player) for player in runners]
    named = (joined([game.name(player), said], ": ") for player, said in zip(runners, each, strict=True))
    said = each[0] if each[0] == each[-1] else joined(named)
    return Arena(runners[0], heading=heading.given({"players": game.listed(runners)}), words=said)


def _waiting(game: Dungeon) -> Waiting:
    combat, players = game.combat, [game.fighter or game.active]
    if combat is None:
        caught = game.caught()
        if game.active not in game.living or (game.fought and not caught):
            said = message("{players} finishes the turn.")
        elif caught:
            said = plural(
                "{caught}: take the Bad Stuff. Then {players} ends the turn.",
                "{caught}: take the Bad Stuff. Then {players} ends the turn.",
                len(caught),
                caught=game.listed(caught),
            )
        else:
            said = message("{players} kicks open the door.")
    elif combat.running:
        players = game.still_to_roll()
        said = plural("{players} rolls to escape.", "{players} roll to escape.", len(players))
    elif asked := game.asked_to_help():
        players, said = [asked], message("Will {players} help {fighter}?", fighter=game.name(combat.fighter))
    elif not game.short_by(combat.party):
        said = message("{players} makes the kill, unless someone interferes.")
    elif offers := game.offering():
        said = message("{players} can accept help from {offers}, or run away.", offers=game.listed(offers))
    elif game.could_help():
        said = message("{players} has to find help, play a card or run away.")
    else:
        said = message("{players} has to play a card or run away.")
    return Waiting(players, said.given({"players": game.listed(players)}))


def _tile(game: Dungeon, player: PlayerId) -> Tile:
    character, combat = game.players[player], game.combat
    if character.out:
        return out_tile(player, character.name, character.left)
    helping = combat is not None and combat.helper == player
    kinds, looting = words.kinds(character), "" if combat else _place_in_looting(game, player)
    badges = [
        (character.dead, DEAD),
        (game.near_victory(player), Badge(message("can win"), "harm")),
        (helping, Badge(message("helping"), "accent")),
        *((True, badge) for badge in (_as_a_helper(game, player) if combat and not game.over else ())),
        (looting, Badge(looting, "accent")),
        (kinds, Badge(kinds, "good" if "cultist" in character.classes else "plain")),
        (character.curses, Badge(plural("{count} curse", "{count} curses", len(character.curses)), "harm")),
        (any(character.item_problems()), Badge(message("check items"), "harm")),
    ]
    return Tile(
        player,
        character.name,
        figure=number(character.level),
        unit=message("level"),
        unit_first=True,
        pips=Pips("bar", character.level, game.goal),
        detail=message("gear {gear:+}, strength {strength}", gear=character.gear, strength=character.strength),
        badges=[badge for shown, badge in badges if shown],
        mark=None if game.over else "turn" if player == game.turn else "target" if helping else None,
        value=character.level,
    )


def _as_a_helper(game: Dungeon, player: PlayerId) -> Iterator[Badge]:
    if player in game.offering():
        yield Badge(message("offers to help"), "good")
    elif player == game.asked_to_help():
        yield Badge(message("asked to help"), "good")
    elif player in game.could_help() and game.short_by(game.current.party) and game.would_tip(player):
        yield Badge(message("strong enough to help"), "good")


def _place_in_looting(game: Dungeon, player: PlayerId) -> Text:
    place = 1
    for tied in view.looting(game):
        if player in tied:
            loots = {1: message("loots 1st"), 2: message("loots 2nd"), 3: message("loots 3rd")}.get(place)
            loots = loots or message("loots {place}th", place=place)
            return message("{loots} (roll)", loots=loots) if len(tied) > 1 else loots
        place += len(tied)
    return ""


def _facts(game: Dungeon) -> Iterator[Text]:
    combat = game.combat
    # The fight's own panel warns of a kill that would win.
    if (warning := view.warning(game)) and not game.would_win():
        yield warning
    if combat and not combat.running and len(combat.monsters) > 1:
        strength = message("Monster {number} has strength {strength}")
        yield from (strength.given({"number": each.number, "strength": each.strength}) for each in combat.monsters)
    if order := view.looting(game):
        yield message("Looting: {order}", order=words.looting(order, game.names))
    # The steps before charity are in the question of the player whose turn it is.
    if not combat:
        yield from map(as_heading, view.guide(game)[-1:])
