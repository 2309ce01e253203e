"""The moves that answer chance, and the questions that offer them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from companion.engine.chance import FACES, SIDES, VERBS, Device, Request, Value
from companion.engine.errors import require
from companion.engine.game import AnyGame
from companion.engine.messages import Message, Phrase, Text, joined, listed, message, number
from companion.engine.model import PlayerId, Seated
from companion.engine.moves import Move, Query
from companion.engine.prompts import Answer, Blank, Choice, Prompt


@dataclass(frozen=True)
class Pick:
    request: Request
    value: Value | None = None  # None has the app draw it
    # Set when the table told only the outcome. The value then stands for that outcome, and is not logged.
    succeeded: bool | None = None


def _seats_vouch(game: AnyGame) -> bool:
    """Nobody could check a player's word for a secret spin, so none is taken while one is open."""
    return game.options.players_report and not any(request.secret for request in game.requests())


class ChanceMove(Move):
    def picks(self, game: AnyGame) -> Sequence[Pick]:
        """The open requests that this answers."""
        raise NotImplementedError

    def apply(self, game: AnyGame) -> None:
        """Anything that comes before the draw, which the engine makes."""


class Flip(ChanceMove):
    do, noun = "flip", message("coin flip")
    too_late = message("Too late: the coin had been flipped already, and it counts only once.")
    value: Literal["life", "death"] | None = None

    def between(self, game: AnyGame) -> Sequence[PlayerId]:
        """The two whose fate hangs on the coin, if it is due."""
        return [player for pick in self.picks(game) for player in pick.request.favours or ()]

    def open_to(self, game: AnyGame, player: PlayerId) -> bool:
        # If no coin is due, `check` says so, which tells a latecomer more than a refusal of their seat would.
        return game.options.players_report and player in (self.between(game) or game.players)

    def picks(self, game: AnyGame) -> Sequence[Pick]:
        return [Pick(request, self.value) for request in game.requests() if request.device == "coin"][:1]

    def check(self, game: AnyGame) -> None:
        require(self.picks(game), message("Nothing hangs on the coin right now."))


class _Numbered(ChanceMove):
    device: ClassVar[Device]
    not_now: ClassVar[Message]
    by: Seated
    value: int | None = None

    def owner(self, game: AnyGame) -> PlayerId:
        return self.by

    def open_to(self, game: AnyGame, player: PlayerId) -> bool:
        # Unless the players report, only the referee vouches for what a real spinner or die showed.
        return player == self.by and (self.value is None or _seats_vouch(game))

    def hidden(self, game: AnyGame) -> bool:
        return any(pick.request.secret for pick in self.picks(game))

    def picks(self, game: AnyGame) -> Sequence[Pick]:
        mine = (request for request in game.requests() if (request.device, request.by) == (self.device, self.by))
        return [Pick(request, self.value) for request in mine][:1]

    def check(self, game: AnyGame) -> None:
        game.require(self.by, self.picks(game), self.not_now)


class Spin(_Numbered):
    do, noun, device = "spin", message("spin"), "spinner"
    not_now = message("{player} has nothing to spin for right now.")
    value: Annotated[int, Field(ge=1, le=10)] | None = None


class Roll(_Numbered):
    do, noun, device = "roll", message("roll"), "die"
    not_now = message("{player} has nothing to roll for right now.")
    value: Annotated[int, Field(ge=1, le=6)] | None = None


class DrawAll(ChanceMove):
    """Everything that is open together, as one show."""

    do, noun = "draw-all", message("draw")

    def picks(self, game: AnyGame) -> Sequence[Pick]:
        return [Pick(request) for request in game.requests()]

    def check(self, game: AnyGame) -> None:
        require(game.requests(), message("Nothing is left to chance right now."))


class RealOutcome(ChanceMove):
    """Who won on a real spinner or die, when the numbers do not matter."""

    do, noun = "real-outcome", message("result")
    players: Annotated[list[Seated], Field(max_length=99)]

    def picks(self, game: AnyGame) -> Sequence[Pick]:
        return [self._pick(request) for request in game.requests()]

    def _pick(self, request: Request) -> Pick:
        good = request.succeeds or request.faces[-1:]
        won = request.by in self.players
        return Pick(request, next(face for face in request.faces if (face in good) == won), won)

    def check(self, game: AnyGame) -> None:
        requests = game.requests()
        require(requests and all(map(_has_outcome, requests)), message("The numbers themselves are needed here."))
        require(
            set(self.players) <= {request.by for request in requests}, message("Only those who took part can win it.")
        )
        require(
            len(self.players) == 1 or not requests[0].highest, message("One player is highest. Those who tie go again.")
        )


class FreeDraw(Query):
    """A draw whose result the rules never need. The table shows it to everyone until the next move, and stores none."""

    device: ClassVar[Device]
    by: Seated

    def headline(self, game: AnyGame, value: Value, nth: int) -> Text:
        """`nth` counts such draws since the last move, from 1."""
        raise NotImplementedError


class FreeSpin(FreeDraw):
    """The spin that moves a pawn. The rules never need its number, so the table shows it and stores nothing."""

    do, device = "free-spin", "spinner"

    def owner(self, game: AnyGame) -> PlayerId:
        return self.by

    def check(self, game: AnyGame) -> None:
        game.require(self.by, game.turn == self.by, message("It is not {player}'s turn."))

    def reply(self, game: AnyGame) -> Text:
        return message("{player} spins", player=game.name(self.by))

    def headline(self, game: AnyGame, value: Value, nth: int) -> Text:
        said = message("{player} spins {value} (spin {number})") if nth > 1 else message("{player} spins {value}")
        return said.given({"player": game.name(self.by), "value": value, "number": nth})


CHANCE_MOVES: Sequence[type[Move]] = (Flip, Spin, Roll, DrawAll, RealOutcome)


@dataclass(frozen=True)
class _Wording:
    for_one: Message
    for_everyone: Message
    by_the_app: Message
    real_one: Message
    what_number: Message
    your_number: Message
    who_highest: Message


_WORDINGS = {
    "spinner": _Wording(
        message("Spin for {player}"),
        message("Spin for everyone"),
        message("Let the app spin"),
        message("We spun a real one"),
        message("What did {player} spin?"),
        message("Spin the spinner. What does it show?"),
        message("Who spun highest?"),
    ),
    "die": _Wording(
        message("Roll for {player}"),
        message("Roll for everyone"),
        message("Let the app roll"),
        message("We rolled a real one"),
        message("What did {player} roll?"),
        message("Roll the die. What does it show?"),
        message("Who rolled highest?"),
    ),
}


def _has_outcome(request: Request) -> bool:
    return bool(request.succeeds or request.highest) and not request.secret


def _own_move(request: Request, value: int | None = None) -> Move:
    assert request.by is not None
    shape = Spin if request.device == "spinner" else Roll
    return shape(by=request.by) if value is None else shape(by=request.by, value=value)


def coin_prompts(game: AnyGame, coin: Request, flip: type[Flip] = Flip) -> Iterator[Prompt]:
    assert coin.favours is not None
    life, death = coin.favours
    answers = _coin_answers(game, life, death, flip)
    sides = message("{life} wins on Life, and {death} on Death.", life=game.name(life), death=game.name(death))
    yield Prompt("chance", coin.question, answers, joined([sides, coin.hint]))
    if game.options.players_report:
        question = message("Flip the coin. What does it show?") if game.options.real_chance else coin.question
        for player in coin.favours:
            yield Prompt("chance", question, answers, coin.hint, player, seat_only=True)


def _coin_answers(game: AnyGame, life: PlayerId, death: PlayerId, flip: type[Flip]) -> list[Answer]:
    faces: dict[Literal["life", "death"], Phrase] = {
        "life": message("{player} wins", player=game.name(life)),
        "death": message("{player} wins", player=game.name(death)),
    }
    if game.options.real_chance:
        real = [Answer(SIDES[face], flip(value=face), "main", wins) for face, wins in faces.items()]
        return [*real, Answer(message("Let the app flip"), flip(), "minor")]
    choices = [Choice(face, SIDES[face], wins) for face, wins in faces.items()]
    shown = Blank("choice", ("value",), message("What did the coin show?"), choices)
    return [
        Answer(message("Flip the coin"), flip(), "main"),
        Answer(message("We flipped a real one"), flip(), "minor", blanks=[shown]),
    ]


def chance_prompts(game: AnyGame) -> Iterator[Prompt]:
    requests = game.requests()
    if not requests:
        return
    first = requests[0]
    if first.favours:
        yield from coin_prompts(game, first)
        return
    device: Device = "die" if first.device == "die" else "spinner"
    if not (first.secret and game.options.managerless):
        yield _for_the_referee(game, requests, device)
    for request in requests:
        if not game.options.real_chance:
            mine = [Answer(VERBS[device], _own_move(request), "main")]
            yield Prompt(
                "chance", request.question, mine, request.hint, request.by, seat_only=True, quiet=request.secret
            )
        elif _seats_vouch(game):
            wording, hint = _WORDINGS[device], request.hint or request.question
            mine = [*_numbers(request, device), Answer(wording.by_the_app, _own_move(request), "minor")]
            yield Prompt("chance", wording.your_number, mine, hint, request.by, seat_only=True)


def _numbers(request: Request, device: Device) -> list[Answer]:
    return [Answer(number(int(face)), _own_move(request, int(face))) for face in FACES[device]]


def _for_the_referee(game: AnyGame, requests: Sequence[Request], device: Device) -> Prompt:
    first, wording = requests[0], _WORDINGS[device]
    # The manager's screen is in sight of the table, so it does not say who has a secret spin.
    names_one = len(requests) == 1 and not first.secret
    label = wording.for_one.given({"player": game.name(first.by)}) if names_one else wording.for_everyone
    whole = _own_move(first) if len(requests) == 1 else DrawAll()
    ask, real = _real_answers(game, requests, device)
    if game.options.real_chance:
        if first.secret:
            # Offered for everyone, and one tap like a number, so that the table cannot tell whose counted.
            real.append(Answer(message("It does not count"), _own_move(first)))
        return Prompt("chance", ask, [*real, Answer(wording.by_the_app, whole, "minor")], first.hint or first.question)
    if real[0].blanks:
        other = Answer(wording.real_one, real[0].move, "minor", blanks=real[0].blanks)
    else:
        field = "players" if isinstance(real[0].move, RealOutcome) else "value"
        choices = [Choice(answer.move.spoken(game.names)[field], answer.label) for answer in real]
        other = Answer(wording.real_one, real[0].move, "minor", blanks=[Blank("choice", (field,), ask, choices)])
    return Prompt("chance", first.question, [Answer(label, whole, "main"), other], first.hint)


def _real_answers(game: AnyGame, requests: Sequence[Request], device: Device) -> tuple[Phrase, list[Answer]]:
    first, wording = requests[0], _WORDINGS[device]
    players = [request.by for request in requests if request.by]
    if not all(map(_has_outcome, requests)):
        return wording.what_number.given({"player": game.name(first.by)}), _numbers(first, device)
    each = [Answer(game.name(player), RealOutcome(players=[player]), "main") for player in players]
    if first.highest:
        return wording.who_highest, each
    if len(good := first.succeeds) <= 2:
        ask = message("Who got {faces}?", faces=listed(map(number, good), "or"))
    else:
        ask = message("Who got {lowest} to {highest}?", lowest=good[0], highest=good[-1])
    answers = [Answer(message("Nobody"), RealOutcome(players=[]), "main"), *each]
    if len(players) > 1:
        several = Blank("several", ("players",), ask, game.choices(players))
        if not game.options.real_chance:
            return ask, [Answer(message("Several"), RealOutcome(players=[]), blanks=[several])]
        answers.append(Answer(message("Several"), RealOutcome(players=[]), blanks=[several]))
    return ask, answers
