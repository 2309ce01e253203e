"""What Suburban Assassin remembers, and what can be read off it."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from companion.engine.chance import Contest
from companion.engine.errors import Malformed
from companion.engine.game import Game, Player
from companion.engine.messages import message
from companion.engine.model import Model, Natural, PlayerId
from companion.engine.names import LONGEST_NAME, quoted
from companion.games.suburban_assassin.options import SuburbanOptions

Phase = Literal["orders", "spins", "revival", "moving", "money", "brawl", "boss"]
Action = Literal["kill", "defend", "nothing"]
Means = Literal["order", "revenge", "ambush"]

# The faces of the spinner that succeed.
ODD = (1, 3, 5, 7, 9)
REVIVES = (9, 10)
AVENGES = (7, 8, 9, 10)
BLOCKS = (8, 9, 10)
SURPRISES = (7, 8, 9, 10)

HIT_POINTS = 5
WOUND = 2

# How long the dead have to spin for themselves. The night's show takes up the first few of these seconds.
REVIVAL_SECONDS = 20


def _checked_square(square: int | str) -> int | str:
    label = str(square).strip()
    if not 0 < len(label) <= LONGEST_NAME or any(letter < " " for letter in label):
        why = message("A square is a number or a name of up to {most} characters, not {given}.")
        raise Malformed(why.given({"most": LONGEST_NAME, "given": quoted(square)}))
    return label


Square = Annotated[int | str, AfterValidator(_checked_square)]


def same_square(one: str | None, other: str | None) -> bool:
    return one is not None and other is not None and one.casefold() == other.casefold()


class Order(Model):
    action: Action = "nothing"
    target: PlayerId | None = None


class Assassin(Player):
    dead: bool = False
    buried: bool = False  # dead for good, by a house rule
    retired: bool = False
    misses: int = 0  # failed revivals since they died
    loses_next_round: bool = False
    loses_this_round: bool = False
    square: str | None = None
    children: Natural = 0
    placed: list[str] = []
    money: int | None = None
    hp: int = HIT_POINTS

    # How they last died. The killer is a secret even from them until they are back.
    killer: PlayerId | None = None
    killed_by: Means | None = None
    fell_in: Natural = 0  # the round

    # Their own secrets. The spins stay until the next lock, so that there is time to read them.
    order: Order | None = None
    spin: int | None = None
    defended: bool = False
    avenges: bool = False
    revenge_spin: int | None = None
    suspect: PlayerId | None = None
    prediction: PlayerId | None = None

    # For the night's awards. No view has these, since they would tell what the reveal is to.
    right_guesses: Natural = 0
    comebacks: Natural = 0
    revenges: Natural = 0
    knife_wins: Natural = 0

    @property
    def stunned(self) -> bool:
        return self.loses_next_round or self.loses_this_round

    @property
    def on_the_track(self) -> bool:
        return not (self.dead or self.retired or self.out)

    @property
    def active(self) -> bool:
        return self.on_the_track and not self.loses_this_round

    def get_up(self) -> None:
        self.dead, self.buried, self.misses, self.fell_to = False, False, 0, []
        self.suspect = self.prediction = None

    def fall(self) -> None:
        self.dead, self.misses = True, 0
        self.loses_next_round = self.loses_this_round = False


class Suburb(Game[Assassin]):
    options: SuburbanOptions
    phase: Phase = "orders"

    # Who is still waited for this round, in seat order.
    spinning: list[PlayerId] = []  # in secret, for an order or for revenge
    lying_low: list[PlayerId] = []
    returning: list[PlayerId] = []
    movers: list[PlayerId] = []

    came_back: list[PlayerId] = []
    revival_spun: bool = False
    # Those who came back without being asked about revenge.
    # A script may still make their `return` move, until the next lock or landing.
    unasked: list[PlayerId] = []

    contest: Contest | None = None
    knife_fighters: list[PlayerId] = []
    # Counts the fights of a round, and then those of the finale, so that no two share a draw.
    bout: int = 0

    boss: PlayerId | None = None
    surprise_tried: bool = False
    target: PlayerId | None = None  # whom the player whose turn it is strikes at

    @property
    def in_finale(self) -> bool:
        return self.phase in ("money", "brawl", "boss")

    @property
    def active(self) -> list[PlayerId]:
        return [player for player, seated in self.players.items() if seated.active]

    @property
    def yet_to_order(self) -> list[PlayerId]:
        return [player for player in self.active if self.players[player].order is None]

    @property
    def yet_to_retire(self) -> list[PlayerId]:
        return [player for player in self.still_in if not (self.players[player].retired or self.players[player].buried)]

    def others_on_the_track(self, player: PlayerId) -> list[PlayerId]:
        return [other for other, seated in self.players.items() if other != player and seated.on_the_track]

    @property
    def orders_matter(self) -> bool:
        """Could any order change anything? This uses only what everybody knows."""
        # The app does not count real pegs, so anyone may have one out.
        parents = {player for player in self.still_in if self.players[player].children or not self.names_squares}
        return any(
            self.others_on_the_track(player) or (self.options.defence_stops_assassins and parents - {player})
            for player in self.active
        )

    @property
    def skips_orders(self) -> bool:
        return self.options.guided and not self.orders_matter

    @property
    def locks_itself(self) -> bool:
        return self.skips_orders or (self.options.unattended and not self.yet_to_order)

    def order_of(self, player: PlayerId) -> Order:
        return self.players[player].order or Order()

    @property
    def due_to_move(self) -> list[PlayerId]:
        return [player for player in self.active if player not in self.came_back]

    @property
    def names_squares(self) -> bool:
        """Otherwise tiny assassins are real pegs. A table that has placed one by its square goes on naming squares."""
        return self.options.says_squares or any(seated.placed for seated in self.players.values())

    @property
    def moves_together(self) -> bool:
        """The app does not follow the pawns one by one: it is told only what happened, and when all have moved."""
        return self.options.guided and not self.names_squares

    def assassin_on(self, owner: PlayerId, square: str | None) -> str | None:
        return next((placed for placed in self.players[owner].placed if same_square(placed, square)), None)

    @property
    def awaits_mover(self) -> bool:
        return self.phase == "moving" and self.contest is None and not self.over

    @property
    def at_a_pause(self) -> bool:
        """Is nothing half done, so that the track can end?"""
        before_revival = self.phase == "revival" and bool(self.lying_low) and not self.revival_spun
        return self.phase == "orders" or self.awaits_mover or before_revival

    def may_avenge(self, player: PlayerId) -> bool:
        seated = self.players[player]
        return seated.killed_by != "revenge" and seated.killer is not None and self.players[seated.killer].on_the_track

    def died_in_plain_sight(self, player: PlayerId) -> bool:
        return self.players[player].killed_by == "ambush" and not self.options.hidden_assassins

    def plainly_cannot_avenge(self, player: PlayerId) -> bool:
        """Can the whole table tell? Saying that a secret killer is dead or retired would give away who it was."""
        is_known = self.players[player].killed_by == "revenge" or self.died_in_plain_sight(player)
        return not self.others_on_the_track(player) or (is_known and not self.may_avenge(player))

    @property
    def nothing_to_decide(self) -> list[PlayerId]:
        """Those whom a guided table need not wait for: they have no revenge to take, and no square to name."""
        if not self.options.guided or self.options.says_squares or self.lying_low:
            return []
        return [player for player in self.returning if self.plainly_cannot_avenge(player)]

    @property
    def spins_in_secret(self) -> bool:
        return any(request.secret for request in self.requests())

    def who_sees_assassins(self, owner: PlayerId) -> list[PlayerId] | None:
        """The audience for where this player's tiny assassins stand."""
        return [owner] if self.options.hidden_assassins else None

    # The finale

    @property
    def brawlers(self) -> list[PlayerId]:
        return [player for player in self.still_in if player != self.boss]

    @property
    def fighters(self) -> list[PlayerId]:
        return self.brawlers if self.phase == "brawl" else self.still_in

    @property
    def rivals(self) -> list[PlayerId]:
        return [player for player in self.fighters if player != self.turn]

    @property
    def yet_to_count(self) -> list[PlayerId]:
        return [player for player in self.still_in if self.players[player].money is None]

    @property
    def surprise_is_due(self) -> bool:
        return self.phase == "boss" and not self.surprise_tried
