"""A game is its state: one typed class for each rule set, with the rules as its methods."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar

from pydantic import PrivateAttr

from companion.engine.chance import SHOW_SECONDS, Request, Value
from companion.engine.errors import Refusal
from companion.engine.events import Ended, Event, Result, Shared, WentOut
from companion.engine.feats import Feat
from companion.engine.messages import Message, Phrase, Text, listed, message
from companion.engine.model import LARGEST_FIGURE, REFEREE, TABLE, Json, Model, Natural, PlayerId, Viewer
from companion.engine.moves import Move
from companion.engine.options import Options
from companion.engine.panels import Alert, Board
from companion.engine.prompts import Answer, Choice, Prompt
from companion.engine.story import Chapter
from companion.engine.views import View

MOST_PLAYERS = 50


@dataclass(frozen=True)
class Family:
    """Games that are listed together, and share a box or a board."""

    id: str
    title: Text


@dataclass(frozen=True)
class About:
    id: str  # permanent; it also names the emblem
    title: Text
    blurb: Text
    help: Sequence[str]  # pages in assets/help, shown one after another
    family: Family | None = None
    mild_title: Text = ""
    fewest: int = 2
    most: int = MOST_PLAYERS
    # False if the game holds its own roll-off, so that set-up does not say who starts.
    first_seat_starts: bool = True
    # False if everyone always acts at once, so that nobody starts at all.
    has_turns: bool = True
    direction: Text = field(default_factory=lambda: message("clockwise"))
    chant: Text = ""  # what the table shouts while the coin is in the air
    # A switch at set-up that seats more or fewer: its name, and `fewest` and `most` while it is on.
    wider_seating: tuple[str, int, int] | None = None
    bgg_id: int = 0  # BoardGameGeek's id for the box on the table, which results for BG Stats carry

    def given(self, options: Mapping[str, object]) -> "About":
        """With the number of seats that these options allow."""
        if self.wider_seating is None or options.get(self.wider_seating[0]) is not True:
            return self
        return replace(self, fewest=self.wider_seating[1], most=self.wider_seating[2])

    @property
    def widest(self) -> "About":
        """With every number of seats that some options allow."""
        return self.given({self.wider_seating[0]: True}) if self.wider_seating else self

    def titled(self, mild: bool) -> Text:
        return self.mild_title if mild and self.mild_title else self.title

    @property
    def show_seconds(self) -> float:
        return 2.5 if self.chant else SHOW_SECONDS

    @property
    def seats(self) -> Phrase:
        """A sentence that says how many can play."""
        said = (
            message("For {fewest} or more players.")
            if self.most == MOST_PLAYERS
            else message("For {fewest} to {most} players.")
        )
        return said.given({"fewest": self.fewest, "most": self.most})


class Player(Model):
    name: str
    out: bool = False
    left: bool = False  # and so out
    kills: Natural = 0
    # For the statistics.
    deaths: Natural = 0
    victims: dict[PlayerId, Natural] = {}
    flips: Natural = 0
    flips_won: Natural = 0
    # While they are down: who was credited with each death that put them there, so that a mistake can be taken back.
    # None until they first go down, and in a state that release 0.1.0 stored.
    fell_to: list[PlayerId | None] | None = None
    # While they are out: 1 for the first to go, and so on. Those who went together share a number.
    went_out: Natural = 0


class Outcome(Model):
    winners: list[PlayerId]  # none if the ending is shared, or the game was abandoned
    stopped: bool = False  # by the referee, and not by the rules
    shared: Shared | None = None

    @property
    def result(self) -> Result:
        return self.shared or ("won" if self.winners else "abandoned")


P = TypeVar("P", bound=Player)


class Game(Model, Generic[P]):
    about: ClassVar[About]
    # Its own moves. One with the name of a correction or a chance move replaces that.
    moves: ClassVar[Sequence[type[Move]]]
    # Of the stored state. Raise it with a step in `upgraded` when a released shape changes.
    version: ClassVar[int] = 1
    # Whether viewers can differ in what they see. If not, one view is built for all.
    has_secrets: ClassVar[bool] = False
    # Whether it fills in `story`.
    has_story: ClassVar[bool] = False
    # The figures that `adjust` may change, with the table's word for each.
    adjustable: ClassVar[Mapping[str, Text]] = {"kills": message("kills")}
    # Those among them that are money, which is typed and not stepped.
    in_cents: ClassVar[Sequence[str]] = ()
    # Those that the table may not know. Without a manager they stop at their limits, since a refusal would tell.
    secret_figures: ClassVar[Sequence[str]] = ()
    # Options that are large and never change in play. They are stored once with the game, and not with each move.
    bulky_options: ClassVar[frozenset[str]] = frozenset()

    options: Options
    players: dict[PlayerId, P]  # in seat order
    # The same order, once a latecomer has sat down between two others: a JSON tool may reorder the keys above.
    seat_order: list[PlayerId] = []
    turn: PlayerId | None = None
    round: Natural = 1
    outcome: Outcome | None = None
    # The last public events, which stay above the question.
    news: list[Json] = []

    _events: list[Event] = PrivateAttr(default_factory=list)

    # What a rule set fills in

    def begin(self) -> None:
        """Deal, or refuse the options. Everyone is seated, and it is the first seat's turn."""

    def prompts(self) -> Iterable[Prompt]:
        """The questions that are open, to anyone. The engine adds those for chance and drops refused answers."""
        raise NotImplementedError

    def board(self, viewer: Viewer) -> Board:
        raise NotImplementedError

    def view_for(self, viewer: Viewer) -> View:
        """Built up from what this viewer may know. `viewer` is already the one whose eyes they have."""
        raise NotImplementedError

    def carried_over(self) -> Json:
        """Options that a rematch takes from how this game went."""
        return {}

    def requests(self) -> Sequence[Request]:
        """The chance that the game waits for."""
        return ()

    def on_chance(self, request: Request, value: Value) -> None:
        raise NotImplementedError

    def timer(self) -> tuple[int, Move] | None:
        """So many seconds after this first gives a move in a round, the table makes that move by itself."""
        return None

    @property
    def timed_round(self) -> int:
        """The round, as far as `timer` is concerned: when this changes, the time starts afresh."""
        return self.round

    def story(self, events: Sequence[Event]) -> Sequence[Chapter]:
        """The reveal, from all the events that stand, oldest first. It is asked for only while the game is over."""
        return ()

    @property
    def own_title(self) -> str | None:
        """What the players call this game, if its rules serve many. It is fixed at set-up, and results go by it."""
        return None

    def score(self, player: PlayerId) -> int | None:
        """The figure that results keep beside this player's rank. It is asked only once the game is over."""
        return None

    @property
    def lowest_wins(self) -> bool:
        """Whether a lower `score` is the better one."""
        return False

    def merit(self, player: PlayerId) -> int:
        """For a game with a ranking of its own: of those who are ranked and have not won, more is placed higher."""
        return 0

    def is_ranked(self, player: PlayerId) -> bool:
        """Whether `merit` places them. Anyone else comes below, by how long they lasted."""
        return not self.players[player].out

    def alert(self, player: PlayerId) -> Alert | None:
        """For a game without secrets, whose board is the same for everyone: news that fills this player's phone."""
        return None

    def feats(self, player: PlayerId) -> Mapping[Feat, int]:
        """What counts towards the night's awards, beside kills and coins. It is asked only once the game is over."""
        return {}

    def judge(self) -> None:
        """End the game if it is over. It runs after every correction."""
        if len(self.still_in) <= 1:
            self.end(self.still_in)

    def check_sound(self) -> None:
        """Raise `Impossible` if an imported state breaks what the rules rely on, beyond what its fields' types say."""

    @classmethod
    def upgraded(cls, state: Json, version: int) -> Json:
        """A state stored as `version`, in the shape of the next version."""
        raise NotImplementedError

    # What the referee's corrections do. Each has been checked, and `judge` follows.

    @property
    def between_rounds(self) -> bool:
        return True

    def check_correction(self, correction: Move) -> None:
        """Refuse a correction that this game cannot take now."""

    def own_corrections(self, player: PlayerId) -> Iterable[Answer]:
        """Corrections of this game's own, for the player's sheet."""
        return ()

    def figure(self, player: PlayerId, figure: str) -> int:
        return int(getattr(self.players[player], figure))

    def public_figure(self, player: PlayerId, figure: str) -> int | None:
        """As the table's own view has it, under the same name. None if the table may not know."""
        shown: dict[str, int | None] = dict(self.view_for(self.sight(TABLE)).players[player])
        return shown.get(figure)

    def lowest(self, figure: str) -> int:
        return 0

    def highest(self, figure: str) -> int:
        return LARGEST_FIGURE

    def adjust(self, player: PlayerId, figure: str, by: int) -> None:
        setattr(self.players[player], figure, self.figure(player, figure) + by)

    def put_out(self, player: PlayerId) -> None:
        """Also for a player who leaves, for whom `left` is already set."""
        self.players[player].out = True
        if self.turn == player:
            self.pass_turn()

    def bring_back(self, player: PlayerId) -> None:
        self.players[player].out = False

    def fell_to(self, player: PlayerId) -> list[PlayerId | None]:
        """Who was credited with each death that has this player down. It is empty if no death was counted."""
        seated = self.players[player]
        if seated.fell_to is not None or not seated.deaths:
            return seated.fell_to or []
        # An old state does not say, but it is plain enough if one player has all of their deaths.
        only = (other for other, rival in self.players.items() if rival.victims.get(player) == seated.deaths)
        return [next(only, None)]

    def take_back_deaths(self, player: PlayerId) -> None:
        for killer in self.fell_to(player):
            self.uncredit(killer, player)

    def give_turn(self, player: PlayerId) -> None:
        self.turn = player

    def welcome(self, player: PlayerId) -> None:
        """Equip a player who has just joined, or come back after leaving."""

    # What the rules build on

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def names(self) -> dict[PlayerId, str]:
        return {player: seated.name for player, seated in self.players.items()}

    @property
    def still_in(self) -> list[PlayerId]:
        return [player for player, seated in self.players.items() if not seated.out]

    def name(self, player: PlayerId | None) -> str:
        return self.players[player].name if player else "Nobody"

    def choices(self, players: Iterable[PlayerId]) -> list[Choice]:
        return [Choice(self.name(player), self.name(player), player=player) for player in players]

    def listed(self, players: Iterable[PlayerId]) -> Phrase:
        return listed(map(self.name, players))

    def require(self, player: PlayerId | None, condition: object, reason: Message) -> None:
        """For a reason that names `{player}`."""
        if not condition:
            raise Refusal(reason.given({"player": self.name(player)}))

    def require_in(self, player: PlayerId) -> None:
        seated = self.players[player]
        if seated.out:
            self.require(player, False, message("{player} has left.") if seated.left else message("{player} is out."))

    def in_seat_order(self, players: Iterable[PlayerId]) -> list[PlayerId]:
        chosen = set(players)
        return [player for player in self.players if player in chosen]

    def seats_after(self, player: PlayerId | None) -> list[PlayerId]:
        """Those still in, from the next seat round to this player's own."""
        seats = list(self.players)
        start = seats.index(player) + 1 if player else 0
        return [seat for seat in seats[start:] + seats[:start] if not self.players[seat].out]

    def pass_turn(self) -> None:
        self.turn = next(iter(self.seats_after(self.turn)), None)

    def credit(self, killer: PlayerId | None, victim: PlayerId) -> None:
        """Count a death, and a kill for whoever earned it."""
        self.players[victim].deaths += 1
        self.players[victim].fell_to = [killer]
        if killer is not None:
            seated = self.players[killer]
            seated.kills += 1
            seated.victims[victim] = seated.victims.get(victim, 0) + 1

    def uncredit(self, killer: PlayerId | None, victim: PlayerId) -> None:
        self.players[victim].deaths -= 1
        if killer is not None:
            seated = self.players[killer]
            # The referee may have adjusted the kill away already.
            seated.kills = max(seated.kills - 1, 0)
            seated.victims[victim] -= 1
            if not seated.victims[victim]:
                del seated.victims[victim]

    def knock_out(self, player: PlayerId, killer: PlayerId | None, announced: bool = False) -> None:
        self.players[player].out = True
        self.credit(killer, player)
        self.tell(WentOut(player=player, killer=killer, announced=announced))

    def end(self, winners: Iterable[PlayerId], stopped: bool = False, shared: Shared | None = None) -> None:
        """Nobody wins a `shared` ending, which still counts as a game played."""
        seated = [] if shared else self.in_seat_order(winners)
        self.outcome = Outcome(winners=seated, stopped=stopped, shared=shared)
        self.tell(Ended(winners=seated, shared=shared))

    def tell(self, event: Event) -> None:
        self._events.append(event)

    def sight(self, viewer: Viewer) -> Viewer:
        """Whose eyes a viewer has: the end opens everything, and without a manager nobody sees all before it."""
        if self.over or not self.has_secrets:
            return REFEREE
        return TABLE if viewer == REFEREE and self.options.managerless else viewer

    def seen_by(self, viewer: Viewer) -> View:
        """A game overrides this if some of a view stays one player's own after the end."""
        return self.view_for(self.sight(viewer))

    def knows(self, viewer: Viewer, audience: Sequence[PlayerId] | None) -> bool:
        return audience is None or viewer in audience or self.sight(viewer) == REFEREE

    # What the engine itself uses

    def seat(self, name: str) -> PlayerId:
        player = f"p{len(self.players) + 1}"
        shape = type(self).model_fields["players"].annotation.__args__[1]  # type: ignore[union-attr]
        self.players[player] = shape(name=name)
        if self.seat_order:
            self.seat_order.append(player)
        return player

    def note_who_is_out(self) -> None:
        latest = max(seated.went_out for seated in self.players.values())
        for seated in self.players.values():
            seated.went_out = (seated.went_out or latest + 1) if seated.out else 0

    def _places(self) -> dict[PlayerId, tuple[int, int]]:
        """More is better: winners come first, then the game's own ranking, and then whoever lasted longer."""

        def place_of(player: PlayerId) -> tuple[int, int]:
            if self.outcome and (self.outcome.shared or player in self.outcome.winners):
                return 2, 0
            return (1, self.merit(player)) if self.is_ranked(player) else (0, self.players[player].went_out)

        return {player: place_of(player) for player in self.players}

    def rivals_below(self) -> dict[PlayerId, int]:
        """In a finished game. Nobody is below anybody after a shared ending."""
        places = self._places()
        return {player: sum(other < place for other in places.values()) for player, place in places.items()}

    def ranks(self) -> dict[PlayerId, int | None]:
        """From 1. Equal players share one, and the next is skipped. Nobody has one unless the game was won or drawn."""
        if self.outcome is None or self.outcome.result in ("lost", "abandoned"):
            return dict.fromkeys(self.players)
        places = self._places()
        return {player: 1 + sum(other > place for other in places.values()) for player, place in places.items()}

    def reseat(self, player: PlayerId, after: PlayerId) -> None:
        self.seat_order = [other for other in self.players if other != player]
        self.seat_order.insert(self.seat_order.index(after) + 1, player)
        self.players = {seat: self.players[seat] for seat in self.seat_order}

    def stored(self) -> str:
        """As JSON, without the bulky options."""
        return self.model_dump_json(exclude={"options": set(self.bulky_options)} if self.bulky_options else None)

    def copied(self) -> Self:
        copy = self.model_validate_json(self.stored())
        for option in self.bulky_options:
            setattr(copy.options, option, getattr(self.options, option))
        return copy

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def view(self, viewer: Viewer) -> Json:
        """As the API and `companion play` give it."""
        own = self.seen_by(viewer).model_dump(mode="json", by_alias=True, context=self.names)
        return {
            "game": self.about.id,
            "over": self.over,
            "winners": [self.name(player) for player in self.outcome.winners] if self.outcome else [],
            "turn": self.name(self.turn) if self.turn and not self.over else None,
            **own,
        }


AnyGame: TypeAlias = "Game[Any]"
