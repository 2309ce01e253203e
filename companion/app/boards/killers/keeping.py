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
from companion.app.widgets.words import plain, quiet, section
from companion.engine.errors import Refusal
from companion.engine.words import counted, listed
from companion.games.killers.editing import changed, merged
from companion.games.killers.pack import KillerCard, Pack
from companion.storage import pack_shelf

KEEP = "Keep our cards"


def offer(desk: Desk) -> ft.Control | None:
    return _Offer(desk) if desk.frame.json["own_pack"] and not desk.tv else None


def _new(desk: Desk) -> tuple[Sequence[KillerCard], Sequence[str]]:
    """Only what this game added, so that its copy of a pack undoes no later edit."""
    view = desk.frame.json
    own = view["own_pack"]
    return [KillerCard(**card) for card in own["killers"] if card["name"] in view["own_killers"]], own["buttons"]


def _summary(desk: Desk) -> str:
    killers, buttons = _new(desk)
    return listed(counted(len(items), noun) for items, noun in ((killers, "killer"), (buttons, "button")) if items)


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

    kept_in = use_loaded(holder, [desk.frame.json["own_pack"], desk.doing.sheet is None])
    if kept_in is None or (kept_in and not desk.frame.over):
        return ft.Container()
    if kept_in:
        return quiet(f"✓ Your cards are kept in {kept_in}.", 14)
    if not desk.frame.over:
        return row([link(f"{KEEP} for next time", lambda: desk.open(_sheet), ft.Icons.BOOKMARK_ADD)])
    icon, edge = ft.Icon(ft.Icons.BOOKMARK_ADD, color=theme.ACCENT), ft.Border.all(2, theme.ACCENT)
    return entry(KEEP, f"{_summary(desk)}, for next time", lambda: desk.open(_sheet), icon, border=edge)


def _sheet(desk: Desk) -> ft.Control:
    body = _Keep(desk) if desk.frame.json["own_pack"] else quiet("There is nothing new to keep.")
    return sheet(KEEP, [body], desk.close)


@component
def _Keep(desk: Desk) -> ft.Control:
    here, view = visit(), desk.frame.json
    packs = use_loaded(lambda: here.database.read(pack_shelf.kept), []) or {}
    form = use_own(lambda: Form({"name": view["own_pack"]["name"]}))

    async def kept(key: str) -> None:
        # A table that typed its cards in wants them next time.
        if view["real_events"]:
            await here.database.write(pack_shelf.prefer, key, True)
        desk.close()
        here.say(f"Kept in {(await here.database.read(pack_shelf.kept))[key].name}.")

    async def as_new() -> None:
        await kept(await here.database.write(pack_shelf.add, changed(Pack(), **view["own_pack"] | form.typed)))

    def add_to(key: str, pack: Pack) -> ft.Control:
        async def add() -> None:
            killers, buttons = _new(desk)
            await here.database.write(pack_shelf.change, key, lambda now: merged(now, killers, buttons))
            await kept(key)

        return entry(f"Add to {pack.name}", contents(pack), add, ft.Icon(ft.Icons.STYLE, color=theme.ACCENT))

    # The pack in play comes first.
    ordered = sorted(packs.items(), key=lambda item: item[1].name != view["own_pack"]["name"])
    return column(
        [
            plain(f"{_summary(desk)}, ready for the next draft.", 14),
            *(add_to(key, pack) for key, pack in ordered),
            section("Or as a new pack" if packs else "As a new pack"),
            form.input("name", "The pack's name"),
            form.submit("Keep as a new pack", as_new),
        ]
    )
