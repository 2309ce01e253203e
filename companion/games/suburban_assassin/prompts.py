"""The questions of each phase. Only a secret prompt may depend on a secret."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from companion.engine.chance_moves import FreeSpin
from companion.engine.model import LARGEST_FIGURE, LARGEST_SUM, PlayerId
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.engine.words import counted, listed
from companion.games.suburban_assassin import moves
from companion.games.suburban_assassin.board import waiting_for_returns
from companion.games.suburban_assassin.finale import BLOCK_ODDS
from companion.games.suburban_assassin.rounds import Rounds

JUST_BEHIND = "The pawn may go just behind the leader."


def open_prompts(game: Rounds) -> Iterator[Prompt]:
    if game.phase == "orders":
        yield _lock(game)
        yield from (_order(game, player) for player in game.active)
    elif game.returning and not game.lying_low:
        yield _waiting_for_returns(game)
        yield from (_return(game, player) for player in game.returning)
    elif game.awaits_mover and game.turn:
        yield _land(game, game.turn)
    elif game.phase == "money" and game.yet_to_count:
        yield from _money(game)
    elif game.in_finale and game.turn and not game.target:
        yield _strike(game)
    if game.options.managerless and game.options.real_chance:
        # There is nobody to tell what a real spinner showed, so the app spins these.
        for request in game.requests():
            if request.secret and request.by:
                spin = Answer("Spin", moves.Spin(by=request.by), "main")
                yield Prompt("chance", request.question, [spin], request.hint, request.by, seat_only=True)
    if game.at_a_pause:
        yield _finale(game)
    if not game.in_finale:
        for player in game.still_in:
            yield from _family(player, game.players[player].children, game.options.hidden_assassins)


def _lock(game: Rounds) -> Prompt:
    missing = game.yet_to_order
    if not missing:
        return Prompt("lock", "All orders are in", [Answer("Resolve the round", moves.Lock(), "main")])
    who = listed(map(game.name, missing)) if len(missing) <= 3 else counted(len(missing), "order")
    return Prompt("lock", f"Waiting for {who}", [Answer("Resolve now", moves.Lock())], "A missing order is nothing.")


@lru_cache(maxsize=1024)
def _orders(player: PlayerId, targets: tuple[tuple[PlayerId, str], ...]) -> Sequence[Answer]:
    """One flat list, so that every order takes the same taps. Twelve players have 156, alike from move to move."""
    return (
        *(
            Answer(f"Kill {name}", moves.HandIn(player=player, action="kill", target=other), note="1 in 2")
            for other, name in targets
        ),
        Answer("Defend", moves.HandIn(player=player, action="defend"), note="1 in 2"),
        Answer("Nothing", moves.HandIn(player=player, action="nothing"), note="no spin counts"),
    )


def _order(game: Rounds, player: PlayerId) -> Prompt:
    answers = _orders(player, tuple((other, game.name(other)) for other in game.others_on_the_track(player)))
    handed_in = game.players[player].order is not None
    return Prompt(
        "order",
        f"Change {game.name(player)}'s order" if handed_in else f"{game.name(player)}'s order",
        answers,
        "Odd succeeds. A kill is 1 in 4 if they defend.",
        player,
        to_owner="Change your order" if handed_in else "Your order",
        secret=True,
        aside=handed_in,
    )


def _waiting_for_returns(game: Rounds) -> Prompt:
    """So that the table need not wait on an absent player."""

    def answer(player: PlayerId) -> Answer:
        name, back = game.name(player), moves.Return(player=player)
        if game.plainly_cannot_avenge(player):
            return Answer(f"{name}'s pawn is up", back, "main", blanks=_back_on(game))
        return Answer(f"Skip {name}'s revenge", back, blanks=_back_on(game))

    return Prompt("returns", waiting_for_returns(game), [*map(answer, game.returning)])


def _return(game: Rounds, player: PlayerId) -> Prompt:
    name, killer, blanks = game.name(player), game.name(game.players[player].killer), _back_on(game)
    back = moves.Return(player=player)
    if game.plainly_cannot_avenge(player):
        done, question = (
            Answer("My pawn is up", back, "main", blanks=blanks),
            "You are back, and have no revenge to take",
        )
        return Prompt("return", question, [done], JUST_BEHIND, player, seat_only=True)
    if game.may_avenge(player):
        question, to_owner = f"Does {name} take revenge?", f"{killer} killed you. Take revenge?"
        revenge = moves.Return(player=player, revenge=True)
        answers = [
            Answer("Take revenge", revenge, note="7 to 10 kills: 2 in 5", blanks=blanks),
            Answer("Let it go", back, note="there is no later try", blanks=blanks),
        ]
    else:
        # They take the same taps as an avenger, or the table would learn that the killer is dead or has retired.
        question, to_owner = f"{name} has no revenge to take", f"{killer} killed you, but is out of your reach."
        answers = [Answer("Carry on", back, note="the table is not told", blanks=blanks)]
    return Prompt("return", question, answers, JUST_BEHIND, player, to_owner=to_owner, secret=True)


def _back_on(game: Rounds) -> list[Blank]:
    square = Blank("text", ("square",), "Where does the pawn go?", skip="Where it fell")
    return [square] if game.options.says_squares else []


def _land(game: Rounds, player: PlayerId) -> Prompt:
    land, square = moves.Land(player=player), Blank("text", ("square",), "Which square?")
    if game.options.says_squares:
        answers = [Answer("Lands on…", land, "main", blanks=[square]), Answer("On no numbered square", land, "minor")]
    else:
        answers = [Answer("Landed", land, "main"), Answer("On a named square", land, "minor", blanks=[square])]
    answers.insert(0, Answer("Spin", FreeSpin(by=player), "minor" if game.options.real_chance else "plain"))
    if not game.options.hidden_assassins:
        owners = game.choices(other for other in game.still_in if other != player)
        whose = Blank("choice", ("ambush",), "Whose tiny assassin?", owners)
        answers.append(Answer("Ambushed", land, "minor", blanks=[whose, *_posts(game, player)]))
    if others := game.choices(game.others_on_the_track(player)):
        whom = Blank("several", ("meets",), "Who is on that square?", others, fewest=1)
        answers.append(Answer("Meets someone", land, "minor", blanks=[whom]))
    sure = "Do you retire? You leave the track until the finale."
    answers.append(Answer("Retires", moves.Retire(player=player), "minor", confirm_on_seat=sure))
    question = f"{game.name(player)}, spin and move your pawn"
    return Prompt("land", question, answers, owner=player, to_owner="Spin and move your pawn")


def _posts(game: Rounds, player: PlayerId) -> list[Blank]:
    """Which tiny assassin goes home is asked only if somebody has several out."""
    placed = {owner: dict.fromkeys(game.players[owner].placed) for owner in game.still_in if owner != player}
    if all(len(squares) < 2 for squares in placed.values()):
        return []
    posts = [Choice(square, square, game.name(owner)) for owner, squares in placed.items() for square in squares]
    return [Blank("choice", ("from",), "Which square was it on?", posts, skip="Not sure")]


def _finale(game: Rounds) -> Prompt:
    if len(game.yet_to_retire) == 1:
        question = f"Only {game.name(game.yet_to_retire[0])} has yet to retire"
        return Prompt("finale", question, [Answer("Start the finale", moves.End())])
    end = Answer("Start the finale", moves.End(), "minor", confirm="End the track here, and count the money?")
    return Prompt("end", "End the track", [end], aside=True)


@lru_cache(maxsize=1024)
def _family(player: PlayerId, count: int, hidden: bool) -> Sequence[Prompt]:
    how_many = Blank("number", ("count",), "How many children?", high=max(count, 9))
    answers = [
        Answer("One more", moves.Children(player=player, count=min(count + 1, LARGEST_FIGURE))),
        Answer("Another number", moves.Children(player=player, count=count), blanks=[how_many]),
    ]
    children = Prompt("children", f"Children: {count}", answers, "Each is a tiny assassin.", player, aside=True)
    if not count:
        return (children,)
    place = moves.Place(player=player, squares=[])
    where = Blank("texts", ("squares",), "On which squares?", fewest=1, most=count)
    answers = [Answer("Place them", place, blanks=[where]), Answer("All at home", place)]
    hint = "They kill anyone else who lands there."
    return children, Prompt("place", "Place tiny assassins", answers, hint, player, secret=hidden, aside=True)


def _money(game: Rounds) -> Iterator[Prompt]:
    def answers(player: PlayerId) -> list[Answer]:
        amount = Blank("money", ("amount",), "How many dollars?", low=-LARGEST_SUM, high=LARGEST_SUM)
        return [Answer("Enter the sum", moves.Money(player=player, amount=0), "main", blanks=[amount])]

    first, hint = game.yet_to_count[0], "Net of loans. The richest is the boss."
    yield Prompt("count", f"How much has {game.name(first)}?", answers(first), hint)
    for player in game.still_in:
        if player in game.yet_to_count:
            yield Prompt("money", "How much have you?", answers(player), hint, player, seat_only=True)
        else:
            yield Prompt("recount", "Count again", answers(player), hint, player, aside=True)


def _strike(game: Rounds) -> Prompt:
    answers = [
        Answer(game.name(rival), moves.Strike(target=rival), note=f"{game.players[rival].hp} hp", tile=rival)
        for rival in game.rivals
    ]
    question = f"Who does {game.name(game.turn)} strike?"
    return Prompt("strike", question, answers, BLOCK_ODDS, game.turn, to_owner="Who do you strike?")
