"""The referee's corrections, which every game has: printed cards override rules, and referees slip."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from companion.engine.errors import Refusal, require
from companion.engine.events import Ended, Event
from companion.engine.game import AnyGame
from companion.engine.messages import Message, listed, message, recalled, signed
from companion.engine.model import REFEREE, Figure, Name, Names, PlayerId, Seated, find_player
from companion.engine.moves import Move
from companion.engine.names import quoted
from companion.engine.prompts import Answer, Blank, Prompt

Change = Literal["put-out", "bring-back", "give-turn", "leave", "join", "stop"]


class Adjusted(Event):
    kind = "correction.adjusted"
    player: PlayerId
    figure: str  # the id of the message that names it
    by: int
    typed: bool = False  # the figure has a name that somebody gave it, and no message

    def sentence(self, names: Names) -> Message:
        # Translators: {figure} is a noun of any gender and number, such as "level" or "hit points".
        more = message("The referee adds {amount} to {player}'s {figure}.")
        less = message("The referee takes {amount} off {player}'s {figure}.")
        figure = self.figure if self.typed else recalled(self.figure)
        return (less if self.by < 0 else more).given({"amount": abs(self.by), "figure": figure})


class Corrected(Event):
    kind = "correction"
    change: Change
    player: PlayerId | None = None
    mistake: bool = False  # a death was taken back
    after: PlayerId | None = None  # whom a latecomer sits after

    def sentence(self, names: Names) -> Message:
        if self.mistake:
            return message("{player} is back in the game, and that death does not count.")
        if self.after:
            return message("{player} joins the table, in the seat after {after}.")
        return {
            "put-out": message("The referee puts {player} out of the game."),
            "bring-back": message("{player} is back in the game."),
            "give-turn": message("The referee gives the turn to {player}."),
            "leave": message("{player} leaves the table."),
            "join": message("{player} joins the table."),
            "stop": message("Game over."),
        }[self.change]


class Correction(Move):
    noun = message("correction")

    def check(self, game: AnyGame) -> None:
        stopped = game.outcome is not None and game.outcome.stopped
        require(not stopped, message("The referee has ended the game. Undo that to play on."))
        self.allow(game)
        game.check_correction(self)

    def apply(self, game: AnyGame) -> None:
        # One that mends a finished game reopens it, unless it is still over.
        ended, game.outcome = game.outcome, None
        self.correct(game)
        if not game.over:
            game.judge()
        if not game.over and game.turn is not None and game.players[game.turn].out:
            game.pass_turn()
        if ended is not None and game.outcome == ended:
            # It has not ended a second time.
            for event in game.take_events():
                if not isinstance(event, Ended):
                    game.tell(event)

    def allow(self, game: AnyGame) -> None:
        raise NotImplementedError

    def correct(self, game: AnyGame) -> None:
        raise NotImplementedError


class Adjust(Correction):
    do, after_the_end = "adjust", True
    player: Seated
    figure: Annotated[str, Field(max_length=99)]
    by: Figure

    def allow(self, game: AnyGame) -> None:
        if self.figure not in game.adjustable:
            raise Refusal(f"This game has no {quoted(self.figure)} to adjust, only {listed(game.adjustable, 'or')}.")
        if self.figure in game.secret_figures and game.sight(REFEREE) != REFEREE:
            return
        after, lowest = game.figure(self.player, self.figure) + self.by, game.lowest(self.figure)
        word, highest = game.adjustable[self.figure], game.highest(self.figure)
        too_low = message("{player}'s {figure} cannot go below {lowest}.", figure=word, lowest=lowest)
        too_high = message("{player}'s {figure} cannot go above {highest:,}.", figure=word, highest=highest)
        game.require(self.player, after >= lowest, too_low)
        game.require(self.player, self.by <= 0 or after <= highest, too_high)

    def correct(self, game: AnyGame) -> None:
        word = game.adjustable[self.figure]
        game.tell(Adjusted(player=self.player, figure=str(word), by=self.by, typed=isinstance(word, str)))
        by = self.by
        if self.figure in game.secret_figures:
            now = game.figure(self.player, self.figure)
            by = min(max(now + by, game.lowest(self.figure)), game.highest(self.figure)) - now
        game.adjust(self.player, self.figure, by)


class PutOut(Correction):
    do = "put-out"
    player: Seated

    def allow(self, game: AnyGame) -> None:
        game.require_in(self.player)

    def correct(self, game: AnyGame) -> None:
        game.tell(Corrected(change="put-out", player=self.player))
        game.players[self.player].fell_to = []
        game.put_out(self.player)


class BringBack(Correction):
    do, after_the_end = "bring-back", True
    player: Seated
    # The elimination never happened, so its death and its kill leave the counts.
    mistake: bool = False

    def allow(self, game: AnyGame) -> None:
        game.require(self.player, game.players[self.player].out, message("{player} is still in the game."))
        if game.players[self.player].left:
            _require_a_seat(game)

    def correct(self, game: AnyGame) -> None:
        seated, taken_back = game.players[self.player], self.mistake and bool(game.fell_to(self.player))
        game.tell(Corrected(change="bring-back", player=self.player, mistake=taken_back))
        if taken_back:
            game.take_back_deaths(self.player)
        seated.left, seated.fell_to = False, []
        game.bring_back(self.player)


class GiveTurn(Correction):
    do = "give-turn"
    player: Seated

    def allow(self, game: AnyGame) -> None:
        game.require_in(self.player)

    def correct(self, game: AnyGame) -> None:
        game.tell(Corrected(change="give-turn", player=self.player))
        game.give_turn(self.player)


class Leave(Correction):
    do, noun = "leave", message("leaving")
    player: Seated

    def allow(self, game: AnyGame) -> None:
        game.require(self.player, not game.players[self.player].left, message("{player} has already left."))
        require(game.between_rounds, message("Players leave between rounds. Finish this one first."))

    def correct(self, game: AnyGame) -> None:
        game.tell(Corrected(change="leave", player=self.player))
        game.players[self.player].left = True
        if not game.players[self.player].out:
            game.players[self.player].fell_to = []
            game.put_out(self.player)


class Join(Correction):
    do, noun = "join", message("joining")
    player: Name
    after: Seated | None = None

    def allow(self, game: AnyGame) -> None:
        known = find_player(game.names, self.player)
        game.require(known, known is None or game.players[known].left, message("{player} is already at this table."))
        require(known is None or self.after != known, message("Nobody sits after themselves."))
        require(game.between_rounds, message("Players join between rounds. Finish this one first."))
        require(known or len(game.players) < 99, message("A game can have 99 players in all."))
        _require_a_seat(game)

    def correct(self, game: AnyGame) -> None:
        player = find_player(game.names, self.player) or game.seat(self.player)
        game.players[player].left = game.players[player].out = False
        game.players[player].fell_to = []
        if self.after:
            game.reseat(player, self.after)
        game.tell(Corrected(change="join", player=player, after=self.after))
        game.welcome(player)


class Stop(Correction):
    do, noun = "stop", message("ending")
    winners: Annotated[list[Seated], Field(max_length=99)] | None = None

    def allow(self, game: AnyGame) -> None:
        """The referee may end any game, and name anyone."""

    def correct(self, game: AnyGame) -> None:
        game.tell(Corrected(change="stop"))
        game.end(self.winners or [], stopped=True)


CORRECTIONS: Sequence[type[Move]] = (Adjust, PutOut, BringBack, GiveTurn, Leave, Join, Stop)


def _require_a_seat(game: AnyGame) -> None:
    present = sum(not seated.left for seated in game.players.values())
    most = game.about.given(dict(game.options)).most
    require(present < most, message("This game seats at most {most}.", most=most))


def _money_blanks(game: AnyGame, player: PlayerId) -> list[Blank]:
    name, others = game.name(player), game.choices(other for other in game.players if other != player)
    gain = message("How much does {player} gain? For a loss, put a minus first.", player=name)
    return [
        Blank("money", ("by",), gain, low=-(10**9), high=10**9, cents=True),
        Blank("choice", ("with",), message("Who pays {player}, or is paid?", player=name), others),
    ]


def correction_prompts(game: AnyGame) -> Iterator[Prompt]:
    """For each player, a pair of steps keyed "adjust-" and the figure, and then the others; last, the table's."""
    own = {move.do: move for move in game.moves}

    def move(shape: type[Move], **fields: Any) -> Move:
        return own.get(shape.do, shape)(**fields)

    for player, seated in game.players.items():
        sums = []
        for figure, word in game.adjustable.items():
            less, more = (move(Adjust, player=player, figure=figure, by=by) for by in (-1, 1))
            if figure in game.in_cents:
                sums.append(Answer(message("Adjust {figure}", figure=word), more, blanks=_money_blanks(game, player)))
            else:
                steps = [Answer(signed(by), step, explain=True, repeats=True) for by, step in ((-1, less), (1, more))]
                yield Prompt(f"adjust-{figure}", word, steps, owner=player, standing=True)
        back = Answer(message("Bring back"), move(BringBack, player=player))
        ways_back = [back]
        if game.fell_to(player):
            mistaken = move(BringBack, player=player, mistake=True)
            ways_back = [
                Answer(
                    message("It was a mistake"),
                    mistaken,
                    note=message("Back in, and the death and the kill do not count"),
                ),
                replace(back, note=message("The death and the kill still count")),
            ]
        answers = [
            *sums,
            *game.own_corrections(player),
            Answer(message("Give the turn"), move(GiveTurn, player=player)),
            *ways_back,
            Answer(message("Put out"), move(PutOut, player=player), "harm"),
            Answer(message("Leaves the table"), move(Leave, player=player), explain=not seated.left),
        ]
        yield Prompt("correct", seated.name, answers, owner=player, standing=True)
    present = game.choices(player for player, seated in game.players.items() if not seated.left)
    newcomer = Blank("text", ("player",), message("Who joins?"))
    seat = Blank(
        "choice", ("after",), message("Whose turn comes just before theirs?"), present, skip=message("Seat them last")
    )
    winners = Blank("several", ("winners",), message("Who won?"), present, fewest=1)
    answers = [
        # A name that is nobody's stands in for the one to be typed.
        Answer(message("Someone joins"), move(Join, player="…"), blanks=[newcomer, seat], explain=True),
        Answer(message("End the game"), move(Stop), "harm", blanks=[winners]),
        Answer(message("Abandon the game"), move(Stop), "harm"),
    ]
    yield Prompt("table", message("The table"), answers, standing=True)
