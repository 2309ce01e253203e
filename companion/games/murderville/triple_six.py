"""Triple 6: the lower card takes the higher, and three sixes win."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from companion.engine.chance import Request, Value
from companion.engine.errors import require
from companion.engine.events import Event
from companion.engine.game import About
from companion.engine.messages import Message, listed, message, number, plural
from companion.engine.model import Names, PlayerId, Seated, Viewer
from companion.engine.moments import Moment
from companion.engine.moves import Move
from companion.engine.options import Asked
from companion.engine.panels import Board, Side
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.games.murderville.events import Dealt, Drew, tie_moment
from companion.games.murderville.moves import Challenge, Throwing
from companion.games.murderville.prompts import Ask, Wording, challenge_prompt, levels_answer, outcomes, throw_prompts
from companion.games.murderville.rules import AnyStyle, Murderville, check_deck, higher_side
from companion.games.murderville.state import DIRECTION, FAMILY, Contender, Duel, DuelOptions, Result, TopLevel
from companion.games.murderville.view import (
    DuelView,
    MurdervilleView,
    PlayerView,
    awaiting_throw,
    duel_panel,
    duel_side,
    player_tile,
    player_view,
    round_board,
    table_view,
)

HAND = 3
SIX = 6
LOWER = Wording(
    message("Who threw lower?"), message("Throw down!"), message("I threw lower"), message("{player} threw lower")
)


class TripleSixOptions(DuelOptions):
    top_level: TopLevel = 10
    high_cards_are_sixes: Annotated[
        bool, Asked(message("Levels above 6 count as sixes"), message("So an 8 against a 6 is a tie."), house_rule=True)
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


class TripleSixRules(Murderville[Contender, SixDuel]):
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
        self.players[winner].rounds_won += 1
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
        self.players[taker].cards_taken += duel.throws
        if all(duel.thrown):
            self.takes = sorted((level for pair in duel.thrown for level in pair or ()), reverse=True)[: duel.throws]
        self.tell(Took(player=taker, cards=duel.throws, levels=self.takes))
        self.tell(Drew(player=duel.opponent(taker), cards=duel.throws))
        self.settle(taker)

    def take_six(self, taker: PlayerId) -> None:
        self.taker, self.takes, loser = taker, [SIX], self.current.opponent(taker)
        self.players[taker].cards_taken += 1
        self.tell(TookSix(winner=taker, loser=loser))
        self.tell(Refilled(player=loser))
        self.settle(taker)

    def requests(self) -> Sequence[Request]:
        if self.duel is None or not self.duel.goes_to_the_coin:
            return ()
        if self.duel.showdown:
            return self.coin(message("Showdown"), message("The winner takes a 6."))
        return self.coin(message("Fatal Standoff"), message("The loser is out."))

    def on_chance(self, request: Request, value: Value) -> None:
        winner = self.coin_winner(value, fatal=not self.current.showdown)
        if self.current.showdown:
            self.take_six(winner)
            return
        self.knock_out(self.current.opponent(winner), winner, announced=True)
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


class Throw(Throwing):
    do, noun = "throw", message("throw")
    result: Result | None = None

    def check(self, game: TripleSixRules) -> None:
        require(not game.current.goes_to_the_coin, message("Nothing is left to throw: flip the coin."))
        self.check_levels(game)

    def apply(self, game: TripleSixRules) -> None:
        game.throw(self)


class Showdown(Throwing):
    do, noun = "showdown", message("showdown")
    target: Seated
    result: Result | None = None

    def open_to(self, game: AnyStyle, player: PlayerId) -> bool:
        return game.options.players_report and player == game.turn

    def check(self, game: TripleSixRules) -> None:
        game.check_challenge(self.target)
        self.check_levels(game)

    def apply(self, game: TripleSixRules) -> None:
        game.open_round(self.target)
        game.current.showdown = True
        game.throw(self)


class Claim(Move):
    """The referee's move, since they have seen the three cards. If the players report, the table has seen them."""

    do, noun = "claim", message("claim")
    player: Seated

    def open_to(self, game: TripleSixRules, player: PlayerId) -> bool:
        return game.options.players_report and player == self.player

    def check(self, game: TripleSixRules) -> None:
        game.check_between_rounds()
        game.require_in(self.player)

    def apply(self, game: TripleSixRules) -> None:
        game.claimant = self.player
        game.tell(Claimed(player=self.player))
        game.judge()


class Tied(Event):
    kind = "triple-6.tied"
    ties: int
    showdown: bool = False

    def sentence(self, names: Names) -> Message:
        if self.showdown:
            return message("The spare cards tie.")
        if self.ties == HAND:
            return message("A third tie: neither has a card left to throw.")
        if self.ties == 1:
            return message("A tie. Both throw again.")
        return message("A second tie. Both throw their last card.")

    def moments(self, names: Names) -> Sequence[Moment]:
        if self.showdown or self.ties == HAND:
            return tie_moment(message("Nothing is left to throw, so the coin decides."))
        return tie_moment(message("Both throw again."))


class Took(Event):
    kind, tone = "triple-6.took", "headline"
    player: PlayerId
    cards: int
    levels: list[int] | None = None

    def sentence(self, names: Names) -> Message:
        if self.levels:
            return plural(
                "{player} takes the {levels}",
                "{player} takes the {levels}",
                len(self.levels),
                levels=listed(map(number, self.levels)),
            )
        return plural("{player} takes the higher card", "{player} takes the {count} highest cards", self.cards)


class TookSix(Event):
    kind, tone = "triple-6.took-six", "headline"
    says = message("{winner} takes a 6 from {loser}")
    winner: PlayerId
    loser: PlayerId


class Refilled(Event):
    kind, tone = "triple-6.refilled", "instruction"
    says = plural("{player}, draw back up to {count} card.", "{player}, draw back up to {count} cards.", HAND)
    player: PlayerId


class Claimed(Event):
    kind, tone = "triple-6.claimed", "headline"
    says = message("{player} shows three sixes")
    player: PlayerId


def open_prompts(game: TripleSixRules) -> Iterator[Prompt]:
    if game.duel is None:
        reporting = game.options.players_report
        yield replace(challenge_prompt(game, *_claims(game), _showdown(game)), referee_only=reporting)
        if reporting:
            yield replace(challenge_prompt(game, _showdown(game)), key=Ask.OWN_CHALLENGE, seat_only=True)
            yield from map(_own_claim, game.still_in)
    elif not game.duel.goes_to_the_coin:
        # A throw's result names the higher card, and here the lower one wins.
        given = outcomes(game, Throw(result="target"), Throw(result="tie"), Throw(result="challenger"))
        yield from throw_prompts(game, LOWER, given, [levels_answer(game, Throw)], again=game.duel.throws > 0)


def _own_claim(player: PlayerId) -> Prompt:
    """Every phone has it, so it tells nobody who holds sixes."""
    shown = Answer(message("Everyone has seen them"), Claim(player=player), "main")
    question, hint = message("I have three sixes!"), message("Show them to the table first. This ends the game.")
    return Prompt(Ask.CLAIM, question, [shown], hint, player, seat_only=True, aside=True, at_hand=True)


def _claims(game: TripleSixRules) -> Iterator[Answer]:
    if game.after_showdown and game.taker:
        yield Answer(
            message("{player} shows three sixes", player=game.name(game.taker)), Claim(player=game.taker), "main"
        )
    who = Blank("choice", ("player",), message("Who has shown three sixes?"), game.choices(game.still_in))
    yield Answer(message("Three sixes!"), Claim(player=game.still_in[0]), "minor", blanks=[who])


def _showdown(game: TripleSixRules) -> Answer:
    others = [player for player in game.still_in if player != game.turn]
    rival = game.name(others[0]) if len(others) == 1 else message("The other player")
    results = [
        Choice("challenger", game.name(game.turn), player=game.turn),
        Choice("tie", message("Tie")),
        Choice("target", rival),
    ]
    blanks = [Blank("choice", ("result",), message("Whose spare card is higher?"), results)]
    if len(others) > 1:
        blanks.insert(0, Blank("choice", ("target",), message("Who else holds two sixes?"), game.choices(others)))
    return Answer(message("Showdown"), Showdown(target=others[0], result="tie"), "minor", blanks=blanks)


class SixDuelView(DuelView):
    showdown: bool
    thrown: list[list[int] | None]


class TripleSixView(MurdervilleView):
    duel: SixDuelView | None  # the round in progress, or the one just settled
    taker: Seated | None
    takes: list[int] | None
    ties: int


def view(game: TripleSixRules, viewer: Viewer) -> TripleSixView:
    players = {player: player_view(PlayerView, game, player) for player in game.players}
    shown, ties = game.duel or game.last, game.duel.throws if game.duel else 0
    return table_view(TripleSixView, game, players=players, duel=shown and SixDuelView.of(shown), ties=ties)


def board(game: TripleSixRules, viewer: Viewer) -> Board:
    # The tiles have no figure: the one that matters is how many sixes each holds, and that is their secret.
    tiles = [player_tile(game, player) for player in game.players]
    ties = game.duel.throws if game.duel and not game.duel.showdown else 0
    facts = [message("Ties {ties} of {most}", ties=ties, most=HAND)] if ties else []
    stakes = plural("The lower card takes the higher.", "The lower card takes the {count} highest.", ties + 1)
    alarm = message("One more tie, and the coin puts someone out.") if ties == HAND - 1 else ""
    panel = duel_panel(game, lambda player: _throwing_side(game.current, player), stakes, alarm)
    return round_board(game, tiles, facts, panel, _topic(game), awaiting_throw(game, ties > 0) if game.duel else None)


def _throwing_side(duel: SixDuel, player: PlayerId) -> Side:
    levels = [pair[duel.pair.index(player)] for pair in duel.thrown if pair]
    return duel_side(duel, player, None, *(message("level {level}", level=level) for level in levels))


def _topic(game: TripleSixRules) -> str:
    if game.after_showdown or (game.duel and game.duel.showdown):
        return "The showdown"
    if game.duel is None:
        return "Three sixes"
    return "Ties" if game.duel.throws else "The throw"


class TripleSix(TripleSixRules):
    about = About(
        "triple-6",
        message("Triple 6"),
        message("The lower card takes the higher. Three sixes win. Luck 35%."),
        help=("murderville-triple-6", "murderville"),
        family=FAMILY,
        direction=DIRECTION,
    )
    moves = Challenge, Throw, Showdown, Claim
    prompts, view_for, board = open_prompts, view, board
