"""Two games that differ only in what Ana may not know look the same to her, to the table and to a host who plays."""

import random
from collections import Counter

import pytest

from companion.engine.chance import Seed
from companion.engine.corrections import correction_prompts
from companion.engine.errors import Refusal
from companion.engine.frames import frame, offered, questions
from companion.engine.model import REFEREE, TABLE
from companion.engine.play import authorise, check, play, read_move, start
from companion.engine.shows import show
from companion.games import GAMES
from companion.games.werewolf.roles import ROLES
from tests.games.werewolf.village import DEAL, SEVEN

ANA = "p1"
VIEWERS = (ANA, TABLE, REFEREE)


def dealt(rng, role, reveal):
    """By the app, so that its draws are compared too."""
    options = {"roles": Counter(DEAL.values()), "managerless": True, "reveal_roles": reveal}
    while True:
        played = start(GAMES, {"game": "werewolf", "players": SEVEN, "options": options}, [Seed(rng.randbytes(8))])
        if played.game.players[ANA].role == role:
            return played


def known(game):
    """What the rulebook lets Ana know of the others, read from the state and not from any view."""
    role, seats = game.players[ANA].role, game.players.values()
    public = [
        (seat.out, seat.out and (game.options.reveal_roles or seat.role == "hunter") and seat.role) for seat in seats
    ]
    pack = role == "werewolf" and (game.holders(role), ANA in game.still_in and game.picks_of(role))
    return game.phase, public, game.votes, pack, role == "seer" and [*map(game.is_werewolf, game.seen)]


def a_phase(game, public, secret):
    """Its moves. Who moves and Ana's own choices come from `public`, and the others' secrets from `secret`."""
    living = [game.name(player) for player in game.still_in]
    if game.hunter:
        return [{"do": "shoot", "player": game.name(game.hunter), "target": public.choice(living)}]
    do, movers = "pick" if game.time == "night" else "vote", public.sample(living, len(living) - public.randint(0, 1))
    favourite, moves = public.choice(living), []
    for name in movers:
        if name != movers[-1]:
            moves.append({"do": do, "player": name, "target": (public if name == "Ana" else secret).choice(living)})
        player = next(player for player in game.players if game.name(player) == name)
        mine = name == "Ana" or do == "vote" or game.is_werewolf(player)
        moves.append({"do": do, "player": name, "target": favourite if mine else secret.choice(living)})
    if public.random() < 0.2:
        moves.insert(3, {"do": "adjust", "player": public.choice(living), "figure": "kills", "by": -1})
    return moves + [{"do": "lock"}] * (len(movers) < len(living))


def played_through(game, moves):
    steps = []
    for move in moves:
        steps.append(play(game, read_move(game, move), []))
        game = steps[-1].game
    return steps


def refusals(game):
    tries = [{"do": "lock"}, {"do": "join", "player": "Hal"}]
    for name in SEVEN:
        tries += [{"do": do, "player": name} for do in ("put-out", "bring-back", "leave", "give-turn")]
        tries += [{"do": do, "player": name, "target": "Ben"} for do in ("pick", "vote", "shoot")]
        tries += [
            {"do": "pick", "player": "Ana", "target": name},
            {"do": "adjust", "player": name, "figure": "kills", "by": -1},
        ]
    reasons = []
    for data in tries:
        try:
            authorise(game, REFEREE, move := read_move(game, data))
            check(game, move)
        except Refusal as refusal:
            reasons.append((data, str(refusal)))
    return reasons, offered(game, correction_prompts(game))


def seen_by(viewer, played):
    game = played.game
    told = [event for event in played.events if game.knows(viewer, event.audience)]
    return game.view(viewer), frame(game, viewer, questions(game)), show(game, played.events), told, game.news


@pytest.mark.parametrize("role", ROLES)
def test_other_roles_picks_and_votes_change_nothing(role):
    rng, compared = random.Random(role), Counter()
    for attempt in range(40):
        reveal = bool(attempt % 2)
        steps = [[dealt(rng, role, reveal)] for _ in range(2)]
        while role == "werewolf" and known(steps[0][0].game) != known(steps[1][0].game):
            steps[1] = [dealt(rng, role, reveal)]
        while steps[0]:
            for one, other in zip(*steps, strict=True):
                if one.game.over or other.game.over:
                    break
                # A werewolf is told the pack's first thoughts too, which differ here.
                viewers = VIEWERS if known(one.game) == known(other.game) else VIEWERS[1:]
                if known(one.game)[:3] != known(other.game)[:3]:
                    break
                if one is steps[0][-1] or rng.random() < 0.2:
                    assert [seen_by(viewer, one) for viewer in viewers] == [
                        seen_by(viewer, other) for viewer in viewers
                    ]
                    compared.update(event.kind for event in one.events if ANA in viewers and one.game != other.game)
            else:
                if ANA in viewers:
                    assert refusals(one.game) == refusals(other.game)
                    seed = rng.random()
                    steps = [played_through(p.game, a_phase(p.game, random.Random(seed), rng)) for p in (one, other)]
                    continue
            break
        # All of these were compared while the secrets differed.
        kinds = ("role-given", "picked", "voted", "killed", "voted-out", "unmasked", "night-fell")
        if attempt >= 3 and all(compared[f"werewolf.{kind}"] for kind in kinds):
            return
    pytest.fail(f"Too little was compared: {compared}")
