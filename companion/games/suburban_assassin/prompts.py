"""The questions of each phase. Only a secret prompt may depend on a secret."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache

from companion.engine.messages import Text, message, plural
from companion.engine.model import LARGEST_FIGURE, LARGEST_SUM, PlayerId
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.games.suburban_assassin import moves
from companion.games.suburban_assassin.rules.finale import BLOCK_ODDS
from companion.games.suburban_assassin.scenery import waiting_for_returns
from companion.games.suburban_assassin.state import Suburb

JUST_BEHIND = message("Your pawn may go just behind the leader.")
SURE_TO_RETIRE = message("Do you retire? You leave the track until the finale.")


class Ask(StrEnum):
    """The keys of the questions."""

    LOCK = "lock"
    ORDER = "order"
    RETURNS = "returns"
    RETURN = "return"
    SUSPECT = "suspect"
    PREDICT = "predict"
    MOVED = "moved"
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
    elif game.awaits_mover and game.moves_together:
        yield _everyones_moves(game)
        yield from (_own_move(game, player) for player in game.movers)
    elif game.awaits_mover and game.turn:
        yield _land(game, game.turn)
    elif game.phase == "money" and game.yet_to_count:
        yield from _money(game)
    elif game.in_finale and game.turn and not game.target:
        yield _strike(game)
    if game.options.unattended and game.options.real_chance:
        # There is nobody to tell what a real spinner showed, so the app spins these.
        quiet = not game.options.everyone_spins  # a call would then tell who has something at stake
        for request in game.requests():
            if request.secret and request.by:
                spin = Answer(message("Spin"), moves.Spin(by=request.by), "main")
                yield Prompt("chance", request.question, [spin], request.hint, request.by, seat_only=True, quiet=quiet)
    if game.at_a_pause:
        yield _finale(game)
    if not game.in_finale:
        for player in game.still_in:
            seated = game.players[player]
            if seated.dead:
                yield from _guesses(game, player)
            if game.names_squares or seated.children:
                yield from _family(player, seated.children, game.options.hidden_assassins)


def _lock(game: Suburb) -> Prompt:
    missing = game.yet_to_order
    if not missing:
        resolve = Answer(message("Let night fall"), moves.Lock(), "main")
        return Prompt(Ask.LOCK, message("All orders are in"), [resolve])
    if len(missing) <= 3:
        question = message("Waiting for {players}", players=game.listed(missing))
    else:
        question = plural("Waiting for {count} order", "Waiting for {count} orders", len(missing))
    resolve = Answer(message("Stop waiting"), moves.Lock())
    return Prompt(Ask.LOCK, question, [resolve], message("Anyone who has not answered does nothing this round."))


@lru_cache(maxsize=1024)
def _orders(player: PlayerId, targets: tuple[tuple[PlayerId, str], ...]) -> Sequence[Answer]:
    """One flat list, so that every order takes the same taps. It is cached because twelve players have 156 in all."""
    kills = [
        Answer(
            message("Kill {player}", player=name),
            moves.HandIn(player=player, action="kill", target=other),
            player=other,
        )
        for other, name in targets
    ]
    defend = Answer(message("Defend"), moves.HandIn(player=player, action="defend"))
    nothing = Answer(message("Do nothing"), moves.HandIn(player=player, action="nothing"))
    return *kills, defend, nothing


def _order(game: Suburb, player: PlayerId) -> Prompt:
    answers = _orders(player, tuple((other, game.name(other)) for other in game.others_on_the_track(player)))
    handed_in = game.players[player].order is not None
    question = message("Change {player}'s order") if handed_in else message("{player}'s order")
    return Prompt(
        Ask.ORDER,
        question.given({"player": game.name(player)}),
        answers,
        message("A kill or a defence works half the time."),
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
    """The killer's name is not in it but among the player's secrets, since a phone can be read from the next seat."""
    name, blanks = game.name(player), _back_on(game)
    back = moves.Return(player=player)
    if game.plainly_cannot_avenge(player):
        done = Answer(message("My pawn is up"), back, "main", blanks=blanks)
        question = message("You are back, and have no revenge to take")
        return Prompt(Ask.RETURN, question, [done], JUST_BEHIND, player, seat_only=True)
    if game.may_avenge(player):
        question = message("Does {player} take revenge?", player=name)
        to_owner = message("Take revenge on your killer?")
        revenge = moves.Return(player=player, revenge=True)
        answers = [
            Answer(
                message("Take revenge"), revenge, note=message("Spin 7 or more to get your revenge."), blanks=blanks
            ),
            Answer(message("Let it go"), back, note=message("You get no later try."), blanks=blanks),
        ]
    else:
        # They take the same taps as an avenger, or the table would learn that the killer is dead or has retired.
        question = message("{player} has no revenge to take", player=name)
        to_owner = message("Your killer is out of your reach.")
        answers = [Answer(message("Carry on"), back, note=message("The table is not told."), blanks=blanks)]
    return Prompt(Ask.RETURN, question, answers, JUST_BEHIND, player, to_owner=to_owner, secret=True)


def _back_on(game: Suburb) -> list[Blank]:
    square = Blank("text", ("square",), message("Where does the pawn go?"), skip=message("Where it fell"))
    return [square] if game.options.says_squares else []


def _guesses(game: Suburb, player: PlayerId) -> Iterator[Prompt]:
    """The first without an answer is their phone's question, unless they have to spin. The rest are behind More."""
    seated = game.players[player]

    def naming(move: type[moves.Guess], others: Sequence[PlayerId]) -> list[Answer]:
        return [Answer(game.name(other), move(player=player, target=other), player=other) for other in others]

    guesses = []
    if not game.died_in_plain_sight(player):
        suspects = naming(moves.Suspect, [other for other in game.players if other != player])
        guesses.append((Ask.SUSPECT, message("Who did it?"), suspects, seated.suspect))
    if game.phase == "orders":
        living = naming(moves.Predict, game.others_on_the_track(player))
        guesses.append((Ask.PREDICT, message("Who dies tonight?"), living, seated.prediction))
    busy, hint = game.phase == "revival" and player in game.lying_low, message("A right guess scores at the reveal.")
    for key, question, answers, guessed in guesses:
        aside = busy or bool(guessed)
        yield Prompt(key, question, answers, hint, player, seat_only=True, secret=True, aside=aside, quiet=True)
        busy = busy or not aside


def _everyones_moves(game: Suburb) -> Prompt:
    """For the referee, who first says whom a thing happened to."""
    first, alone = game.movers[0], len(game.movers) == 1

    def who(question: Text, field: str = "player") -> list[Blank]:
        return [] if alone else [Blank("choice", (field,), question, game.choices(game.movers))]

    land, spin = moves.Land(player=first), moves.FreeSpin(by=first)
    ambush = [*who(message("Who landed on it?")), _whose(game, first if alone else None)]
    meeting = [*who(message("Who landed on another pawn?")), _whom(game, first if alone else None)]
    answers = [
        Answer(message("Everyone has moved"), moves.AllMoved(), "main"),
        Answer(message("A tiny assassin strikes"), land, "minor", blanks=ambush),
        *([Answer(message("Pawns meet"), land, "minor", blanks=meeting)] if game.others_on_the_track(first) else []),
        Answer(message("Someone retires"), moves.Retire(player=first), "minor", blanks=who(message("Who retires?"))),
        Answer(message("Spin"), spin, "minor", blanks=who(message("Who spins?"), "by")),
    ]
    if alone:
        return Prompt(Ask.MOVED, message("{player}, spin and move your pawn", player=game.name(first)), answers)
    return Prompt(Ask.MOVED, message("Spin and move your pawns"), answers, _in_turn(game))


def _own_move(game: Suburb, player: PlayerId) -> Prompt:
    answers = [
        Answer(message("Everyone has moved"), moves.AllMoved(), "main"),
        *_on_the_square(game, player),
        Answer(message("Spin"), moves.FreeSpin(by=player), "minor"),
    ]
    hint = _in_turn(game) if len(game.movers) > 1 else ""
    return Prompt(Ask.LAND, message("Spin and move your pawn"), answers, hint, player, seat_only=True)


def _in_turn(game: Suburb) -> Text:
    first, last = game.name(game.movers[0]), game.name(game.movers[-1])
    return message("{first} goes first. Tap once {last} has moved.", first=first, last=last)


def _land(game: Suburb, player: PlayerId) -> Prompt:
    land, square = moves.Land(player=player), Blank("text", ("square",), message("Which square?"))
    answers = [Answer(message("Spin"), moves.FreeSpin(by=player), "minor" if game.options.real_chance else "plain")]
    if game.names_squares:
        answers.append(Answer(message("Say which square"), land, "main", blanks=[square]))
        answers.append(Answer(message("The square has no number"), land, "minor"))
    else:
        answers.append(Answer(message("The pawn has moved"), land, "main"))
    answers += _on_the_square(game, player)
    question = message("{player}, spin and move your pawn", player=game.name(player))
    return Prompt(Ask.LAND, question, answers, owner=player, to_owner=message("Spin and move your pawn"))


def _on_the_square(game: Suburb, player: PlayerId) -> Iterator[Answer]:
    land = moves.Land(player=player)
    if not game.options.hidden_assassins:
        blanks = [_whose(game, player), *_posts(game, player)]
        yield Answer(message("A tiny assassin strikes"), land, "minor", blanks=blanks)
    if game.others_on_the_track(player):
        yield Answer(message("Pawns meet"), land, "minor", blanks=[_whom(game, player)])
    yield Answer(message("Retire"), moves.Retire(player=player), "minor", confirm_on_seat=SURE_TO_RETIRE)


def _whose(game: Suburb, mover: PlayerId | None) -> Blank:
    owners = game.choices(other for other in game.still_in if other != mover)
    return Blank("choice", ("ambush",), message("Whose tiny assassin is it?"), owners)


def _whom(game: Suburb, mover: PlayerId | None) -> Blank:
    others = game.choices(other for other in game.still_in if other != mover and game.players[other].on_the_track)
    return Blank("several", ("meets",), message("Who was already on that square?"), others, fewest=1)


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
    how_many = Blank("number", ("count",), message("How many children are there now?"), high=max(count, 9))
    answers = [
        Answer(message("One more child"), moves.Children(player=player, count=min(count + 1, LARGEST_FIGURE))),
        Answer(message("Another number"), moves.Children(player=player, count=count), blanks=[how_many]),
    ]
    question = plural("Change {count} child", "Change {count} children", count) if count else message("Add a child")
    children = Prompt(Ask.CHILDREN, question, answers, message("Each child is a tiny assassin."), player, aside=True)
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

    first, hint = game.yet_to_count[0], message("Take off any loans. The richest is the boss.")
    yield Prompt(
        Ask.COUNT, message("How much money does {player} have?", player=game.name(first)), answers(first), hint
    )
    for player in game.still_in:
        if player in game.yet_to_count:
            yield Prompt(
                Ask.MONEY, message("How much money do you have?"), answers(player), hint, player, seat_only=True
            )
        else:
            yield Prompt(Ask.RECOUNT, message("Count again"), answers(player), hint, player, aside=True)


def _hit_points(count: int) -> Text:
    return plural("{count} hit point", "{count} hit points", count)


def _strike(game: Suburb) -> Prompt:
    notes = {rival: _hit_points(game.players[rival].hp) for rival in game.rivals}
    answers = [Answer(game.name(rival), moves.Strike(target=rival), note=hp, tile=rival) for rival, hp in notes.items()]
    question = message("Who does {player} strike?", player=game.name(game.turn))
    return Prompt(Ask.STRIKE, question, answers, BLOCK_ODDS, game.turn, to_owner=message("Who do you strike?"))
