"""Triple 6: the lower card takes the higher, and three sixes win."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from companion.engine.chance import Request, Value
from companion.engine.errors import require
from companion.engine.events import Event
from companion.engine.game import About, Player
from companion.engine.model import Json, Names, PlayerId, Seated, Viewer
from companion.engine.moves import Move
from companion.engine.options import Asked
from companion.engine.panels import Board
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.engine.words import listed
from companion.games.murderville.armory import Dealt, Drew, check_deck
from companion.games.murderville.duel import DIRECTION, FAMILY, Challenge, Duel, DuelOptions, Murderville, TopLevel
from companion.games.murderville.throws import Result, Throwing, higher_answers, higher_side, levels_answer

HAND = 3
SIX = 6


class TripleSixOptions(DuelOptions):
    top_level: TopLevel = 10
    high_cards_are_sixes: Annotated[
        bool, Asked("Levels above 6 count as sixes", "So an 8 against a 6 is a tie.", house_rule=True)
    ] = False


class SixDuel(Duel):
    showdown: bool = False
    thrown: list[list[int] | None] = []  # for each throw, its levels if they were given
    winner: PlayerId | None = None

    @property
    def throws(self) -> int:
        return len(self.thrown)

    @property
    def goes_to_the_coin(self) -> bool:
        """Any throw but a tie closes the round, and a showdown has only the spare card to throw."""
        return self.throws == (1 if self.showdown else HAND)

    def figures(self, name: Names) -> Json:
        thrown = [levels and list(levels) for levels in self.thrown]
        winner = self.winner and name[self.winner]
        return {**super().figures(name), "showdown": self.showdown, "thrown": thrown, "winner": winner}


class Tied(Event):
    kind = "triple-6.tied"
    ties: int
    showdown: bool = False

    def words(self, name: Names) -> str:
        if self.showdown:
            return "The spare cards tie."
        if self.ties == HAND:
            return "A third tie: neither has a card left to throw."
        return "A tie. Both throw again." if self.ties == 1 else "A second tie. Both throw their last card."


class Took(Event):
    kind, tone = "triple-6.took", "headline"
    player: PlayerId
    cards: int
    levels: list[int] | None = None

    def words(self, name: Names) -> str:
        unknown = "higher card" if self.cards == 1 else f"{self.cards} highest cards"
        return f"{name[self.player]} takes the {listed(self.levels) if self.levels else unknown}"


class TookSix(Event):
    kind, tone = "triple-6.took-six", "headline"
    winner: PlayerId
    loser: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.winner]} takes a 6 from {name[self.loser]}"


class Refilled(Event):
    kind, tone = "triple-6.refilled", "instruction"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]}, draw back up to {HAND} cards."


class Claimed(Event):
    kind, tone = "triple-6.claimed", "headline"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} shows three sixes"


class TripleSix(Murderville[Player, SixDuel]):
    about = About(
        "triple-6",
        "Triple 6",
        "The lower card takes the higher. Three sixes win. Luck 35%.",
        help=("murderville-triple-6", "murderville"),
        family=FAMILY,
        direction=DIRECTION,
    )

    options: TripleSixOptions
    taker: PlayerId | None = None
    takes: list[int] | None = None
    last: SixDuel | None = None  # the round just settled, which stays on the board until the next
    claimant: PlayerId | None = None

    def begin(self) -> None:
        check_deck(self.options.deck, HAND * len(self.players))
        self.tell(Dealt(cards=HAND))

    def new_duel(self, challenger: PlayerId, target: PlayerId) -> SixDuel:
        return SixDuel(challenger=challenger, target=target)

    def open_round(self, target: PlayerId) -> None:
        self.taker = self.takes = self.last = None
        super().open_round(target)

    def settle(self, winner: PlayerId) -> None:
        self.last = self.current
        self.last.winner = winner
        self.close_round()

    @property
    def after_showdown(self) -> bool:
        return self.last is not None and self.last.showdown

    def throw(self, throw: Throwing) -> None:
        duel = self.current
        duel.thrown.append(throw.levels)
        result = throw.higher
        if throw.levels and self.options.high_cards_are_sixes:
            result = higher_side(*(min(level, SIX) for level in throw.levels))
        self.tell(throw.event(*duel.pair).model_copy(update={"result": result}))
        if result not in ("challenger", "target"):
            self.tell(Tied(ties=duel.throws, showdown=duel.showdown))
        elif duel.showdown:
            self.take_six(duel.side(result))
        else:
            self.take_highest(duel.opponent(duel.side(result)))

    def take_highest(self, taker: PlayerId) -> None:
        duel = self.current
        self.taker = taker
        if all(duel.thrown):
            self.takes = sorted((level for pair in duel.thrown for level in pair or ()), reverse=True)[: duel.throws]
        self.tell(Took(player=taker, cards=duel.throws, levels=self.takes))
        self.tell(Drew(player=duel.opponent(taker), cards=duel.throws))
        self.settle(taker)

    def take_six(self, taker: PlayerId) -> None:
        self.taker, self.takes, loser = taker, [SIX], self.current.opponent(taker)
        self.tell(TookSix(winner=taker, loser=loser))
        self.tell(Refilled(player=loser))
        self.settle(taker)

    def requests(self) -> Sequence[Request]:
        if self.duel is None or not self.duel.goes_to_the_coin:
            return ()
        if self.duel.showdown:
            return self.coin("Showdown", "The winner takes a 6.")
        return self.coin("Fatal Standoff", "The loser is out.")

    def on_chance(self, request: Request, value: Value) -> None:
        winner = self.coin_winner(value)
        if self.current.showdown:
            self.take_six(winner)
            return
        self.knock_out(self.current.opponent(winner), winner)
        if len(self.still_in) > 1:
            self.tell(Drew(player=winner, cards=HAND))
        self.settle(winner)

    def judge(self) -> None:
        if self.claimant:
            self.end([self.claimant])
        else:
            super().judge()

    def bring_back(self, player: PlayerId) -> None:
        super().bring_back(player)
        self.welcome(player)

    def welcome(self, player: PlayerId) -> None:
        self.tell(Dealt(cards=HAND, player=player))

    def table_figures(self, viewer: Viewer) -> Json:
        shown = self.duel or self.last
        return {
            **super().table_figures(viewer),
            "duel": shown and shown.figures(self.names),
            "taker": self.name(self.taker) if self.taker else None,
            "takes": self.takes,
            "ties": self.duel.throws if self.duel else 0,
        }

    def topic(self) -> str:
        if self.after_showdown or (self.duel and self.duel.showdown):
            return "The showdown"
        if self.duel is None:
            return "Three sixes"
        return "Ties" if self.duel.throws else "The throw"

    def board(self, viewer: Viewer) -> Board:
        # No figure: the one that matters is how many sixes each holds, and that is their secret.
        tiles = [self.tile(player, "", "") for player in self.players]
        ties = (
            [f"Ties {self.duel.throws} of {HAND}"] if self.duel and self.duel.throws and not self.duel.showdown else []
        )
        return self.duel_board(tiles, self.topic(), ties)

    def prompts(self) -> Iterator[Prompt]:
        if self.duel is None:
            yield self.challenge_prompt(*self._claims(), self._showdown())
        elif not self.duel.goes_to_the_coin:
            challenger, tie, target = higher_answers(self, Throw)
            lower = [replace(challenger, move=target.move), tie, replace(target, move=challenger.move)]
            yield Prompt("throw", "Who threw lower?", [*lower, levels_answer(self, Throw)])

    def _claims(self) -> Iterator[Answer]:
        if self.after_showdown and self.taker:
            yield Answer(f"{self.name(self.taker)} shows three sixes", Claim(player=self.taker), "main")
        who = Blank("choice", ("player",), "Who has shown three sixes?", self.choices(self.still_in))
        yield Answer("Three sixes!", Claim(player=self.still_in[0]), "minor", blanks=[who])

    def _showdown(self) -> Answer:
        others = [player for player in self.still_in if player != self.turn]
        rival = self.name(others[0]) if len(others) == 1 else "The target"
        results = [Choice("challenger", self.name(self.turn)), Choice("tie", "Tie"), Choice("target", rival)]
        blanks = [Blank("choice", ("result",), "Whose spare card is higher?", results)]
        if len(others) > 1:
            blanks.insert(0, Blank("choice", ("target",), "Who else holds two sixes?", self.choices(others)))
        return Answer("Showdown", Showdown(target=others[0], result="tie"), "minor", blanks=blanks)


class Throw(Throwing):
    do = "throw"
    result: Result | None = None

    def check(self, game: TripleSix) -> None:
        require(not game.current.goes_to_the_coin, "Nothing is left to throw: flip the coin.")
        self.check_levels(game)

    def apply(self, game: TripleSix) -> None:
        game.throw(self)


class Showdown(Throwing):
    do = "showdown"
    target: Seated
    result: Result | None = None

    def check(self, game: TripleSix) -> None:
        game.check_challenge(self.target)
        self.check_levels(game)

    def apply(self, game: TripleSix) -> None:
        game.open_round(self.target)
        game.current.showdown = True
        game.throw(self)


class Claim(Move):
    """The referee's move, since they have seen the three cards."""

    do = "claim"
    player: Seated

    def check(self, game: TripleSix) -> None:
        game.check_between_rounds()
        game.require_in(self.player)

    def apply(self, game: TripleSix) -> None:
        game.claimant = self.player
        game.tell(Claimed(player=self.player))
        game.judge()


TripleSix.moves = Challenge, Throw, Showdown, Claim
