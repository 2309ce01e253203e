"""The open table: its state, rules, moves, prompts and view, put together."""

from collections.abc import Iterable

from companion.engine.events import Shared
from companion.engine.game import About
from companion.engine.messages import Text, message
from companion.engine.model import LARGEST_FIGURE, Json, PlayerId, Viewer
from companion.engine.views import View
from companion.games.open_table import prompts, rules, view
from companion.games.open_table.box.moves import timer
from companion.games.open_table.box.rules import empty_box
from companion.games.open_table.deals import rules as deal_rules
from companion.games.open_table.deals import view as deal_view
from companion.games.open_table.moves import MOVES
from companion.games.open_table.sheet import rules as sheet_rules
from companion.games.open_table.state import Tabletop, counter_words


class OpenTable(Tabletop):
    about = About(
        "open-table",
        message("Any other game"),
        message("A score sheet, a life counter, secret roles, a sealed box, and coin, spinner and die."),
        help=("open-table",),
        fewest=1,
    )
    moves = MOVES
    has_secrets = True

    begin, judge = rules.begin, rules.judge
    requests, on_chance = rules.draws_due, rules.take_draw
    check_correction, adjust = rules.check_correction, rules.adjust
    bring_back, welcome = rules.bring_back, rules.welcome
    prompts, own_corrections = prompts.open_prompts, prompts.on_their_sheet
    view_for, board, timer = view.view, view.board, timer

    def seen_by(self, viewer: Viewer) -> View:
        # The end opens every card, but whom a player knows and what they were whispered stay their own.
        seen = super().seen_by(viewer)
        return seen.model_copy(update=deal_view.own(self, viewer)) if self.over else seen

    def carried_over(self) -> Json:
        return {"deal": self.secrets.plan.model_dump(mode="json")} if self.secrets.plan else {}

    @property
    def timed_round(self) -> int:
        """Turns may pass while a question's timer runs."""
        return self.questions_asked

    def end(self, winners: Iterable[PlayerId], stopped: bool = False, shared: Shared | None = None) -> None:
        # The end opens every secret, so a box that was never opened is emptied first.
        if self.box and self.box.sealed:
            empty_box(self)
        super().end(winners, stopped, shared)

    @property
    def adjustable(self) -> dict[str, Text]:  # type: ignore[override]
        counters = self.options.counters
        return {counter.name: counter_words(counter.name, counters) for counter in counters}

    def figure(self, player: PlayerId, figure: str) -> int:
        return self.players[player].counters[figure]

    @property
    def own_title(self) -> str | None:
        return self.options.name

    @property
    def lowest_wins(self) -> bool:
        return self.options.lowest_wins

    def score(self, player: PlayerId) -> int | None:
        return self.figure(player, self.options.counters[0].name) if self.options.counters else None

    def merit(self, player: PlayerId) -> int:
        score = self.score(player) or 0
        return -score if self.lowest_wins else score

    def ranks(self) -> dict[PlayerId, int | None]:
        """Those who are out share the last rank, however long each of them lasted."""
        if self.outcome is None or self.outcome.result != "won":
            return super().ranks()
        return {**sheet_rules.ranking(self, self.outcome.winners)}

    def check_sound(self) -> None:
        super().check_sound()
        sheet_rules.check_sound(self)
        deal_rules.check_sound(self)

    def public_figure(self, player: PlayerId, figure: str) -> int:
        return self.figure(player, figure)

    def lowest(self, figure: str) -> int:
        return 0 if self.counter(figure).out_at_zero else -LARGEST_FIGURE

    def highest(self, figure: str) -> int:
        limit = self.counter(figure).out_at
        return LARGEST_FIGURE if limit is None else limit
