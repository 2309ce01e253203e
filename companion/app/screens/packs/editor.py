"""One pack: its killers, event cards and buttons. Each change is saved as it is made."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import flet as ft

from companion.app.files import save_file
from companion.app.guard import Action, component, use_own, use_task
from companion.app.screens.packs import cards
from companion.app.screens.packs.forms import CardSheet, Form
from companion.app.screens.packs.shelf import SET_UP, STARTER, keep_and_open
from companion.app.screens.records.parts import are_you_sure
from companion.app.screens.trouble import waiting
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, icon_button, link, tappable
from companion.app.widgets.inputs import text_field
from companion.app.widgets.layout import card, column, covered, entry, row, screen, sheet
from companion.app.widgets.words import plain, quiet, written
from companion.engine.errors import require
from companion.engine.messages import Text, message
from companion.games.killers.editing import changed, swapped
from companion.games.killers.effect_words import effects_as_sentence, effects_in_words
from companion.games.killers.pack import Card, EventCard, KillerCard, Pack, starter_pack
from companion.games.killers.starter import starter_pack_in
from companion.storage import pack_shelf
from companion.storage.exchange.packs import pack_csv, pack_json

PAGE = 30
ADD = {KillerCard: message("Add a killer"), EventCard: message("Add an event card")}
EMPTY = {
    KillerCard: message("No killers yet."),
    EventCard: message("With no event cards here, you draw real ones and enter what they do."),
}


@ft.observable
@dataclass(eq=False)
class Editing:
    key: str
    pack: Pack | None = None
    trouble: Text = ""
    over: Callable[[], ft.Control] | None = None  # draws the sheet that is open

    def opens(self, over: Callable[[], ft.Control]) -> Action:
        return lambda: setattr(self, "over", over)

    def close(self) -> None:
        self.over = None

    async def load(self) -> None:
        here = visit()
        if self.key == STARTER:
            self.pack = starter_pack_in(here.language)
        else:
            self.pack = (await here.database.read(pack_shelf.kept)).get(self.key)
        self.trouble = "" if self.pack else message("There is no such pack.")

    async def change(self, edit: Callable[[Pack], Pack]) -> None:
        try:
            await visit().database.write(pack_shelf.change, self.key, edit)
        finally:
            # Also after a refusal, since its cause may be a change made on another screen.
            await self.load()
        self.close()


@component
def Editor(pack_key: str) -> ft.Control:
    here, editing = visit(), use_own(lambda: Editing(pack_key))
    of_killers, set_of_killers = ft.use_state(True)
    use_task(editing.load, [])
    pack, ours = editing.pack, pack_key == STARTER
    if pack is None:
        return waiting(editing.trouble)
    shape: type[Card] = KillerCard if of_killers else EventCard

    async def play() -> None:
        await here.database.write(pack_shelf.prefer, "" if ours else pack_key, False)
        here.go(SET_UP)

    def tab(label: Text, killers: bool) -> ft.Control:
        return button(label, lambda: set_of_killers(killers), "chosen" if killers == of_killers else "plain")

    tabs = [
        tab(message("Killers, {number}", number=len(pack.killers)), True),
        tab(message("Event cards, {number}", number=len(pack.deck)), False),
    ]
    body = [
        quiet(pack.note, 14) if pack.note else None,
        grid(tabs, 2),
        _Cards(editing, pack, shape, key=shape.__name__),
        None if of_killers else _buttons(editing, pack),
    ]
    if ours:
        first = button(
            message("Copy to edit"), lambda: keep_and_open(changed(pack, name=written(message("Our starter pack"))))
        )
    else:
        first = button(ADD[shape], editing.opens(lambda: _card_sheet(editing, shape, None)))
    actions = [
        icon_button(
            ft.Icons.IOS_SHARE,
            message("Export"),
            editing.opens(lambda: _export_sheet(editing, starter_pack() if ours else pack)),
        ),
        None
        if ours
        else icon_button(ft.Icons.MORE_VERT, message("More"), editing.opens(lambda: _menu_sheet(editing, pack))),
    ]
    foot = grid([first, button(message("Play with it"), play, "main")], 2)
    page = screen(pack.name, body, lambda: here.go("/packs"), foot, actions)
    return covered(page, editing.over() if editing.over else None)


@component
def _Cards(editing: Editing, pack: Pack, shape: type[Card]) -> ft.Control:
    sought, set_sought = ft.use_state("")
    most, set_most = ft.use_state(PAGE)
    every: list[Card] = [*pack.killers] if shape is KillerCard else [*pack.events]
    searchable = len(every) > PAGE
    found = cards.matching(every, sought) if searchable else every

    def one(shown: Card) -> ft.Control:
        face = cards.face(shown)
        if editing.key == STARTER:
            return face
        return tappable(face, cards.spoken(shown), editing.opens(lambda: _card_sheet(editing, shape, shown)))

    return column(
        [
            text_field(message("Find by name"), sought, set_sought) if searchable else None,
            *map(one, found[:most]),
            row([link(message("Show more"), lambda: set_most(most + PAGE))]) if len(found) > most else None,
            None if found else quiet(message("None has that name.") if every else EMPTY[shape], 14),
        ]
    )


def _buttons(editing: Editing, pack: Pack) -> ft.Control | None:
    def one(effects: str) -> ft.Control:
        def forget() -> Awaitable[None]:
            return editing.change(lambda now: changed(now, buttons=[kept for kept in now.buttons if kept != effects]))

        remove = icon_button(ft.Icons.CLOSE, message("Forget {effects}", effects=effects_in_words(effects)), forget)
        return card(row([plain(effects_as_sentence(effects), expand=True), remove]), padding=ft.Padding.only(left=12))

    words = quiet(message("Buttons, remembered from real event cards:"), 14)
    return column([words, *map(one, pack.buttons)]) if pack.buttons else None


def _card_sheet(editing: Editing, shape: type[Card], old: Card | None) -> ft.Control:
    def save(new: Card | None) -> Awaitable[None]:
        return editing.change(lambda pack: swapped(pack, old, new))

    title = old.name if old else ADD[shape]
    return CardSheet(title, shape, old, message("Save"), save, editing.close, (lambda: save(None)) if old else None)


def _menu_sheet(editing: Editing, pack: Pack) -> ft.Control:
    async def delete() -> None:
        await visit().database.write(pack_shelf.drop, editing.key)
        visit().go("/packs")

    question = message("Delete {name}?", name=pack.name)
    words = message(
        "It holds {contents}. This cannot be undone. Games that were played with it keep their copy.",
        contents=cards.contents(pack),
    )
    sure = editing.opens(lambda: are_you_sure(question, words, message("Delete"), delete, editing.close))
    links = [
        link(message("Make a copy"), lambda: keep_and_open(pack), ft.Icons.COPY),
        link(message("Delete this pack"), sure, ft.Icons.DELETE_OUTLINE),
    ]
    return sheet(message("This pack"), [_Naming(editing, pack), row(links, wrap=True)], editing.close)


@component
def _Naming(editing: Editing, pack: Pack) -> ft.Control:
    form = use_own(lambda: Form({"name": pack.name, "note": pack.note}))
    save = form.submit(message("Save"), lambda: editing.change(lambda now: changed(now, **form.typed)))
    return column([form.input("name", message("Name")), form.input("note", message("Note"), max_lines=3), save], 10)


def _export_sheet(editing: Editing, pack: Pack) -> ft.Control:
    async def export(ending: str, write: Callable[[Pack], bytes]) -> None:
        require(pack.killers or pack.events or pack.buttons, message("This pack is empty. Add a card first."))
        stem = re.sub(r"[\W_]+", "-", pack.name).strip("-") or "pack"
        editing.close()
        await save_file(f"{stem}.{ending}", write(pack))

    body = [
        entry(
            message("As a spreadsheet"),
            message("CSV, to edit on a computer and import again"),
            lambda: export("csv", pack_csv),
        ),
        entry(
            message("As JSON"), message("For scripts. Companion imports this too"), lambda: export("json", pack_json)
        ),
    ]
    return sheet(message("Export to share"), body, editing.close)
