"""The moves. No refusal rests on a role that the table does not know."""

from collections.abc import Sequence

from companion.engine import corrections
from companion.engine.errors import Refusal, require
from companion.engine.game import AnyGame
from companion.engine.messages import message
from companion.engine.model import PlayerId, Seated, find_player
from companion.engine.moves import Move
from companion.games.werewolf import events, rules
from companion.games.werewolf.state import Village


def _require_no_shot(game: Village) -> None:
    game.require(game.hunter, game.hunter is None, message("{player} has to shoot first."))


class PlayersMove(Move):
    player: Seated

    def owner(self, game: Village) -> PlayerId:
        return self.player


class Choose(PlayersMove):
    """A secret choice, which can be replaced until it is counted."""

    def hidden(self, game: Village) -> bool:
        # Second thoughts are nobody else's business.
        return self.player in game.handed_in

    def hand_in(self, game: Village, target: PlayerId | None, told: events.Picked | events.Voted) -> None:
        if not self.hidden(game):
            game.tell(events.HandedIn(player=self.player, vote=game.time == "day"))
        game.handed_in[self.player] = target
        game.tell(told)
        rules.advance(game)


class Pick(Choose):
    do, noun = "pick", message("pick")
    too_late = message("Too late: the night was over, so your pick did not count.")
    target: Seated

    def check(self, game: Village) -> None:
        _require_no_shot(game)
        require(game.time == "night", message("It is day. Players pick at night."))
        game.require_in(self.player)
        game.require_in(self.target)

    def apply(self, game: Village) -> None:
        self.hand_in(game, self.target, events.Picked(player=self.player, target=self.target, audience=[self.player]))


class Vote(Choose):
    do, noun = "vote", message("vote")
    too_late = message("Too late: the votes had been shown, so yours did not count.")
    target: Seated | None = None

    def check(self, game: Village) -> None:
        _require_no_shot(game)
        require(game.time == "day", message("It is night. Players vote by day."))
        game.require_in(self.player)
        if self.target:
            game.require_in(self.target)

    def apply(self, game: Village) -> None:
        self.hand_in(game, self.target, events.Voted(player=self.player, target=self.target, audience=[self.player]))


class Lock(Move):
    do, noun = "lock", message("end of the wait")

    def check(self, game: Village) -> None:
        _require_no_shot(game)

    def apply(self, game: Village) -> None:
        rules.count(game)


class Shoot(PlayersMove):
    do, noun = "shoot", message("shot")
    too_late = message("Too late: the shot had been fired already.")
    target: Seated

    def check(self, game: Village) -> None:
        require(game.hunter, message("Nobody has a shot to fire now."))
        game.require(game.hunter, self.player == game.hunter, message("The shot is {player}'s."))
        game.require_in(self.target)

    def apply(self, game: Village) -> None:
        rules.shoot(game, self.player, self.target)


class GiveTurn(corrections.GiveTurn):
    def allow(self, game: AnyGame) -> None:
        raise Refusal(message("This game has no turns: everyone chooses at once."))


class Join(corrections.Join):
    """A latecomer is a villager, since any other role would change a game that is under way."""

    def correct(self, game: AnyGame) -> None:
        assert isinstance(game, Village)
        known = find_player(game.names, self.player)
        super().correct(game)
        if known:
            rules.bring_back(game, known)
        elif newcomer := find_player(game.names, self.player):
            game.tell(events.CameLate(player=newcomer, mafia=game.options.mafia))


MOVES: Sequence[type[Move]] = (Pick, Vote, Lock, Shoot, GiveTurn, Join)
