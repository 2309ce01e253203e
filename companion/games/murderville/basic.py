"""Basic: throw a card each, and the last player with cards wins."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field

from companion.engine.chance import Request, Value
from companion.engine.corrections import Adjust
from companion.engine.errors import require
from companion.engine.events import Event
from companion.engine.game import About
from companion.engine.messages import Message, Text, message, plural, plural_in_context
from companion.engine.model import Count, Names, PlayerId, Seated, Viewer
from companion.engine.moments import Moment
from companion.engine.moves import Move
from companion.engine.options import Asked
from companion.engine.panels import Board, Pips, Side, Tile
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.games.murderville.events import Dealt, Reshuffled, Won, tie_moment
from companion.games.murderville.moves import Challenge, Throwing
from companion.games.murderville.prompts import (
    HIGHER,
    Ask,
    Outcomes,
    challenge_prompt,
    higher_wins,
    levels_answer,
    reporters,
    throw_prompts,
)
from companion.games.murderville.rules import HandRules
from companion.games.murderville.state import (
    DIRECTION,
    FAMILY,
    SPECIAL_LEVEL,
    Duel,
    Duellist,
    DuelOptions,
    Result,
    TopLevel,
)
from companion.games.murderville.view import (
    HandView,
    MurdervilleView,
    armory_facts,
    awaiting_throw,
    duel_panel,
    duel_side,
    player_tile,
    player_view,
    round_board,
    table_view,
)

Standoff = Literal["fatal", "special"]
STANDOFF_PRIZE: dict[Standoff, int] = {"fatal": 3, "special": 2}
STANDOFF_TITLE: dict[Standoff, Text] = {"fatal": message("Fatal Standoff"), "special": message("Special Standoff")}


class BasicOptions(DuelOptions):
    deck: Annotated[
        Annotated[int, Field(ge=1, le=9999)] | None,
        Asked(
            message("Count the Armory"),
            message("Say how many cards are in the box."),
            low=2,
            high=999,
            suggested=54,
            of_the_box=True,
        ),
    ] = None
    top_level: TopLevel = 10
    no_special_standoff: Annotated[
        bool,
        Asked(message("No Special Standoff"), message("A tie at level 6 or more is an ordinary tie."), house_rule=True),
    ] = False
    deal: Annotated[int, Field(ge=1, le=999), Asked(message("Cards dealt"), house_rule=True, low=1, high=20)] = 6


class BasicDuel(Duel):
    throws: int = 0
    standoff: Standoff | None = None
    winner: PlayerId | None = None


D = TypeVar("D", bound=BasicDuel)


class BasicRules(HandRules[Duellist, D], Generic[D]):
    """Basic's rules, for any kind of round, so that True Killer can add stakes to it."""

    adjustable = {"hand": message("hand"), "kills": message("kills")}

    options: BasicOptions

    @property
    def deal(self) -> int:
        return self.options.deal

    # The round

    def check_throw(self) -> None:
        require(self.current.standoff is None, message("It is a standoff: flip the coin."))

    def throw(self, result: str, bonus: dict[PlayerId, int]) -> None:
        duel = self.current
        duel.throws += 1
        for player in duel.pair:
            self.players[player].hand -= 1
            self.armory.discard += 1
        for player in duel.pair:
            self.draw(player, bonus.get(player, 0))
        empty = self.empty_handed
        if result == "nobody":
            self.nobody_wins()
        elif result in ("challenger", "target"):
            self.win(duel.side(result))
        elif len(empty) == 2:
            self.stand_off("fatal")
        elif result == "special-tie" and not self.options.no_special_standoff:
            self.stand_off("special")
        elif empty:
            self.win(duel.opponent(empty[0]))
        else:
            self.tell(StoodOff())

    def nobody_wins(self) -> None:
        duel = self.current
        empty = self.empty_handed
        if len(empty) == 2:
            self.stand_off("fatal")
            return
        self.tell(Won(player=None))
        for player in empty:
            self.knock_out(player, duel.opponent(player))
        self.close_round()

    def stand_off(self, standoff: Standoff) -> None:
        self.current.standoff = standoff
        self.tell(StoodOff(standoff=standoff))

    def requests(self) -> Sequence[Request]:
        if self.duel is None or self.duel.standoff is None or self.duel.winner:
            return ()
        return self.coin(STANDOFF_TITLE[self.duel.standoff], message("The loser is out."))

    def on_chance(self, request: Request, value: Value) -> None:
        self.win(self.coin_winner(value, fatal=True))

    def win(self, winner: PlayerId) -> None:
        self.current.winner = winner
        self.players[winner].rounds_won += 1
        if self.current.standoff is None:
            self.tell(Won(player=winner))
        self.collect(winner)

    def collect(self, winner: PlayerId) -> None:
        duel = self.current
        loser = duel.opponent(winner)
        if duel.standoff or not self.players[loser].hand:
            self.knock_out(loser, winner, announced=duel.standoff is not None)
            self.discard_hand(loser)
        if duel.standoff is None:
            self.draw(winner, 1)
        elif len(self.still_in) > 1:
            self.draw(winner, STANDOFF_PRIZE[duel.standoff])
        self.close_round()

    def hand_out(self, player: PlayerId, owed: int) -> int:
        if self.armory.short_of(owed):
            self.armory.reshuffle()
            self.tell(Reshuffled())
        return super().hand_out(player, owed)

    def starves_winner(self, throw: Throw) -> bool:
        """Would the bonus cards empty the armory and leave the winner with an empty hand?"""
        if self.armory.holds(sum((throw.bonus or {}).values()) + 1):
            return False
        after = self.copied()
        throw.apply(after)
        if after.duel is not None:
            return False
        return any(not after.players[player].hand and not after.players[player].out for player in self.current.pair)

    # Corrections

    def check_correction(self, correction: Move) -> None:
        if isinstance(correction, Adjust) and correction.figure == "hand":
            self.require_in(correction.player)
            require(
                self.armory.holds(correction.by), message("The Armory and the discards do not hold that many cards.")
            )
        super().check_correction(correction)

    def adjust(self, player: PlayerId, figure: str, by: int) -> None:
        super().adjust(player, figure, by)
        if figure == "hand":
            self.account_for(player, figure, by)
            if by and not self.hand(player):
                self.put_out(player)
                self.knock_out(player, None)

    def put_out(self, player: PlayerId) -> None:
        duellists = self.duel.pair if self.duel and player in self.duel.pair else ()
        super().put_out(player)
        self.rearm(duellists)

    def give_turn(self, player: PlayerId) -> None:
        duellists = self.duel.pair if self.duel else ()
        super().give_turn(player)
        self.rearm(duellists)

    def rearm(self, duellists: Sequence[PlayerId]) -> None:
        """Give a card to any of these who has none, as can happen after a standoff that was cut short."""
        for player in duellists:
            if not self.players[player].out and not self.players[player].hand:
                self.draw(player, 1)
                if not self.players[player].hand:
                    self.knock_out(player, None)

    def bring_back(self, player: PlayerId) -> None:
        super().bring_back(player)
        # It is nobody's turn once corrections have put everyone out.
        self.turn = self.turn or player
        if self.duel is None:
            self.rearm(self.still_in)

    def welcome(self, player: PlayerId) -> None:
        self.tell(Dealt(cards=self.hand_out(player, self.options.deal), player=player))


class LeadChallenge(Challenge):
    # Who throws first. It changes nothing in Basic.
    lead: Literal["challenger", "target"] = "target"


class Throw(Throwing):
    do, noun = "throw", message("throw")
    result: Result | Literal["nobody"] | None = None
    bonus: dict[Seated, Count] | None = None

    def check(self, game: BasicRules[Any]) -> None:
        game.check_throw()
        self.check_levels(game)
        if self.bonus:
            require(set(self.bonus) <= set(game.current.pair), message("Only the two who throw can draw bonus cards."))
            require(not game.starves_winner(self), message("That bonus would leave the winner with nothing to draw."))

    def apply(self, game: BasicRules[Any]) -> None:
        game.tell(self.event(*game.current.pair))
        game.throw(self.higher, self.bonus or {})


class StoodOff(Event):
    kind = "murderville.stood-off"
    standoff: Standoff | None = None

    def sentence(self, names: Names) -> Message:
        return {
            None: message("A tie. Both throw again."),
            "special": message("A tie at level {level} or more goes to the coin.", level=SPECIAL_LEVEL),
            "fatal": message("Neither has a card left to throw, so the coin decides."),
        }[self.standoff]

    def moments(self, names: Names) -> Sequence[Moment]:
        if self.standoff is None:
            return tie_moment(message("Both throw again."))
        return [Moment("strike", STANDOFF_TITLE[self.standoff], self.words(names))]


def open_prompts(game: BasicRules[Any]) -> Iterator[Prompt]:
    if game.duel is None:
        yield challenge_prompt(game)
    elif game.duel.standoff is None:
        yield from basic_throw_prompts(game)


def basic_throw_prompts(game: BasicRules[Any], hint: Text = "") -> Iterator[Prompt]:
    power = _card_power(game)
    links = [levels_answer(game, Throw), power]
    yield from throw_prompts(game, HIGHER, _outcomes(game), links, hint, again=game.current.throws > 0)
    for player in reporters(game):
        yield Prompt(Ask.MORE, "", [replace(power, style="plain")], owner=player, seat_only=True, aside=True)


def _has_special_standoff(game: BasicRules[Any]) -> bool:
    return game.options.top_level >= SPECIAL_LEVEL and not game.options.no_special_standoff


def _outcomes(game: BasicRules[Any]) -> Outcomes:
    plain, (challenger, target) = higher_wins(game, Throw), game.current.pair

    def losing(player: PlayerId, answer: Answer) -> Answer:
        sure = message("Did you lose with your last card? That puts you out.")
        return replace(answer, confirm_on_seat=sure) if game.hand(player) == 1 else answer

    tie = replace(plain.tie, blanks=[*_level_of_the_tie(game)])
    return Outcomes(losing(target, plain.challenger_wins), tie, losing(challenger, plain.target_wins))


def _level_of_the_tie(game: BasicRules[Any]) -> Iterator[Blank]:
    """It is not asked if both throw their last card, since that is a Fatal Standoff at any level."""
    last = [player for player in game.current.pair if game.hand(player) == 1]
    if _has_special_standoff(game) and len(last) < 2:
        lower = message("{player} is out of cards", player=game.name(last[0])) if last else message("Both throw again")
        choices = [
            Choice("tie", message("No"), lower),
            Choice("special-tie", message("Yes"), message("The coin decides")),
        ]
        yield Blank(
            "choice", ("result",), message("Are the cards level {level} or more?", level=SPECIAL_LEVEL), choices
        )


def _card_power(game: BasicRules[Any]) -> Answer:
    duel = game.current
    results = [
        Choice("challenger", game.name(duel.challenger), player=duel.challenger),
        Choice("target", game.name(duel.target), player=duel.target),
        Choice("tie", message("Tie")),
    ]
    if _has_special_standoff(game):
        results.append(Choice("special-tie", message("Tie at {level} or more", level=SPECIAL_LEVEL)))
    blanks = [
        Blank("choice", ("result",), message("Who wins the throw?"), [*results, Choice("nobody", message("Nobody"))]),
        *(
            Blank("number", ("bonus", name), message("How many extra cards does {player} draw?", player=name), high=9)
            for name in map(game.name, duel.pair)
        ),
    ]
    return Answer(message("Use a power"), Throw(result="nobody", bonus={}), "minor", blanks=blanks)


class BasicView(MurdervilleView):
    players: Mapping[Seated, HandView]


def view(game: BasicRules[Any], viewer: Viewer) -> BasicView:
    players = {player: player_view(HandView, game, player) for player in game.players}
    return table_view(BasicView, game, game.armory, players=players)


def board(game: BasicRules[Any], viewer: Viewer) -> Board:
    tiles = [hand_tile(game, player) for player in game.players]
    panel = duel_panel(game, lambda player: hand_side(game, player), alarm=last_cards(game))
    waiting = awaiting_throw(game, game.duel.throws > 0) if game.duel else None
    return round_board(game, tiles, armory_facts(game.armory), panel, basic_topic(game), waiting)


def hand_side(game: BasicRules[Any], player: PlayerId) -> Side:
    hand = game.hand(player)
    return duel_side(game.current, player, hand, plural("card in hand", "cards in hand", hand))


def last_cards(game: BasicRules[Any]) -> Text:
    """A warning of who goes out if they lose the coming throw."""
    duel = game.duel
    desperate = [player for player in duel.pair if game.hand(player) == 1] if duel and not duel.winner else []
    if len(desperate) == 1:
        return message("{player} has one card left, and must win.", player=game.name(desperate[0]))
    return message("Both have one card left, so the loser is out.") if desperate else ""


def hand_tile(game: BasicRules[Any], player: PlayerId, detail: Text = "") -> Tile:
    hand = game.hand(player)
    return player_tile(
        game, player, hand, plural_in_context("under a number", "card", "cards", hand), Pips("card", hand), detail
    )


def basic_topic(game: BasicRules[Any]) -> str:
    if game.duel is None:
        return "The challenge"
    return "Standoffs" if game.duel.standoff or game.duel.throws else "The throw"


class Basic(BasicRules[BasicDuel]):
    about = About(
        "basic",
        message("Basic Bitch"),
        message("Throw a card each. The last player with cards wins. Luck 66%."),
        help=("murderville-basic", "murderville"),
        family=FAMILY,
        mild_title=message("Basic"),
        direction=DIRECTION,
    )
    moves = LeadChallenge, Throw
    prompts, view_for, board = open_prompts, view, board

    def new_duel(self, challenger: PlayerId, target: PlayerId) -> BasicDuel:
        return BasicDuel(challenger=challenger, target=target)
