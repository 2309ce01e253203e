"""What each viewer is shown. Tiles and facts are the same for all, since the manager's screen is in sight."""

from collections.abc import Iterator
from typing import Literal

from companion.engine.messages import Phrase, Text, joined, listed, message, number, plural
from companion.engine.model import REFEREE, PlayerId, Seated, Viewer
from companion.engine.panels import DEAD, Badge, Board, Pips, Tile, out_tile
from companion.engine.views import Shown, View
from companion.games.suburban_assassin import scenery
from companion.games.suburban_assassin.events import dollars
from companion.games.suburban_assassin.state import HIT_POINTS, Action, Phase, Suburb

# The heading in the help page for each phase.
TOPICS = {
    "orders": "Orders",
    "spins": "Orders",
    "revival": "Lying low",
    "moving": "Moving",
    "money": "The count of money",
    "brawl": "The brawl",
    "boss": "The boss",
}
FINALE_STAGES = {"money": message("the count of money"), "brawl": message("the brawl"), "boss": message("the boss")}


class OrderView(Shown):
    action: Action
    target: Seated | None


class AssassinView(Shown):
    """A secret is None for a viewer who may not know it."""

    dead: bool
    retired: bool
    stunned: bool
    handed_in: bool
    children: int
    kills: int | None
    hp: int
    out: bool
    active: bool
    buried: bool
    misses: int
    square: str | None
    money: int | None
    placed: list[str] | None
    order: OrderView | None
    spin: int | None
    killer: Seated | None
    suspect: Seated | None
    prediction: Seated | None


class SuburbanView(View):
    players: dict[Seated, AssassinView]
    round: int
    phase: Phase | Literal["over"]
    boss: Seated | None
    free_spin: bool
    target: Seated | None
    spin_off: list[Seated]


def view(game: Suburb, viewer: Viewer) -> SuburbanView:
    phase = "orders" if game.phase == "spins" and viewer != REFEREE else game.phase
    return SuburbanView(
        players={player: _assassin(game, player, viewer) for player in game.players},
        round=game.round,
        phase="over" if game.over else phase,
        boss=game.boss,
        free_spin=game.awaits_mover,
        target=None if game.over else game.target,
        spin_off=game.contest.players if game.contest and not game.over else [],
    )


def _assassin(game: Suburb, player: PlayerId, viewer: Viewer) -> AssassinView:
    # Every field is named here, and none is copied by `Shown.of`, so that a new one cannot leak by default.
    seated, own = game.players[player], viewer in (REFEREE, player)
    return AssassinView(
        dead=seated.dead,
        retired=seated.retired,
        stunned=seated.stunned,
        handed_in=seated.order is not None,
        children=seated.children,
        kills=seated.kills if own else None,
        hp=seated.hp,
        out=seated.out,
        active=seated.active and not game.in_finale,
        buried=seated.buried,
        misses=seated.misses,
        square=seated.square,
        money=seated.money,
        placed=seated.placed if own or not game.options.hidden_assassins else None,
        order=OrderView.of(seated.order) if own and seated.order else None,
        spin=seated.spin if own else None,
        killer=seated.killer if viewer == REFEREE or (own and not seated.dead) else None,
        suspect=seated.suspect if own else None,
        prediction=seated.prediction if own else None,
    )


def board(game: Suburb, viewer: Viewer) -> Board:
    tiles = [_tile(game, player) for player in game.players]
    stage = FINALE_STAGES.get(game.phase) or message("round {number}", number=game.round)
    topic = "Knife fights" if game.phase == "moving" and game.contest else TOPICS[game.phase]
    facts: list[Phrase] = []
    secrets: list[Phrase] = []
    if game.phase == "orders" and game.active and not game.over:
        due = len(game.active)
        facts.append(message("{handed_in} of {due} orders in", handed_in=due - len(game.yet_to_order), due=due))
    if viewer == REFEREE:
        known = {game.name(player): joined(_managers_secrets(game, player), ", ") for player in game.players}
        secrets = [message("{player}: {secrets}.", player=name, secrets=line) for name, line in known.items() if line]
    elif viewer in game.players:
        secrets = list(_own_secrets(game, viewer))
    alert = scenery.alert(game, viewer) if viewer in game.players else None
    return Board(tiles, stage, facts, topic, secrets, scenery.panel(game), scenery.waiting(game), alert)


def _tile(game: Suburb, player: PlayerId) -> Tile:
    seated = game.players[player]
    if seated.out:
        return out_tile(player, seated.name, seated.left)
    return _finale_tile(game, player) if game.in_finale else _track_tile(game, player)


def _track_tile(game: Suburb, player: PlayerId) -> Tile:
    square = game.players[player].square or ""
    return Tile(
        player,
        game.name(player),
        figure=square,
        unit=message("square") if square else "",
        unit_first=True,
        detail=_family(game, player),
        badges=list(_badges(game, player)),
        mark="turn" if _is_moving(game, player) and not game.moves_together else None,
        value=int(square) if square.removeprefix("-").isdecimal() else None,
    )


def _is_moving(game: Suburb, player: PlayerId) -> bool:
    return not game.over and (player in game.movers if game.moves_together else player == game.turn)


def _finale_tile(game: Suburb, player: PlayerId) -> Tile:
    seated = game.players[player]
    money = "" if seated.money is None else dollars(seated.money)
    if game.phase == "money":
        return Tile(player, seated.name, money, detail="" if money else message("counting"))
    turn, target = (not game.over and player == other for other in (game.turn, game.target))
    badges = (
        (player == game.boss, Badge(message("boss"), "accent")),
        (turn, Badge(message("strikes"))),
        (target, Badge(message("target"), "harm")),
    )
    return Tile(
        player,
        seated.name,
        figure=number(seated.hp),
        unit=message("hit points"),
        pips=Pips("heart", seated.hp, max(seated.hp, HIT_POINTS)),
        detail=money,
        badges=[badge for shown, badge in badges if shown],
        mark="turn" if turn else "target" if target else None,
        value=seated.hp,
    )


def _badges(game: Suburb, player: PlayerId) -> Iterator[Badge]:
    seated, most = game.players[player], game.options.most_misses
    if seated.dead:
        yield Badge(message("dead for good"), "harm") if seated.buried else DEAD
        if most and not seated.buried:
            yield Badge(message("missed {misses} of {most}", misses=seated.misses, most=most))
    elif seated.retired:
        yield Badge(message("retired"), "good")
    else:
        if _is_moving(game, player):
            yield Badge(message("moving"), "accent")
        elif player in game.returning and not game.plainly_cannot_avenge(player):
            yield Badge(message("deciding"), "accent")
        elif player in game.came_back:
            yield Badge(message("back"), "good")
        elif game.phase in ("orders", "spins") and seated.active and not game.over:
            yield Badge(message("order in"), "good") if seated.order else Badge(message("no order"))
        if seated.stunned:
            yield Badge(message("sits out") if seated.loses_this_round else message("loses a round"), "harm")


def _family(game: Suburb, player: PlayerId) -> Text:
    seated = game.players[player]
    children = plural("{count} child", "{count} children", seated.children)
    if seated.placed and not game.options.hidden_assassins:
        return message("{children}: {squares}", children=children, squares=joined(seated.placed, ", "))
    return children if seated.children else ""


def _own_secrets(game: Suburb, player: PlayerId) -> Iterator[Phrase]:
    # The order itself is left out, because a neighbour could read it off the phone.
    seated = game.players[player]
    if not game.in_finale:
        if victims := [other for other, rival in game.players.items() if rival.dead and rival.killer == player]:
            yield message("You killed {players}.", players=game.listed(victims))
        if seated.suspect:
            yield message("You suspect {player}.", player=game.name(seated.suspect))
        if seated.prediction:
            yield message("You expect {player} to die tonight.", player=game.name(seated.prediction))
        if seated.spin and seated.spin % 2:
            yield message("Your last spin: {spin}, odd.", spin=seated.spin)
        elif seated.spin:
            yield message("Your last spin: {spin}, even.", spin=seated.spin)
        if seated.revenge_spin:
            yield message("Your spin for revenge: {spin}.", spin=seated.revenge_spin)
        if seated.placed and game.options.hidden_assassins:
            yield message("Your tiny assassins: {squares}.", squares=listed(seated.placed))
    if seated.killer and not seated.dead:
        yield message("You were last killed by {killer}.", killer=game.name(seated.killer))
    yield message("Your kills: {kills}.", kills=seated.kills)


def _managers_secrets(game: Suburb, player: PlayerId) -> Iterator[Phrase]:
    seated = game.players[player]
    if not game.in_finale:
        if seated.order and seated.order.target:
            yield message("kill {target}", target=game.name(seated.order.target))
        elif seated.order:
            yield message("defend") if seated.order.action == "defend" else message("do nothing")
        if seated.spin and game.phase != "orders":
            yield message("spun {spin}", spin=seated.spin)
        if seated.killer and (seated.dead or player in game.came_back):
            yield message("killed by {killer}", killer=game.name(seated.killer))
        if seated.avenges:
            spin = seated.revenge_spin
            yield message("spun {spin} for revenge", spin=spin) if spin else message("takes revenge")
        if seated.placed and game.options.hidden_assassins:
            yield message("tiny assassins on {squares}", squares=listed(seated.placed))
    if seated.kills:
        yield plural("{count} kill", "{count} kills", seated.kills)
