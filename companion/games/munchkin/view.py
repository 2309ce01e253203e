"""Munchkin's view, and the sentences in it."""

from companion.engine.messages import Phrase, joined, message, plural
from companion.engine.model import PlayerId, Seated, Viewer
from companion.engine.views import Shown, View
from companion.games.munchkin import state, words
from companion.games.munchkin.state import WINDOW_SECONDS, Bribe, Dungeon, Item, Sex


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
    asked: Seated | None
    offers: list[Seated]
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
        warning=warning(game),
        charity=None if game.over else CharityView(limit=game.players[game.active].hand_limit, to=game.charity()),
        caught=game.caught(),
        looting=looting(game),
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
        asked=game.asked_to_help(),
        offers=game.offering(),
        brings={player: game.might(player) for player in combat.party},
        pack=[MonsterView.of(monster, treasures=monster.hoard) for monster in combat.monsters],
        slain=[monster.number for monster in combat.slain],
        could_help={who: HelpView(adds=game.might(who), enough=not by, short_by=by) for who, by in helps.items()},
        rewards=game.rewards(),
        would_win=game.would_win(),
        runners={player: RunnerView.of(runner, needs=game.needs(player)) for player, runner in combat.runners.items()},
        window=WINDOW_SECONDS,
    )


def looting(game: Dungeon) -> list[list[PlayerId]]:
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


def warning(game: Dungeon) -> Phrase | None:
    if game.would_win() and not game.over:
        return message("This kill wins the game for {players}", players=game.listed(game.would_win()))
    near = [player for player in game.players if game.near_victory(player)]
    return (
        plural(
            "{players} can win with the next kill",
            "{players} can win with the next kill",
            len(near),
            players=game.listed(near),
        )
        if near
        else None
    )


def _verdict(game: Dungeon) -> Phrase:
    combat = game.current
    if lead := game.total(combat.party) - combat.against:
        return message("winning by {lead}", lead=lead) if lead > 0 else message("losing by {lead}", lead=-lead)
    return message("a tie loses") if game.short_by(combat.party) else message("a Warrior wins the tie")


def standing(game: Dungeon) -> Phrase:
    """Who is ahead, as a sentence without its full stop."""
    combat = game.current
    lead, short, size = game.total(combat.party) - combat.against, game.short_by(combat.party), len(combat.party)
    if short:
        said = plural("{party} needs {short} more", "{party} need {short} more", size, short=short)
    elif lead:
        said = plural("{party} is winning by {lead}", "{party} are winning by {lead}", size, lead=lead)
    else:
        said = message("A Warrior wins the tie")
    return said.given({"party": game.listed(combat.party)})


def worth(game: Dungeon) -> Phrase:
    combat = game.current
    levels = plural("{count} level", "{count} levels", combat.levels)
    said = [message("Worth {levels} and {treasures}.", levels=levels, treasures=words.treasures(combat.treasures))]
    if combat.helper and (gains := game.rewards().get(combat.helper)):
        said.append(message("{player}, an Elf, gains {levels}.", player=game.name(combat.helper), levels=gains))
    if combat.bribe:
        said.append(message("Bribe: {bribe}.", bribe=words.bribe(combat.bribe.treasures, combat.bribe.note)))
    return joined(said)
