"""Set-up: who plays, in what order, and by which house rules."""

import secrets
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import flet as ft

from companion.app import theme
from companion.app.boards import Draft, board_of
from companion.app.guard import component, use_loaded, use_own
from companion.app.screens.trouble import waiting
from companion.app.visit import visit
from companion.app.widgets.buttons import button, icon_button, link
from companion.app.widgets.inputs import text_field
from companion.app.widgets.layout import card, column, covered, entry, reading_width, row, screen, sheet
from companion.app.widgets.options import new_draft, option_control
from companion.app.widgets.rules import Rules
from companion.app.widgets.tiles import badge, name_line
from companion.app.widgets.words import quiet, section
from companion.engine.errors import require
from companion.engine.messages import joined, listed, message, number, plural
from companion.engine.model import Json
from companion.engine.names import clean_name, name_key, quoted
from companion.engine.panels import Badge
from companion.engine.play import options_of
from companion.games import GAMES
from companion.storage.records import lobby, roster

OFFERED = 14


def new_game(game_id: str) -> ft.Control:
    return SetUp(game_id, key=game_id) if game_id in GAMES else waiting(message("There is no such game."))


@component
def SetUp(game_id: str) -> ft.Control:
    about = GAMES[game_id].about
    family = [
        other
        for other, rules in GAMES.items()
        if other == game_id or (about.family and about.family == rules.about.family)
    ]
    earlier = use_loaded(lambda: visit().database.read(lobby.last_options, family), [])
    return ft.Container() if earlier is None else column([_Form(game_id, earlier)], expand=True)


@component
def _Form(game_id: str, earlier: Mapping[str, Json]) -> ft.Control:
    here, rules = visit(), GAMES[game_id]
    shape = options_of(rules)
    draft = use_own(lambda: new_draft(rules.about, shape, earlier))
    about = rules.about.given(draft.options)
    reading, set_reading = ft.use_state(False)

    async def start() -> None:
        draft.require_readable()
        if draft.typed.strip():
            _add(draft, draft.typed, await here.database.read(roster.regulars))
        options = {**draft.options, "guided": True}
        # Someone may have been removed after an option was set for them.
        for option in options.keys() & shape.per_player():
            options[option] = {name: value for name, value in options[option].items() if name in draft.players}
        await here.play_at(await here.room.start({"game": game_id, "players": list(draft.players), "options": options}))

    asked = shape.asked()
    controls = {name: option_control(draft, shape, name) for name in asked}
    house_rules = [control for name, control in controls.items() if asked[name].house_rule]
    own = board_of(about).setup
    body = [
        quiet(joined([about.blurb, about.seats]), 14),
        Players(draft),
        section(message("The game")),
        own(draft) if own else None,
        *(control for name, control in controls.items() if not asked[name].house_rule),
        *([section(message("House rules")), *house_rules] if house_rules else []),
    ]
    seated = len(draft.players) + bool(draft.typed.strip() and len(draft.players) < about.most)
    if seated < about.fewest:
        go = button(
            plural("Add {count} more to start", "Add {count} more to start", about.fewest - seated), None, height=56
        )
    elif seated > about.most:
        go = button(plural("Remove {count} to start", "Remove {count} to start", seated - about.most), None, height=56)
    else:
        go = button(message("Start"), start, "main", height=56)
    page = screen(
        here.title(about),
        body,
        foot=column([go]),
        actions=[icon_button(ft.Icons.MENU_BOOK, message("Rules"), lambda: set_reading(True))],
    )
    return covered(
        page, sheet(message("Rules"), [Rules(about)], lambda: set_reading(False), tall=True) if reading else None
    )


@component
def Players(draft: Draft) -> ft.Control:
    here, about, players = visit(), draft.about.given(draft.options), draft.players
    typed = draft.typed
    field = use_own(ft.Ref[ft.TextField])
    regulars = use_loaded(lambda: here.database.read(roster.regulars), []) or []
    last = use_loaded(lambda: here.database.read(lobby.recent, 1), [])

    def add(text: str) -> None:
        _add(draft, text, regulars)

    async def submit(text: str) -> None:
        add(text)
        if field.current:
            await field.current.focus()  # type: ignore[no-untyped-call]

    def draw() -> None:
        _start_with(draft, secrets.randbelow(len(players)))
        here.say(message("{player} starts.", player=draft.players[0]))

    def chip(name: str) -> ft.Control:
        return button(
            f"+ {name}",
            lambda: add(name),
            spoken=message("Add {player}", player=name),
            width=min(60 + 9 * len(name), 300),
        )

    others = [name for name in regulars if name not in players and name_key(typed) in name_key(name)][:OFFERED]
    name_field = text_field(
        message("Add a player"), typed, partial(setattr, draft, "typed"), submit, expand=True, ref=field
    )
    name_field.capitalization = ft.TextCapitalization.WORDS
    order = row(
        [
            quiet(message("In seat order, going {direction}.", direction=about.direction), expand=True),
            link(message("Draw who starts"), draw, ft.Icons.SHUFFLE)
            if about.first_seat_starts
            else quiet(message("A roll-off decides who starts."), expand=True),
        ]
    )
    return column(
        [
            section(message("Players")),
            column(
                [
                    _same_players(draft, last[0]) if last and not players else None,
                    *(_seat(draft, seat) for seat in range(len(players))),
                ],
                6,
            ),
            column([order if len(players) > 1 else None]),
            row([name_field, button(message("Add"), lambda: add(typed), width=72, height=54)]),
            row([chip(name) for name in others], wrap=True),
        ]
    )


def _add(draft: Draft, text: str, regulars: Sequence[str]) -> None:
    name, most = clean_name(text), draft.about.given(draft.options).most
    known = {name_key(other): other for other in (*regulars, *draft.players)}
    name = known.get(name_key(name), name)
    require(
        name not in draft.players, message("{player} is already at the table. Tell the two apart.", player=quoted(name))
    )
    require(len(draft.players) < most, message("This game seats at most {most}.", most=most))
    draft.players, draft.typed = (*draft.players, name), ""


def _same_players(draft: Draft, last: lobby.Listed) -> ft.Control:
    def again() -> None:
        draft.players = tuple(last.names.values())
        # The same table keeps its house rules, unless it has just chosen others.
        if last.rule_set == draft.about.id:
            house_rules = [name for name, asked in options_of(GAMES[last.rule_set]).asked().items() if asked.house_rule]
            own = board_of(draft.about).keeps
            kept = [*house_rules, *(() if draft.options.keys() & own else own)]
            draft.options = {name: last.options[name] for name in kept if name in last.options} | draft.options

    people = ft.Icon(ft.Icons.GROUP, color=theme.ACCENT)
    return entry(
        message("The same players"), listed(last.names.values()), again, people, border=ft.Border.all(2, theme.ACCENT)
    )


def _start_with(draft: Draft, seat: int) -> None:
    draft.players = draft.players[seat:] + draft.players[:seat]


def _seat(draft: Draft, seat: int) -> ft.Control:
    players, name = draft.players, draft.players[seat]

    def up() -> None:
        draft.players = (*players[: seat - 1], name, players[seat - 1], *players[seat + 1 :])

    def remove() -> None:
        draft.players = tuple(other for other in draft.players if other != name)

    moves: list[Any] = [
        icon_button(ft.Icons.OUTLINED_FLAG, message("{player} starts", player=name), lambda: _start_with(draft, seat)),
        icon_button(ft.Icons.ARROW_UPWARD, message("Move {player} up", player=name), up),
    ]
    controls = moves if seat else [badge(Badge(message("starts"), "accent"), 12)]
    if not draft.about.first_seat_starts:
        controls = moves[1:] if seat else []
    named = name_line(name, players, reading_width() - 36 - 3 * theme.TOUCH, 16, expand=True)
    line = [quiet(number(seat + 1), width=24), named, *controls]
    return card(
        row([*line, icon_button(ft.Icons.CLOSE, message("Remove {player}", player=name), remove)], 0),
        padding=ft.Padding.only(left=12),
    )
