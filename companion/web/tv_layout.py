"""Sorts what the table may see into the places of the TV's page."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from companion.engine.events import Line
from companion.engine.language import Language
from companion.engine.messages import Text, as_heading, in_words
from companion.engine.model import PlayerId
from companion.engine.panels import DEAD, OUT, Arena, Grid, House, Listing, Panel, Street, Tile, Versus
from companion.qr import qr_svg
from companion.web.following import Sight
from companion.web.grid import Fitted, for_a_tv
from companion.web.layout import Layout

_MOST_ACROSS = 8
_LONGEST_LARGE_FIGURE = 4
# A longer street has no room for a name beneath each house.
_MOST_NAMED_HOUSES = 14
_MOST_ROOMY_HOUSES = 7
_LONGEST_SHORT_NAME = 8
# Answers share one screen if there are at most so many, each at most so long.
_ANSWERS_ON_ONE_SCREEN = ((20, 8), (12, 30), (6, 60))
_MOST_IN_ONE_COLUMN = 4


@dataclass(frozen=True)
class Invitation:
    code: str
    origin: str  # empty if the host is on no network
    is_large: bool  # during a game

    @property
    def address(self) -> str:
        return f"{self.origin.removeprefix('http://')}/join"

    @property
    def qr(self) -> Markup:
        return Markup(qr_svg(f"{self.origin}/join/{self.code}").decode())


class TvLayout:
    def __init__(self, sight: Sight, origin: str, mild: bool, language: Language, follows_a_table: bool) -> None:
        self.sight = sight
        self.night, self.scene, table = sight.night, sight.scene, sight.place.table
        self.language, self.mild, self.follows_a_table = language, mild, follows_a_table
        self.game = Layout(table, self.scene, mild, language) if table and self.scene else None
        self.tiles: Sequence[Tile] = self.game.others if self.game else ()
        self.panel: Panel | None = self.scene.frame.board.panel if self.scene else None
        self.seats = len(self.scene.seats) if self.scene else 0
        self.seated = 0
        if table and self.scene:
            # The host plays from the referee's screen.
            host = self.night.host.person_id if self.night and self.night.host else None
            seats = table.saved.seats
            self.seated = sum(seats[player].claimed or seats[player].person_id == host for player in self.scene.seats)
        self.invitation = self._invitation(origin)

    def _invitation(self, origin: str) -> Invitation | None:
        night, scene = self.night, self.scene
        if night and (night.over or not night.door_open):
            return None
        code = night.code if night else scene.code if scene else ""
        # Whoever has no phone after the first round is playing without one.
        is_large = scene is not None and self.seated < self.seats and scene.round <= 1 and not scene.frame.over
        return Invitation(code, origin, is_large and bool(origin)) if code else None

    @property
    def kind(self) -> str:
        """Which template draws it."""
        if self.scene is None:
            return "idle" if self.night is None else "podium" if self.night.over else "lobby"
        if self.scene.reveal:
            return "reveal"
        return "ending" if self.scene.frame.over else self.panel.kind if self.panel else "board"

    @property
    def headline(self) -> Text:
        return next((as_heading(line.text) for line in reversed(self._news) if line.tone == "headline"), "")

    def said(self, with_headline: bool = False) -> list[Line]:
        """The news beneath the headline, without what the panel or the foot of the page says already."""
        assert self.scene is not None
        panel, waiting = self.panel, self.scene.frame.waiting
        shown: list[Text] = ["" if with_headline else self.headline, waiting.words if waiting else ""]
        match panel:
            case Versus():
                shown += [panel.verdict, panel.stakes, panel.alarm]
            case Arena():
                shown += [panel.heading, panel.words]
            case Listing() | Street() | Grid():
                shown.append(panel.heading)
        if self.game and self.scene.frame.over:
            shown.append(self.game.verdict)
        already = set(map(self._gist, shown))
        lines = [*self._news, *(Line(notice, "log") for notice in self.scene.notices[-1:])]
        return [line for line in lines if self._gist(line.text) not in already]

    @property
    def _news(self) -> Sequence[Line]:
        return self.scene.frame.news if self.scene else ()

    def _gist(self, text: Text) -> str:
        return in_words(as_heading(text), self.language).casefold()

    @property
    def fitted_grid(self) -> Fitted:
        assert self.scene is not None and isinstance(self.panel, Grid)
        return for_a_tv(self.panel, self.scene.frame.names)

    def is_long(self, figure: Text) -> bool:
        return len(in_words(figure, self.language)) > _LONGEST_LARGE_FIGURE

    def tile(self, tile_id: str | None) -> Tile | None:
        return next((tile for tile in self.tiles if tile.id == tile_id), None)

    def without_note(self, tile: Tile, house: House) -> Tile:
        """A house's note takes the place of the badges that say the same."""
        same = [badge for badge in tile.badges if house.note and (badge in (DEAD, OUT) or badge.text == house.note)]
        return replace(tile, badges=[badge for badge in tile.badges if badge not in same])

    def name(self, player: PlayerId) -> str:
        return self.scene.frame.names.get(player, "") if self.scene else ""

    @staticmethod
    def across(count: int, wide: float = 1) -> int:
        """How many cards go in a row, so that the rows are even. The greater `wide` is, the more go in one."""
        rows = max(1, round(math.sqrt(count / wide)))
        return min(max(1, math.ceil(count / rows)), _MOST_ACROSS)

    @property
    def _answers(self) -> list[str]:
        """Of a listing. The small print beneath an answer takes about half the room, letter for letter."""
        items = self.panel.items if isinstance(self.panel, Listing) else ()
        said = ((in_words(item.said, self.language), in_words(item.words, self.language)) for item in items)
        return [answer + words[::2] for answer, words in said if answer]

    @property
    def is_paged(self) -> bool:
        """Whether a listing's answers would be too small to read if they shared one screen."""
        answers = self._answers
        longest = max(map(len, answers), default=0)
        fit = any(len(answers) <= most and longest <= length for most, length in _ANSWERS_ON_ONE_SCREEN)
        return not fit or any("\n" in answer for answer in answers)

    @property
    def items_across(self) -> int:
        assert isinstance(self.panel, Listing)
        count = len(self.panel.items)
        if count <= _MOST_IN_ONE_COLUMN:
            return 1
        return math.ceil(count / _MOST_IN_ONE_COLUMN) if self._answers else self.across(count)

    @property
    def has_long_names(self) -> bool:
        return any(len(in_words(tile.label, self.language)) > _LONGEST_SHORT_NAME for tile in self.tiles)

    @property
    def kerb(self) -> str:
        """How a street's names are set out: each beneath its house, in two rows, or in a list."""
        if not isinstance(self.panel, Street):
            return ""
        if self.seats > _MOST_NAMED_HOUSES:
            return "thronged"
        return "staggered" if self.seats > _MOST_ROOMY_HOUSES and self.has_long_names else ""
