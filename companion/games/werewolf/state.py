"""What a game of Werewolf remembers, and what can be read off it."""

from collections import Counter
from typing import Literal

from companion.engine.dealing import Deal
from companion.engine.errors import Impossible
from companion.engine.game import Game, Player
from companion.engine.messages import message
from companion.engine.model import Natural, PlayerId
from companion.games.werewolf.options import WerewolfOptions
from companion.games.werewolf.roles import Role, Side, suggested_roles, with_villagers
from companion.games.werewolf.words import Wording, wording

Time = Literal["night", "day"]
Phase = Literal["night", "day", "shot", "over"]
Cause = Literal["night", "vote", "shot"]


class Villager(Player):
    """Anyone who lives in the village, whatever their role."""

    role: Role = "villager"
    unmasked: bool = False  # the table has been told the role, which bringing them back cannot undo
    died_by: Cause | None = None  # None for the living, and for whoever the referee put out
    # For the night's awards.
    saves: Natural = 0
    right_suspicions: Natural = 0
    votes_survived: Natural = 0


class Village(Game[Villager]):
    options: WerewolfOptions
    dealing: Deal | None = None
    time: Time = "night"
    # This night's picks, or this day's votes, in which None abstains.
    handed_in: dict[PlayerId, PlayerId | None] = {}
    # They have been counted. The next night or day begins after any shot, unless the game is over.
    counted: bool = False
    hunter: PlayerId | None = None  # who has died and has yet to shoot
    fallen: list[PlayerId] = []  # since the last count
    seen: list[PlayerId] = []  # by the seer
    doctors_last_pick: PlayerId | None = None
    votes: dict[PlayerId, PlayerId | None] = {}  # the last that were shown
    won_by: Side | None = None

    @property
    def phase(self) -> Phase:
        return "over" if self.over else "shot" if self.hunter else self.time

    @property
    def words(self) -> Wording:
        return wording(self.options.mafia)

    @property
    def awaited(self) -> list[PlayerId]:
        return [player for player in self.still_in if player not in self.handed_in]

    @property
    def line_up(self) -> dict[Role, int]:
        """How many of each role are in the game, dead or alive."""
        return with_villagers(Counter(seated.role for seated in self.players.values()), len(self.players))

    @property
    def pile(self) -> list[Role]:
        """The cards that the app deals."""
        seats, chosen = len(self.players), self.options.roles
        counts = with_villagers(suggested_roles(seats) if chosen is None else chosen, seats)
        return [role for role, count in counts.items() for _ in range(count)]

    def holders(self, role: Role) -> list[PlayerId]:
        """Dead or alive, in seat order."""
        return [player for player, seated in self.players.items() if seated.role == role]

    def is_werewolf(self, player: PlayerId) -> bool:
        return self.players[player].role == "werewolf"

    def picks_of(self, role: Role) -> dict[PlayerId, PlayerId]:
        """Tonight's so far, in seat order."""
        picks = self.handed_in if self.phase == "night" else {}
        return {player: target for player in self.holders(role) if (target := picks.get(player))}

    def check_sound(self) -> None:
        if self.dealing or not self.holders("werewolf"):
            raise Impossible(message("its roles have not been dealt"))
        if self.turn or not set(self.handed_in) <= set(self.still_in):
            raise Impossible(message("someone has a turn, a pick or a vote that they cannot have"))
        if self.hunter and not (self.counted and self.players[self.hunter].out):
            raise Impossible(message("a hunter who has not died is to shoot"))
        if self.phase in ("night", "day") and (self.counted or not self.awaited):
            raise Impossible(message("it waits for nobody"))
