"""Keeping what a table has typed in, as a new pack or in one that it has."""

from collections.abc import Sequence

import flet as ft

from companion.app import theme
from companion.app.guard import component, use_loaded, use_own
from companion.app.screens.packs.cards import contents
from companion.app.screens.packs.forms import Form
from companion.app.table.desk import Desk
from companion.app.visit import visit
from companion.app.widgets.buttons import link
from companion.app.widgets.layout import column, entry, row, sheet
from companion.app.widgets.words import plain, quiet, section, written
from companion.engine.errors import Refusal
from companion.engine.messages import Phrase, listed, message
from companion.games.killers import words
from companion.games.killers.editing import changed, merged
from companion.games.killers.pack import OUR_CARDS, UNNAMED, KillerCard, Pack
from companion.games.killers.view import KillersView
from companion.storage import pack_shelf

KEEP = message("Keep our cards")


def offer(desk: Desk) -> ft.Control | None:
    return _Offer(desk) if desk.view(KillersView).own_pack else None


def _new(desk: Desk) -> tuple[Sequence[KillerCard], Sequence[str]]:
    """Only the killers that this game added. The game's copy of the others may be older than the stored pack."""
    view = desk.view(KillersView)
    own = view.own_pack or Pack()
    return [card for card in own.killers if card.name in view.own_killers], own.buttons


def _summary(desk: Desk) -> Phrase:
    killers, buttons = map(len, _new(desk))
    return listed(said(count) for said, count in ((words.killers, killers), (words.buttons, buttons)) if count)


def _holds(pack: Pack, desk: Desk) -> bool:
    try:
        return merged(pack, *_new(desk)) == pack
    except Refusal:
        return False


@component
def _Offer(desk: Desk) -> ft.Control:
    async def holder() -> str:
        packs = await visit().database.read(pack_shelf.kept)
        return next((pack.name for pack in packs.values() if _holds(pack, desk)), "")

    kept_in = use_loaded(holder, [desk.view(KillersView).own_pack, desk.doing.sheet is None])
    if kept_in is None or (kept_in and not desk.frame.over):
        return ft.Container()
    if kept_in:
        return quiet(message("✓ Your cards are kept in {pack}.", pack=kept_in), 14)
    if not desk.frame.over:
        return row([link(message("Keep our cards for next time"), lambda: desk.open(_sheet), ft.Icons.BOOKMARK_ADD)])
    icon, edge = ft.Icon(ft.Icons.BOOKMARK_ADD, color=theme.ACCENT), ft.Border.all(2, theme.ACCENT)
    note = message("{cards}, for next time", cards=_summary(desk))
    return entry(KEEP, note, lambda: desk.open(_sheet), icon, border=edge)


def _sheet(desk: Desk) -> ft.Control:
    own = desk.view(KillersView).own_pack
    body = _Keep(desk, own) if own else quiet(message("There is nothing new to keep."))
    return sheet(KEEP, [body], desk.close)


@component
def _Keep(desk: Desk, own: Pack) -> ft.Control:
    here = visit()
    packs = use_loaded(lambda: here.database.read(pack_shelf.kept), []) or {}
    form = use_own(lambda: Form({"name": written(OUR_CARDS) if own.name == UNNAMED else own.name}))

    async def kept(key: str) -> None:
        # A table that typed its cards in wants them next time.
        if desk.view(KillersView).real_events:
            await here.database.write(pack_shelf.prefer, key, True)
        desk.close()
        here.say(message("Kept in {pack}.", pack=(await here.database.read(pack_shelf.kept))[key].name))

    async def as_new() -> None:
        await kept(await here.database.write(pack_shelf.add, changed(own, **form.typed)))

    def add_to(key: str, pack: Pack) -> ft.Control:
        async def add() -> None:
            killers, buttons = _new(desk)
            await here.database.write(pack_shelf.change, key, lambda now: merged(now, killers, buttons))
            await kept(key)

        title = message("Add to {pack}", pack=pack.name)
        return entry(title, contents(pack), add, ft.Icon(ft.Icons.STYLE, color=theme.ACCENT))

    # The pack in play comes first.
    ordered = sorted(packs.items(), key=lambda item: item[1].name != own.name)
    return column(
        [
            plain(message("{cards}, ready for the next draft.", cards=_summary(desk)), 14),
            *(add_to(key, pack) for key, pack in ordered),
            section(message("Or as a new pack") if packs else message("As a new pack")),
            form.input("name", message("The pack's name")),
            form.submit(message("Keep as a new pack"), as_new),
        ]
    )
