"""What the room looks at: the tiles, the street, and whom it is waiting for. Only public facts go into these."""

from dataclasses import replace

from companion.engine.messages import Text, message, plural
from companion.engine.model import PlayerId
from companion.engine.panels import DEAD, Alert, Badge, House, Street, Tile, Waiting, out_tile
from companion.games.werewolf.state import Cause, Village

_MOST_NAMED = 3
FATES: dict[Cause, Text] = {"night": message("killed"), "vote": message("voted out"), "shot": message("shot dead")}
_ALERTS: dict[Cause, Text] = {
    "night": message("You were killed in the night"),
    "vote": message("You were voted out"),
    "shot": message("You were shot"),
}


def _known_role(game: Village, player: PlayerId) -> Text:
    seated = game.players[player]
    return game.words.roles[seated.role].name if seated.unmasked or game.over else ""


def _last_vote(game: Village, player: PlayerId) -> Text:
    if player not in game.votes or game.over:
        return ""
    target = game.votes[player]
    if game.phase == "day":
        # It must not be taken for today's, which is still secret.
        return message("last vote: {player}", player=game.name(target)) if target else message("abstained last time")
    return message("voted for {player}", player=game.name(target)) if target else message("abstained")


def tile(game: Village, player: PlayerId) -> Tile:
    seated, role = game.players[player], _known_role(game, player)
    if seated.out:
        gone = replace(out_tile(player, seated.name, seated.left), detail=role)
        if game.phase == "shot" and player == game.hunter:
            return replace(gone, badges=[DEAD, Badge(message("shoots"), "accent")])
        return replace(gone, badges=[Badge(FATES[seated.died_by], "harm")]) if seated.died_by else gone
    badges = []
    if player in game.handed_in and not game.over:
        badges.append(Badge(message("pick in") if game.time == "night" else message("vote in"), "good"))
    return Tile(player, seated.name, detail=role or _last_vote(game, player), badges=badges)


def heading(game: Village) -> Text:
    """The table wakes for a shot, so one at the end of a night belongs to the day."""
    said = message("Night {round}") if _is_dark(game) else message("Day {round}")
    return said.given({"round": game.round})


def _is_dark(game: Village) -> bool:
    return game.time == "night" and not game.counted


def street(game: Village) -> Street:
    """It stands after the end too, since the show of the last death is set in it."""
    houses = [_house(game, player) for player in game.players]
    return Street(houses, "night" if _is_dark(game) else "day", heading(game))


def _house(game: Village, player: PlayerId) -> House:
    if game.players[player].out:
        cause = game.players[player].died_by
        if cause == "night" and player in game.fallen:
            return House(player, "taped" if game.options.mafia else "clawed", _known_role(game, player))
        return House(player, "dark" if game.players[player].left else "grave", _known_role(game, player))
    # At night each light goes out as its player's pick comes in.
    is_asleep = _is_dark(game) and player in game.handed_in
    return House(player, "dark" if is_asleep else "lit", _known_role(game, player) or _last_vote(game, player))


def alert(game: Village, player: PlayerId) -> Alert | None:
    """It holds from a player's death until the next count."""
    cause = game.players[player].died_by
    if cause is None or player not in game.fallen or player == game.hunter:
        return None
    return Alert(_ALERTS[cause], message("Stay silent and give nothing away. You still win if your side does."))


def waiting(game: Village) -> Waiting | None:
    if game.over:
        return None
    if game.hunter:
        return Waiting([game.hunter], message("Waiting for {player} to shoot.", player=game.name(game.hunter)))
    late = game.awaited
    if game.time == "night":
        few = plural("Waiting for {players}'s pick.", "Waiting for picks from {players}.", len(late))
        many = plural("Waiting for {count} pick.", "Waiting for {count} picks.", len(late))
    else:
        few = plural("Waiting for {players}'s vote.", "Waiting for votes from {players}.", len(late))
        many = plural("Waiting for {count} vote.", "Waiting for {count} votes.", len(late))
    return Waiting(late, few.given({"players": game.listed(late)}) if len(late) <= _MOST_NAMED else many)
