"""Sorts a player's scene into the places of the seat page."""

import hashlib
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import cached_property, partial
from weakref import WeakKeyDictionary

from markupsafe import Markup
from pydantic_core import to_jsonable_python

from companion.engine.colours import initial, place_of
from companion.engine.language import Language
from companion.engine.messages import Text, in_words, listed, message
from companion.engine.model import Json, PlayerId
from companion.engine.panels import Alert, Badge, Grid, Share, Side, Tile, Versus, Waiting
from companion.engine.prompts import Answer, Prompt
from companion.storage.nights.scoring import Attendee
from companion.tables.poster import poster
from companion.tables.scenes import Scene
from companion.tables.table import Table
from companion.web.following import Sight
from companion.web.grid import Fitted, for_a_phone

_MOST_NAMED = 3
_MOST_AT_HAND = 2
_FEWEST_IN_A_CROWD = 16
_TOKEN_LETTERS = 3  # the room that a token takes on a button
_CARD_LETTERS = 34  # in a line of a card, on the narrowest phone
# Translators: Badges on the player whose turn it is, and on the one who is aimed at.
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
    picture = asdict(poster(night, language)) if night and night.champions else None
    return {"me": me, "night": night, "layout": layout, "mild": mild, "poster": picture}


class Layout:
    def __init__(self, table: Table, scene: Scene, mild: bool, language: Language) -> None:
        self._drawn, self._language = _DRAWN.setdefault(table, {}).setdefault(language, {}), language
        frame = scene.frame
        self.scene, self.frame, self.board, self.about = scene, frame, frame.board, frame.about
        self.title = frame.title(mild)
        self.is_seated = frame.viewer in frame.names
        self.own = [with_mark_badge(tile) for tile in frame.board.tiles if tile.player == frame.viewer]
        self.others = [with_mark_badge(tile) for tile in frame.board.tiles if tile.player != frame.viewer]
        self.questions = [prompt for prompt in frame.prompts if not prompt.aside]
        self.calls = any(map(self.is_call, self.questions))
        asides = [prompt for prompt in frame.prompts if prompt.aside]
        self.at_hand = [prompt for prompt in asides if prompt.at_hand][:_MOST_AT_HAND]
        self.rare = [prompt for prompt in asides if prompt not in self.at_hand]
        # A lone aside is answered in More itself, which saves a tap.
        self.in_more = self.rare[0] if len(self.rare) == 1 and not self.rare[0].secret else None
        self.in_sheets = [prompt for prompt in asides if prompt is not self.in_more]
        self.alert: Alert | None = None if frame.over else frame.board.alert
        panel = None if frame.over else frame.board.panel
        self.is_versus = isinstance(panel, Versus)
        on_the_panel = (panel.verdict, panel.stakes) if isinstance(panel, Versus) else ()
        self._said = [*map(self._words, (*on_the_panel, message("Your turn") if self.calls else ""))]
        self._players = {tile.id: tile.player for tile in frame.board.tiles}

    @staticmethod
    def is_call(prompt: Prompt) -> bool:
        """Whether it is the player's turn while this is open. A counter, which is always there, calls nobody."""
        return not (prompt.aside or prompt.standing or prompt.quiet)

    @property
    def own_is_at_foot(self) -> bool:
        """The player's own tile makes way for a duel or a question, if there is room for it beside More."""
        return (self.is_versus or self.calls) and len(self.own) == 1 and not (self.at_hand or self.has_secrets)

    @property
    def has_secrets(self) -> bool:
        return bool(self.board.secrets or self.board.card) and not self.scene.reveal

    @property
    def card_type(self) -> str:
        """A card cannot be scrolled while it is held, so one that has much to say is in smaller type."""
        card = self.board.card
        said = [card.words, *card.notes, *self.board.secrets] if card else []
        lines = sum(1.4 + len(self._words(line)) // _CARD_LETTERS for line in said)
        return "" if lines <= 12 else "full" if lines <= 24 else "full crammed"

    @property
    def waiting(self) -> Waiting | None:
        """Nobody waits for the referee while they have something to tap, unless the game says so."""
        # A keypad needs the room, and its own question says what is wanted.
        waiting = None if any(prompt.keypad for prompt in self.questions) else self.frame.waiting
        return None if waiting and self.questions and not (waiting.players or self.board.waiting) else waiting

    def is_unsaid(self, text: Text) -> bool:
        """A question does not repeat what is above it."""
        words = self._words(text).casefold()
        return bool(words) and not any(said.casefold().endswith(words) for said in self._said)

    def tiles(self, draw: Callable[[Scene, Tile, bool], str], own: bool) -> Markup:
        """Fifty phones show the same tiles, and a move changes few of them, so each is drawn once."""

        def once(tile: Tile) -> Markup:
            shown = tile, self._token(tile.player)
            return self._once(f"tile {own} {tile.id}", shown, partial(draw, self.scene, tile, own))

        return Markup("\n".join(map(once, self.own if own else self.others)))

    def question(self, draw: Callable[["Layout", Prompt], str], prompt: Prompt) -> Markup:
        shown = (
            prompt,
            dict(self.frame.names),
            dict(self.scene.colours),
            self._said,
            self.has_long_names,
            len(self.questions),
        )
        return self._once(f"prompt {prompt.slot}", shown, partial(draw, self, prompt))

    def _once(self, place: str, shown: object, draw: Callable[[], str]) -> Markup:
        if place not in self._drawn or self._drawn[place][0] != shown:
            # On one line, since a page is sent the lines that have changed.
            self._drawn[place] = shown, Markup(re.sub(r"\n\s*", " ", draw()))
        return self._drawn[place][1]

    @cached_property
    def has_long_names(self) -> bool:
        return any(len(word) > 7 for tile in self.others for word in in_words(tile.label, self._language).split())

    @property
    def verdict(self) -> Text:
        if list(self.frame.winners) == [self.frame.viewer]:
            return message("You win")
        return self.frame.verdict

    def fitted(self, grid: Grid) -> Fitted:
        return for_a_phone(grid, self.frame.names, self.frame.viewer, cramped=bool(self.questions))

    def mending(self, player: PlayerId, round: int) -> Answer | None:
        """What a tap on this cell of the grid answers, if it is the viewer's to mend."""
        grid = self.board.panel
        if player != self.frame.viewer or not isinstance(grid, Grid):
            return None
        answer = next((prompt.answers[0] for prompt in self.frame.prompts if prompt.key == grid.mended_by), None)
        if answer is None:
            return None
        question = message("What is the right score for round {round}?", round=round)
        blanks = [replace(blank, question=question) for blank in answer.blanks[1:]]
        return replace(answer, sends=answer.filled([round, *(None for _ in blanks)]), blanks=blanks)

    @property
    def shows_tiles(self) -> bool:
        """Beneath a grid, only if they say more than its totals do. A ranking says all that they would."""
        if self.frame.ranking:
            return False
        says_more = any(tile.detail or (tile.badges and tile.mark != "out") for tile in self.board.tiles)
        return says_more or self.frame.over or not isinstance(self.board.panel, Grid)

    def title_of(self, side: Side) -> Text:
        return (
            listed(self.frame.names[player] for player in side.players)
            if 0 < len(side.players) <= _MOST_NAMED
            else side.title
        )

    @staticmethod
    def shares_of(side: Side) -> Sequence[Share]:
        """One that is the whole of the figure says nothing more."""
        return [] if len(side.shares) == 1 and side.shares[0].amount == (side.figure or 0) else side.shares

    def named_by(self, answer: Answer) -> PlayerId | None:
        return answer.player or self._players.get(answer.tile or "")

    @staticmethod
    def is_crowd(prompt: Prompt) -> bool:
        """So many secret answers take the board's room. Having to scroll would show which end was chosen."""
        return prompt.secret and len(prompt.answers) >= _FEWEST_IN_A_CROWD

    def are_few(self, prompt: Prompt, answers: list[Answer]) -> bool:
        """Whether there is room for large buttons."""
        return len(answers) <= 3 * self.columns(prompt, answers) and len(answers) <= 6 and len(self.questions) == 1

    def columns(self, prompt: Prompt, answers: list[Answer]) -> int:
        """Of buttons, on the narrowest phone."""

        def letters(answer: Answer) -> int:
            label = len(self._words(answer.label)) + _TOKEN_LETTERS * bool(self.named_by(answer))
            return max(label, len(self._words(answer.note)) * 3 // 4)

        lengths = map(letters, answers)
        longest = max(lengths, default=0)
        if any(answer.refusal for answer in answers):
            return 1 if len(answers) <= 4 else 2
        # Among names there may be one answer that names nobody, such as an abstention.
        are_names = sum(not self.named_by(answer) for answer in answers) <= (len(answers) > 3)
        if are_names and self.is_crowd(prompt) and longest <= 10:
            return 4
        if prompt.secret and are_names and 3 < len(answers) <= 5 and 10 < longest <= 16:
            return 2
        if prompt.secret and longest > (10 if are_names else 3):
            return 1 if len(answers) <= 5 else 3 if len(answers) > 8 and longest <= 12 else 2
        if prompt.faces_off and longest > 9:
            return 1
        most = 6 if longest <= 3 else 3 if longest <= 10 else 2 if longest <= 22 or len(answers) > 3 else 1
        if most == 3 and any(answer.repeats for answer in answers):
            most = 2  # a counter's two buttons stay side by side
        rows = -(-len(answers) // most)
        return -(-len(answers) // rows) if answers else 1

    def tap(self, answer: Answer) -> Json:
        """What the page's script needs to give an answer."""
        tap = {"label": answer.label, "move": answer.sends, "blanks": answer.blanks, "confirm": answer.confirm}
        plain = dict(to_jsonable_python(tap, fallback=self._words))
        for choice in (choice for blank in plain["blanks"] for choice in blank["choices"]):
            choice["token"] = self._token(choice.pop("player"))
        return plain

    def _token(self, player: PlayerId | None) -> tuple[str, int] | None:
        if player is None or player not in self.frame.names:
            return None
        return initial(self.frame.names[player]), place_of(self.scene.colours[player])

    def _words(self, text: Text) -> str:
        return in_words(text, self._language)

    @staticmethod
    def key(answer: Answer) -> str:
        """Names a button from one drawing to the next, so that a finger on it stays on the same answer."""
        return hashlib.sha256(json.dumps([str(answer.label), answer.sends]).encode()).hexdigest()[:10]
