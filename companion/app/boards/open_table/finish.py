"""Ending any other game: the app proposes the winner and ranks the rest, and the referee may say otherwise."""

import flet as ft

from companion.app import theme
from companion.app.table import dock
from companion.app.table.desk import Desk
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid
from companion.app.widgets.fitting import width_of
from companion.app.widgets.layout import card, column, row, sheet, sheet_width
from companion.app.widgets.tiles import name_tag
from companion.app.widgets.words import plain, quiet, read_as, strong, written
from companion.engine.events import verdict
from companion.engine.messages import Text, message, number, plural
from companion.engine.model import PlayerId
from companion.engine.panels import Grid
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.games.open_table.sheet.moves import Finish
from companion.games.open_table.view import OpenTableView

_MOST_NAMED = 3
# Of the sheet, beside its ranking.
_REST_HEIGHT = 330
_LINE_HEIGHT = 32


def finish_sheet(desk: Desk) -> ft.Control:
    title = message("End the game")
    if desk.frame.over:
        return sheet(title, [quiet(message("The game is over."))], desk.close)
    shown = sheet(title, [dock.or_blanks(desk.closing, lambda: _proposal(desk.closing))], desk.close)
    # Or it would open as far down as More had been scrolled.
    shown.key = "finish"
    return shown


def _proposal(desk: Desk) -> ft.Control:
    players, names = desk.view(OpenTableView).players, desk.frame.names
    leaders = [player for player, figures in players.items() if figures.place == 1]
    still_in = [player for player, figures in players.items() if not figures.out]

    def ends(label: Text, move: Finish, is_main: bool = False, *blanks: Blank) -> ft.Control:
        answer = Answer(label, move, blanks=blanks, sends=move.spoken(names))
        prompt = Prompt("finish", "", [answer], standing=True)
        return button(label, dock.tap(desk, prompt, answer), "main" if is_main else "plain")

    choices = [Choice(name, name, player=player) for player, name in names.items()]
    who = Blank("several", ("winners",), message("Who won?"), choices, fewest=1)
    shared = [ends(message("A draw"), Finish(result="draw")), ends(message("Everyone loses"), Finish(result="lost"))]
    if leaders == still_in and len(leaders) > 1:
        level = plain(message("Nobody is ahead, so the app cannot propose a winner."), 14)
        return column([level, grid(shared, 2), ends(message("Choose the winners"), Finish(), True, who)])
    many = plural("{count} player wins", "{count} players share the win", len(leaders))
    proposed = verdict([names[player] for player in leaders]) if len(leaders) <= _MOST_NAMED else many
    ranking = [_line(desk, player) for player in sorted(players, key=lambda player: players[player].place)]
    waiting = desk.frame.board.waiting if isinstance(desk.frame.board.panel, Grid) else None
    ways = [
        plain(waiting.words, 14, color=theme.HARM) if waiting and waiting.players else None,
        grid([*shared, ends(message("Other winners"), Finish(), False, who)], 3),
        # It names the winners, so that a score which arrives meanwhile cannot crown someone else.
        ends(message("End with this result"), Finish(winners=leaders), True),
    ]
    ranked = card(column(ranking, 0), padding=4)
    # A ranking that has to be scrolled goes last, so that it hides no button.
    fits = len(ranking) * _LINE_HEIGHT <= visit().place.height - _REST_HEIGHT
    return column([strong(proposed, 18, color=theme.ACCENT), *([ranked, *ways] if fits else [*ways, ranked])])


def _line(desk: Desk, player: PlayerId) -> ft.Control:
    figures, name = desk.view(OpenTableView).players[player], desk.frame.names[player]
    first = next(iter(figures.counters.values()), None)
    score = message("out") if figures.out else "" if first is None else number(first)
    ink = theme.ACCENT if figures.place == 1 else theme.TEXT
    tag = name_tag(name, desk.colours, sheet_width() - 80 - width_of(written(score), 18), 16, expand=True)
    line = row([quiet(number(figures.place), 14, width=22), tag, strong(score, 18, color=ink)], height=_LINE_HEIGHT)
    said = message("Place {place}: {player}, {score}", place=figures.place, player=name, score=score)
    return read_as(said, ft.Container(line, padding=ft.Padding.symmetric(horizontal=8)))
