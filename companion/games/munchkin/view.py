"""What Munchkin shows: its view, and the board of tiles and panels that any screen can draw."""

from companion.engine.messages import Phrase, Text, as_heading, joined, message, number, plural
from companion.engine.model import PlayerId, Seated, Viewer
from companion.engine.panels import DEAD, Badge, Board, Pips, Share, Side, Tile, Versus, out_tile
from companion.engine.views import Shown, View
from companion.games.munchkin import state, words
from companion.games.munchkin.state import WINDOW_SECONDS, Bribe, Dungeon, Item, Monster, Sex


class CharacterView(Shown):
    level: int
    gear: int
    strength: int
    classes: list[str]
    races: list[str]
    dead: bool
    curses: list[str]
    super: bool
    half_breed: bool
    sex: Sex | None
    items: list[Item]
    item_notes: list[Phrase]
    warnings: list[Phrase]
    can_win: bool
    out: bool


class MonsterView(Shown):
    number: int
    level: int
    treasures: int
    levels: int
    enhanced: int
    strength: int


class HelpView(Shown):
    adds: int
    enough: bool
    short_by: int


class RunnerView(Shown):
    chased_by: list[int]
    needs: int


class CombatView(Shown):
    party: int
    monsters: int
    winning: bool
    treasures: int
    short_by: int
    verdict: Phrase
    worth: Phrase
    brings: dict[Seated, int]
    fighter: Seated
    helper: Seated | None
    bribe: Bribe | None
    boosts: dict[state.Side, int]
    pack: list[MonsterView]
    slain: list[int]
    left_behind: int
    could_help: dict[Seated, HelpView]
    rewards: dict[Seated, int]
    would_win: list[Seated]
    runners: dict[Seated, RunnerView]
    changes: int
    window: float


class CharityView(Shown):
    limit: int
    to: list[Seated]


class MunchkinView(View):
    players: dict[Seated, CharacterView]
    combat: CombatView | None
    escapes: dict[Seated, list[bool]]
    winning_level: int
    guide: list[Phrase]
    warning: Phrase | None
    charity: CharityView | None
    caught: list[Seated]
    looting: list[list[Seated]]


def view(game: Dungeon, viewer: Viewer) -> MunchkinView:
    return MunchkinView(
        players={player: _character(game, player) for player in game.players},
        combat=_combat(game) if game.combat else None,
        escapes=game.escapes,
        winning_level=game.goal,
        guide=[] if game.over else guide(game),
        warning=_warning(game),
        charity=None if game.over else CharityView(limit=game.players[game.active].hand_limit, to=game.charity()),
        caught=game.caught(),
        looting=_looting(game),
    )


def _character(game: Dungeon, player: PlayerId) -> CharacterView:
    character = game.players[player]
    return CharacterView.of(
        character,
        super=character.super_munchkin,
        item_notes=[words.features(character, item) for item in character.items],
        warnings=[*map(words.problem, character.item_problems())],
        can_win=game.near_victory(player),
    )


def _combat(game: Dungeon) -> CombatView:
    combat = game.current
    short = game.short_by(combat.party)
    helps = {other: game.short_by([combat.fighter, other]) for other in game.could_help()}
    return CombatView.of(
        combat,
        party=game.total(combat.party),
        monsters=combat.against,
        winning=not short,
        short_by=short,
        verdict=_verdict(game),
        worth=worth(game),
        brings={player: game.might(player) for player in combat.party},
        pack=[MonsterView.of(monster, treasures=monster.hoard) for monster in combat.monsters],
        slain=[monster.number for monster in combat.slain],
        could_help={who: HelpView(adds=game.might(who), enough=not by, short_by=by) for who, by in helps.items()},
        rewards=game.rewards(),
        would_win=game.would_win(),
        runners={player: RunnerView.of(runner, needs=game.needs(player)) for player, runner in combat.runners.items()},
        window=WINDOW_SECONDS,
    )


def _looting(game: Dungeon) -> list[list[PlayerId]]:
    return game.looters() if game.living != game.still_in else []


def guide(game: Dungeon) -> list[Phrase]:
    """What is left of this turn, step by step."""
    if game.players[game.active].dead:
        return [message("The dead come back as the next turn starts.")]
    receivers, limit = game.charity(), game.players[game.active].hand_limit
    if len(receivers) > 1:
        charity = message("Charity: cards beyond {limit} go to {players}, split evenly.")
    elif receivers:
        charity = message("Charity: cards beyond {limit} go to {players}.")
    else:
        charity = message("Charity: cards beyond {limit} are discarded.")
    charity = charity.given({"limit": limit, "players": game.listed(receivers)})
    if game.fought:
        return [charity]
    if game.options.listen_at_the_door:
        trouble = message("No fight? Look for trouble, or loot a face-down Treasure card.")
        return [message("Draw a Door card face down, then kick open the door."), trouble, charity]
    return [
        message("Kick open the door."),
        message("No fight? Look for trouble, or loot a face-down Door card."),
        charity,
    ]


def _warning(game: Dungeon) -> Phrase | None:
    if game.would_win() and not game.over:
        return message("This kill wins the game for {players}", players=game.listed(game.would_win()))
    near = [player for player in game.players if game.near_victory(player)]
    return message("{players} can win with the next kill", players=game.listed(near)) if near else None


def _verdict(game: Dungeon) -> Phrase:
    combat = game.current
    if lead := game.total(combat.party) - combat.against:
        return message("winning by {lead}", lead=lead) if lead > 0 else message("losing by {lead}", lead=-lead)
    return message("a tie loses") if game.short_by(combat.party) else message("a Warrior wins the tie")


def standing(game: Dungeon) -> Phrase:
    party, monsters = game.total(game.current.party), game.current.against
    return message("{party} against {monsters}: {verdict}", party=party, monsters=monsters, verdict=_verdict(game))


def worth(game: Dungeon) -> Phrase:
    combat = game.current
    levels = plural("{count} level", "{count} levels", combat.levels)
    said = [message("Worth {levels} and {treasures}.", levels=levels, treasures=words.treasures(combat.treasures))]
    if combat.helper and (gains := game.rewards().get(combat.helper)):
        said.append(message("{player}, an Elf, gains {levels}.", player=game.name(combat.helper), levels=gains))
    if combat.bribe:
        said.append(message("Bribe: {bribe}.", bribe=words.bribe(combat.bribe.treasures, combat.bribe.note)))
    return joined(said)


def board(game: Dungeon, viewer: Viewer) -> Board:
    if game.combat:
        topic = "Running away" if game.combat.running else "Combat"
    else:
        topic = "Death" if _looting(game) else "The turn"
    return Board(
        tiles=[_tile(game, player) for player in game.players],
        stage=message("turn {number}", number=game.round),
        facts=[] if game.over else _facts(game),
        topic=topic,
        panel=_fight(game) if game.combat and not game.combat.running and not game.over else None,
    )


def _fight(game: Dungeon) -> Versus:
    combat, winning = game.current, not game.short_by(game.current.party)

    def one_shots(side: state.Side) -> list[Share]:
        return [Share(message("one-shots {by:+}", by=combat.boosts[side]))] if combat.boosts[side] else []

    ours = [*(Share(game.name(player), game.might(player)) for player in combat.party), *one_shots("party")]
    theirs = [Share(_monster(monster, len(combat.monsters) > 1)) for monster in combat.monsters]
    theirs += [*one_shots("monsters"), *(Share(message("#{number} is dead", number=m.number)) for m in combat.slain)]
    pack = plural("The monster", "{count} monsters", len(combat.monsters))
    party = Side(message("The party"), game.total(combat.party), ours, combat.party, "good" if winning else None)
    monsters = Side(pack, combat.against, theirs, lead=None if winning else "harm")
    return Versus(party, monsters, _verdict(game), worth(game), (game.would_win() and _warning(game)) or "")


def _monster(monster: Monster, among_several: bool) -> Phrase:
    level = message("level {level}", level=monster.level)
    which = message("#{number}", number=monster.number) if among_several or monster.number > 1 else None
    return joined([which, level, number(monster.enhanced, "+") if monster.enhanced else None])


def _tile(game: Dungeon, player: PlayerId) -> Tile:
    character, combat = game.players[player], game.combat
    if character.out:
        return out_tile(player, character.name, character.left)
    helping = combat is not None and combat.helper == player
    needed = combat is not None and not game.over and player in game.could_help() and game.short_by(combat.party) > 0
    kinds, looting = words.kinds(character), "" if combat else _place_in_looting(game, player)
    badges = [
        (character.dead, DEAD),
        (game.near_victory(player), Badge(message("can win"), "harm")),
        (helping, Badge(message("helping"), "accent")),
        (needed and not game.short_by([game.current.fighter, player]), Badge(message("enough to help"), "good")),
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
        pips=Pips("bar", character.level, game.goal),
        detail=message("gear {gear:+}, strength {strength}", gear=character.gear, strength=character.strength),
        badges=[badge for shown, badge in badges if shown],
        mark=None if game.over else "turn" if player == game.turn else "target" if helping else None,
        value=character.level,
    )


def _place_in_looting(game: Dungeon, player: PlayerId) -> Text:
    place = 1
    for tied in _looting(game):
        if player in tied:
            loots = {1: message("loots 1st"), 2: message("loots 2nd"), 3: message("loots 3rd")}.get(place)
            loots = loots or message("loots {place}th", place=place)
            return message("{loots} (roll)", loots=loots) if len(tied) > 1 else loots
        place += len(tied)
    return ""


def _facts(game: Dungeon) -> list[Text]:
    facts: list[Text] = [*filter(None, [_warning(game)])]
    combat = game.combat
    if combat and not combat.running and len(combat.monsters) > 1:
        strength = message("Monster {number} has strength {strength}")
        facts += [strength.given({"number": each.number, "strength": each.strength}) for each in combat.monsters]
    if combat and not combat.running and combat.bribe:
        facts.append(message("Bribe: {bribe}", bribe=words.bribe(combat.bribe.treasures, combat.bribe.note)))
    if _looting(game):
        facts.append(message("Looting: {order}", order=words.looting(_looting(game), game.names)))
    if not combat:
        facts.append(as_heading(guide(game)[-1]))
    return facts
