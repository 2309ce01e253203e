"""What each viewer is shown. The tiles are the same for all: a player's secrets are on their card alone."""

from collections.abc import Iterator

from companion.engine.messages import Text, joined, listed, message
from companion.engine.model import REFEREE, PlayerId, Seated, Viewer
from companion.engine.panels import Board, Card
from companion.engine.views import Shown, View
from companion.games.werewolf import scenery
from companion.games.werewolf.events import voters_by_target
from companion.games.werewolf.roles import Role, Side
from companion.games.werewolf.state import Phase, Village

# The heading in the help page for each phase.
TOPICS: dict[Phase, str] = {"night": "The night", "day": "The day", "shot": "The last shot", "over": "Who wins"}


class VillagerView(Shown):
    """A secret is None for a viewer who may not know it."""

    out: bool
    handed_in: bool
    role: Role | None
    kills: int | None


class WerewolfView(View):
    players: dict[Seated, VillagerView]
    round: int
    phase: Phase
    # The hunter is out, and so cannot have the engine's own turn.
    turn: Seated | None
    seen: dict[Seated, bool]
    pack: dict[Seated, Seated]
    votes: dict[Seated, Seated | None]
    doctors_last_pick: Seated | None
    won_by: Side | None
    mafia: bool


def view(game: Village, viewer: Viewer) -> WerewolfView:
    def knows_as(role: Role) -> bool:
        return viewer == REFEREE or viewer in game.holders(role)

    in_the_pack = knows_as("werewolf") and (viewer == REFEREE or viewer in game.still_in)
    return WerewolfView(
        players={player: _villager(game, player, viewer) for player in game.players},
        round=game.round,
        phase=game.phase,
        turn=game.hunter if game.phase == "shot" else None,
        seen={player: game.is_werewolf(player) for player in game.seen} if knows_as("seer") else {},
        pack=game.picks_of("werewolf") if in_the_pack else {},
        votes=game.votes,
        doctors_last_pick=game.doctors_last_pick if knows_as("doctor") else None,
        won_by=game.won_by,
        mafia=game.options.mafia,
    )


def _villager(game: Village, player: PlayerId, viewer: Viewer) -> VillagerView:
    seated = game.players[player]
    fellow = viewer in game.players and game.is_werewolf(viewer) and game.is_werewolf(player)
    return VillagerView(
        out=seated.out,
        handed_in=player in game.handed_in and not game.over,
        role=seated.role if viewer in (REFEREE, player) or fellow or seated.unmasked else None,
        kills=seated.kills if viewer == REFEREE else None,
    )


def board(game: Village, viewer: Viewer) -> Board:
    seated = viewer in game.players
    return Board(
        [scenery.tile(game, player) for player in game.players],
        scenery.heading(game),
        list(_facts(game)),
        TOPICS[game.phase],
        secrets=list(_managers_secrets(game)) if viewer == REFEREE and not game.over else (),
        panel=scenery.street(game),
        waiting=scenery.waiting(game),
        alert=scenery.alert(game, viewer) if seated else None,
        card=_card(game, viewer) if seated else None,
    )


def _facts(game: Village) -> Iterator[Text]:
    # The table chose what the app deals. What a script's own deal holds is that script's secret.
    if game.options.deal is None:
        roles = listed(game.words.roles[role].counted(count) for role, count in game.line_up.items())
        yield message("Roles: {roles}", roles=roles)


def _card(game: Village, player: PlayerId) -> Card:
    role = game.players[player].role
    notes = [*_knowledge(game, player), *_own_choice(game, player)]
    said, art = game.words.roles[role], game.words.picture(role)
    return Card(said.name, said.task, notes, art, edition=f"{game.time} {game.round}")


def _knowledge(game: Village, player: PlayerId) -> Iterator[Text]:
    seated = game.players[player]
    if seated.role == "werewolf":
        others = [other for other in game.holders("werewolf") if other != player]
        fellows = game.words.fellow_werewolves(len(others)).given({"players": game.listed(others)})
        yield fellows if others else game.words.lone_werewolf
        if not seated.out:
            yield from _picks(game, {wolf: pick for wolf, pick in game.picks_of("werewolf").items() if wolf != player})
    elif seated.role == "seer":
        yield from _seen(game)
    elif seated.role == "doctor" and game.phase == "night" and not seated.out:
        last = game.doctors_last_pick
        if last and game.handed_in.get(player) == last:
            yield message("You picked {player} last night too, so you protect nobody.", player=game.name(last))
        elif last in game.still_in:
            yield message(
                "You picked {player} last night. The same pick again protects nobody.", player=game.name(last)
            )


def _seen(game: Village) -> Iterator[Text]:
    """Two lines hold it all, however many nights there have been."""
    for werewolf, said in ((True, game.words.are_werewolves), (False, game.words.are_no_werewolves)):
        if players := [player for player in game.seen if game.is_werewolf(player) == werewolf]:
            yield said(len(players)).given({"players": game.listed(players)})


def _picks(game: Village, picks: dict[PlayerId, PlayerId]) -> Iterator[Text]:
    for target, players in voters_by_target(picks).items():
        yield message("{target} is picked by {players}.", target=game.name(target), players=game.listed(players))


def _own_choice(game: Village, player: PlayerId) -> Iterator[Text]:
    if player not in game.handed_in:
        return
    target = game.handed_in[player]
    if target is None:
        yield message("You abstain.")
    elif game.players[target].out:
        yield message("You chose {player}, who is out now. Choose again.", player=game.name(target))
    else:
        said = message("Your pick: {player}.") if game.time == "night" else message("Your vote: {player}.")
        yield said.given({"player": game.name(target)})


def _managers_secrets(game: Village) -> Iterator[Text]:
    for role in game.line_up:
        yield message("{role}: {players}.", role=game.words.roles[role].name, players=game.listed(game.holders(role)))
    yield from _picks(game, game.picks_of("werewolf"))
    if game.seen:
        yield message("{role} knows: {answers}", role=game.words.roles["seer"].name, answers=joined(_seen(game)))
