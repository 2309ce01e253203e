"""Choosing the cards at set-up: the starter pack, one that is kept, or the real ones."""

import flet as ft

from companion.app.boards import Draft
from companion.app.guard import component, use_loaded
from companion.app.screens.packs.cards import NOT_THE_PUBLISHERS, contents
from companion.app.screens.packs.shelf import UNFINISHED
from companion.app.visit import visit
from companion.app.widgets.buttons import button, link
from companion.app.widgets.inputs import switch
from companion.app.widgets.layout import column, row
from companion.app.widgets.words import quiet
from companion.engine.messages import Text, joined, message, plural
from companion.games.killers.pack import Pack, starter_pack
from companion.storage import pack_shelf


@component
def PackChoice(draft: Draft) -> ft.Control:
    here, store = visit(), visit().page.session.store
    key, set_key = ft.use_state("")

    def show(packs: dict[str, Pack], key: str, real_cards: bool) -> None:
        set_key(key)
        draft.choose("pack", packs[key].model_dump() if key in packs else None)
        draft.choose("real_cards", real_cards or None)

    async def arrive() -> dict[str, Pack]:
        if left := store.get(UNFINISHED):
            draft.players, draft.options = left
            store.remove(UNFINISHED)
        packs = await here.database.read(pack_shelf.kept)
        show(packs, *await here.database.read(pack_shelf.preferred))
        return packs

    packs = use_loaded(arrive, [])
    if packs is None:
        return ft.Container()
    real, pack = bool(draft.options.get("real_cards")), packs.get(key)

    async def choose(key: str, real_cards: bool) -> None:
        show(packs, key, real_cards)
        await here.database.write(pack_shelf.prefer, key, real_cards)

    def choice(label: Text, note: Text, its_key: str, real_cards: bool = False) -> ft.Control:
        chosen = its_key == key and (bool(key) or real_cards == real)
        return button(label, lambda: choose(its_key, real_cards), "chosen" if chosen else "plain", note, height=60)

    def edit() -> None:
        store.set(UNFINISHED, (draft.players, draft.options))
        here.go("/packs")

    dealt_from = pack or (None if real else starter_pack())
    needed = len(draft.players) * (2 if draft.options.get("double_trouble") else 1)
    short = needed - len(dealt_from.killers) if dealt_from else 0
    too_few = plural(
        "This pack has {count} killer too few. Type the rest in as they are picked.",
        "This pack has {count} too few killers. Type the rest in as they are picked.",
        short,
    )
    real_events = switch(
        message("We draw real event cards"),
        real,
        lambda on: choose(key, on),
        message("The app asks which card came up."),
    )
    return column(
        [
            choice(message("The starter pack"), joined([NOT_THE_PUBLISHERS, message("No cards needed.")]), ""),
            *(choice(kept.name, contents(kept), its_key) for its_key, kept in packs.items()),
            choice(message("The real cards"), message("Type each killer in as it is picked."), "", True),
            quiet(too_few) if short > 0 else None,
            real_events if pack and pack.events else None,
            row([link(message("Edit or import packs"), edit, ft.Icons.STYLE)]),
        ],
        6,
    )
