"""What the room looks at: the street or the fight, and whom it is waiting for. Only public facts go into these."""

from collections.abc import Sequence

from companion.engine.messages import Message, Text, message, plural
from companion.engine.model import PlayerId
from companion.engine.panels import Alert, Arena, House, Panel, Street, Waiting
from companion.games.suburban_assassin.state import Suburb

_MOST_NAMED = 3


def panel(game: Suburb) -> Panel | None:
    if game.over or game.phase == "money":
        return None
    if game.in_finale:
        heading = message("The brawl") if game.phase == "brawl" else message("The fight with the boss")
        return Arena(game.turn, [game.target] if game.target else [], heading, _stakes(game))
    houses = [_house(game, player) for player in game.players]
    if game.phase in ("orders", "spins"):
        return Street(houses, "evening", message("Evening, round {round}", round=game.round))
    return Street(houses, "morning", message("Morning, round {round}", round=game.round))


def _stakes(game: Suburb) -> Text:
    if game.phase == "brawl":
        return message("The last one standing takes on {boss}.", boss=game.name(game.boss))
    return message("Whoever is left standing wins.")


def _house(game: Suburb, player: PlayerId) -> House:
    seated = game.players[player]
    if seated.out:
        return House(player, "dark", message("left") if seated.left else message("out"))
    if seated.dead and seated.fell_in == game.round:
        return House(player, "taped", message("murdered"))
    if seated.dead:
        return House(player, "dark", message("dead for good") if seated.buried else message("lying low"))
    if seated.retired:
        return House(player, "dark", message("retired"))
    notes = (
        (player in game.came_back, message("back")),
        (seated.loses_this_round, message("sits out")),
        (seated.order and game.phase in ("orders", "spins"), message("order in")),
    )
    return House(player, "lit", next((note for holds, note in notes if holds), ""))


def alert(game: Suburb, player: PlayerId) -> Alert | None:
    """It holds from a player's death until their first spin to come back."""
    seated = game.players[player]
    if not seated.dead or seated.out or seated.misses:
        return None
    title = {
        "revenge": message("You were killed in revenge"),
        "ambush": message("A tiny assassin got you"),
    }.get(seated.killed_by or "", message("You were murdered"))
    if seated.buried:
        return Alert(title, message("Take your pawn off the board. You can still play detective."))
    return Alert(title, message("Lay your pawn down. Each round you get a spin to come back."))


def waiting(game: Suburb) -> Waiting | None:
    """None leaves it to the engine, which names whoever has an open spin."""

    def on(players: Sequence[PlayerId], few: Message, many: Message) -> Waiting:
        return Waiting(
            list(players), few.given({"players": game.listed(players)}) if len(players) <= _MOST_NAMED else many
        )

    if game.over or game.contest:
        return None
    if game.spins_in_secret:
        return Waiting((), message("Waiting for the secret spins."))
    if game.phase == "orders" and (late := game.yet_to_order):
        few = plural("Waiting for {players}'s order.", "Waiting for orders from {players}.", len(late))
        return on(late, few, plural("Waiting for {count} order.", "Waiting for {count} orders.", len(late)))
    if game.phase == "orders":
        return Waiting((), message("Waiting for the manager to let night fall."))
    if game.phase == "revival" and (dead := game.lying_low):
        few = plural(
            "{players} spins next: a 9 or 10 comes back.", "{players} spin next: a 9 or 10 comes back.", len(dead)
        )
        return on(dead, few, message("The dead spin next: a 9 or 10 comes back."))
    if game.returning:
        return Waiting(list(game.returning), message("{waiting}.", waiting=waiting_for_returns(game)))
    if game.phase == "moving":
        movers = game.movers if game.moves_together else game.movers[:1]
        few = plural("{players} spins and moves their pawn.", "{players} spin and move their pawns.", len(movers))
        return on(
            movers, few, message("Spin and move your pawns, starting with {player}.", player=game.name(game.turn))
        )
    if game.phase == "money":
        counting = game.yet_to_count
        few = plural("{players} is counting their money.", "{players} are counting their money.", len(counting))
        return on(counting, few, message("Count your money: the richest is the boss."))
    if game.turn and not game.target:
        return Waiting([game.turn], message("{player} chooses whom to strike.", player=game.name(game.turn)))
    return None


def waiting_for_returns(game: Suburb) -> Message:
    if any(map(game.plainly_cannot_avenge, game.returning)):
        return plural(
            "Waiting for {players} to get back on the track",
            "Waiting for {players} to get back on the track",
            len(game.returning),
            players=game.listed(game.returning),
        )
    return plural(
        "Waiting for {players} to decide on revenge",
        "Waiting for {players} to decide on revenge",
        len(game.returning),
        players=game.listed(game.returning),
    )
