"""The moves that deal, show and whisper secrets. They are public: see docs/games/open-table.md."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from companion.engine.errors import require
from companion.engine.messages import message
from companion.engine.model import PlayerId, Seated
from companion.engine.moves import Move
from companion.games.open_table.deals import events, rules
from companion.games.open_table.deals.plan import DealPlan
from companion.games.open_table.deals.state import WHISPERS_KEPT
from companion.games.open_table.state import Tabletop
from companion.games.open_table.texts import TypedText


class DealOut(Move, DealPlan):
    do, noun = "deal", message("deal")

    def check(self, game: Tabletop) -> None:
        self.check_for(len(game.still_in))

    def apply(self, game: Tabletop) -> None:
        rules.deal(game, DealPlan(cards=self.cards, rest=self.rest, ring=self.ring))


class Caught(Move):
    do, noun = "caught", message("capture")
    player: Seated

    def owner(self, game: Tabletop) -> PlayerId:
        return self.player

    def check(self, game: Tabletop) -> None:
        require(game.secrets.ring, message("No ring has been dealt, so nobody is being hunted."))
        game.require_in(self.player)

    def apply(self, game: Tabletop) -> None:
        rules.catch(game, self.player)
        game.judge()


class ShowCard(Move):
    do, noun = "show", message("shown card")
    player: Seated

    def owner(self, game: Tabletop) -> PlayerId:
        return self.player

    def check(self, game: Tabletop) -> None:
        hand = game.secrets.hands.get(self.player)
        game.require(self.player, hand, message("{player} has no card to show."))
        game.require(self.player, hand and not hand.shown, message("{player}'s card has been shown already."))

    def apply(self, game: Tabletop) -> None:
        hand = game.secrets.hands[self.player]
        hand.shown = True
        game.tell(events.Showed(player=self.player, card=hand.card))


class Whisper(Move):
    # It has no owner, so the undo button names no hearer.
    do, noun = "whisper", message("whisper")
    to: Annotated[list[Seated], Field(max_length=99)]
    text: TypedText

    def check(self, game: Tabletop) -> None:
        require(self.to, message("Choose at least one player to whisper to."))

    def apply(self, game: Tabletop) -> None:
        secrets = game.secrets
        secrets.whispered += 1
        secrets.last_hearers = game.in_seat_order(self.to)
        game.tell(events.Whispered())
        for player in secrets.last_hearers:
            secrets.whispers[player] = [*secrets.whispers.get(player, []), self.text][-WHISPERS_KEPT:]
            game.tell(events.Heard(text=self.text, audience=[player]))


DEAL_MOVES: Sequence[type[Move]] = (DealOut, Caught, ShowCard, Whisper)
