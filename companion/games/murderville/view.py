"""What every style shows: the shared keys of its view, a player's tile, and the duel as a panel."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from companion.engine.chance import Request
from companion.engine.messages import Message, Text, in_context, message, number, plural
from companion.engine.model import PlayerId, Seated
from companion.engine.panels import Badge, Board, Pips, Share, Side, Tile, Versus, Waiting, out_tile
from companion.engine.views import Shown, View
from companion.games.murderville.rules import AnyStyle
from companion.games.murderville.state import Armory, Duel

# The teams that set-up offers, by the name that is stored. Any other name is somebody's own.
TEAMS: dict[str, Text] = {
    team.id: team
    for team in (
        in_context("a team", "Red"),
        in_context("a team", "Blue"),
        in_context("a team", "Green"),
        in_context("a team", "Gold"),
    )
}


class PlayerView(Shown):
    out: bool
    kills: int
    team: str | None


class HandView(PlayerView):
    hand: int


class DuelView(Shown):
    challenger: Seated
    target: Seated
    winner: Seated | None

    @property
    def pair(self) -> tuple[PlayerId, PlayerId]:
        return self.challenger, self.target


class MurdervilleView(View):
    players: Mapping[Seated, PlayerView]
    round: int
    target: Seated | None
    # Both are None unless the table counts the Armory.
    armory: int | None
    discard: int | None


P = TypeVar("P", bound=PlayerView)
V = TypeVar("V", bound=MurdervilleView)


def player_view(shape: type[P], game: AnyStyle, player: PlayerId, **own: object) -> P:
    return shape.of(game.players[player], team=game.options.teams.get(player), **own)


def table_view(shape: type[V], game: AnyStyle, armory: Armory | None = None, **own: object) -> V:
    """A style's view, with the keys that all styles have filled in."""
    target = game.duel.target if game.duel and not game.over else None
    cards, discard = (armory.cards, armory.discard) if armory and armory.cards is not None else (None, None)
    return shape.of(game, target=target, armory=cards, discard=discard, **own)


def player_tile(
    game: AnyStyle,
    player: PlayerId,
    figure: int | None = None,
    unit: Text = "",
    pips: Pips | None = None,
    detail: Text = "",
) -> Tile:
    seated, team = game.players[player], game.options.teams.get(player)
    badges = [Badge(TEAMS.get(team, team))] if team else []
    if seated.out:
        tile = out_tile(player, seated.name, seated.left)
        return replace(tile, badges=[*tile.badges, *badges])
    tile = Tile(player, seated.name, "" if figure is None else number(figure), unit, pips, detail, badges, value=figure)
    if not game.over and player == game.turn:
        return replace(tile, badges=[Badge(message("challenger"), "accent"), *badges], mark="turn")
    if not game.over and game.duel and player == game.duel.target:
        return replace(tile, badges=[Badge(message("target"), "harm"), *badges], mark="target")
    return tile


def armory_facts(armory: Armory) -> list[Text]:
    if armory.cards is None:
        return []
    return [message("Armory {cards}", cards=armory.cards), message("Discards {cards}", cards=armory.discard)]


def duel_side(duel: Duel, player: PlayerId, figure: int | None = None, *details: Text) -> Side:
    title = message("The challenger") if player == duel.challenger else message("The target")
    return Side(title, figure, [Share(detail) for detail in details], [player])


def staking_side(duel: Duel, player: PlayerId, cards: int) -> Side:
    return duel_side(duel, player, cards, plural("card on the table", "cards on the table", cards))


def duel_panel(game: AnyStyle, side: Callable[[PlayerId], Side], stakes: Text = "", alarm: Text = "") -> Versus | None:
    """The two players face to face while a round is on. If it has come to the coin, the panel says why."""
    if game.duel is None or game.over:
        return None
    challenger, target = map(side, game.duel.pair)
    coin = due_coin(game)
    return coin_panel(coin, challenger, target) if coin else Versus(challenger, target, stakes=stakes, alarm=alarm)


def due_coin(game: AnyStyle) -> Request | None:
    return next((request for request in game.requests() if request.favours), None)


def coin_panel(coin: Request, life: Side, death: Side) -> Versus:
    life = replace(life, figure=None, shares=[Share(message("wins on Life"))])
    death = replace(death, figure=None, shares=[Share(message("wins on Death"))])
    return Versus(life, death, coin.question, coin.hint)


def awaiting(game: AnyStyle, words: Message, *players: PlayerId) -> Waiting:
    """`words` may name the first of these as `{player}`, and the two in the round as `{challenger}` and `{target}`."""
    pair = zip(("challenger", "target"), game.duel.pair if game.duel else (), strict=False)
    names = {part: game.name(player) for part, player in (("player", players[0]), *pair)}
    return Waiting(players, words.given(names))


def awaiting_throw(game: AnyStyle, again: bool) -> Waiting:
    first = message("{challenger} and {target} each throw a card.")
    return awaiting(game, message("{challenger} and {target} throw again.") if again else first, *game.current.pair)


def awaiting_coin(game: AnyStyle, coin: Request) -> Waiting:
    if not game.options.players_report or not coin.favours:
        return Waiting((), message("The referee flips the coin."))
    life, death = map(game.name, coin.favours)
    return Waiting(coin.favours, message("{life} or {death} flips the coin.", life=life, death=death))


def round_board(
    game: AnyStyle,
    tiles: Sequence[Tile],
    facts: Sequence[Text],
    panel: Versus | None,
    topic: str,
    waiting: Waiting | None = None,
) -> Board:
    """A style says whom its own steps are `waiting` for. The challenge and the coin are the same in all."""
    if coin := due_coin(game):
        waiting = awaiting_coin(game, coin)
    elif waiting is None and game.turn:
        waiting = awaiting(game, message("{player} picks someone to challenge."), game.turn)
    return Board(tiles, message("round {number}", number=game.round), facts, topic, panel=panel, waiting=waiting)
