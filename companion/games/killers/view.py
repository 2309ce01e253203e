"""What Killers shows: its view, and a board with a tile for each killer."""

from collections.abc import Iterator

from pydantic import Field

from companion.engine import panels
from companion.engine.events import read_event
from companion.engine.messages import Phrase, Text, first_few, joined, message, number, plural
from companion.engine.model import PlayerId, Seated, Viewer
from companion.engine.names import name_key
from companion.engine.panels import LEFT, Badge, Board, Pips, Tile, Waiting, out_tile
from companion.engine.views import Shown, View
from companion.games.killers import describing, words
from companion.games.killers.effect_words import effects_as_sentence, effects_in_words
from companion.games.killers.events import Acted, Revealed
from companion.games.killers.notation import Status
from companion.games.killers.pack import MOST_CARDS, EventCard, KillerCard, Pack
from companion.games.killers.state import Action, Arena, Killer, Phase

# Of the killers that are left in the draft. A pack can hold hundreds.
MOST_LISTED = 16


class PlayerView(Shown):
    out: bool
    kills: int
    killers: list[str]


class FightingPlayerView(PlayerView):
    """With the figures of their first living killer, which are those that the referee's steppers change."""

    health: int
    attack: int
    block: int
    events: int


class KillerView(Shown):
    player: Seated
    health: int
    full_health: int
    attack: int
    block: int
    skill: str
    effects: str
    out: bool
    events: int
    blocking: bool
    bleeding: bool
    bled_by: str | None
    maimed: bool
    charmed_by: str | None
    tile: str
    bleeds_for: int
    # For the screens, which show the starter pack in their own language.
    starter: bool = Field(exclude=True)


class PackView(Shown):
    name: str
    note: str


class KillersView(View):
    players: dict[Seated, FightingPlayerView | PlayerView]
    killers: dict[str, KillerView]
    phase: Phase
    round: int
    picking: Seated | None
    undrafted: list[KillerCard]
    acting: str | None
    action: Action | None
    face_up: EventCard | None
    real_events: bool
    pack: PackView | None
    own_pack: Pack | None
    own_killers: list[str]
    starter: bool = Field(exclude=True)


def view(game: Arena, viewer: Viewer) -> KillersView:
    acting = game.acting
    return KillersView.of(
        game,
        players={player: _player(game, player) for player in game.players},
        killers={killer.name: _killer(game, killer) for killer in game.killers.values()},
        picking=game.picks[0] if game.picks and not game.over else None,
        undrafted=game.undrafted if game.picks else [],
        acting=acting.name if acting else None,
        action=None if game.over else game.action,
        face_up=_face_up(game),
        pack=PackView.of(game.pack) if game.options.pack else None,
        own_pack=own_pack(game),
        own_killers=[card.name for card in _own_killers(game)],
    )


def _player(game: Arena, player: PlayerId) -> PlayerView:
    shown = PlayerView.of(game.players[player], killers=[killer.name for killer in game.team(player)])
    fighters = game.fighters(player)
    return FightingPlayerView.of(fighters[0], **dict(shown)) if fighters else shown


def _killer(game: Arena, killer: Killer) -> KillerView:
    return KillerView.of(
        killer,
        tile=game.tile_id(killer),
        bleeding=killer.bleeding > 0,
        bleeds_for=killer.bleeding,
        starter=game.is_starters(killer),
        effects=killer.remembered or killer.effects,
    )


def _face_up(game: Arena) -> EventCard | None:
    """The card that is being played, which stays up for as long as what it did is the news."""
    if game.action:
        names = [game.action.card]
    else:
        names = [event.card for event in map(read_event, game.news) if isinstance(event, Revealed | Acted)]
    return next((card for card in game.pack.events if card.name in names), None)


def _own_killers(game: Arena) -> list[KillerCard]:
    new = (killer for killer in game.killers.values() if killer.typed or (killer.remembered and not killer.skill))
    return [killer.card() for killer in new]


def own_pack(game: Arena) -> Pack | None:
    """The table's pack with all that was typed or entered in this game, if that adds anything."""
    new = _own_killers(game)
    if not new and set(game.buttons) == set(game.pack.buttons):
        return None
    base = Pack() if game.starter else game.pack
    cards = {name_key(card.name): card for card in (*base.killers, *new)}
    return base.model_copy(update={"killers": list(cards.values())[-MOST_CARDS:], "buttons": list(game.buttons)})


def board(game: Arena, viewer: Viewer) -> Board:
    fighting = game.phase == "fight"
    facts: list[Text] = []
    # While a card is being played, the panel has it.
    if (card := _face_up(game)) and not game.action:
        facts.append(joined([game.printed(card.name), game.printed(card.text) or effects_in_words(card.effects)], ": "))
    if fighting:
        facts.append(plural("{count} killer alive", "{count} killers alive", len(game.living)))
    if game.options.pack:
        facts.append(game.printed(game.pack.name))
    stage = message("turn {number}", number=game.round) if fighting else message("the draft")
    tiles = [tile for player in game.players for tile in _tiles(game, player)]
    if game.over:
        return Board(tiles, stage, facts, _topic(game))
    return Board(tiles, stage, facts, _topic(game), panel=_panel(game), waiting=_waiting(game))


def _panel(game: Arena) -> panels.Panel | None:
    action, acting = game.action, game.acting
    if game.picks and not action:
        left = [panels.Item(game.printed(card.name), describing.figures(game, card)) for card in game.undrafted]
        heading = message("{player} picks a killer", player=game.name(game.picks[0]))
        if len(left) > MOST_LISTED:
            left[MOST_LISTED - 1 :] = [
                panels.Item(plural("And {count} more", "And {count} more", len(left) - MOST_LISTED + 1))
            ]
        return panels.Listing(heading, left) if left else None
    if acting is None:
        return None
    if action is None:
        heading = message("{player}'s turn: {killer}", player=game.name(acting.player), killer=game.called(acting))
        its_words = game.skill_words(acting)
        skill = message("Skill: {skill}", skill=its_words) if its_words else None
        return panels.Arena(game.tile_id(acting), (), heading, describing.ailments(game, acting) or skill or "")
    if action.power == "skill":
        title: Text = message("{killer} uses a skill", killer=game.called(acting))
    else:
        title = game.printed(action.card) or message("{killer} plays an event card", killer=game.called(acting))
    text = game.skill_text(acting) if action.power == "skill" else game.printed(action.text)
    does = text or effects_as_sentence(action.effects)
    return panels.Arena(
        game.tile_id(acting), [game.tile_id(game.killers[name]) for name in action.targets], title, does
    )


def _waiting(game: Arena) -> Waiting | None:
    action = game.action
    if rollers := [request.by for request in game.requests() if request.by and request.device == "die"]:
        who = first_few(map(game.name, rollers), 3)
        if game.phase == "draft-roll":
            said = plural("{who} rolls: the highest picks first.", "{who} roll: the highest picks first.", len(rollers))
        else:
            said = plural("{who} rolls: the highest starts.", "{who} roll: the highest starts.", len(rollers))
        return Waiting(rollers, said.given({"who": who}))
    player = game.picks[0] if game.picks and not action else game.turn
    if player is None:
        return None
    if action and action.stage == "entering":
        said = message("{player} says what it does.")
    elif action:
        said = message("{player} chooses a target.")
    else:
        said = message("{player} picks a killer.") if game.picks else message("{player} chooses what to do.")
    return Waiting([player], said.given({"player": game.name(player)}))


def _topic(game: Arena) -> str:
    if game.picks or game.phase != "fight":
        return "The draft"
    if game.action:
        return "Skills and event cards"
    if any(killer.statuses for killer in game.fighters(game.turn)):
        return "Statuses"
    return "Double Trouble" if game.options.double_trouble else "A turn"


def _tiles(game: Arena, player: PlayerId) -> Iterator[Tile]:
    seated, team = game.players[player], game.team(player)
    if team:
        yield from (_killer_tile(game, killer) for killer in team)
    elif seated.out:
        yield out_tile(player, seated.name, seated.left)
    elif game.picks[:1] == [player] and not game.over:
        yield Tile(player, seated.name, badges=[Badge(message("picking"), "accent")], mark="turn")
    else:
        yield Tile(player, seated.name, detail=message("no killer yet"))


def _killer_tile(game: Arena, killer: Killer) -> Tile:
    seated, tile = game.players[killer.player], game.tile_id(killer)
    if killer.out:
        gone = LEFT if seated.left else Badge(message("dead"))
        return Tile(tile, game.called(killer), detail=seated.name, badges=[gone], mark="out", owner=killer.player)
    badges = [Badge(message("blocking {block}", block=killer.block), "good")] if killer.blocking else []
    if killer.statuses:
        badges.append(Badge(joined((_status(killer, status) for status in killer.statuses), ", "), "harm"))
    strengths = message("attack {attack} · block {block}", attack=killer.attack, block=killer.block)
    chosen = game.action is not None and killer.name in game.action.targets
    playing = not game.over and killer.player == game.turn and game.acting in (None, killer)
    return Tile(
        tile,
        game.called(killer),
        figure=number(killer.health),
        unit=message("health"),
        pips=Pips("bar", killer.health, max(killer.health, killer.full_health)),
        detail=joined([seated.name, strengths, words.cards(killer.events)], " · "),
        badges=badges,
        mark="turn" if playing else "target" if chosen else None,
        owner=killer.player,
        value=killer.health,
    )


def _status(killer: Killer, status: Status) -> Phrase:
    stacked = status == "bleeding" and killer.bleeding > 1
    return message("bleeding {damage}", damage=killer.bleeding) if stacked else words.CONDITION_NAMES[status]
