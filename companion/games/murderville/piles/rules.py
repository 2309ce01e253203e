"""How a round is won, how the piles are counted, and what corrections do to them."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from companion.engine.chance import Contest, Request, Value
from companion.engine.corrections import Adjust, GiveTurn
from companion.engine.errors import require
from companion.engine.messages import message, plural
from companion.engine.model import PlayerId
from companion.engine.moves import Move
from companion.games.murderville.events import CoinFell, Won
from companion.games.murderville.piles.events import ArmoryEmptied, CalledOff, Counted, PiledHand, RanOut, TookSpoils
from companion.games.murderville.piles.state import Collector, PileDuel, PileOptions, Tally
from companion.games.murderville.rules import HandRules

P = TypeVar("P", bound=Collector)
D = TypeVar("D", bound=PileDuel)


class PileRules(HandRules[P, D], Generic[P, D]):
    options: PileOptions
    last: D | None = None  # the round just settled, which stays on the board until the next
    tally: Tally | None = None
    tallies: int = 0  # how many there have been, so that each has its own coin or spins

    # What a style fills in

    @property
    def unplayed_cards_score(self) -> bool:
        raise NotImplementedError

    def settle(self, winner: PlayerId) -> None:
        """What happens once the winner has taken the cards. At the least, both players draw."""
        raise NotImplementedError

    # The round

    def check_between_rounds(self) -> None:
        self.check_playing()
        super().check_between_rounds()

    def check_playing(self) -> None:
        require(self.tally is None, message("Play is over, and the piles have been counted."))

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
        hand = self.hand(player)
        self.require(
            player,
            cards <= hand,
            plural("{player} has {count} card in hand.", "{player} has {count} cards in hand.", hand),
        )

    def play_cards(self, player: PlayerId, cards: int) -> None:
        played = self.current.played
        self.players[player].hand -= cards
        played[player] = played.get(player, 0) + cards

    def win(self, winner: PlayerId) -> None:
        duel = self.current
        duel.winner, self.last = winner, duel
        self.players[winner].pile += duel.spoils
        self.players[winner].rounds_won += 1
        self.players[winner].cards_taken += duel.spoils
        if not duel.tied:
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

    @property
    def tied_for_the_game(self) -> list[PlayerId]:
        if self.tally is None or self.over:
            return []
        return self.tally.spin_off.players if self.tally.spin_off else self.tally.leaders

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

    def is_ranked(self, player: PlayerId) -> bool:
        """A pile counts even if its owner ran out of cards long ago."""
        return not self.players[player].left

    def score(self, player: PlayerId) -> int:
        return self.players[player].pile

    def merit(self, player: PlayerId) -> int:
        return self.players[player].pile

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
        if tally is None and self.duel and self.duel.tied:
            return self.coin(message("A tie"), message("The winner takes the cards."))
        if tally is None or self.over:
            return ()
        question = message("Equal piles")
        if tally.spin_off:
            return tally.spin_off.requests("piles", self.tallies, question, message("The highest spin wins the game."))
        life, death = tally.leaders
        hint = message("The winner takes the game.")
        return [Request("coin", "piles", self.tallies, question=question, hint=hint, favours=(life, death))]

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

    # Corrections. Nothing else discards a card in these styles, and the discards are never shuffled back.

    def check_correction(self, correction: Move) -> None:
        if isinstance(correction, Adjust) and correction.figure in ("hand", "pile"):
            seated = self.players[correction.player]
            require(not seated.left, message("{player} has left.", player=seated.name))
            require(
                self.armory.holds(correction.by),
                message("Not that many cards are spare: take them from someone first."),
            )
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


AnyPiles = PileRules[Any, Any]
