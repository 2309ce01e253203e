"""Sorts a player's scene into the places of the seat page."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from markupsafe import Markup
from pydantic_core import to_jsonable_python

from companion.engine.events import verdict
from companion.engine.language import Language
from companion.engine.messages import Text, in_words, joined, listed, message, number
from companion.engine.model import Json
from companion.engine.panels import Badge, Side, Tile
from companion.engine.prompts import Answer, Prompt
from companion.storage.nights.scoring import Attendee
from companion.tables.scenes import Scene
from companion.tables.table import Table
from companion.web.following import Sight

_MOST_NAMED = 3
_MARKS = {"turn": Badge(message("turn"), "accent"), "target": Badge(message("target"), "harm")}
# For each table, language and place on its pages: what was last drawn there, and its HTML.
_DRAWN: WeakKeyDictionary[Table, dict[Language, dict[str, tuple[object, Markup]]]] = WeakKeyDictionary()


def with_mark_badge(tile: Tile) -> Tile:
    """A mark is only a coloured edge here, so it gets a word unless the game has given it one."""
    badge = _MARKS.get(tile.mark or "")
    if badge is None or any(given == badge or given.tone == "accent" for given in tile.badges):
        return tile
    return replace(tile, badges=[badge, *tile.badges])


def drawn(sight: Sight, mild: bool, language: Language) -> Json:
    """What the seat page's templates are given. A guest who sits a game out has the table's own scene."""
    place, night, scene = sight.place, sight.night, sight.scene
    if scene and place.viewer in scene.frame.names:
        me = Attendee(place.person_id, scene.frame.names[place.viewer], scene.colours[place.viewer])
    else:
        # A guest who has just been removed is about to lose the page.
        guest = night.guest(place.person_id) if night else None
        me = guest.person if guest else Attendee("", "", 0)
    layout = Layout(place.table, scene, mild, language) if place.table and scene else None
    return {"me": me, "night": night, "layout": layout, "mild": mild}


class Layout:
    def __init__(self, table: Table, scene: Scene, mild: bool, language: Language) -> None:
        self._drawn, self._language = _DRAWN.setdefault(table, {}).setdefault(language, {}), language
        frame = scene.frame
        self.scene, self.frame, self.board, self.about = scene, frame, frame.board, frame.about
        self.title = frame.about.titled(mild)
        self.own = [with_mark_badge(tile) for tile in frame.board.tiles if tile.player == frame.viewer]
        self.others = [with_mark_badge(tile) for tile in frame.board.tiles if tile.player != frame.viewer]
        self.questions = [prompt for prompt in frame.prompts if not prompt.aside]
        self.asides = [prompt for prompt in frame.prompts if prompt.aside]

    def tiles(self, draw: Callable[[Tile, bool], str], own: bool) -> Markup:
        """Fifty phones show the same tiles, and a move changes few of them, so each is drawn once."""
        tiles = self.own if own else self.others
        return Markup("\n".join(self._once(f"tile {own} {tile.id}", tile, partial(draw, tile, own)) for tile in tiles))

    def question(self, draw: Callable[["Layout", Prompt], str], prompt: Prompt) -> Markup:
        return self._once(f"prompt {prompt.slot}", prompt, partial(draw, self, prompt))

    def _once(self, place: str, shown: object, draw: Callable[[], str]) -> Markup:
        if place not in self._drawn or self._drawn[place][0] != shown:
            # On one line, since a page is sent the lines that have changed.
            self._drawn[place] = shown, Markup(re.sub(r"\n\s*", " ", draw()))
        return self._drawn[place][1]

    @property
    def has_long_names(self) -> bool:
        return sum(len(tile.label) > 10 for tile in self.others) > 1

    @property
    def verdict(self) -> Text:
        if list(self.frame.winners) == [self.frame.viewer]:
            return message("You win")
        return verdict([self.frame.names[player] for player in self.frame.winners])

    def title_of(self, side: Side) -> Text:
        return (
            listed(self.frame.names[player] for player in side.players)
            if 0 < len(side.players) <= _MOST_NAMED
            else side.title
        )

    @staticmethod
    def shares_of(side: Side) -> Text:
        return joined(
            (joined([share.label, None if share.amount is None else number(share.amount)]) for share in side.shares),
            " · ",
        )

    def columns(self, prompt: Prompt, answers: list[Answer]) -> int:
        """Of buttons, on the narrowest phone."""
        lengths = (max(len(self._words(each.label)), len(self._words(each.note)) * 3 // 4) for each in answers)
        longest = max(lengths, default=0)
        if any(answer.refusal for answer in answers):
            return 1 if len(answers) <= 4 else 2
        if prompt.secret and longest > 3:
            return 1 if len(answers) <= 5 else 3 if len(answers) > 8 and longest <= 12 else 2
        most = 6 if longest <= 3 else 3 if longest <= 9 else 2 if longest <= 22 or len(answers) > 3 else 1
        rows = -(-len(answers) // most)
        return -(-len(answers) // rows) if answers else 1

    def tap(self, answer: Answer) -> Json:
        """What the page's script needs to give an answer."""
        tap = {"label": answer.label, "move": answer.sends, "blanks": answer.blanks, "confirm": answer.confirm}
        return dict(to_jsonable_python(tap, fallback=self._words))

    def _words(self, text: Text) -> str:
        return in_words(text, self._language)

    @staticmethod
    def key(answer: Answer) -> str:
        """Names a button from one drawing to the next, so that a finger on it stays on the same answer."""
        return hashlib.sha256(json.dumps([str(answer.label), answer.sends]).encode()).hexdigest()[:10]
