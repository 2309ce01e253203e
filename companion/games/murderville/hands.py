"""What the styles that count cards share: hands, dealt and drawn from the armory."""

from typing import Generic, TypeVar

from pydantic import Field

from companion.engine.corrections import BringBack, Join
from companion.engine.errors import require
from companion.engine.game import Player
from companion.engine.model import Json, Natural, PlayerId, Viewer
from companion.engine.moves import Move
from companion.games.murderville.armory import Accounted, Armory, Dealt, Discarded, Drew
from companion.games.murderville.duel import Duel, Murderville


class Duellist(Player):
    hand: Natural = 0
    discarded: Natural = 0  # the hand that went out with them, which a correction brings back


P = TypeVar("P", bound=Duellist)
D = TypeVar("D", bound=Duel)


class HandRules(Murderville[P, D], Generic[P, D]):
    armory: Armory = Field(default_factory=Armory)

    @property
    def deal(self) -> int:
        raise NotImplementedError

    def begin(self) -> None:
        self.armory.fill(self.options.deck, self.deal * len(self.players))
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
            require(self.armory.holds(1), "There is no card left to deal.")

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

    def figures(self, player: PlayerId, viewer: Viewer) -> Json:
        return {"hand": self.hand(player), **super().figures(player, viewer)}

    def table_figures(self, viewer: Viewer) -> Json:
        return {**super().table_figures(viewer), **self.armory.figures()}
