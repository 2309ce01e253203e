"""What a game shows, as plain panels that any screen can draw without knowing the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from companion.engine.messages import Phrase, Text, joined, message
from companion.engine.model import PlayerId
from companion.engine.prompts import Wait


@dataclass(frozen=True)
class Badge:
    text: Text
    tone: Literal["plain", "accent", "harm", "good"] = "plain"


# A screen that treats one of these specially compares a badge with it.
# Translators: Badges. A player is out of the game, or has left the table.
OUT, LEFT = Badge(message("out")), Badge(message("left"))
DEAD, OFFLINE = Badge(message("dead"), "harm"), Badge(message("offline"), "harm")


@dataclass(frozen=True)
class Pips:
    shape: Literal["card", "heart", "bar"]
    count: int
    of: int = 0


@dataclass(frozen=True)
class Tile:
    id: str  # a player's id, unless a player has several tiles
    label: Text  # a name
    figure: Text = ""  # the one that matters
    unit: Text = ""
    pips: Pips | None = None
    detail: Text = ""
    badges: Sequence[Badge] = ()
    mark: Literal["turn", "target", "out"] | None = None
    owner: str | None = None  # the player, if `id` is something else
    value: float | None = None  # the figure as a number, which the chart of a game's course plots
    unit_first: bool = False  # "level 3", and not "3 cards"

    @property
    def player(self) -> str:
        return self.owner or self.id

    @property
    def spoken(self) -> Phrase:
        """All that it shows, for a screen reader."""
        figure = with_unit(self.figure, self.unit, self.unit_first)
        return joined([self.label, figure, self.detail, *(badge.text for badge in self.badges)], ", ")


def with_unit(figure: Text, unit: Text, unit_first: bool) -> Phrase:
    return joined([unit, figure] if unit_first else [figure, unit])


def out_tile(player: PlayerId, name: str, left: bool) -> Tile:
    return Tile(player, name, badges=[LEFT if left else OUT], mark="out")


@dataclass(frozen=True)
class Share:
    """One of the things that make up a side's figure."""

    label: Text
    amount: int | None = None
    player: PlayerId | None = None  # who played it, if the label names them


@dataclass(frozen=True)
class Side:
    title: Text  # shown if the side has no players, or there is no room for their names
    figure: int | None
    shares: Sequence[Share] = ()
    players: Sequence[PlayerId] = ()
    lead: Literal["good", "harm"] | None = None  # the colour of the side that is ahead


@dataclass(frozen=True)
class Versus:
    """Two sides against each other: a duel or a fight."""

    kind: ClassVar[str] = "versus"

    left: Side
    right: Side
    verdict: Text = ""
    stakes: Text = ""
    alarm: Text = ""
    # The seconds that the table has to interfere, which a screen may count down.
    countdown: Wait | None = None


@dataclass(frozen=True)
class House:
    player: PlayerId
    # Its lights are on or off, it is the scene of this round's crime in one of two ways, or a grave has its place.
    look: Literal["lit", "dark", "taped", "clawed", "grave"]
    note: Text = ""  # the same in a word or two: "lying low"


@dataclass(frozen=True)
class Street:
    """A house for each player, in seat order."""

    kind: ClassVar[str] = "street"

    houses: Sequence[House]
    sky: Literal["morning", "day", "evening", "night"]
    heading: Text = ""


@dataclass(frozen=True)
class Arena:
    """The board's tiles are the fighters, and these are the ones to look at."""

    kind: ClassVar[str] = "arena"

    acting: str | None = None  # a tile's id
    targets: Sequence[str] = ()
    heading: Text = ""  # what is being done, or the card that is in play
    words: Text = ""  # what that means


@dataclass(frozen=True)
class Item:
    label: Text
    words: Text = ""
    player: PlayerId | None = None
    # What somebody answered. It is the largest thing in the item, keeps its line breaks, and may be pages long.
    said: Text = ""
    count: int | None = None  # drawn with a bar, which the highest count of the listing fills

    @property
    def times(self) -> Phrase:
        """Its count, in a form that cannot be taken for an answer that is a number."""
        return message("×{count}", count=self.count or 0)


@dataclass(frozen=True)
class Listing:
    """Things for the table to read: the cards of a draft, everyone's answers, or who pays whom."""

    kind: ClassVar[str] = "listing"

    heading: Text
    items: Sequence[Item]
    totals: Text = ""

    @property
    def highest_count(self) -> int:
        return max((item.count or 0 for item in self.items), default=0)


@dataclass(frozen=True)
class Column:
    player: PlayerId
    cells: Sequence[int]  # from round 1, as far as they are written
    total: int
    leads: bool = False
    out: bool = False


@dataclass(frozen=True)
class Grid:
    """A figure for each player in each round, and their totals. A screen shows the latest rounds that it can."""

    kind: ClassVar[str] = "grid"

    columns: Sequence[Column]
    rounds: int  # with the one that is being written
    heading: Text = ""  # who leads
    # The key of the prompt that a tap on a player's own cell answers. Its first blank is the round.
    mended_by: str = ""

    def latest(self, most: int, up_to: int | None = None) -> range:
        last = self.rounds if up_to is None else up_to
        return range(max(1, last - most + 1), last + 1)


Panel = Versus | Street | Arena | Listing | Grid


@dataclass(frozen=True)
class Waiting:
    """Whom the table is waiting for. Everyone may know this much."""

    players: Sequence[PlayerId]  # none if it is the referee, or the app itself
    words: Text  # a whole sentence: "Di spins next: a 9 or 10 comes back."


@dataclass(frozen=True)
class Alert:
    """News that fills a player's own phone for as long as it holds. The whole table knows it already."""

    title: Text  # "You were murdered"
    words: Text


@dataclass(frozen=True)
class Card:
    """What a player secretly holds, such as a role. It shows only while a button is held, and always at one size."""

    title: Text
    words: Text
    notes: Sequence[Text] = ()  # what else it lets them know: "Ben is a werewolf too."
    art: str = ""  # a picture in assets/art, without its ending. All of a game's are in the same colours.
    # A phone calls its player whenever this changes, so it must be the same on every player's card.
    edition: str = ""


@dataclass(frozen=True)
class Board:
    tiles: Sequence[Tile]
    stage: Text = ""  # beside the game's title: "round 7"
    facts: Sequence[Text] = ()  # of the whole table: "Armory 12"
    topic: str = ""  # the heading of the help page that covers this step
    # What only this viewer may know. The manager's are shown while they peek.
    secrets: Sequence[Text] = ()
    # What the table is looking at, if it is more than the tiles.
    panel: Panel | None = None
    # Without one, the engine works it out from the open questions and the turn.
    waiting: Waiting | None = None
    alert: Alert | None = None
    # A player's own. Give every player one or none, since the button that shows it can be seen across the table.
    card: Card | None = None
