"""The referee's corrections, which every game has: printed cards override rules, and referees slip."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from companion.engine.errors import require
from companion.engine.events import Ended, Event
from companion.engine.game import AnyGame
from companion.engine.model import LARGEST_FIGURE, Figure, Name, Names, PlayerId, Seated, find_player
from companion.engine.moves import Move
from companion.engine.prompts import Answer, Blank, Prompt
from companion.engine.words import listed, quoted, signed

Change = Literal["put-out", "bring-back", "give-turn", "leave", "join", "stop"]


class Adjusted(Event):
    kind = "correction.adjusted"
    player: PlayerId
    figure: str
    by: int

    def words(self, name: Names) -> str:
        return f"Correction: {name[self.player]}'s {self.figure} {signed(self.by)}."


class Corrected(Event):
    kind = "correction"
    change: Change
    player: PlayerId | None = None
    mistake: bool = False  # a death was taken back
    after: PlayerId | None = None  # whom a latecomer sits after

    def words(self, name: Names) -> str:
        who = name[self.player] if self.player else ""
        if self.mistake:
            return f"Correction: {who} is back in the game, and that death does not count."
        if self.after:
            return f"Correction: {who} joins the table, in the seat after {name[self.after]}."
        return (
            "Correction: "
            + {
                "put-out": f"{who} is put out.",
                "bring-back": f"{who} is back in the game.",
                "give-turn": f"it is {who}'s turn.",
                "leave": f"{who} leaves the table.",
                "join": f"{who} joins the table.",
                "stop": "the referee ends the game.",
            }[self.change]
        )


class Correction(Move):
    noun = "correction"

    def check(self, game: AnyGame) -> None:
        stopped = game.outcome is not None and game.outcome.stopped
        require(not stopped, "The referee has ended the game. Undo that to play on.")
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
        known = listed(game.adjustable, "or")
        require(self.figure in game.adjustable, f"This game has no {quoted(self.figure)} to adjust, only {known}.")
        after, lowest = game.figure(self.player, self.figure) + self.by, game.lowest(self.figure)
        whose = f"{game.name(self.player)}'s {game.adjustable[self.figure]}"
        require(after >= lowest, f"{whose} cannot go below {lowest}.")
        require(self.by <= 0 or after <= LARGEST_FIGURE, f"{whose} cannot go above {LARGEST_FIGURE:,}.")

    def correct(self, game: AnyGame) -> None:
        game.tell(Adjusted(player=self.player, figure=game.adjustable[self.figure], by=self.by))
        game.adjust(self.player, self.figure, self.by)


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
        require(game.players[self.player].out, f"{game.name(self.player)} is still in the game.")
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
    do, noun = "leave", "leaving"
    player: Seated

    def allow(self, game: AnyGame) -> None:
        require(not game.players[self.player].left, f"{game.name(self.player)} has already left.")
        require(game.between_rounds, "Players leave between rounds. Finish this one first.")

    def correct(self, game: AnyGame) -> None:
        game.tell(Corrected(change="leave", player=self.player))
        game.players[self.player].left = True
        if not game.players[self.player].out:
            game.players[self.player].fell_to = []
            game.put_out(self.player)


class Join(Correction):
    do, noun = "join", "joining"
    player: Name
    after: Seated | None = None

    def allow(self, game: AnyGame) -> None:
        known = find_player(game.names, self.player)
        require(known is None or game.players[known].left, f"{game.name(known)} is already at this table.")
        require(known is None or self.after != known, "Nobody sits after themselves.")
        require(game.between_rounds, "Players join between rounds. Finish this one first.")
        require(known or len(game.players) < 99, "A game can have 99 players in all.")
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
    do, noun = "stop", "ending"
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
    require(present < most, f"This game seats at most {most}.")


def _money_blanks(game: AnyGame, player: PlayerId) -> list[Blank]:
    name, others = game.name(player), game.choices(other for other in game.players if other != player)
    gain = f"How much does {name} gain? For a loss, put a minus first."
    return [
        Blank("money", ("by",), gain, low=-(10**9), high=10**9, cents=True),
        Blank("choice", ("with",), f"Who pays {name}, or is paid?", others),
    ]


def correction_prompts(game: AnyGame) -> Iterator[Prompt]:
    """For each player, a pair of steps keyed "adjust-" and the figure, and then the others; last, the table's."""
    own = {move.do: move for move in game.moves()}

    def move(shape: type[Move], **fields: Any) -> Move:
        return own.get(shape.do, shape)(**fields)

    for player, seated in game.players.items():
        sums = []
        for figure, word in game.adjustable.items():
            less, more = (move(Adjust, player=player, figure=figure, by=by) for by in (-1, 1))
            if figure in game.in_cents:
                sums.append(Answer(f"Adjust {word}", more, blanks=_money_blanks(game, player)))
            else:
                steps = [Answer(sign, step, explain=True, repeats=True) for sign, step in (("−1", less), ("+1", more))]
                yield Prompt(f"adjust-{figure}", word, steps, owner=player, standing=True)
        back = Answer("Bring back", move(BringBack, player=player))
        ways_back = [back]
        if game.fell_to(player):
            mistaken = move(BringBack, player=player, mistake=True)
            ways_back = [
                Answer("It was a mistake", mistaken, note="Back in, and the death and the kill do not count"),
                replace(back, note="The death and the kill still count"),
            ]
        answers = [
            *sums,
            *game.own_corrections(player),
            Answer("Give the turn", move(GiveTurn, player=player)),
            *ways_back,
            Answer("Put out", move(PutOut, player=player), "harm"),
            Answer("Leaves the table", move(Leave, player=player), explain=not seated.left),
        ]
        yield Prompt("correct", seated.name, answers, owner=player, standing=True)
    present = game.choices(player for player, seated in game.players.items() if not seated.left)
    newcomer = Blank("text", ("player",), "Who joins?")
    seat = Blank("choice", ("after",), "Whose turn comes just before theirs?", present, skip="Seat them last")
    winners = Blank("several", ("winners",), "Who won? Choose nobody to abandon it.", present)
    answers = [
        # A name that is nobody's stands in for the one to be typed.
        Answer("Someone joins", move(Join, player="…"), blanks=[newcomer, seat], explain=True),
        Answer("End the game", move(Stop), "harm", blanks=[winners]),
    ]
    yield Prompt("table", "The table", answers, standing=True)
