"""Who helps in a fight. From the phones it takes two: one asks or offers, and the other agrees."""

from companion.engine.errors import require
from companion.engine.messages import message
from companion.engine.model import Count, Name, PlayerId, Seated
from companion.engine.moves import Move
from companion.games.munchkin import events, rules
from companion.games.munchkin.moves.character import OwnMove
from companion.games.munchkin.moves.combat import FightersMove
from companion.games.munchkin.state import Bribe, Dungeon


def _require_able(game: Dungeon, player: PlayerId) -> None:
    combat = game.current
    game.require(combat.helper, not combat.helper, message("{player} is already helping, and only one player can."))
    require(player != combat.fighter, message("The helper is somebody other than the fighter."))
    game.require_in(player)
    game.require(player, player in game.living, message("{player} is dead, and cannot help."))


class Help(FightersMove):
    """The helper has agreed aloud."""

    do, noun = "help", message("help")
    player: Seated | None

    def sent_by(self, game: Dungeon, player: PlayerId) -> Move:
        # With nobody at the referee's screen, no seat can vouch for what another has agreed to.
        if self.player is None or not game.options.players_report:
            return self
        return OfferHelp(player=player) if self.player == player else AskForHelp(player=self.player)

    def allow(self, game: Dungeon) -> None:
        if self.player:
            _require_able(game, self.player)
        else:
            require(game.current.helper, message("Nobody is helping."))

    def apply(self, game: Dungeon) -> None:
        if self.player:
            rules.take_helper(game, self.player)
        else:
            rules.leave_combat(game, game.current.party[-1])


class AskForHelp(FightersMove):
    """It accepts a player who has offered. With no player, it takes the request back."""

    do, noun = "ask-help", message("call for help")
    player: Seated | None

    def allow(self, game: Dungeon) -> None:
        if self.player:
            _require_able(game, self.player)
        else:
            require(game.asked_to_help(), message("Nobody has been asked to help."))

    def apply(self, game: Dungeon) -> None:
        combat = game.current
        if self.player and self.player in combat.offers:
            rules.take_helper(game, self.player)
        else:
            combat.asked = self.player
            game.tell(events.AskedForHelp(fighter=combat.fighter, player=self.player))


class OfferHelp(OwnMove):
    """From a player who has been asked, it agrees."""

    do, noun = "offer-help", message("offer of help")

    def allow(self, game: Dungeon) -> None:
        rules.require_fighting(game)
        _require_able(game, self.player)
        game.require(self.player, self.player not in game.current.offers, message("{player} has already offered."))

    def apply(self, game: Dungeon) -> None:
        combat = game.current
        if self.player == combat.asked:
            rules.take_helper(game, self.player)
        else:
            combat.offers.append(self.player)
            game.tell(events.OfferedHelp(player=self.player, fighter=combat.fighter, adds=game.might(self.player)))


class RefuseHelp(OwnMove):
    """It turns the fighter down, or takes an offer back."""

    do, noun = "refuse-help", message("refusal to help")

    def allow(self, game: Dungeon) -> None:
        involved = self.player in (game.asked_to_help(), *game.offering())
        game.require(self.player, involved, message("{player} has not been asked to help, and has not offered."))

    def apply(self, game: Dungeon) -> None:
        combat = game.current
        if self.player == combat.asked:
            combat.asked = None
        else:
            combat.offers.remove(self.player)
        game.tell(events.RefusedHelp(player=self.player, fighter=combat.fighter))


class NoteBribe(FightersMove):
    do, noun = "bribe", message("bribe")
    treasures: Count = 0
    note: Name | None = None

    def allow(self, game: Dungeon) -> None:
        require(game.current.helper, message("Nobody is helping, so there is nobody to bribe."))

    def apply(self, game: Dungeon) -> None:
        combat = game.current
        combat.bribe = Bribe(treasures=self.treasures, note=self.note) if self.treasures or self.note else None
        game.tell(events.Bribed(helper=combat.party[-1], treasures=self.treasures, note=self.note))
