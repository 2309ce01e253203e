"""What Assassin's Greed and Blind Bastard share: cards won go on a pile, and the biggest pile wins."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Generic, TypeVar

from pydantic import Field

from companion.engine.chance import Contest, Request, Value
from companion.engine.corrections import Adjust, GiveTurn
from companion.engine.errors import require
from companion.engine.events import Event
from companion.engine.model import Json, Model, Names, Natural, PlayerId, Viewer
from companion.engine.moves import Move
from companion.engine.options import Asked
from companion.engine.panels import Badge, Board, Pips, Tile
from companion.engine.words import counted, listed
from companion.games.murderville.duel import CoinFell, Duel, DuelOptions, TopLevel, Won
from companion.games.murderville.hands import Duellist, HandRules


class PileOptions(DuelOptions):
    deck: Annotated[
        int, Field(ge=1, le=9999), Asked("Cards in the box", low=3, high=999, suggested=54, of_the_box=True)
    ]
    top_level: TopLevel = 10


class Collector(Duellist):
    pile: Natural = 0
    unplayed: int = 0  # the hand that joined the pile at the count, which comes back if play goes on


class PileDuel(Duel):
    played: dict[PlayerId, int] = {}  # the cards on the table
    tied: bool = False  # and so it goes to the coin
    winner: PlayerId | None = None
    drawn: list[tuple[PlayerId, int]] = []  # in the order of drawing

    @property
    def spoils(self) -> int:
        return sum(self.played.values())

    def figures(self, name: Names) -> Json:
        return {
            **super().figures(name),
            "cards": [self.played.get(player, 0) for player in self.pair],
            "coin": self.tied,
            "winner": self.winner and name[self.winner],
            "drawn": [{"player": name[player], "cards": cards} for player, cards in self.drawn],
        }


class Tally(Model):
    """The count at the end. It outlasts the game, so that a correction does not reopen a tie that was broken."""

    last_turn: PlayerId | None
    leaders: list[PlayerId] = []
    spin_off: Contest | None = None
    winner: PlayerId | None = None


class TookSpoils(Event):
    kind, tone = "murderville.took-spoils", "instruction"
    player: PlayerId
    cards: int

    def words(self, name: Names) -> str:
        return f"{name[self.player]}, put the {self.cards} cards on your pile."


class RanOut(Event):
    kind, tone, cue = "murderville.ran-out", "note", "out"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} has no cards left to play."


class ArmoryEmptied(Event):
    kind = "murderville.armory-emptied"

    def words(self, name: Names) -> str:
        return "That empties the Armory: nobody draws again."


class CalledOff(Event):
    kind, tone = "murderville.called-off", "instruction"

    def words(self, name: Names) -> str:
        return "The round is called off: both take back their cards."


class PiledHand(Event):
    kind, tone = "murderville.piled-hand", "instruction"
    player: PlayerId
    cards: int
    back: bool = False

    def words(self, name: Names) -> str:
        who, cards = name[self.player], counted(self.cards, "card")
        return (
            f"{who}, take {cards} back from your pile." if self.back else f"{who}, add your last {cards} to your pile."
        )


class Counted(Event):
    kind = "murderville.counted"
    leaders: list[PlayerId]
    cards: int

    def words(self, name: Names) -> str:
        who, cards = listed(name[player] for player in self.leaders), counted(self.cards, "card")
        return f"{who} {'has' if len(self.leaders) == 1 else 'tie for'} the biggest pile, with {cards}."


P = TypeVar("P", bound=Collector)
D = TypeVar("D", bound=PileDuel)


class PileRules(HandRules[P, D], Generic[P, D]):
    options: PileOptions
    last: D | None = None  # the round just settled, which stays on the board until the next
    tally: Tally | None = None
    tallies: int = 0  # each has a coin or spins of its own

    # What a style fills in

    @property
    def unplayed_cards_score(self) -> bool:
        raise NotImplementedError

    def settle(self, winner: PlayerId) -> None:
        """What follows the spoils: at the least, the two draw."""
        raise NotImplementedError

    def topic(self) -> str:
        raise NotImplementedError

    # The round

    def check_between_rounds(self) -> None:
        self.check_playing()
        super().check_between_rounds()

    def check_playing(self) -> None:
        require(self.tally is None, "Play is over, and the piles have been counted.")

    @property
    def current(self) -> D:
        self.check_playing()
        return super().current

    def open_round(self, target: PlayerId) -> None:
        self.last = None
        super().open_round(target)

    def draw(self, player: PlayerId, owed: int) -> None:
        if owed > 0 and self.armory.cards:
            self.current.drawn.append((player, min(owed, self.armory.cards)))
            super().draw(player, owed)
            if not self.armory.cards:
                self.tell(ArmoryEmptied())

    def check_holds(self, player: PlayerId, cards: int) -> None:
        require(cards <= self.hand(player), f"{self.name(player)} has {counted(self.hand(player), 'card')} in hand.")

    def play_cards(self, player: PlayerId, cards: int) -> None:
        played = self.current.played
        self.players[player].hand -= cards
        played[player] = played.get(player, 0) + cards

    def win(self, winner: PlayerId) -> None:
        duel = self.current
        duel.winner, self.last = winner, duel
        self.players[winner].pile += duel.spoils
        self.tell(Won(player=winner))
        self.tell(TookSpoils(player=winner, cards=duel.spoils))
        self.settle(winner)
        for player in self.empty_handed:
            self.run_out(player)
        self.close_round()

    def run_out(self, player: PlayerId) -> None:
        self.players[player].out = True
        self.players[player].discarded = 0
        self.tell(RanOut(player=player))

    def close_round(self) -> None:
        self.duel = None
        self.judge()
        if self.tally is None:
            self.round += 1
            self.pass_turn()

    # The count

    @property
    def played_out(self) -> bool:
        return len(self.still_in) < 2

    def judge(self) -> None:
        if self.tally and not self.played_out:
            self.play_on(self.tally)
        if self.duel is None and self.played_out:
            self.count_piles()

    def count_piles(self) -> None:
        tally = self.tally = self.tally or Tally(last_turn=self.turn)
        self.turn = None
        for player, seated in self.players.items():
            if seated.hand and self.unplayed_cards_score:
                self.tell(PiledHand(player=player, cards=seated.hand))
                seated.pile, seated.unplayed, seated.hand = seated.pile + seated.hand, seated.unplayed + seated.hand, 0
        piles = {player: seated.pile for player, seated in self.players.items() if not seated.left}
        biggest = max(piles.values(), default=0)
        leaders = [player for player, pile in piles.items() if pile == biggest]
        if leaders != tally.leaders:
            self.tallies += 1
            tally.leaders, tally.winner = leaders, None
            tally.spin_off = Contest(players=leaders) if len(leaders) > 2 else None
        if leaders:
            self.tell(Counted(leaders=leaders, cards=biggest))
        if tally.winner or len(leaders) < 2:
            self.end([tally.winner] if tally.winner else leaders)

    def play_on(self, tally: Tally) -> None:
        """A correction has reopened the game."""
        self.tally = None
        self.round += 1
        for player, seated in self.players.items():
            back = 0 if seated.out else min(seated.unplayed, seated.pile)
            seated.hand, seated.pile, seated.unplayed = seated.hand + back, seated.pile - back, 0
            if back:
                self.tell(PiledHand(player=player, cards=back, back=True))
            elif not seated.hand and not seated.out:
                self.run_out(player)
        self.turn = self.turn or self.seats_after(tally.last_turn)[0]

    def requests(self) -> Sequence[Request]:
        tally = self.tally
        if tally is None:
            return self.coin("A tie", "The winner takes the cards.") if self.duel and self.duel.tied else ()
        if self.over:
            return ()
        if tally.spin_off:
            return tally.spin_off.requests("piles", self.tallies, "Equal piles", "The highest spin wins the game.")
        life, death = tally.leaders
        hint = f"Life favours {self.name(life)}, Death {self.name(death)}. The winner takes the game."
        return [Request("coin", "piles", self.tallies, question="Equal piles", hint=hint, favours=(life, death))]

    def on_chance(self, request: Request, value: Value) -> None:
        tally = self.tally
        if tally is None:
            self.win(self.coin_winner(value))
            return
        if tally.spin_off:
            tally.winner = tally.spin_off.record(request.by, value)
        else:
            tally.winner = tally.leaders[0 if value == "life" else 1]
            self.tell(CoinFell(face=str(value), winner=tally.winner))
        if tally.winner:
            self.end([tally.winner])

    # Corrections. Only they discard, and the discards are never shuffled back.

    def check_correction(self, correction: Move) -> None:
        if isinstance(correction, Adjust) and correction.figure in ("hand", "pile"):
            seated = self.players[correction.player]
            require(not seated.left, f"{seated.name} has left.")
            require(self.armory.holds(correction.by), "Not that many cards are spare: take them from someone first.")
        elif isinstance(correction, GiveTurn) and len(self.still_in) < 2:
            self.check_playing()
        super().check_correction(correction)

    def adjust(self, player: PlayerId, figure: str, by: int) -> None:
        super().adjust(player, figure, by)
        if figure in ("hand", "pile"):
            self.account_for(player, figure, by, discards_first=True)
        if figure != "hand" or not by:
            return
        if not self.hand(player) and self.duel and player in self.duel.pair:
            self.call_off()
        if self.hand(player):
            self.players[player].out = False
        else:
            self.run_out(player)

    def call_off(self) -> None:
        for player, cards in self.current.played.items():
            self.players[player].hand += cards
        self.tell(CalledOff())
        super().call_off()

    def welcome(self, player: PlayerId) -> None:
        self.deal_in(player, self.deal)

    # What is shown

    def figures(self, player: PlayerId, viewer: Viewer) -> Json:
        return {"pile": self.players[player].pile, **super().figures(player, viewer)}

    @property
    def tied_for_the_game(self) -> list[PlayerId]:
        if self.tally is None or self.over:
            return []
        return self.tally.spin_off.players if self.tally.spin_off else self.tally.leaders

    def table_figures(self, viewer: Viewer) -> Json:
        shown = self.duel or self.last
        return {
            **super().table_figures(viewer),
            "duel": shown and shown.figures(self.names),
            "played": {self.name(player): cards for player, cards in self.duel.played.items()} if self.duel else {},
            "tied": [self.name(player) for player in self.tied_for_the_game],
            "tie_break": ("spinner" if self.tally.spin_off else "coin") if self.tally and not self.over else None,
        }

    def pile_tile(self, player: PlayerId, *badges: Badge) -> Tile:
        seated = self.players[player]
        tile = self.tile(player, "", "")
        standing = [Badge("tied", "accent")] if player in self.tied_for_the_game else []
        won = self.outcome is not None and player in self.outcome.winners
        if won:
            standing = [Badge("won the tie" if self.tally and self.tally.winner == player else "winner", "accent")]
        counted_out = self.tally is not None and not seated.left
        held = f"{seated.hand} {'unplayed' if self.tally else 'in hand'}" if seated.hand else ""
        # A player who is out can still win, so their pile stays in sight.
        others = [badge for badge in tile.badges if not (counted_out and badge.text == "out")]
        return replace(
            tile,
            figure=str(seated.pile),
            unit="won",
            pips=Pips("card", seated.hand) if seated.hand and not self.tally and not self.over else None,
            detail=held,
            badges=[*standing, *badges, *others],
            mark="turn" if won else None if counted_out else tile.mark,
        )

    def facts(self) -> list[str]:
        if self.tally or self.over:
            return []
        spoils = [f"{self.duel.spoils} on the table"] if self.duel and self.duel.spoils else []
        discards = [f"Discards {self.armory.discard}"] if self.armory.discard else []
        return [f"Armory {self.armory.cards or 'empty'}", *discards, *spoils]

    def board(self, viewer: Viewer) -> Board:
        tiles = [self.pile_tile(player) for player in self.players]
        if self.tally:
            return Board(tiles, "the count", self.facts(), "The count")
        return self.duel_board(tiles, self.topic(), self.facts())
