"""The controls for all that a set-up holds."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import flet as ft

from companion.app import theme
from companion.app.boards import Draft
from companion.app.boards.open_table.deal_form import DealForm
from companion.app.guard import component, use_own
from companion.app.widgets.buttons import Style, button, columns_within, grid, icon_button, link
from companion.app.widgets.inputs import labelled, switch, text_field
from companion.app.widgets.layout import card, column, reading_width, row
from companion.app.widgets.options import NumberField
from companion.app.widgets.words import plain, quiet, section, written
from companion.engine.messages import Text, message, number
from companion.engine.model import LARGEST_FIGURE, Json
from companion.engine.names import name_key
from companion.engine.prompts import Blank
from companion.engine.typed import read_number
from companion.games.open_table.box.prompts import question_blanks
from companion.games.open_table.box.state import Question
from companion.games.open_table.state import MOST_COUNTERS, OpenTableOptions, counter_words

_DEFAULTS = OpenTableOptions().model_dump()
_LAYOUTS: Mapping[str, tuple[Text, Text]] = {
    "counters": (message("Buttons"), message("Each player has buttons for small steps.")),
    "sheet": (message("Rounds"), message("Scores are typed into a sheet, round by round.")),
    "life": (message("Panels"), message("The device lies flat, with a panel for each of up to six players.")),
}
_USUAL_LIVES = (20, 30, 40)
_USUAL_END, _USUAL_LIMIT = 100, 10
_read_figure = partial(read_number, low=-LARGEST_FIGURE, high=LARGEST_FIGURE)


def chosen(draft: Draft, option: str) -> Any:
    return draft.options.get(option, _DEFAULTS[option])


def foremost(draft: Draft) -> ft.Control:
    """The one or two choices that this kind of game most often turns on, which need no disclosure."""
    counters, layout = chosen(draft, "counters"), chosen(draft, "layout")

    def start(value: int) -> ft.Control:
        style: Style = "chosen" if counters[0].get("start") == value else "plain"
        return button(number(value), partial(_change_counter, draft, 0, start=value), style, width=64)

    lives = None
    if layout == "life" and counters:
        lives = labelled(message("Starts at"), "", row([*map(start, _USUAL_LIVES)], 6, tight=True))
    scoring = [_lowest_wins(draft), _ends_at(draft)] if layout == "sheet" and counters else []
    return column([lives, *scoring, _no_manager(draft) if chosen(draft, "deal") else None], 0)


@component
def Form(draft: Draft) -> ft.Control:
    """What the set-up uses as the form opens comes first, and then nothing moves."""
    unused = use_own(lambda: {option for option in ("counters", "deal", "question") if not chosen(draft, option)})
    deal = DealForm(chosen(draft, "deal"), partial(_choose_deal, draft), len(draft.players))
    parts = [
        column([section(message("Counters and turns")), _counting(draft)], key="counters"),
        column([section(message("Secrets")), deal], key="deal"),
        column([section(message("The sealed box")), _question(draft)], key="question"),
    ]
    return column(sorted(parts, key=lambda part: part.key in unused), 0)


def _flag(draft: Draft, option: str, label: Text, note: Text = "") -> ft.Control:
    return switch(label, chosen(draft, option), partial(draft.choose, option), note)


def _lowest_wins(draft: Draft) -> ft.Control:
    return _flag(draft, "lowest_wins", message("The lowest total wins"))


def _ends_at(draft: Draft) -> ft.Control:
    end, change = chosen(draft, "ends_at"), partial(draft.choose, "ends_at")
    return _limit(draft, message("It ends at a total"), message("The game ends at"), end, _USUAL_END, change)


def _no_manager(draft: Draft) -> ft.Control | None:
    """A host who plays cannot be one, so they are not asked."""
    note = message("Whoever holds this device plays too, and sees no one else's secret.")
    return None if draft.host_plays else _flag(draft, "managerless", message("No manager"), note)


def _choose_deal(draft: Draft, plan: Json | None) -> None:
    if bool(plan) != bool(chosen(draft, "deal")):
        draft.choose("managerless", bool(plan))
    draft.choose("deal", plan)


def _one_of(labels: Mapping[Any, Text], now: object, choose: Callable[[Any], object]) -> ft.Control:
    buttons = [
        button(label, partial(choose, each), "chosen" if each == now else "plain") for each, label in labels.items()
    ]
    return grid(buttons, columns_within([*labels.values()], reading_width()), True, 6)


def _figure(draft: Draft, name: Text, value: int, change: Callable[[int], object], **style: Any) -> ft.Control:
    return NumberField(draft, name, value, _read_figure, change, width=96, **style)


def _fault(draft: Draft, name: Text) -> ft.Control | None:
    return plain(draft.faults[name], 13, color=theme.HARM) if name in draft.faults else None


def _limit(
    draft: Draft, label: Text, name: Text, value: int | None, usual: int, change: Callable[[int | None], object]
) -> ft.Control:
    """A number that may be left out."""
    toggle = ft.Container(switch(label, value is not None, lambda on: change(usual if on else None)), expand=True)
    field = None if value is None else _figure(draft, name, value, change, text_align=ft.TextAlign.CENTER)
    return column([row([toggle, field]), _fault(draft, name)], 0)


def _counting(draft: Draft) -> ft.Control:
    counters, layout = chosen(draft, "counters"), chosen(draft, "layout")

    def add() -> None:
        # With a second counter the usual one becomes the table's own, under the name that it is shown with.
        now = chosen(draft, "counters")
        named = [{**each, "name": written(counter_words(each["name"], now))} for each in now]
        draft.choose("counters", [*named, {"name": ""}])

    more = row([link(message("Add a counter"), add, ft.Icons.ADD)]) if len(counters) < MOST_COUNTERS else None

    def lay_out(other: str) -> None:
        # Only a sheet has rounds to end with.
        draft.take({"layout": other, "ends_at": chosen(draft, "ends_at") if other == "sheet" else None})

    scoring = [
        plain(message("How do you keep count?")),
        _one_of({each: label for each, (label, _) in _LAYOUTS.items()}, layout, lay_out),
        quiet(_LAYOUTS[layout][1]),
        # A sheet has these above the disclosure.
        None if layout == "sheet" else _lowest_wins(draft),
        None if layout == "sheet" or chosen(draft, "ends_at") is None else _ends_at(draft),
    ]
    marker = _flag(draft, "turn_marker", message("A turn marker"), message("The app shows whose turn it is."))
    listing = column([_counter(draft, *each) for each in enumerate(counters)])
    return column([listing, more, column(scoring if counters else [], 4), marker], 0)


def _change_counter(draft: Draft, place: int, **fields: object) -> None:
    counters = enumerate(chosen(draft, "counters"))
    draft.choose("counters", [{**each, **fields} if n == place else each for n, each in counters])


def _counter(draft: Draft, place: int, counter: Json) -> ft.Control:
    change, start = partial(_change_counter, draft, place), counter.get("start", 0)

    def remove() -> None:
        draft.choose("counters", [each for n, each in enumerate(chosen(draft, "counters")) if n != place])
        if not chosen(draft, "counters"):
            # With nothing to count they mean nothing, and their controls are gone.
            draft.take(dict.fromkeys(("layout", "lowest_wins", "ends_at")))

    name = written(counter_words(counter["name"], chosen(draft, "counters")))
    label = message("Counter {number}", number=place + 1)
    starts_at = message("Counter {number} starts at", number=place + 1)
    out_at = message("Counter {number} puts a player out at", number=place + 1)
    fields = [
        text_field(label, name, lambda text: change(name=text), expand=True),
        _figure(draft, starts_at, start, lambda to: change(start=to), label=message("Starts at")),
        icon_button(ft.Icons.CLOSE, message("Remove {counter}", counter=name or label), remove),
    ]
    zero = switch(message("Out at zero"), counter.get("out_at_zero", False), lambda on: change(out_at_zero=on))
    usual = min(start + _USUAL_LIMIT, LARGEST_FIGURE)
    limit = _limit(draft, message("Out at a limit"), out_at, counter.get("out_at"), usual, lambda to: change(out_at=to))
    return card(
        column([row(fields, 6), _fault(draft, starts_at), zero, limit], 0),
        padding=ft.Padding.only(left=10, top=12, right=4, bottom=4),
        bgcolor=None,
        border=ft.Border.all(1, theme.LINE),
    )


def _question(draft: Draft) -> ft.Control:
    asked = chosen(draft, "question")

    def keep(on: bool) -> None:
        draft.choose("question", Question().model_dump() if on else None)

    def change(field: str, value: object) -> None:
        draft.choose("question", {**chosen(draft, "question"), field: value})

    def control(blank: Blank) -> ft.Control:
        field = str(blank.path[0])
        now = {**Question().model_dump(), **asked}[field]
        if blank.kind != "choice":
            return text_field(blank.question, now or "", lambda text: change(field, text if name_key(text) else None))
        labels = {choice.value: choice.label for choice in blank.choices}
        return column([quiet(blank.question), _one_of(labels, now, partial(change, field))], 4)

    toggle = switch(message("A ready question"), bool(asked), keep, message("You can then ask it in one tap."))
    has_manager = not (draft.host_plays or chosen(draft, "managerless"))
    return column([toggle, *(map(control, question_blanks(has_manager)) if asked else ())])
