"""Set-up for any other game: a set-up to start from, the game's name, and the details behind one disclosure."""

from collections.abc import Mapping
from functools import partial

import flet as ft

from companion.app import theme
from companion.app.boards import Draft
from companion.app.boards.open_table.setup import details
from companion.app.boards.open_table.setup.summary import summary
from companion.app.boards.shortcuts import open_table as saved
from companion.app.guard import Action, component, use_loaded
from companion.app.visit import visit
from companion.app.widgets.buttons import button, columns_within, grid, tappable
from companion.app.widgets.inputs import text_field
from companion.app.widgets.layout import card, column, reading_width, row
from companion.app.widgets.words import plain, quiet, written
from companion.engine.errors import require
from companion.engine.messages import joined, message
from companion.engine.model import read
from companion.engine.names import name_key
from companion.games.open_table.deals.plan import DealPlan
from companion.storage import settings


def _require_whole(draft: Draft) -> None:
    for place, counter in enumerate(details.chosen(draft, "counters"), 1):
        why = message("Counter {number} has no name. Give it one, or remove it.", number=place)
        require(name_key(counter["name"]), why)


def check(draft: Draft) -> None:
    """A deal that these players could not make is better mended here than at the table."""
    _require_whole(draft)
    if plan := draft.options.get("deal"):
        read(DealPlan, plan, message("The deal")).check_for(len(draft.players))


def _named(name: str, among: Mapping[str, object]) -> str | None:
    """Whatever its case or spacing."""
    return next((other for other in among if name_key(other) == name_key(name)), None)


@component
def SetUp(draft: Draft) -> ft.Control:
    here, name = visit(), draft.options.get("name", "")
    changes, set_changes = ft.use_state(0)
    taken_times, set_taken_times = ft.use_state(0)
    opened, set_opened = ft.use_state(False)
    own = use_loaded(saved.fetch, [changes]) or {}
    offered, ready = saved.on_offer(own), saved.ready()
    known = _named(name, offered)
    # A ready set-up's name only stands in for the game's own, so the field stays empty for that to be typed.
    (typed, stands_for, stand_in), set_typed = ft.use_state(("", "", ""))
    if stands_for != name:
        typed, stand_in = ("", name) if _named(name, ready) else (name, "")
    is_new_name = bool(name_key(typed)) and stands_for == name and known is None

    def rename(text: str) -> None:
        now = text if name_key(text) else stand_in
        set_typed((text, now, stand_in))
        draft.choose("name", now or None)

    def take(other: str) -> None:
        keeps_name = is_new_name and _named(other, ready) is not None
        draft.take(saved.options_of(name if keeps_name else other, offered[other]))
        set_typed((typed, name, other) if keeps_name else ("", "", ""))
        set_taken_times(taken_times + 1)

    async def save() -> None:
        draft.require_readable()
        require(name_key(name), message("Name the game first. The set-up is saved under its name."))
        _require_whole(draft)
        setup = saved.checked({**draft.options, "name": known or name})
        await here.database.write(settings.keep, saved.SETTINGS_GROUP, setup["name"], setup)
        set_changes(changes + 1)

    async def remove() -> None:
        await here.database.write(settings.drop, saved.SETTINGS_GROUP, known or "")
        here.say(message("{name} is removed. Save it again to bring it back.", name=known or ""))
        set_changes(changes + 1)

    taken = known or stand_in
    picks = [button(other, partial(take, other), "chosen" if other == taken else "plain") for other in offered]
    field = text_field(message("The game's name"), typed, rename, key="name")
    field.hint_text, field.capitalization = written(message("Hearts, Dominoes…")), ft.TextCapitalization.WORDS
    kept_as = message("Results are kept under {name}.", name=name) if name else message("Results are kept under it.")
    same = known is not None and saved.same_rules(draft.options, offered[known])
    keeping = []
    if not same and (opened or name):
        keeping.append(button(message("Save the changes") if known else message("Save this set-up"), save))
    elif known in own and (opened or changes):
        keeping.append(button(message("Saved"), None))
    if known in own and (opened or not same):
        keeping.append(button(message("Remove this set-up"), remove, "harm"))
    return column(
        [
            grid(picks, columns_within([*offered], reading_width()), True, 6),
            column([field, quiet(kept_as, 12)], 0),
            details.foremost(draft),
            _disclosure(draft, opened, lambda: set_opened(not opened)),
            column(
                [
                    details.Form(draft, key=f"details {taken_times}") if opened else None,
                    grid(keeping, 2, True) if keeping else None,
                ]
            ),
        ]
    )


def _disclosure(draft: Draft, opened: bool, toggle: Action) -> ft.Control:
    label, said = message("Hide the details") if opened else message("Change the details"), summary(draft)
    arrow = ft.Icon(ft.Icons.EXPAND_LESS if opened else ft.Icons.EXPAND_MORE, color=theme.ACCENT)
    words = column([plain(label, color=theme.ACCENT), quiet(said) if said else None], 1, expand=True, tight=True)
    return tappable(card(row([words, arrow])), joined([label, said], ". "), toggle)
