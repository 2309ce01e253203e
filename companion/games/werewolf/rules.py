"""The deal, the count of a night or a vote, and the end."""

from collections import Counter
from collections.abc import Mapping, Sequence

from companion.engine.chance import Request, Value
from companion.engine.dealing import Deal
from companion.engine.errors import require
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.games.werewolf import events
from companion.games.werewolf.events import voters_by_target
from companion.games.werewolf.roles import Role, Side, check_roles, side_of, with_villagers
from companion.games.werewolf.state import Cause, Village

# Whose pick is only a suspicion.
SLEEPERS: Sequence[Role] = ("hunter", "jester", "villager")


def begin(game: Village) -> None:
    game.turn = None
    seats, roles, deal = len(game.players), game.options.roles, game.options.deal
    if roles is not None:
        check_roles(roles, seats)
    if deal is None:
        game.dealing = Deal(players=list(game.players), cards=seats)
        return
    dealt = Counter(deal.values())
    check_roles(dealt, seats)
    agree = roles is None or with_villagers(roles, seats) == with_villagers(dealt, seats)
    require(agree, message("The deal does not have the roles that were chosen. Give only one of the two."))
    _hand_out(game, deal)


def cards_due(game: Village) -> Sequence[Request]:
    return game.dealing.requests("roles", 1) if game.dealing else ()


def take_card(game: Village, request: Request, value: Value) -> None:
    assert game.dealing is not None
    if cards := game.dealing.record(value):
        pile, game.dealing = game.pile, None
        _hand_out(game, {player: pile[card] for player, card in cards.items()})


def _hand_out(game: Village, roles: Mapping[PlayerId, Role]) -> None:
    for player, seated in game.players.items():
        seated.role = roles.get(player, "villager")
        game.tell(events.RoleGiven(player=player, role=seated.role, mafia=game.options.mafia, audience=[player]))
    game.tell(events.NightFell(round=game.round))


def advance(game: Village) -> None:
    """Take every step that needs nobody. A hunter's shot comes before the end, if there is anyone left to shoot."""
    if game.hunter and game.still_in:
        return
    game.hunter = None
    before, game.won_by = game.won_by, _winning_side(game)
    if game.won_by:
        if game.won_by != before:
            game.tell(events.SideWon(side=game.won_by, players=game.holders("werewolf"), mafia=game.options.mafia))
        game.end(player for player, seated in game.players.items() if side_of(seated.role) == game.won_by)
    elif game.counted:
        _begin_next(game)
    elif not game.awaited:
        count(game)


def _winning_side(game: Village) -> Side | None:
    if any(game.players[jester].died_by == "vote" for jester in game.holders("jester")):
        return "jester"
    werewolves = sum(map(game.is_werewolf, game.still_in))
    if not werewolves:
        return "village"
    return "werewolves" if 2 * werewolves >= len(game.still_in) else None


def _begin_next(game: Village) -> None:
    game.counted = False
    if game.time == "night":
        game.time = "day"
        game.tell(events.DayBegan(round=game.round))
    else:
        game.time, game.round = "night", game.round + 1
        game.tell(events.NightFell(round=game.round))


def count(game: Village) -> None:
    """End the night or the day. A choice of someone whom the referee has since put out is none."""
    living = game.still_in
    chosen = {player: target if (target := game.handed_in.get(player)) in living else None for player in living}
    game.handed_in, game.counted, game.fallen = {}, True, []
    if game.time == "night":
        _count_night(game, {player: target for player, target in chosen.items() if target})
    else:
        _count_votes(game, chosen)
    advance(game)


def _count_night(game: Village, picks: dict[PlayerId, PlayerId]) -> None:
    mafia = game.options.mafia

    def made_by(*roles: Role) -> dict[PlayerId, PlayerId]:
        return {player: target for player, target in picks.items() if game.players[player].role in roles}

    for seer, target in made_by("seer").items():
        game.seen += [target] * (target not in game.seen)
        game.tell(events.Saw(player=target, werewolf=game.is_werewolf(target), mafia=mafia, audience=[seer]))
    for sleeper, target in made_by(*SLEEPERS).items():
        game.players[sleeper].right_suspicions += game.is_werewolf(target)
    doctor, patient = next(iter(made_by("doctor").items()), (None, None))
    repeated = patient is not None and patient == game.doctors_last_pick
    game.doctors_last_pick = patient
    hunters_of = voters_by_target(made_by("werewolf"))
    victim = next(iter(hunters_of), None)
    saved = victim is not None and victim == patient and not repeated
    game.tell(
        events.Hunted(picks=picks, player=victim, saved=saved, doctor_repeated=repeated, mafia=mafia, audience=[])
    )
    if doctor and saved:
        game.players[doctor].saves += 1
    if victim is None or saved:
        game.tell(events.QuietNight(mafia=mafia))
    else:
        game.tell(events.Killed(player=victim, role=_role_told(game, victim), mafia=mafia))
        _die(game, victim, "night", hunters_of[victim][0])


def _count_votes(game: Village, votes: dict[PlayerId, PlayerId | None]) -> None:
    accused, abstentions = voters_by_target(votes), sum(target is None for target in votes.values())
    most, next_most, *_ = [*map(len, accused.values()), 0, 0]
    out = next(iter(accused)) if most > max(next_most, abstentions) else None
    game.votes = votes
    game.tell(events.VotesShown(voters=list(votes), targets=list(votes.values()), out=out))
    if out:
        game.tell(events.VotedOut(player=out, role=_role_told(game, out), mafia=game.options.mafia))
        _die(game, out, "vote", None)
    else:
        game.tell(events.NobodyVotedOut(why="tie" if most > abstentions else "abstentions"))
    for player in game.still_in:
        game.players[player].votes_survived += 1


def shoot(game: Village, hunter: PlayerId, target: PlayerId) -> None:
    game.hunter = None
    game.tell(events.Shot(hunter=hunter, player=target, role=_role_told(game, target), mafia=game.options.mafia))
    _die(game, target, "shot", hunter)
    advance(game)


def _role_told(game: Village, player: PlayerId) -> Role | None:
    return game.players[player].role if game.options.reveal_roles else None


def _die(game: Village, player: PlayerId, cause: Cause, killer: PlayerId | None) -> None:
    seated = game.players[player]
    seated.out, seated.died_by = True, cause
    game.fallen.append(player)
    game.credit(killer, player)
    if seated.role == "hunter":
        game.hunter, seated.unmasked = player, True
        game.tell(events.HunterAsked(player=player, mafia=game.options.mafia))
    else:
        _unmask(game, player)


def _unmask(game: Village, player: PlayerId) -> None:
    if role := _role_told(game, player):
        game.players[player].unmasked = True
        game.tell(events.Unmasked(player=player, role=role, mafia=game.options.mafia))


def put_out(game: Village, player: PlayerId) -> None:
    """Choices of this player stay handed in, since asking for them again would show the table whose they were."""
    game.players[player].out = True
    game.handed_in.pop(player, None)
    _unmask(game, player)
    if game.handed_in and game.awaited and not _winning_side(game):
        game.tell(events.ChoicesLapsed(player=player))


def bring_back(game: Village, player: PlayerId) -> None:
    seated = game.players[player]
    seated.out, seated.died_by = False, None
    game.fallen = [other for other in game.fallen if other != player]
    if game.hunter == player:
        game.hunter = None
