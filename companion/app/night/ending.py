"""A night that is over: who took it, the awards, the picture, and its games."""

from functools import partial

import flet as ft

from companion.app.night import results
from companion.app.night.following import Party
from companion.app.night.poster import Poster
from companion.app.visit import visit
from companion.app.widgets.buttons import link
from companion.app.widgets.fitting import lines_of, longest_word, size_to_fit
from companion.app.widgets.layout import MARGIN, art, card, centred, column, entry, reading_width, row, screen
from companion.app.widgets.words import heading, quiet, section, written
from companion.engine.messages import dated, message
from companion.games import GAMES
from companion.storage.nights.nights import has_lapsed
from companion.storage.nights.summary import NightGame, NightSummary

WIDTH = 960
_MIDDLE = ft.TextAlign.CENTER


def night_ending(party: Party) -> ft.Control:
    here, night = visit(), party.summary
    width = (min(here.place.width - 2 * MARGIN, WIDTH) - 2 * MARGIN) / 2 if here.wide else reading_width()
    again = link(message("Carry on with this night"), lambda: here.room.reopen_night(party.night), ft.Icons.UNDO)
    last = None if has_lapsed(night.active_at) else row([again])
    if not night.standings:
        nothing = quiet(message("No game was finished, so there is no champion."), 15, text_align=_MIDDLE)
        return screen(night.title, [centred([art("logo", 96)]), _verdict(night, reading_width()), nothing], foot=last)
    rest = night.standings[3:]
    table = card(results.points_table(night, rest, width - 2 * MARGIN)) if rest else None
    awards = results.awards(night)
    won = column([_verdict(night, width), results.podium(night, width), None if here.wide else awards, table])
    games = [_game(game) for game in night.games if game.title.rule_set in GAMES]
    more = column([awards if here.wide else None, section(message("The games")), *games, last])

    def page(picture: ft.Control, save: ft.Control) -> ft.Control:
        both: list[ft.Control | None] = [won, more, picture]
        if here.wide:
            won.expand, beside = True, column([more, picture], expand=True, tight=True)
            both = [row([won, beside], 2 * MARGIN, vertical_alignment=ft.CrossAxisAlignment.START)]
        day = ft.Container(quiet(dated(night.started_at, "yMMMd")), padding=ft.Padding.only(right=MARGIN))
        return screen(night.title, both, foot=save, actions=[day], width=WIDTH if here.wide else width)

    return Poster(night, page)


def _verdict(night: NightSummary, width: float) -> ft.Control:
    said = written(night.verdict)
    size = next((size for size in (32, 26, 22) if lines_of(said, width, size) <= 2), 19)
    return heading(said, size_to_fit(longest_word(said), width, size), text_align=_MIDDLE)


def _game(game: NightGame) -> ft.Control:
    here = visit()
    title, emblem = game.title.words(here.place.mild), art(f"games/{game.title.rule_set}", 36)
    return entry(title, game.verdict, partial(here.go, f"/table/{game.code}"), emblem, padding=10)
