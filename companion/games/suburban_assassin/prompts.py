"""The questions of each phase. Only a secret prompt may depend on a secret."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache

from companion.engine.chance_moves import FreeSpin
from companion.engine.messages import message, plural
from companion.engine.model import LARGEST_FIGURE, LARGEST_SUM, PlayerId
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.games.suburban_assassin import moves
from companion.games.suburban_assassin.rules.finale import BLOCK_ODDS
from companion.games.suburban_assassin.state import Suburb
from companion.games.suburban_assassin.view import waiting_for_returns

JUST_BEHIND = message("The pawn may go just behind the leader.")


class Ask(StrEnum):
    """The keys of the questions."""

    LOCK = "lock"
    ORDER = "order"
    RETURNS = "returns"
    RETURN = "return"
    LAND = "land"
    FINALE = "finale"
    END = "end"
    CHILDREN = "children"
    PLACE = "place"
    COUNT = "count"
    MONEY = "money"
    RECOUNT = "recount"
    STRIKE = "strike"


def open_prompts(game: Suburb) -> Iterator[Prompt]:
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
                spin = Answer(message("Spin"), moves.Spin(by=request.by), "main")
                yield Prompt("chance", request.question, [spin], request.hint, request.by, seat_only=True)
    if game.at_a_pause:
        yield _finale(game)
    if not game.in_finale:
        for player in game.still_in:
            yield from _family(player, game.players[player].children, game.options.hidden_assassins)


def _lock(game: Suburb) -> Prompt:
    missing = game.yet_to_order
    if not missing:
        resolve = Answer(message("Resolve the round"), moves.Lock(), "main")
        return Prompt(Ask.LOCK, message("All orders are in"), [resolve])
    if len(missing) <= 3:
        question = message("Waiting for {players}", players=game.listed(missing))
    else:
        question = plural("Waiting for {count} order", "Waiting for {count} orders", len(missing))
    resolve = Answer(message("Resolve now"), moves.Lock())
    return Prompt(Ask.LOCK, question, [resolve], message("A missing order is nothing."))


@lru_cache(maxsize=1024)
def _orders(player: PlayerId, targets: tuple[tuple[PlayerId, str], ...]) -> Sequence[Answer]:
    """One flat list, so that every order takes the same taps. It is cached because twelve players have 156 in all."""
    odds, kills = message("1 in 2"), []
    for other, name in targets:
        kill = moves.HandIn(player=player, action="kill", target=other)
        kills.append(Answer(message("Kill {player}", player=name), kill, note=odds))
    defend = Answer(message("Defend"), moves.HandIn(player=player, action="defend"), note=odds)
    nothing = Answer(message("Nothing"), moves.HandIn(player=player, action="nothing"), note=message("no spin counts"))
    return *kills, defend, nothing


def _order(game: Suburb, player: PlayerId) -> Prompt:
    answers = _orders(player, tuple((other, game.name(other)) for other in game.others_on_the_track(player)))
    handed_in = game.players[player].order is not None
    question = message("Change {player}'s order") if handed_in else message("{player}'s order")
    return Prompt(
        Ask.ORDER,
        question.given({"player": game.name(player)}),
        answers,
        message("Odd succeeds. A kill is 1 in 4 if they defend."),
        player,
        to_owner=message("Change your order") if handed_in else message("Your order"),
        secret=True,
        aside=handed_in,
    )


def _waiting_for_returns(game: Suburb) -> Prompt:
    """The referee can answer for a returning player, so that the table need not wait for one who is absent."""

    def answer(player: PlayerId) -> Answer:
        name, back = game.name(player), moves.Return(player=player)
        if game.plainly_cannot_avenge(player):
            return Answer(message("{player}'s pawn is up", player=name), back, "main", blanks=_back_on(game))
        return Answer(message("Skip {player}'s revenge", player=name), back, blanks=_back_on(game))

    return Prompt(Ask.RETURNS, waiting_for_returns(game), [*map(answer, game.returning)])


def _return(game: Suburb, player: PlayerId) -> Prompt:
    name, killer, blanks = game.name(player), game.name(game.players[player].killer), _back_on(game)
    back = moves.Return(player=player)
    if game.plainly_cannot_avenge(player):
        done = Answer(message("My pawn is up"), back, "main", blanks=blanks)
        question = message("You are back, and have no revenge to take")
        return Prompt(Ask.RETURN, question, [done], JUST_BEHIND, player, seat_only=True)
    if game.may_avenge(player):
        question = message("Does {player} take revenge?", player=name)
        to_owner = message("{killer} killed you. Take revenge?", killer=killer)
        revenge = moves.Return(player=player, revenge=True)
        answers = [
            Answer(message("Take revenge"), revenge, note=message("7 to 10 kills: 2 in 5"), blanks=blanks),
            Answer(message("Let it go"), back, note=message("there is no later try"), blanks=blanks),
        ]
    else:
        # They take the same taps as an avenger, or the table would learn that the killer is dead or has retired.
        question = message("{player} has no revenge to take", player=name)
        to_owner = message("{killer} killed you, but is out of your reach.", killer=killer)
        answers = [Answer(message("Carry on"), back, note=message("the table is not told"), blanks=blanks)]
    return Prompt(Ask.RETURN, question, answers, JUST_BEHIND, player, to_owner=to_owner, secret=True)


def _back_on(game: Suburb) -> list[Blank]:
    square = Blank("text", ("square",), message("Where does the pawn go?"), skip=message("Where it fell"))
    return [square] if game.options.says_squares else []


def _land(game: Suburb, player: PlayerId) -> Prompt:
    land, square = moves.Land(player=player), Blank("text", ("square",), message("Which square?"))
    if game.options.says_squares:
        answers = [
            Answer(message("Lands on…"), land, "main", blanks=[square]),
            Answer(message("On no numbered square"), land, "minor"),
        ]
    else:
        answers = [
            Answer(message("Landed"), land, "main"),
            Answer(message("On a named square"), land, "minor", blanks=[square]),
        ]
    answers.insert(0, Answer(message("Spin"), FreeSpin(by=player), "minor" if game.options.real_chance else "plain"))
    if not game.options.hidden_assassins:
        owners = game.choices(other for other in game.still_in if other != player)
        whose = Blank("choice", ("ambush",), message("Whose tiny assassin?"), owners)
        answers.append(Answer(message("Ambushed"), land, "minor", blanks=[whose, *_posts(game, player)]))
    if others := game.choices(game.others_on_the_track(player)):
        whom = Blank("several", ("meets",), message("Who is on that square?"), others, fewest=1)
        answers.append(Answer(message("Meets someone"), land, "minor", blanks=[whom]))
    sure = message("Do you retire? You leave the track until the finale.")
    answers.append(Answer(message("Retires"), moves.Retire(player=player), "minor", confirm_on_seat=sure))
    question = message("{player}, spin and move your pawn", player=game.name(player))
    return Prompt(Ask.LAND, question, answers, owner=player, to_owner=message("Spin and move your pawn"))


def _posts(game: Suburb, player: PlayerId) -> list[Blank]:
    """Which tiny assassin goes home is asked only if somebody has several out."""
    placed = {owner: dict.fromkeys(game.players[owner].placed) for owner in game.still_in if owner != player}
    if all(len(squares) < 2 for squares in placed.values()):
        return []
    posts = [Choice(square, square, game.name(owner)) for owner, squares in placed.items() for square in squares]
    return [Blank("choice", ("from",), message("Which square was it on?"), posts, skip=message("Not sure"))]


def _finale(game: Suburb) -> Prompt:
    if len(game.yet_to_retire) == 1:
        question = message("Only {player} has yet to retire", player=game.name(game.yet_to_retire[0]))
        return Prompt(Ask.FINALE, question, [Answer(message("Start the finale"), moves.End())])
    end = Answer(
        message("Start the finale"), moves.End(), "minor", confirm=message("End the track here, and count the money?")
    )
    return Prompt(Ask.END, message("End the track"), [end], aside=True)


@lru_cache(maxsize=1024)
def _family(player: PlayerId, count: int, hidden: bool) -> Sequence[Prompt]:
    how_many = Blank("number", ("count",), message("How many children?"), high=max(count, 9))
    answers = [
        Answer(message("One more"), moves.Children(player=player, count=min(count + 1, LARGEST_FIGURE))),
        Answer(message("Another number"), moves.Children(player=player, count=count), blanks=[how_many]),
    ]
    question = message("Children: {count}", count=count)
    children = Prompt(Ask.CHILDREN, question, answers, message("Each is a tiny assassin."), player, aside=True)
    if not count:
        return (children,)
    place = moves.Place(player=player, squares=[])
    where = Blank("texts", ("squares",), message("On which squares?"), fewest=1, most=count)
    answers = [Answer(message("Place them"), place, blanks=[where]), Answer(message("All at home"), place)]
    hint = message("They kill anyone else who lands there.")
    return children, Prompt(
        Ask.PLACE, message("Place tiny assassins"), answers, hint, player, secret=hidden, aside=True
    )


def _money(game: Suburb) -> Iterator[Prompt]:
    def answers(player: PlayerId) -> list[Answer]:
        amount = Blank("money", ("amount",), message("How many dollars?"), low=-LARGEST_SUM, high=LARGEST_SUM)
        return [Answer(message("Enter the sum"), moves.Money(player=player, amount=0), "main", blanks=[amount])]

    first, hint = game.yet_to_count[0], message("Net of loans. The richest is the boss.")
    yield Prompt(Ask.COUNT, message("How much has {player}?", player=game.name(first)), answers(first), hint)
    for player in game.still_in:
        if player in game.yet_to_count:
            yield Prompt(Ask.MONEY, message("How much have you?"), answers(player), hint, player, seat_only=True)
        else:
            yield Prompt(Ask.RECOUNT, message("Count again"), answers(player), hint, player, aside=True)


def _strike(game: Suburb) -> Prompt:
    notes = {rival: message("{hp} hp", hp=game.players[rival].hp) for rival in game.rivals}
    answers = [Answer(game.name(rival), moves.Strike(target=rival), note=hp, tile=rival) for rival, hp in notes.items()]
    question = message("Who does {player} strike?", player=game.name(game.turn))
    return Prompt(Ask.STRIKE, question, answers, BLOCK_ODDS, game.turn, to_owner=message("Who do you strike?"))
