"""What Killers shows: a tile for each killer, and the view."""

from collections.abc import Iterator

from companion.engine.events import read_event
from companion.engine.model import Json, PlayerId
from companion.engine.names import name_key
from companion.engine.panels import Badge, Board, Pips, Tile
from companion.engine.words import counted
from companion.games.killers.draft import Draft
from companion.games.killers.events import Acted, Revealed
from companion.games.killers.pack import MOST_CARDS, EventCard, KillerCard, Pack
from companion.games.killers.state import Killer


def tile_id(game: Draft, killer: Killer) -> str:
    return f"{killer.player}.{game.team(killer.player).index(killer) + 1}" if game.killers_each > 1 else killer.player


def front_killer(game: Draft) -> Killer | None:
    """The killer that is acting, or that a tap on a tile would attack with."""
    if game.over or game.phase != "fight":
        return None
    if game.action:
        return game.killers[game.action.killer]
    return min(game.fighters(game.turn), key=lambda own: (own.name != game.ready, own.maimed), default=None)


def face_up(game: Draft) -> EventCard | None:
    """The card that is being played, which stays up for as long as what it did is the news."""
    if game.action:
        names = [game.action.card]
    else:
        names = [event.card for event in map(read_event, game.news) if isinstance(event, Revealed | Acted)]
    return next((card for card in game.pack.events if card.name in names), None)


def board(game: Draft) -> Board:
    tiles = [tile for player in game.players for tile in _tiles(game, player)]
    facts = [f"{counted(len(game.living), 'killer')} alive"] if game.phase == "fight" else []
    facts += [game.pack.name] if game.options.pack else []
    if card := face_up(game):
        facts.insert(0, f"{card.name}: {card.text or card.effects}" if card.text or card.effects else card.name)
    return Board(tiles, f"turn {game.round}" if game.phase == "fight" else "the draft", facts, _topic(game))


def _topic(game: Draft) -> str:
    if game.picks or game.phase != "fight":
        return "The draft"
    if game.action:
        return "Skills and event cards"
    if any(killer.statuses for killer in game.fighters(game.turn)):
        return "Statuses"
    return "Double Trouble" if game.options.double_trouble else "A turn"


def _tiles(game: Draft, player: PlayerId) -> Iterator[Tile]:
    seated, team = game.players[player], game.team(player)
    if team:
        yield from (_killer_tile(game, killer) for killer in team)
    elif seated.out:
        yield Tile(player, seated.name, badges=[Badge("left" if seated.left else "out")], mark="out")
    elif game.picks[:1] == [player] and not game.over:
        yield Tile(player, seated.name, badges=[Badge("picking", "accent")], mark="turn")
    else:
        yield Tile(player, seated.name, detail="no killer yet")


def _killer_tile(game: Draft, killer: Killer) -> Tile:
    seated, tile = game.players[killer.player], tile_id(game, killer)
    if killer.out:
        gone = [Badge("left" if seated.left else "dead")]
        return Tile(tile, killer.name, detail=seated.name, badges=gone, mark="out", owner=killer.player)
    badges = [Badge(f"block {killer.block}", "good")] if killer.blocking else []
    if killer.statuses:
        badges.append(Badge(", ".join(_status_words(killer)), "harm"))
    chosen = game.action is not None and killer.name in game.action.targets
    playing = not game.over and killer.player == game.turn and front_killer(game) in (None, killer)
    return Tile(
        tile,
        killer.name,
        str(killer.health),
        "health",
        Pips("bar", killer.health, max(killer.health, killer.full_health)),
        f"{seated.name} · {counted(killer.events, 'card')}",
        badges,
        "turn" if playing else "target" if chosen else None,
        killer.player,
    )


def _status_words(killer: Killer) -> list[str]:
    return [f"bleeding {killer.bleeding}" if s == "bleeding" and killer.bleeding > 1 else s for s in killer.statuses]


def table_figures(game: Draft) -> Json:
    front, own, card = front_killer(game), own_pack(game), face_up(game)
    return {
        "killers": {killer.name: _killer_figures(game, killer) for killer in game.killers.values()},
        "phase": game.phase,
        "round": game.round,
        "picking": game.name(game.picks[0]) if game.picks and not game.over else None,
        "undrafted": [card.model_dump() for card in game.undrafted] if game.picks else [],
        "acting": front.name if front else None,
        "action": game.action.model_dump() if game.action and not game.over else None,
        "face_up": card.model_dump() if card else None,
        "real_events": game.real_events,
        "pack": {"name": game.pack.name, "note": game.pack.note} if game.options.pack else None,
        "own_pack": own.model_dump() if own else None,
        "own_killers": [card.name for card in _own_killers(game)],
    }


def _killer_figures(game: Draft, killer: Killer) -> Json:
    return {
        **killer.model_dump(exclude={"name", "remembered", "typed", "comeback", "slain_by"}),
        "player": game.name(killer.player),
        "tile": tile_id(game, killer),
        "bleeding": killer.bleeding > 0,
        "bleeds_for": killer.bleeding,
        "effects": killer.remembered or killer.effects,
    }


def _own_killers(game: Draft) -> list[KillerCard]:
    new = (killer for killer in game.killers.values() if killer.typed or (killer.remembered and not killer.skill))
    return [killer.card() for killer in new]


def own_pack(game: Draft) -> Pack | None:
    """The table's pack with all that was typed or entered in this game, if that adds anything."""
    new = _own_killers(game)
    if not new and set(game.buttons) == set(game.pack.buttons):
        return None
    base = Pack() if game.starter else game.pack
    cards = {name_key(card.name): card for card in (*base.killers, *new)}
    return base.model_copy(update={"killers": list(cards.values())[-MOST_CARDS:], "buttons": list(game.buttons)})
