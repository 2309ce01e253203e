"""Set-up: who plays, how the game is run, and by which house rules."""

from collections.abc import Sequence
from dataclasses import dataclass

import flet as ft
from sqlmodel import Session

from companion.app.boards import Draft, board_of
from companion.app.boards.shortcuts import shortcuts_of
from companion.app.guard import Action, component, use_loaded, use_own
from companion.app.night.following import use_tonight
from companion.app.screens.seating import Players, add_player, guests_playing, keep_house_rules
from companion.app.screens.shelf import came_from, styles_of, take_shortcut
from companion.app.screens.trouble import waiting
from companion.app.visit import visit
from companion.app.widgets.buttons import button, icon_button, link
from companion.app.widgets.layout import art, column, covered, entry, reading_width, screen, sheet, sheet_width
from companion.app.widgets.options import new_draft, option_control
from companion.app.widgets.rules import Rules
from companion.app.widgets.words import quiet, section
from companion.engine.game import About
from companion.engine.messages import joined, message, plural
from companion.engine.model import Json
from companion.engine.options import Options
from companion.engine.play import options_of
from companion.games import GAMES
from companion.storage.nights.summary import NightSummary
from companion.storage.records import lobby, roster

# The key under which the page keeps the players while the referee goes over to another style.
_SEATED = "seated for another style"


@dataclass(frozen=True)
class Earlier:
    options: dict[str, Json]  # of the last game of each rule set, with the most recent last
    last: lobby.Listed | None
    last_of_this: lobby.Listed | None


def earlier_games(session: Session, game_id: str) -> Earlier:
    last, last_of_this = lobby.recent(session, 1), lobby.recent(session, 1, rule_set=game_id)
    return Earlier(lobby.last_options(session, GAMES), next(iter(last), None), next(iter(last_of_this), None))


def new_game(game_id: str) -> ft.Control:
    return SetUp(game_id, key=game_id) if game_id in GAMES else waiting(message("There is no such game."))


@component
def SetUp(game_id: str) -> ft.Control:
    tonight = use_tonight()
    night = tonight.summary
    earlier = use_loaded(lambda: visit().database.read(earlier_games, game_id), [])
    return column([_Form(game_id, earlier, night)], expand=True) if earlier and tonight.known else ft.Container()


def _first_draft(about: About, earlier: Earlier, night: NightSummary | None) -> Draft:
    shape, store = options_of(GAMES[about.id]), visit().page.session.store
    known = {rule_set: options for rule_set, options in earlier.options.items() if rule_set in GAMES}
    family = [
        other for other in known if other == about.id or (about.family and about.family == GAMES[other].about.family)
    ]
    draft = new_draft(about, shape, {other: known[other] for other in family})
    # How the table is run is the group's habit, whichever game it was last chosen for.
    for name, asked in shape.asked().items():
        if asked.matters and name in Options.model_fields:
            for other, options in known.items():
                if name in options and name in options_of(GAMES[other]).asked():
                    draft.choose(name, options[name])
    draft.take(take_shortcut())
    if night and night.guests:
        _seat_guests(draft, earlier, night)
    if seated := store.get(_SEATED):
        draft.players = seated
        store.remove(_SEATED)
    return draft


def _seat_guests(draft: Draft, earlier: Earlier, night: NightSummary) -> None:
    """They sit as they sat in the last game, and then in the order that they came."""
    names, asked = [guest.person.name for guest in night.guests], options_of(GAMES[draft.about.id]).asked()
    sat = [name for name in (earlier.last.names.values() if earlier.last else ()) if name in names]
    draft.players = tuple(dict.fromkeys([*sat, *names]))
    if (last := earlier.last_of_this) and last.played_at >= night.started_at:
        keep_house_rules(draft, last)
    phones = sum(guest.has_phone for guest in night.guests)
    if "players_report" in asked and "players_report" not in draft.options and 2 * phones >= len(names):
        draft.choose("players_report", True)


def _use_arrivals(draft: Draft, guests: Sequence[str]) -> None:
    """Whoever comes or goes while set-up is open takes a seat or leaves it."""
    before = use_own(lambda: list(guests))

    def follow() -> None:
        came = [name for name in guests if name not in before and name not in draft.players]
        stayed = [name for name in draft.players if name in guests or name not in before]
        before[:] = guests
        if (players := (*stayed, *came)) != draft.players:
            draft.players = players

    ft.use_effect(follow, [tuple(guests)])


@component
def _Form(game_id: str, earlier: Earlier, night: NightSummary | None) -> ft.Control:
    here, rules = visit(), GAMES[game_id]
    shape = options_of(rules)
    draft = use_own(lambda: _first_draft(rules.about, earlier, night))
    about, styles = rules.about.given(draft.options), styles_of(rules.about)
    guests = [guest.person.name for guest in night.guests] if night else []
    # It is settled once, so that the first guest to arrive does not take the name field from under a finger.
    folded = use_own(lambda: bool(guests))
    opened, set_opened = ft.use_state("")
    _use_arrivals(draft, guests)

    board, host = board_of(about), night.host.name if night and night.host else None
    ft.use_effect(lambda: setattr(draft, "host", host), [host])
    # A manager sees every secret, so a host who plays cannot be one.
    has_no_manager = "managerless" in (*shape.asked(), *board.keeps) and host in draft.players

    async def add_typed() -> None:
        if draft.typed.strip():
            add_player(draft, draft.typed, await here.database.read(roster.regulars))

    async def start() -> None:
        draft.require_readable()
        await add_typed()
        if board.check:
            board.check(draft)
        options: Json = {**draft.options, **shape.from_screens}
        if has_no_manager:
            options["managerless"] = True
        # Someone may have been removed after an option was set for them.
        for option in options.keys() & shape.per_player():
            options[option] = {name: value for name, value in options[option].items() if name in draft.players}
        await here.play_at(await here.room.start({"game": game_id, "players": list(draft.players), "options": options}))

    async def seated() -> None:
        await add_typed()
        close()

    def close() -> None:
        if opened == "players":
            draft.typed = ""
        set_opened("")

    def over() -> ft.Control | None:
        if opened == "rules":
            return sheet(message("Rules"), [Rules(about)], close, tall=True)
        if opened == "styles":
            choices = [_style(draft, style, close) for style in styles]
            return sheet(message("Which style?"), choices, close, tall=True)
        if opened == "players":
            seats = Players(draft, sheet_width(), guests)
            body = [quiet(about.seats, 14), seats, button(message("Done"), seated, "main")]
            return sheet(message("Who plays?"), body, close, tall=True)
        return None

    # Where no phone can join, nobody can report on one.
    settled = {"players_report": not here.host.network, "managerless": has_no_manager}
    asked = {name: how for name, how in shape.asked().items() if not settled.get(name)}
    controls = {name: option_control(draft, shape, name) for name in asked}
    matters = [control for name, control in controls.items() if asked[name].matters]
    house_rules = [control for name, control in controls.items() if asked[name].house_rule and not asked[name].matters]
    usual = [control for name, control in controls.items() if not (asked[name].house_rule or asked[name].matters)]
    own, change = board.setup(draft) if board.setup else None, lambda: set_opened("players")
    blurb = quiet(joined([about.blurb, about.seats]), 14)
    # With shortcuts to choose from, the first question is what is being played.
    leads = shortcuts_of(about) is not None
    if folded and night:
        top = [
            guests_playing(draft, night, change),
            *matters,
            section(message("The game")),
            None if leads else blurb,
            own,
        ]
    else:
        seats = Players(draft, reading_width(), guests)
        players = [*matters, section(message("Players")), seats, section(message("The game"))]
        top = [own, *players] if leads else [blurb, *players, own]
    body = [*top, *usual]
    page = screen(
        here.title(about),
        [*body, section(message("House rules")), *house_rules] if house_rules else body,
        back=lambda: here.go(came_from()),
        foot=column([_start_button(draft, about, start, change if folded and night else None)]),
        actions=[
            link(message("Styles"), lambda: set_opened("styles")) if len(styles) > 1 else None,
            icon_button(ft.Icons.MENU_BOOK, message("Rules"), lambda: set_opened("rules")),
        ],
    )
    return covered(page, over())


def _start_button(draft: Draft, about: About, start: Action, change: Action | None) -> ft.Control:
    """With too few or too many it says so, and leads to the players if they are folded away."""
    seated = len(draft.players) + bool(draft.typed.strip() and len(draft.players) < about.most)
    if seated < about.fewest:
        label = plural("Add {count} more player to start", "Add {count} more players to start", about.fewest - seated)
    elif seated > about.most:
        label = plural("Remove {count} player to start", "Remove {count} players to start", seated - about.most)
    else:
        return button(message("Start"), start, "main", height=56)
    return button(label, change, height=56)


def _style(draft: Draft, style: About, stay: Action) -> ft.Control:
    here = visit()

    def go_over() -> None:
        here.page.session.store.set(_SEATED, draft.players)
        here.go(f"/new/{style.id}")

    action = stay if style.id == draft.about.id else go_over
    return entry(here.title(style), style.blurb, action, art(f"games/{style.id}", 44))
