"""The rules that the styles share. The steps of a round are methods, so that a style can change one."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal, TypeVar

from pydantic import Field

from companion.engine.chance import Request, Value
from companion.engine.corrections import BringBack, Join
from companion.engine.errors import Impossible, Refusal, require
from companion.engine.events import WentOut, read_event
from companion.engine.feats import Feat
from companion.engine.game import Game
from companion.engine.messages import Text, message
from companion.engine.model import PlayerId
from companion.engine.moves import Move
from companion.engine.panels import Alert
from companion.games.murderville.events import Accounted, Challenged, CoinFell, Dealt, Discarded, Drew
from companion.games.murderville.feats import feats_of
from companion.games.murderville.state import Armory, Contender, Duel, Duellist, DuelOptions

P = TypeVar("P", bound=Contender)
H = TypeVar("H", bound=Duellist)
D = TypeVar("D", bound=Duel)


class Murderville(Game[P], Generic[P, D]):
    """Rounds between two players, which is all that every style has."""

    options: DuelOptions
    duel: D | None = None

    def new_duel(self, challenger: PlayerId, target: PlayerId) -> D:
        raise NotImplementedError

    @property
    def current(self) -> D:
        if self.duel is None:
            raise Refusal(message("No round is open: {player} challenges someone first.", player=self.name(self.turn)))
        return self.duel

    @property
    def between_rounds(self) -> bool:
        return self.duel is None

    def check_sound(self) -> None:
        if self.duel and self.turn is None and not self.over:
            raise Impossible(message("a duel is being fought on nobody's turn"))

    def check_between_rounds(self) -> None:
        require(self.duel is None and self.turn is not None, message("A round is still being played."))

    def check_challenge(self, target: PlayerId) -> None:
        self.check_between_rounds()
        require(target != self.turn, message("Nobody challenges themselves."))
        self.require_in(target)

    def open_round(self, target: PlayerId) -> None:
        assert self.turn is not None
        self.duel = self.new_duel(self.turn, target)
        self.tell(Challenged(challenger=self.turn, target=target))

    def close_round(self) -> None:
        self.duel = None
        self.judge()
        if not self.over:
            self.round += 1
            self.pass_turn()

    def call_off(self) -> None:
        """A correction has cut the round short."""
        self.duel = None
        self.round += 1

    def coin(self, question: Text, stake: Text) -> Sequence[Request]:
        # The draw's label leaves out the target, or undoing and challenging someone else would buy a second flip.
        return [Request("coin", "coin", self.round, question=question, hint=stake, favours=self.current.pair)]

    def coin_winner(self, face: Value, fatal: bool = False) -> PlayerId:
        winner = self.current.favoured(face)
        self.tell(CoinFell(face=str(face), winner=winner, out=self.current.opponent(winner) if fatal else None))
        return winner

    def feats(self, player: PlayerId) -> Mapping[Feat, int]:
        return feats_of(self.players[player])

    def alert(self, player: PlayerId) -> Alert | None:
        """It lasts only until the next challenge, so that a player who is out can watch the rest."""
        if not self.players[player].out:
            return None
        for fall in map(read_event, self.news):
            if isinstance(fall, WentOut) and fall.player == player and fall.killer:
                words = message("{killer} beat you. You can watch the rest here.", killer=self.name(fall.killer))
                return Alert(message("You are out"), words)
        return None

    def put_out(self, player: PlayerId) -> None:
        if self.duel and player in self.duel.pair:
            self.call_off()
            self.players[player].out = True
            self.pass_turn()
        else:
            super().put_out(player)

    def give_turn(self, player: PlayerId) -> None:
        if self.duel:
            self.call_off()
        self.turn = player

    def bring_back(self, player: PlayerId) -> None:
        super().bring_back(player)
        # The coin that put them out has been seen. A new round number gives the next flip a new draw.
        if self.duel is None:
            self.round += 1


class HandRules(Murderville[H, D], Generic[H, D]):
    """The styles that count cards: hands are dealt and drawn from the Armory."""

    armory: Armory = Field(default_factory=Armory)

    @property
    def deal(self) -> int:
        raise NotImplementedError

    def begin(self) -> None:
        deck, dealt = self.options.deck, self.deal * len(self.players)
        check_deck(deck, dealt)
        self.armory.cards = None if deck is None else deck - dealt
        for seated in self.players.values():
            seated.hand = self.deal
        self.tell(Dealt(cards=self.deal))

    def open_round(self, target: PlayerId) -> None:
        self.armory.lent, self.armory.set_aside = {}, 0
        super().open_round(target)

    def hand(self, player: PlayerId) -> int:
        return self.players[player].hand

    @property
    def empty_handed(self) -> list[PlayerId]:
        """Those in this round who have nothing left to throw."""
        return [player for player in self.current.pair if not self.hand(player)]

    def draw(self, player: PlayerId, owed: int) -> None:
        if owed > 0:
            self.tell(Drew(player=player, cards=self.hand_out(player, owed)))

    def hand_out(self, player: PlayerId, owed: int) -> int:
        cards = self.armory.take(owed)
        self.players[player].hand += cards
        return cards

    def discard_hand(self, player: PlayerId) -> None:
        seated = self.players[player]
        seated.discarded, seated.hand = seated.hand, 0
        self.armory.discard += seated.discarded
        if seated.discarded:
            self.tell(Discarded(player=player, cards=seated.discarded))

    def check_correction(self, correction: Move) -> None:
        if isinstance(correction, BringBack | Join):
            require(self.armory.holds(1), message("There is no card left to deal."))

    def put_out(self, player: PlayerId) -> None:
        super().put_out(player)
        self.discard_hand(player)

    def bring_back(self, player: PlayerId) -> None:
        super().bring_back(player)
        self.deal_in(player, max(self.players[player].discarded, 1))

    def deal_in(self, player: PlayerId, owed: int) -> None:
        found = self.armory.recover(owed)
        self.players[player].hand = sum(found.values())
        self.tell(Dealt(cards=self.hand(player), player=player, discards=found["discards"]))

    def account_for(self, player: PlayerId, figure: str, by: int, discards_first: bool = False) -> None:
        """Keep the Armory and the discards in step with a correction to a player's cards."""
        for place, cards in self.armory.correct(f"{player} {figure}", by, discards_first).items():
            if cards:
                self.tell(Accounted(player=player, cards=cards, place=place))


AnyStyle = Murderville[Any, Any]


def higher_side(challenger: int, target: int) -> Literal["challenger", "target", "tie"]:
    return "tie" if challenger == target else "challenger" if challenger > target else "target"


def check_level(game: AnyStyle, level: int) -> None:
    top = game.options.top_level
    require(1 <= level <= top, message("Levels run from 1 to {top}, so not {typed}.", top=top, typed=str(level)))


def check_deck(deck: int | None, dealt: int) -> None:
    if deck is not None:
        require(
            deck > dealt,
            message("The deal takes {dealt} cards, so the deck needs more than {deck}.", dealt=dealt, deck=deck),
        )
