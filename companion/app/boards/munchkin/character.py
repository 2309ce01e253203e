"""The character sheet, behind a player's name."""

from collections.abc import Callable, Sequence
from typing import Any

import flet as ft

from companion.app import theme
from companion.app.boards.munchkin import parts
from companion.app.table.desk import Desk, Offer
from companion.app.table.dock import offer_button
from companion.app.widgets.buttons import button, grid, icon_button
from companion.app.widgets.inputs import switch
from companion.app.widgets.layout import card, centred, column, row
from companion.app.widgets.words import quiet, section, strong
from companion.engine.errors import require
from companion.engine.messages import Phrase, Text, in_context, message
from companion.engine.model import PlayerId
from companion.games.munchkin import words
from companion.games.munchkin.moves.character import Class, Curse, Die, Gear, Level, Lift, Race, Sell, SetSex
from companion.games.munchkin.moves.helping import Help
from companion.games.munchkin.moves.items import Cheat, Equip, GiveItem, ListItem, LoseItem
from companion.games.munchkin.prompts.keys import Ask
from companion.games.munchkin.state import Item
from companion.games.munchkin.view import MunchkinView
from companion.games.munchkin_cthulhu.moves import Convert, Cure
from companion.games.munchkin_cthulhu.state import CULTIST

_COUNTER = 120


def character_sheet(desk: Desk, player: PlayerId) -> ft.Control:
    if desk.prompt(Ask.CHARACTER, player) is None:
        return column([])
    # The order of looting is said on the table beneath.
    dies = desk.closing.offer(Die, Ask.CHARACTER, player)
    return column(
        [
            _counters(desk, player),
            _buttons(_deeds(desk, player)),
            *_classes(desk, player),
            *_races(desk, player),
            *_sex(desk, player),
            *_curses(desk, player),
            *_items(desk, player),
            *([section(in_context("of a character", "Death")), offer_button(dies)] if dies else []),
        ],
        6,
    )


def _buttons(buttons: Sequence[ft.Control], columns: int = 2) -> ft.Control:
    return grid(buttons, columns, fill=True, gap=6)


def _counters(desk: Desk, player: PlayerId) -> ft.Control:
    cells: list[ft.Control] = [
        centred([quiet(message("Level"), 12), parts.counter(desk, player, Level, 30, _COUNTER, 56)], 0),
        centred([quiet(message("Gear"), 12), parts.counter(desk, player, Gear, 22, _COUNTER, 56)], 0),
    ]
    if jump := desk.offer(Gear, Ask.GEAR, player, lambda move: move.by == 0):
        other = offer_button(jump, message("Other"), width=80, spoken=message("Change gear by another amount"))
        cells.append(ft.Container(other, padding=ft.Padding.only(bottom=4)))
    return row(cells, 4, vertical_alignment=ft.CrossAxisAlignment.END)


def _deeds(desk: Desk, player: PlayerId) -> list[ft.Control]:
    """What only some can do, or only now."""
    combat, names, buttons = desk.view(MunchkinView).combat, desk.frame.names, []
    if combat and player in combat.could_help and (helps := desk.closing.offer(Help, Ask.FIGHT)):
        label = message("Help {player}", player=names[combat.fighter])
        buttons.append(offer_button(helps.instead(Help(player=player)), label))
    found: list[Offer[Any] | None] = [
        desk.offer(Sell, Ask.TURN, player),
        desk.offer(Level, Ask.LEVEL, player, lambda move: move.wins),
        desk.offer(Convert, Ask.CHARACTER, player),
        desk.offer(Cure, Ask.CHARACTER, player),
    ]
    return [*buttons, *map(offer_button, filter(None, found))]


def _classes(desk: Desk, player: PlayerId) -> list[ft.Control]:
    character, offers = parts.character(desk, player), desk.offers(Class, Ask.CHARACTER, player)
    first_lose = message("First tap the class that is lost with Super Munchkin.")

    def become(kinds: list[str], has_card: bool) -> Class:
        return Class(player=player, classes=kinds, super=has_card)

    return [section(message("Class")), *_kinds(offers, character.classes, character.super, become, first_lose)]


def _races(desk: Desk, player: PlayerId) -> list[ft.Control]:
    character, offers = parts.character(desk, player), desk.offers(Race, Ask.CHARACTER, player)
    first_lose = message("First tap the race that is lost with Half-Breed.")

    def become(kinds: list[str], has_card: bool) -> Race:
        return Race(player=player, races=kinds, half_breed=has_card)

    title = section(message("Race") if character.races else message("Race: human"))
    return [title, *_kinds(offers, character.races, character.half_breed, become, first_lose)] if offers else []


def _kinds(
    offers: Sequence[Offer[Any]],
    now: list[str],
    doubled: bool,
    become: Callable[[list[str], bool], Class | Race],
    first_lose: Phrase,
) -> list[ft.Control]:
    """Classes or races, one tap each, and the card that allows a second."""
    two = next(offer for offer in offers if offer.answer.blanks[0].kind == "several")

    def chip(kind: str, label: Text) -> ft.Control:
        # A third takes the place of the second, but the cult is never the one to go.
        kept = ([CULTIST] if CULTIST in now else now[:1]) if doubled else []
        after = [other for other in now if other != kind] if kind in now else [*kept, kind]
        return button(label, two.instead(become(after, doubled)).tap, "chosen" if kind in now else "plain")

    def play_card(on: bool) -> object:
        require(on or len(now) < 2, first_lose)
        return two.instead(become(now, on)).tap()

    chips = [chip(choice.value, choice.label) for choice in two.answer.blanks[0].choices]
    chips += [offer_button(offer) for offer in offers if offer.answer.blanks[0].kind == "text"]
    return [_buttons(chips, 3 if len(chips) == 3 else 2), switch(two.answer.label, doubled, play_card)]


def _sex(desk: Desk, player: PlayerId) -> list[ft.Control]:
    change, now = desk.offer(SetSex, Ask.CHARACTER, player), parts.character(desk, player).sex
    assert change
    chips = [
        button(sex.label, change.instead(SetSex(player=player, sex=None)).tap, "chosen")
        if sex.value == now
        else offer_button(change.choosing(sex.value), sex.label)
        for sex in change.answer.blanks[0].choices
    ]
    return [section(message("Sex")), _buttons(chips)]


def _entry(title: Text, note: Text, actions: Sequence[ft.Control | None]) -> ft.Control:
    words = column([strong(title, 14), quiet(note, 12) if note else None], 0)
    return card(row([ft.Container(words, expand=True), *actions], 0), padding=ft.Padding.only(left=12, top=2, bottom=2))


def _action(offer: Offer[Any] | None, which: object, icon: ft.IconData, label: Phrase) -> ft.Control | None:
    return icon_button(icon, label, offer.choosing(which).tap, theme.TEXT) if offer else None


def _curses(desk: Desk, player: PlayerId) -> list[ft.Control]:
    lift = desk.offer(Lift, Ask.CHARACTER, player)
    curses = [
        _entry(
            words.curse(curse),
            "",
            [_action(lift, curse, ft.Icons.CLOSE, message("Lift {curse}", curse=words.curse(curse)))],
        )
        for curse in parts.character(desk, player).curses
    ]
    penalties = [*map(offer_button, desk.offers(Gear, Ask.PENALTY, player))]
    owed = [quiet(message("What penalty do the curses leave?")), _buttons(penalties, 6)] if penalties else []
    add = [offer_button(offer) for offer in desk.offers(Curse, Ask.CHARACTER, player)]
    return [section(message("Continuing curses")), *curses, *owed, _buttons(add)]


def _items(desk: Desk, player: PlayerId) -> list[ft.Control]:
    character = parts.character(desk, player)
    give, lose = desk.offer(GiveItem, Ask.ITEMS, player), desk.offer(LoseItem, Ask.ITEMS, player)

    def listed(item: Item, note: Phrase) -> ft.Control:
        swap = desk.offer(Equip, Ask.ITEMS, player, lambda move: move.equipped != item.equipped)
        if item.equipped:
            box, label = ft.Icons.CHECK_BOX, message("Put away {item}", item=item.name)
        else:
            box, label = ft.Icons.CHECK_BOX_OUTLINE_BLANK, message("Equip {item}", item=item.name)
        actions = [
            _action(swap, item.number, box, label),
            _action(give, item.number, ft.Icons.REDEEM, message("Give {item}", item=item.name)),
            _action(lose, item.number, ft.Icons.DELETE_OUTLINE, message("Lose {item}", item=item.name)),
        ]
        return _entry(item.name, note, actions)

    warnings = [parts.notice(ft.Icons.WARNING_AMBER, warning, theme.HARM, 13) for warning in character.warnings]
    offers: list[Offer[Any]] = [*desk.offers(ListItem, Ask.ITEMS, player), *desk.offers(Cheat, Ask.ITEMS, player)]
    items, title = map(listed, character.items, character.item_notes), message("Items, if you want them listed")
    return [section(title), *warnings, *items, _buttons([*map(offer_button, offers)])]
