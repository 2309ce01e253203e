"""What happens in the cult, and when a goth appears."""

from collections.abc import Sequence

from companion.engine.events import Event
from companion.engine.messages import Message, message, plural
from companion.engine.model import Names, PlayerId
from companion.engine.moments import Moment


class Converted(Event):
    kind, tone = "munchkin.converted", "headline"
    players: list[PlayerId]

    def sentence(self, names: Names) -> Message:
        if not self.players:
            return message("Nobody new joins the cult")
        return plural("{players} joins the cult", "{players} join the cult", len(self.players))

    def moments(self, names: Names) -> Sequence[Moment]:
        return [Moment("news", self.words(names), players=self.players)] if self.players else ()


class Cured(Event):
    kind, tone = "munchkin.cured", "headline"
    player: PlayerId | None = None

    def sentence(self, names: Names) -> Message:
        return message("{player} is cured") if self.player else message("The gods step in, and everyone is cured")


class LastSane(Event):
    kind = "munchkin.last-sane"
    player: PlayerId
    waits: bool = False

    def sentence(self, names: Names) -> Message:
        if self.waits:
            return message("{player} is the only one outside the cult, and will gain a level on coming back.")
        return message("{player} is the only one outside the cult, and gains a level for it.")


class AllCultists(Event):
    kind = "munchkin.all-cultists"
    all_dead: bool = False

    def sentence(self, names: Names) -> Message:
        if self.all_dead:
            return message(
                "Everyone is a Cultist, so the game ends. Nobody is alive, so the highest level of all wins."
            )
        return message("Everyone is a Cultist, so the game ends and the highest level among the living wins.")


class GothCalled(Event):
    kind, tone = "munchkin.goth-called", "instruction"
    player: PlayerId | None  # None when everyone has been asked

    def sentence(self, names: Names) -> Message:
        return message("{player}, you may add one goth from your hand.") if self.player else message("No goth joins.")
