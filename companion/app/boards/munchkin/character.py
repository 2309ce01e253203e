"""The character sheet, behind a player's name."""

from collections.abc import Sequence
from dataclasses import replace

import flet as ft

from companion.app import theme
from companion.app.boards.munchkin import parts
from companion.app.boards.munchkin.parts import Offer
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import button, grid, icon_button
from companion.app.widgets.inputs import switch
from companion.app.widgets.layout import card, centred, column, row
from companion.app.widgets.words import quiet, section, strong
from companion.engine.errors import require
from companion.engine.model import Json, PlayerId
from companion.games.munchkin.character import titled
from companion.games.munchkin.cult import CULTIST

_COUNTER = 120


def character_sheet(desk: Desk, player: PlayerId) -> ft.Control:
    if desk.prompt("character", player) is None:
        return column([])
    # The order of looting is said on the table beneath.
    dies = parts.offer(replace(desk, after_move=desk.close), "character", "die", player)
    return column(
        [
            _counters(desk, player),
            _buttons(_deeds(desk, player)),
            *_kinds(desk, player, "class", "classes", "super"),
            *_kinds(desk, player, "race", "races", "half_breed"),
            *_sex(desk, player),
            *_curses(desk, player),
            *_items(desk, player),
            *([section("Death"), dies.button()] if dies else []),
        ],
        6,
    )


def _buttons(buttons: Sequence[ft.Control | None], columns: int = 2) -> ft.Control:
    return grid([each for each in buttons if each], columns, fill=True, gap=6)


def _counters(desk: Desk, player: PlayerId) -> ft.Control:
    counters = [
        centred([quiet(figure.title(), 12), parts.counter(desk, player, figure, size, _COUNTER, 56)], 0)
        for figure, size in (("level", 30), ("gear", 22))
    ]
    more = parts.offer(desk, "gear", "gear", player, by=0)
    jump = (
        ft.Container(
            more.button("Other", width=80, spoken="Change gear by another amount"), padding=ft.Padding.only(bottom=4)
        )
        if more
        else None
    )
    return row([*counters, jump], 4, vertical_alignment=ft.CrossAxisAlignment.END)


def _deeds(desk: Desk, player: PlayerId) -> list[ft.Control | None]:
    """What only some can do, or only now."""
    closing, name = replace(desk, after_move=desk.close), desk.frame.names[player]
    combat = desk.frame.view["combat"]
    helps = parts.offer(closing, "fight", "help") if combat and name in combat["could_help"] else None
    found = [
        parts.offer(desk, "turn", "sell", player),
        parts.offer(desk, "level", "level", player, wins=True),
        parts.offer(desk, "character", "cultists", player),
        parts.offer(desk, "character", "cure", player),
    ]
    helping = helps.given(player=name).button(f"Help {combat['fighter']}") if helps else None
    return [helping, *(each.button() for each in found if each)]


def _kinds(desk: Desk, player: PlayerId, trait: str, field: str, card_field: str) -> list[ft.Control]:
    """Classes or races, one tap each, and the card that allows a second."""
    two = parts.offer(desk, "character", trait, player, **{card_field: True})
    if two is None:
        return []
    figures = parts.figures(desk, player)
    now, doubled = figures[field], figures[card_field]

    def become(kinds: Sequence[str], has_card: bool) -> object:
        return two.given(**{field: list(kinds), card_field: has_card}).tap()

    def chip(kind: str) -> ft.Control:
        # A third takes the place of the second, but the cult is never the one to go.
        kept = ([CULTIST] if CULTIST in now else now[:1]) if doubled else []
        after = [other for other in now if other != kind] if kind in now else [*kept, kind]
        return button(titled(kind), lambda: become(after, doubled), "chosen" if kind in now else "plain")

    def play_card(on: bool) -> object:
        require(on or len(now) < 2, f"First tap the {trait} that is lost with {two.answer.label}.")
        return become(now, on)

    chips = [chip(choice.value) for choice in two.answer.blanks[0].choices]
    typed = (each for each in parts.offers(desk, "character", player) if each.answer.move.do == trait)
    chips += [each.button() for each in typed if each.answer.blanks[0].kind == "text"]
    title = "Race: human" if trait == "race" and not now else trait.title()
    return [section(title), _buttons(chips, 3 if len(chips) == 3 else 2), switch(two.answer.label, doubled, play_card)]


def _sex(desk: Desk, player: PlayerId) -> list[ft.Control]:
    change, now = parts.offer(desk, "character", "sex", player), parts.figures(desk, player)["sex"]
    assert change
    chips = [
        button(c.label, change.given(sex=None).tap, "chosen")
        if c.value == now
        else change.given(sex=c.value).button(c.label)
        for c in change.answer.blanks[0].choices
    ]
    return [section("Sex"), _buttons(chips)]


def _entry(title: str, note: str, actions: Sequence[ft.Control | None]) -> ft.Control:
    words = column([strong(title, 14), quiet(note, 12) if note else None], 0)
    return card(row([ft.Container(words, expand=True), *actions], 0), padding=ft.Padding.only(left=12, top=2, bottom=2))


def _action(found: Offer | None, icon: ft.IconData, label: str, **fields: object) -> ft.Control | None:
    return icon_button(icon, label, found.given(**fields).tap, theme.TEXT) if found else None


def _curses(desk: Desk, player: PlayerId) -> list[ft.Control]:
    lift, add = (parts.offer(desk, "character", do, player) for do in ("lift", "curse"))
    curses = [
        _entry(curse, "", [_action(lift, ft.Icons.CLOSE, f"Lift {curse}", name=curse)])
        for curse in parts.figures(desk, player)["curses"]
    ]
    penalties = [each.button() for each in parts.offers(desk, "penalty", player)]
    owed = [quiet("What penalty do the curses leave?"), _buttons(penalties, 6)] if penalties else []
    return [section("Continuing curses"), *curses, *owed, _buttons([add.button("Add a curse") if add else None])]


def _items(desk: Desk, player: PlayerId) -> list[ft.Control]:
    figures = parts.figures(desk, player)

    def offered(do: str, **fields: object) -> Offer | None:
        return parts.offer(desk, "items", do, player, **fields)

    def listed(item: Json, note: str) -> ft.Control:
        name, number, worn = item["name"], item["number"], item["equipped"]
        icon, verb = (ft.Icons.CHECK_BOX, "Put away") if worn else (ft.Icons.CHECK_BOX_OUTLINE_BLANK, "Equip")
        actions = [
            _action(offered("equip", equipped=not worn), icon, f"{verb} {name}", item=number),
            _action(offered("give-item"), ft.Icons.REDEEM, f"Give {name}", item=number),
            _action(offered("lose-item"), ft.Icons.DELETE_OUTLINE, f"Lose {name}", item=number),
        ]
        return _entry(name, note, actions)

    warnings = [parts.notice(ft.Icons.WARNING_AMBER, warning, theme.HARM, 13) for warning in figures["warnings"]]
    found = (offered("item"), offered("cheat", cheat=True), offered("cheat", cheat=False))
    items, buttons = map(listed, figures["items"], figures["item_notes"]), [each.button() for each in found if each]
    return [section("Items, if you want them listed"), *warnings, *items, _buttons(buttons)]
