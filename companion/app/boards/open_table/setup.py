"""Set-up for any other game: its name, its counters and its turn marker, which can be saved under that name."""

from contextlib import suppress
from functools import partial

import flet as ft

from companion.app import theme
from companion.app.boards import Draft
from companion.app.guard import component, use_loaded
from companion.app.visit import visit
from companion.app.widgets.buttons import button, columns_for, grid, icon_button, link
from companion.app.widgets.inputs import switch, text_field
from companion.app.widgets.layout import card, column, row
from companion.app.widgets.options import NumberField
from companion.app.widgets.words import plain, quiet
from companion.engine.errors import Refusal, require
from companion.engine.messages import message
from companion.engine.model import LARGEST_FIGURE, Json, read
from companion.engine.names import name_key
from companion.engine.typed import read_number
from companion.games.open_table.state import MOST_COUNTERS, OpenTableOptions
from companion.storage import settings

SETTINGS_GROUP = "set-ups"
SAVED_OPTIONS = ("name", "counters", "turn_marker")
_START: Json = {"label": message("Starts at"), "width": 96}
_read_start = partial(read_number, low=-LARGEST_FIGURE, high=LARGEST_FIGURE)


def _checked(options: object) -> Json:
    """The options that are saved, with their defaults filled in, so that two equal set-ups compare equal."""
    setup = read(OpenTableOptions, options, "The set-up")
    setup.check()
    return setup.model_dump(include=set(SAVED_OPTIONS))


@component
def SetUp(draft: Draft) -> ft.Control:
    here = visit()
    changes, set_changes = ft.use_state(0)
    saved = use_loaded(lambda: here.database.read(settings.fetch_all, SETTINGS_GROUP), [changes]) or {}
    typed = draft.options.get("name", "")
    # "catan" is the set-up that was saved as message("Catan").
    name = next((other for other in saved if name_key(other) == name_key(typed)), None)

    def pick(other: str) -> ft.Control:
        def take() -> None:
            draft.options = {**draft.options, **_checked(saved[other]), "name": other}

        return button(other, take, "chosen" if other == name else "plain")

    async def save() -> None:
        draft.require_readable()
        require(name_key(typed), message("Name the game first. The set-up is saved under its name."))
        setup = _checked({**draft.options, "name": name or typed})
        await here.database.write(settings.keep, SETTINGS_GROUP, setup["name"], setup)
        set_changes(changes + 1)

    async def remove() -> None:
        await here.database.write(settings.drop, SETTINGS_GROUP, name or "")
        here.say(message("{name} is removed. Save it again to bring it back.", name=name or ""))
        set_changes(changes + 1)

    same = False
    with suppress(Refusal):
        same = name is not None and _checked({**draft.options, "name": name}) == saved[name]
    saving = message("Save the changes") if name else message("Save this set-up")
    keep = button(message("Saved"), None) if same else button(saving, save)
    marker = bool(draft.options.get("turn_marker"))
    return column(
        [
            column(
                [quiet(message("Your saved set-ups")), grid([*map(pick, saved)], min(3, columns_for([*saved])), True)]
                * bool(saved)
            ),
            text_field(message("The game's name"), typed, lambda text: draft.choose("name", text or None)),
            _counters(draft),
            switch(
                message("A turn marker"),
                marker,
                lambda on: draft.choose("turn_marker", on),
                message("The app shows whose turn it is."),
            ),
            grid([keep, *([button(message("Remove this set-up"), remove, "harm")] if name else [])], 2, True),
        ],
        12,
    )


def _counters(draft: Draft) -> ft.Control:
    def counters() -> list[Json]:
        return list(draft.options.get("counters", OpenTableOptions().model_dump()["counters"]))

    def one(place: int, counter: Json) -> ft.Control:
        def change(**fields: object) -> None:
            draft.choose("counters", [{**each, **fields} if n == place else each for n, each in enumerate(counters())])

        def remove() -> None:
            draft.choose("counters", [each for n, each in enumerate(counters()) if n != place])

        label, start = message("Counter {number}", number=place + 1), counter.get("start", 0)
        starts_at = message("Counter {number} starts at", number=place + 1)
        fields = [
            text_field(label, counter["name"], lambda text: change(name=text), expand=True),
            NumberField(draft, starts_at, start, _read_start, lambda to: change(start=to), **_START),
            icon_button(ft.Icons.CLOSE, message("Remove {counter}", counter=counter["name"] or label), remove),
        ]
        zero = switch(message("Out at zero"), counter.get("out_at_zero", False), lambda on: change(out_at_zero=on))
        inset = ft.Padding.only(left=10, top=12, right=4)
        fault = draft.faults.get(starts_at)
        why = plain(fault, 13, color=theme.HARM) if fault else None
        return card(
            column([row(fields, 6), why, zero], 0), padding=inset, bgcolor=None, border=ft.Border.all(1, theme.LINE)
        )

    def add() -> None:
        draft.choose("counters", [*counters(), {"name": "", "start": 0, "out_at_zero": False}])

    more = row([link(message("Add a counter"), add, ft.Icons.ADD)]) if len(counters()) < MOST_COUNTERS else None
    return column([column([one(*each) for each in enumerate(counters())]), more], 0)
