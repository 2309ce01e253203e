"""What each viewer may know of the cards, the ring and the whispers."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypedDict

from companion.engine.messages import Phrase, Text, joined, listed, message, plural
from companion.engine.model import REFEREE, TABLE, PlayerId, Viewer
from companion.engine.panels import Badge, Board, Card, Tile, Waiting
from companion.games.open_table.state import Tabletop

# A card cannot be scrolled, so it holds earlier whispers only up to this many letters.
_WHISPER_LETTERS = 240
_MOST_WHISPERS_ON_A_CARD = 4
# A card is its tile's figure only if its name is this short, at a table this small.
_FIGURE_LETTERS = 10
_MOST_LARGE_TILES = 6


class Held(TypedDict):
    card: str | None
    target: PlayerId | None
    kills: int | None


class Own(TypedDict):
    knows: list[PlayerId]
    whispers: list[str]


def held(game: Tabletop, viewer: Viewer) -> dict[PlayerId, Held]:
    """This alone decides whose card, target and kills a viewer may know, for both the view and the tiles."""
    secrets = game.secrets
    targets = secrets.targets(game.still_in)

    def of(player: PlayerId) -> Held:
        sees, hand = viewer in (REFEREE, player), secrets.hands.get(player)
        return {
            "card": hand.card if hand and (sees or hand.shown) else None,
            "target": targets.get(player) if sees else None,
            "kills": game.players[player].kills if sees or not secrets.ring else None,
        }

    return {player: of(player) for player in game.players}


def own(game: Tabletop, viewer: Viewer) -> Own:
    secrets = game.secrets
    return {"knows": game.in_seat_order(secrets.known_to(viewer)), "whispers": [*secrets.whispers.get(viewer, ())]}


def with_secrets(board: Board, game: Tabletop, viewer: Viewer) -> Board:
    """The board, with what has been dealt and whispered."""
    secrets = game.secrets
    if not (secrets.deals or secrets.whispered):
        return board
    # Tiles are in sight of the room, so even a manager's and a player's own show only what everyone knows.
    public = held(game, REFEREE if game.over else TABLE)
    has_room = not game.options.counters and len(game.players) <= _MOST_LARGE_TILES
    large = has_room and all(len(each["card"] or "") <= _FIGURE_LETTERS for each in public.values())
    board = replace(board, tiles=[_tile(game, tile, public[tile.player], large) for tile in board.tiles])
    if game.over:
        return board
    facts, is_all_hunt = [], secrets.ring and not (game.turn or game.awaited)
    if secrets.ring:
        facts.append(plural("{count} player is in the ring", "{count} players are in the ring", len(game.still_in)))
    if secrets.whispered:
        facts.append(plural("{count} whisper so far", "{count} whispers so far", secrets.whispered))
    return replace(
        board,
        waiting=board.waiting or (Waiting((), message("The hunt is on.")) if is_all_hunt else None),
        facts=[*board.facts, *facts],
        topic=board.topic if game.box else "Secrets",
        secrets=[*board.secrets, *(_overview(game) if viewer == REFEREE else ())],
        card=_card(game, viewer) if viewer in game.players else None,
    )


def _tile(game: Tabletop, tile: Tile, public: Held, large: bool) -> Tile:
    """With no counter to show, the card can be `large`, as the tile's figure."""
    badges = []
    if large and tile.player in game.secrets.hands:
        tile = replace(tile, figure=public["card"] or "?")
    elif public["card"]:
        badges.append(Badge(public["card"], "good"))
    elif game.secrets.ring and not (game.over or game.options.counters or game.players[tile.player].out):
        tile = replace(tile, detail=message("on the hunt"))
    if kills := public["kills"]:
        badges.append(Badge(plural("{count} catch", "{count} catches", kills)))
    if public["target"]:
        badges.append(Badge(message("hunted {player}", player=game.name(public["target"]))))
    return replace(tile, badges=[*tile.badges, *badges]) if badges else tile


def _overview(game: Tabletop) -> Iterator[Phrase]:
    """For the manager, in few lines, since it cannot be scrolled while it is held."""
    secrets, holders = game.secrets, dict[str, list[PlayerId]]()
    for player in game.in_seat_order(secrets.hands):
        holders.setdefault(secrets.hands[player].card, []).append(player)
    for card, players in sorted(holders.items(), key=lambda group: len(group[1])):
        yield message("{card}: {players}", card=card, players=game.listed(players))
    if hunters := [*secrets.targets(game.still_in)]:
        yield message("Each hunts the next: {ring}", ring=joined(map(game.name, [*hunters, hunters[0]]), " → "))
        kills = [(seated.name, seated.kills) for seated in game.players.values() if seated.kills]
        each = (message("{player} {count}", player=name, count=count) for name, count in kills)
        if kills:
            yield message("Catches: {catches}", catches=joined(each, ", "))


def _card(game: Tabletop, player: PlayerId) -> Card:
    secrets = game.secrets
    title: Text = message("No card")
    words: Text = ""
    notes: list[Text] = []
    if hand := secrets.hands.get(player):
        title = hand.card
        words = message("Everyone has seen your card.") if hand.shown else message("This is your card.")
        notes += [_whom_it_knows(game, player)] if hand.knows else []
    elif secrets.ring:
        target, kills = secrets.targets(game.still_in).get(player), game.players[player].kills
        title = game.name(target) if target else message("No target")
        words = message("This is your target.") if target else message("You are out of the ring.")
        notes += [plural("You have caught {count} player.", "You have caught {count} players.", kills)] if kills else []
    elif secrets.deals:
        words = message("You were not in the game when the cards were dealt.")
    else:
        title = message("Whispers")
    # Made of public facts alone, so that every phone calls its player at the same moments.
    edition = f"{secrets.deals}.{secrets.whispered}.{len(secrets.hunters)}"
    return Card(title, words, [*notes, *_whispers(game, player)], edition=edition)


def _whom_it_knows(game: Tabletop, player: PlayerId) -> Phrase:
    known = game.in_seat_order(game.secrets.known_to(player))
    cards = listed(dict.fromkeys(game.secrets.hands[player].knows), "or")
    if not known:
        return message("Nobody else has the card {cards}.", cards=cards)
    said = plural("{players} has the card {cards}.", "{players} each have the card {cards}.", len(known))
    return said.given({"players": game.listed(known), "cards": cards})


def _whispers(game: Tabletop, player: PlayerId) -> Iterator[Phrase]:
    """Newest first."""
    secrets = game.secrets
    is_for_them, letters = player in secrets.last_hearers, 0
    if secrets.whispered and not is_for_them:
        yield message("The last whisper was not for you.")
    for age, text in enumerate(reversed(secrets.whispers.get(player, []))):
        letters += len(text)
        if age and (letters > _WHISPER_LETTERS or age == _MOST_WHISPERS_ON_A_CARD):
            yield message("Older whispers are in the log on your phone.")
            return
        is_new = is_for_them and not age
        said = message("The last whisper is for you: “{text}”") if is_new else message("Earlier, to you: “{text}”")
        yield said.given({"text": text})
