"""How a round of Blind Bastard and the game are settled."""

from collections.abc import Iterable, Mapping

from companion.engine.corrections import Adjust, Join
from companion.engine.errors import require
from companion.engine.events import Shared
from companion.engine.feats import Feat
from companion.engine.messages import Message, message
from companion.engine.model import LARGEST_SUM, PlayerId, find_player
from companion.engine.moves import Move
from companion.games.murderville.blind_bastard import events
from companion.games.murderville.blind_bastard.payments import MOST_BALANCES, Payment, fewest_payments
from companion.games.murderville.blind_bastard.state import MOST_WAGERED, BlindDuel, BlindOptions, Gambler, Step
from companion.games.murderville.feats import HIGH_ROLLER
from companion.games.murderville.piles.rules import PileRules

# Why any other move is refused at each step.
AWAITED: dict[Step, Message] = {
    "bet": message("{target} bets first, if only nothing."),
    "call": message("{challenger} must call, raise or walk away."),
    "raised": message("{target} must call or walk away."),
    "wager": message("{target} must say how many cards to wager, if any."),
    "match": message("{challenger} must match the wager or concede."),
    "throw": message("The stakes are set: it is time to throw."),
}


class BlindRules(PileRules[Gambler, BlindDuel]):
    options: BlindOptions

    @property
    def deal(self) -> int:
        return self.options.deal

    @property
    def unplayed_cards_score(self) -> bool:
        return True

    def new_duel(self, challenger: PlayerId, target: PlayerId) -> BlindDuel:
        return BlindDuel(challenger=challenger, target=target, step="bet")

    def open_round(self, target: PlayerId) -> None:
        super().open_round(target)
        for player in self.current.pair:
            self.play_cards(player, 1)
            self.players[player].rival = self.current.opponent(player)
        self.tell(events.Committed())
        if not self.options.limit:
            self.close_betting()

    @property
    def bettor(self) -> PlayerId | None:
        """Who is to answer a bet or a raise."""
        return self.duel.target if self.duel and self.duel.step == "raised" else self.turn

    def check_money(self) -> None:
        require(self.options.limit, message("This game is played without money."))

    def check_step(self, *steps: Step) -> None:
        duel = self.current
        require(not duel.tied, message("Neither has a card left: flip the coin."))
        challenger, target = map(self.name, duel.pair)
        require(duel.step in steps, AWAITED[duel.step].given({"challenger": challenger, "target": target}))

    def close_betting(self) -> None:
        self.current.step = "wager"
        if self.options.guided and not self.most_wagered:
            self.wager(0, None)

    @property
    def most_wagered(self) -> int:
        return min(MOST_WAGERED, *map(self.hand, self.current.pair))

    @property
    def most_matched(self) -> int:
        hand = self.hand(self.current.challenger)
        return min(hand, MOST_WAGERED) if self.options.three_to_match else hand

    def wager(self, cards: int, total: int | None) -> None:
        duel = self.current
        self.play_cards(duel.target, cards)
        duel.step, duel.total = ("match", total) if cards else ("throw", None)
        self.tell(events.Wagered(player=duel.target, cards=cards, total=duel.total))

    def throw(self, result: str) -> None:
        duel = self.current
        if duel.throws:
            for player in duel.pair:
                self.play_cards(player, 1)
        duel.throws += 1
        if result in ("challenger", "target"):
            self.win(duel.side(result))
            return
        empty = self.empty_handed
        self.tell(events.Tied(empty_handed=empty))
        duel.tied = len(empty) == 2
        if len(empty) == 1:
            self.win(duel.opponent(empty[0]))

    def settle(self, winner: PlayerId) -> None:
        duel = self.current
        loser = duel.opponent(winner)
        if duel.bet:
            self.credit_money(winner, loser, duel.bet)
            self.tell(events.WonBet(winner=winner, loser=loser, cents=duel.bet))
        for player in (winner, loser):
            self.draw(player, self.options.refill - self.hand(player))

    def credit_money(self, winner: PlayerId, loser: PlayerId, cents: int) -> None:
        self.players[winner].money += cents
        self.players[loser].money -= cents

    def close_round(self) -> None:
        target = self.current.target
        super().close_round()
        if self.options.target_challenges_next and self.tally is None and not self.players[target].out:
            self.turn = target

    @property
    def payments(self) -> list[Payment]:
        return fewest_payments({player: seated.money for player, seated in self.players.items()})

    def end(self, winners: Iterable[PlayerId], stopped: bool = False, shared: Shared | None = None) -> None:
        super().end(winners, stopped, shared)
        payments = self.payments
        for payment in payments:
            self.tell(events.Owed(**payment._asdict()))
        if self.options.limit and not payments:
            self.tell(events.AllSquare())

    def feats(self, player: PlayerId) -> Mapping[Feat, int]:
        return {HIGH_ROLLER: self.players[player].money, **super().feats(player)}

    def lowest(self, figure: str) -> int:
        return -LARGEST_SUM if figure == "money" else 0

    def check_correction(self, correction: Move) -> None:
        if isinstance(correction, Adjust) and correction.figure == "money":
            self.check_money()
        elif isinstance(correction, Join) and self.options.limit and not find_player(self.names, correction.player):
            require(
                len(self.players) < MOST_BALANCES,
                message("A game for money can have {most} players in all.", most=MOST_BALANCES),
            )
        super().check_correction(correction)
