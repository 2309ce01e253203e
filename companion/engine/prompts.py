"""What a viewer may do now. The Flet app and the seat page draw their controls from these alone."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Literal

from companion.engine.messages import Text
from companion.engine.model import Json, PlayerId
from companion.engine.moves import Move

# The guard against slips, on every screen: a tap is ignored for this long after another tap, and after the questions
# under the finger have changed. Only an answer that `repeats` may be tapped again at once.
SETTLE_SECONDS = 0.35


@dataclass(frozen=True)
class Choice:
    value: Any  # as it goes into the move: for a player, the name
    label: Text
    note: Text = ""
    player: PlayerId | None = None  # whom it names, so that their colour is on its button


@dataclass(frozen=True)
class Blank:
    """A part of an answer that is filled in after tapping it. Blanks are asked one at a time.

    | kind | gives |
    |---|---|
    | choice | the value of one of `choices`; players are choices too |
    | several | a list of `fewest` to `most` such values |
    | number | a whole number from `low` to `high` |
    | numbers | a list of `fewest` to `most` such numbers, tapped one by one |
    | money | a typed sum from `low` to `high`, in cents if `cents` |
    | text | a line of text |
    | lines | a text of up to `most` characters, which may have several lines |
    | texts | a list of short texts, typed with commas between them |
    """

    kind: Literal["choice", "several", "number", "numbers", "money", "text", "lines", "texts"]
    path: tuple[str | int, ...]  # where it goes in the move
    question: Text
    choices: Sequence[Choice] = ()
    low: int = 0
    high: int = 10
    fewest: int = 0
    most: int = 99
    cents: bool = False
    skip: Text = ""  # the label of a button that leaves the move's own value there
    # For `lines`: a phone keeps what is written under this name, and has it ready when the same name is asked again.
    draft: str = ""


@dataclass(frozen=True)
class Wait:
    """An answer is not taken from a screen until it has been on offer this long."""

    seconds: float
    # The seconds start again whenever this differs.
    changes: int


@dataclass(frozen=True)
class Answer:
    label: Text
    # Whole and legal as it stands, since the rules check it. Blanks then overwrite parts of it.
    move: Move
    # Main is the next step, minor a link below the buttons.
    style: Literal["main", "plain", "minor", "harm"] = "plain"
    note: Text = ""
    # The id of the tile that gives this answer when it is tapped, in place of a button.
    tile: str | None = None
    # Whom it names, so that their colour is on its button. An answer with a `tile` has that player's already.
    player: PlayerId | None = None
    blanks: Sequence[Blank] = ()
    # A question to confirm first.
    confirm: Text = ""
    # The same for a player's own seat alone, which has no undo.
    confirm_on_seat: Text = ""
    wait: Wait | None = None
    # A counter's own plus or minus, which stays where it is, and on which every tap counts.
    repeats: bool = False
    # If the rules refuse it, it is shown with the reason and not left out.
    explain: bool = False
    # Filled in by the engine: the move as JSON with names, and why it is refused.
    sends: Json = field(default_factory=dict)
    refusal: Text = ""

    def filled(self, values: Sequence[Any]) -> Json:
        """The move to send, given a value for each blank; None skips one."""
        move = deepcopy(self.sends)
        for blank, value in zip(self.blanks, values, strict=True):
            if value is not None:
                holder: Any = move
                for part in blank.path[:-1]:
                    holder = holder[part]
                holder[blank.path[-1]] = value
        return move


@dataclass(frozen=True)
class Prompt:
    # With `owner`, it names this question among those that are open. A game has a bounded number of keys.
    key: str
    question: Text
    answers: Sequence[Answer]
    hint: Text = ""
    # Whose seat is asked. The referee is asked too, unless it is `seat_only`.
    owner: PlayerId | None = None
    seat_only: bool = False
    # It is about its owner, whose seat is asked in a shorter way by other prompts.
    referee_only: bool = False
    # What a seat is asked, if not `question`.
    to_owner: Text = ""
    # The answer is a secret: every answer looks alike, and without a manager the referee is not asked.
    secret: bool = False
    # Not the question of the moment, but there when wanted: a link, or behind the owner's tile.
    aside: bool = False
    # An aside that is wanted often. A phone keeps up to two of these in view, and the rest behind More.
    at_hand: bool = False
    # That it is asked may be a secret, so a phone does not light up, sound or vibrate for it, and it is not `awaited`.
    quiet: bool = False
    # It stays open when it has been answered. Any other question is answered once.
    standing: bool = False
    # Its answers are the two sides of a contest with the tie between them, and are laid out so.
    faces_off: bool = False
    # Its first answer has one blank, a whole number. A phone shows a keypad at once, and that answer is its last key.
    keypad: bool = False
    # Filled in by the table. A screen's move carries it.
    id: str = ""

    @property
    def slot(self) -> str:
        return f"{self.key}:{self.owner}" if self.owner else self.key
