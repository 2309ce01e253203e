"""What each viewer is shown. Tiles and facts are the same for all, since the manager's screen is in sight."""

from collections.abc import Iterator

from companion.engine.model import REFEREE, Json, PlayerId, Viewer
from companion.engine.panels import Badge, Board, Pips, Tile
from companion.engine.words import counted, listed
from companion.games.suburban_assassin.events import dollars, order_words
from companion.games.suburban_assassin.rounds import Rounds
from companion.games.suburban_assassin.state import HIT_POINTS

TOPICS = {
    "orders": "Orders",
    "spins": "Orders",
    "revival": "Lying low",
    "moving": "Moving",
    "money": "The count of money",
    "brawl": "The brawl",
    "boss": "The boss",
}


def player_figures(game: Rounds, player: PlayerId, viewer: Viewer) -> Json:
    seated, own = game.players[player], viewer in (REFEREE, player)
    order = seated.order if own else None
    killer = seated.killer if viewer == REFEREE or (own and not seated.dead) else None
    return {
        "dead": seated.dead,
        "retired": seated.retired,
        "stunned": seated.stunned,
        "handed_in": seated.order is not None,
        "children": seated.children,
        "kills": seated.kills if own else None,
        "hp": seated.hp,
        "out": seated.out,
        "active": seated.active and not game.in_finale,
        "buried": seated.buried,
        "misses": seated.misses,
        "square": seated.square,
        "money": seated.money,
        "placed": list(seated.placed) if own or not game.options.hidden_assassins else None,
        "order": order and {"action": order.action, "target": order.target and game.name(order.target)},
        "spin": seated.spin if own else None,
        "killer": killer and game.name(killer),
    }


def shared_figures(game: Rounds, viewer: Viewer) -> Json:
    phase = "orders" if game.phase == "spins" and viewer != REFEREE else game.phase
    return {
        "round": game.round,
        "phase": "over" if game.over else phase,
        "boss": game.boss and game.name(game.boss),
        "free_spin": game.awaits_mover,
        "target": game.name(game.target) if game.target and not game.over else None,
        "spin_off": [game.name(player) for player in game.contest.players] if game.contest and not game.over else [],
    }


def board(game: Rounds, viewer: Viewer) -> Board:
    tiles = [_tile(game, player) for player in game.players]
    stage = TOPICS[game.phase].lower() if game.in_finale else f"round {game.round}"
    topic = "Knife fights" if game.phase == "moving" and game.contest else TOPICS[game.phase]
    facts, secrets = [], []
    if game.phase == "orders" and game.active and not game.over:
        facts.append(f"{len(game.active) - len(game.yet_to_order)} of {len(game.active)} orders in")
    if game.returning and not game.lying_low and not game.over:
        facts.append(waiting_for_returns(game))
    if viewer == REFEREE:
        secrets = [line for player in game.players if (line := _managers_line(game, player))]
    elif viewer in game.players:
        secrets = list(_own_secrets(game, viewer))
    return Board(tiles, stage, facts, topic, secrets)


def waiting_for_returns(game: Rounds) -> str:
    who = listed(map(game.name, game.returning))
    if any(map(game.plainly_cannot_avenge, game.returning)):
        return f"Waiting for {who} to get back on the track"
    return f"Waiting for {who} to decide on revenge"


def _tile(game: Rounds, player: PlayerId) -> Tile:
    seated = game.players[player]
    if seated.out:
        return Tile(player, seated.name, badges=[Badge("left" if seated.left else "out")], mark="out")
    turn, target = (not game.over and player == other for other in (game.turn, game.target))
    if not game.in_finale:
        figure, unit = (seated.square, "square") if seated.square else ("", "")
        badges, detail = list(_badges(game, player)), _family(game, player)
        return Tile(player, seated.name, figure, unit, None, detail, badges, "turn" if turn else None)
    money = "" if seated.money is None else dollars(seated.money)
    if game.phase == "money":
        return Tile(player, seated.name, money, detail="" if money else "counting")
    roles = (
        (player == game.boss, Badge("boss", "accent")),
        (turn, Badge("strikes")),
        (target, Badge("target", "harm")),
    )
    badges = [badge for holds, badge in roles if holds]
    hearts = Pips("heart", seated.hp, max(seated.hp, HIT_POINTS))
    return Tile(
        player,
        seated.name,
        str(seated.hp),
        "hp",
        hearts,
        money,
        badges,
        "turn" if turn else "target" if target else None,
    )


def _badges(game: Rounds, player: PlayerId) -> Iterator[Badge]:
    seated, most = game.players[player], game.options.most_misses
    if seated.dead:
        yield Badge("dead for good" if seated.buried else "dead", "harm")
        if most and not seated.buried:
            yield Badge(f"missed {seated.misses} of {most}")
    elif seated.retired:
        yield Badge("retired", "good")
    else:
        if player == game.turn:
            yield Badge("moving", "accent")
        elif player in game.returning and not game.plainly_cannot_avenge(player):
            yield Badge("deciding", "accent")
        elif player in game.came_back:
            yield Badge("back", "good")
        elif game.phase in ("orders", "spins") and seated.active and not game.over:
            yield Badge("order in", "good") if seated.order else Badge("no order")
        if seated.stunned:
            yield Badge("stunned", "harm")


def _family(game: Rounds, player: PlayerId) -> str:
    seated = game.players[player]
    children = counted(seated.children, "child", "children") if seated.children else ""
    shown = seated.placed and not game.options.hidden_assassins
    return f"{children}: {', '.join(seated.placed)}" if shown else children


def _own_secrets(game: Rounds, player: PlayerId) -> Iterator[str]:
    # Not the order itself, which a neighbour could read off the phone.
    seated = game.players[player]
    if not game.in_finale:
        if seated.spin:
            yield f"Your last spin: {seated.spin}, {'odd' if seated.spin % 2 else 'even'}."
        if seated.revenge_spin:
            yield f"Your spin for revenge: {seated.revenge_spin}."
        if seated.placed and game.options.hidden_assassins:
            yield f"Your tiny assassins: {listed(seated.placed)}."
    if seated.killer and not seated.dead:
        yield f"You were last killed by {game.name(seated.killer)}."
    yield f"Your kills: {seated.kills}."


def _managers_line(game: Rounds, player: PlayerId) -> str:
    seated, parts = game.players[player], []
    if not game.in_finale:
        if seated.order:
            parts.append(order_words(seated.order.action, seated.order.target, game.names))
        if seated.spin and game.phase != "orders":
            parts.append(f"spun {seated.spin}")
        if seated.killer and (seated.dead or player in game.came_back):
            parts.append(f"killed by {game.name(seated.killer)}")
        if seated.avenges:
            parts.append(f"spun {seated.revenge_spin} for revenge" if seated.revenge_spin else "takes revenge")
        if seated.placed and game.options.hidden_assassins:
            parts.append(f"tiny assassins on {listed(seated.placed)}")
    if seated.kills:
        parts.append(counted(seated.kills, "kill"))
    return f"{seated.name}: {', '.join(parts)}." if parts else ""
