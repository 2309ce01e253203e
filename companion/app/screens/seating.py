"""Set-up's players: who sits at the table, and in what order."""

import secrets
from collections.abc import Sequence
from functools import partial
from typing import Any

import flet as ft

from companion.app import theme
from companion.app.boards import Draft, board_of
from companion.app.guard import Action, component, use_loaded, use_own
from companion.app.screens.tonight import tokens
from companion.app.visit import visit
from companion.app.widgets.buttons import button, icon_button, link, tappable
from companion.app.widgets.inputs import text_field
from companion.app.widgets.layout import card, column, entry, row
from companion.app.widgets.tiles import badge, name_line
from companion.app.widgets.words import plain, quiet, strong
from companion.engine.errors import require
from companion.engine.messages import first_few, joined, listed, message, number, plural
from companion.engine.names import clean_name, name_key, quoted
from companion.engine.panels import Badge
from companion.engine.play import options_of
from companion.games import GAMES
from companion.storage.nights.summary import NightSummary
from companion.storage.records import lobby, roster

OFFERED = 14


def guests_playing(draft: Draft, night: NightSummary, change: Action) -> ft.Control:
    """The table in a few lines, so that the choices beneath it stay in view however many play."""
    people = {guest.person.name: guest.person for guest in night.guests}
    out, host = [name for name in people if name not in draft.players], night.host
    title = plural("{count} player", "{count} players", len(draft.players))
    sentences = [
        message("{players}.", players=first_few(draft.players)) if draft.players else "",
        message("{host} plays from this screen.", host=host.name) if host and host.name in draft.players else "",
        plural("{guests} sits this one out.", "{guests} sit this one out.", len(out), guests=first_few(out, 2))
        if out
        else "",
    ]
    note, action = joined([sentence for sentence in sentences if sentence]), message("Change who plays")
    head = row([strong(title, 16, expand=True), plain(action, 14, color=theme.ACCENT)])
    seated = tokens([people[name] for name in draft.players if name in people], 24)
    return tappable(
        card(column([head, seated, quiet(note)], 4), padding=10), joined([action, title, note], ". "), change
    )


@component
def Players(draft: Draft, width: float, guests: Sequence[str] = ()) -> ft.Control:
    """Tonight's guests are offered before the rest of the roster."""
    here, about, players = visit(), draft.about.given(draft.options), draft.players
    typed = draft.typed
    field = use_own(ft.Ref[ft.TextField])
    on_roster = use_loaded(lambda: here.database.read(roster.regulars), []) or []
    regulars = list(dict.fromkeys([*guests, *on_roster]))
    last = use_loaded(lambda: here.database.read(lobby.recent, 1), [])

    def add(text: str) -> None:
        add_player(draft, text, regulars)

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
    who_starts = (
        link(message("Draw who starts"), draw, ft.Icons.SHUFFLE, width=140)
        if about.first_seat_starts
        else quiet(message("The highest roll starts."), expand=True)
    )
    order = row(
        [
            quiet(message("List them as they sit, going {direction}.", direction=about.direction), expand=True),
            who_starts if about.has_turns else None,
        ]
    )
    return column(
        [
            column(
                [
                    _same_players(draft, last[0]) if last and not players else None,
                    *(_seat(draft, seat, width) for seat in range(len(players))),
                ],
                6,
            ),
            column([order if len(players) > 1 else None]),
            row([name_field, button(message("Add"), lambda: add(typed), width=72, height=54)]),
            row([chip(name) for name in others], wrap=True),
        ]
    )


def add_player(draft: Draft, text: str, regulars: Sequence[str]) -> None:
    name, most = clean_name(text), draft.about.given(draft.options).most
    known = {name_key(other): other for other in (*regulars, *draft.players)}
    name = known.get(name_key(name), name)
    require(
        name not in draft.players,
        message("{player} is already at the table. Add an initial to tell the two apart.", player=quoted(name)),
    )
    require(len(draft.players) < most, message("At most {most} can play this game.", most=most))
    draft.players, draft.typed = (*draft.players, name), ""


def keep_house_rules(draft: Draft, last: lobby.Listed) -> None:
    """The same table keeps those of its last game, unless it has just chosen others."""
    house_rules = [name for name, asked in options_of(GAMES[last.rule_set]).asked().items() if asked.house_rule]
    own = board_of(draft.about).keeps
    kept = [*house_rules, *(() if draft.options.keys() & own else own)]
    draft.options = {name: last.options[name] for name in kept if name in last.options} | draft.options


def _same_players(draft: Draft, last: lobby.Listed) -> ft.Control:
    def again() -> None:
        draft.players = tuple(last.names.values())
        if last.rule_set == draft.about.id:
            keep_house_rules(draft, last)

    people = ft.Icon(ft.Icons.GROUP, color=theme.ACCENT)
    return entry(
        message("The same players"), listed(last.names.values()), again, people, border=ft.Border.all(2, theme.ACCENT)
    )


def _start_with(draft: Draft, seat: int) -> None:
    draft.players = draft.players[seat:] + draft.players[:seat]


def _seat(draft: Draft, seat: int, width: float) -> ft.Control:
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
    named = name_line(name, players, width - 36 - 3 * theme.TOUCH, 16, expand=True)
    line = [quiet(number(seat + 1), width=24), named, *controls]
    return card(
        row([*line, icon_button(ft.Icons.CLOSE, message("Remove {player}", player=name), remove)], 0),
        padding=ft.Padding.only(left=12),
    )
