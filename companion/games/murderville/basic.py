"""Basic: throw a card each, and the last player with cards wins."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field

from companion.engine.chance import Request, Value
from companion.engine.corrections import Adjust
from companion.engine.errors import require
from companion.engine.events import Event
from companion.engine.game import About
from companion.engine.model import Count, Names, PlayerId, Seated, Viewer
from companion.engine.moves import Move
from companion.engine.options import Asked
from companion.engine.panels import Board, Pips, Tile
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.games.murderville.armory import Dealt, Reshuffled
from companion.games.murderville.duel import DIRECTION, FAMILY, Challenge, Duel, DuelOptions, TopLevel, Won
from companion.games.murderville.hands import Duellist, HandRules
from companion.games.murderville.throws import SPECIAL_LEVEL, Result, Throwing, higher_answers, levels_answer

Standoff = Literal["fatal", "special"]
STANDOFF_PRIZE: dict[Standoff, int] = {"fatal": 3, "special": 2}


class BasicOptions(DuelOptions):
    deck: Annotated[
        Annotated[int, Field(ge=1, le=9999)] | None,
        Asked("Count the Armory", "Say how many cards are in the box.", low=2, high=999, suggested=54, of_the_box=True),
    ] = None
    top_level: TopLevel = 10
    no_special_standoff: Annotated[
        bool, Asked("No Special Standoff", "A tie at level 6 or more is an ordinary tie.", house_rule=True)
    ] = False
    deal: Annotated[int, Field(ge=1, le=999), Asked("Cards dealt", house_rule=True, low=1, high=20)] = 6


class BasicDuel(Duel):
    throws: int = 0
    standoff: Standoff | None = None
    winner: PlayerId | None = None


class StoodOff(Event):
    kind = "murderville.stood-off"
    standoff: Standoff | None = None

    def words(self, name: Names) -> str:
        return {
            None: "A tie: Basic Standoff. Both throw again.",
            "special": f"A tie at level {SPECIAL_LEVEL} or more.",
            "fatal": "Neither has a card left to throw.",
        }[self.standoff]


D = TypeVar("D", bound=BasicDuel)


class BasicRules(HandRules[Duellist, D], Generic[D]):
    """Basic's rules, over any kind of round: True Killer adds stakes to it."""

    adjustable = {"hand": "hand", "kills": "kills"}

    options: BasicOptions

    @property
    def deal(self) -> int:
        return self.options.deal

    # The round

    def check_throw(self) -> None:
        require(self.current.standoff is None, "It is a standoff: flip the coin.")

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
        return self.coin(f"{self.duel.standoff.title()} Standoff", "The loser is out.")

    def on_chance(self, request: Request, value: Value) -> None:
        self.win(self.coin_winner(value))

    def win(self, winner: PlayerId) -> None:
        self.current.winner = winner
        self.tell(Won(player=winner))
        self.collect(winner)

    def collect(self, winner: PlayerId) -> None:
        duel = self.current
        loser = duel.opponent(winner)
        if duel.standoff or not self.players[loser].hand:
            self.knock_out(loser, winner)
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

    def starves_winner(self, throw: "Throw") -> bool:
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
            require(self.armory.holds(correction.by), "The Armory and the discards do not hold that many cards.")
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
        """A standoff that was called off, or that ended the game, can leave a player with nothing to throw."""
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

    # What is shown

    def hand_tile(self, player: PlayerId, detail: str = "") -> Tile:
        hand = self.players[player].hand
        return self.tile(player, str(hand), "card" if hand == 1 else "cards", Pips("card", hand), detail)

    def topic(self) -> str:
        if self.duel is None:
            return "The challenge"
        return "Standoffs" if self.duel.standoff or self.duel.throws else "The throw"

    def board(self, viewer: Viewer) -> Board:
        return self.duel_board([self.hand_tile(player) for player in self.players], self.topic(), self.armory.facts())

    def prompts(self) -> Iterator[Prompt]:
        if self.duel is None:
            yield self.challenge_prompt()
        elif self.duel.standoff is None:
            yield Prompt("throw", "Who threw higher?", self.throw_answers())

    def throw_answers(self) -> list[Answer]:
        duel = self.current
        challenger, target = self.name(duel.challenger), self.name(duel.target)
        answers = higher_answers(self, Throw)
        results = [Choice("challenger", challenger), Choice("target", target), Choice("tie", "Tie")]
        if self.options.top_level >= SPECIAL_LEVEL and not self.options.no_special_standoff:
            answers.append(Answer("Special tie", Throw(result="special-tie"), "minor"))
            results.append(Choice("special-tie", "Special tie"))
        card_says = [
            Blank("choice", ("result",), "Who wins, by the cards?", [*results, Choice("nobody", "Nobody")]),
            *(Blank("number", ("bonus", name), f"Extra cards for {name}?", high=9) for name in (challenger, target)),
        ]
        return [
            *answers,
            levels_answer(self, Throw),
            Answer("A card says…", Throw(result="nobody", bonus={}), "minor", blanks=card_says),
        ]


class Throw(Throwing):
    do = "throw"
    result: Result | Literal["nobody"] | None = None
    bonus: dict[Seated, Count] | None = None

    def check(self, game: BasicRules[Any]) -> None:
        game.check_throw()
        self.check_levels(game)
        if self.bonus:
            require(set(self.bonus) <= set(game.current.pair), "Only the two who throw can draw bonus cards.")
            require(not game.starves_winner(self), "That bonus would leave the winner with nothing to draw.")

    def apply(self, game: BasicRules[Any]) -> None:
        game.tell(self.event(*game.current.pair))
        game.throw(self.higher, self.bonus or {})


class LeadChallenge(Challenge):
    # Who throws first. It changes nothing in Basic.
    lead: Literal["challenger", "target"] = "target"


class Basic(BasicRules[BasicDuel]):
    about = About(
        "basic",
        "Basic Bitch",
        "Throw a card each. The last player with cards wins. Luck 66%.",
        help=("murderville-basic", "murderville"),
        family=FAMILY,
        mild_title="Basic",
        direction=DIRECTION,
    )

    def new_duel(self, challenger: PlayerId, target: PlayerId) -> BasicDuel:
        return BasicDuel(challenger=challenger, target=target)


Basic.moves = LeadChallenge, Throw
