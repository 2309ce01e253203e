"""The statistics screen: wins, kills, streaks and luck with the coin."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import cast

import flet as ft

from companion.app import theme
from companion.app.guard import component, use_loaded, use_own
from companion.app.screens.records.parts import Work, nothing_yet, spoken_choice, title_of
from companion.app.screens.records.search import WhichGame
from companion.app.visit import visit
from companion.app.widgets.buttons import grid, link, tappable
from companion.app.widgets.charts import Bar, bars, bars_about_zero, colour, token
from companion.app.widgets.fitting import fitted_name
from companion.app.widgets.layout import READING_WIDTH, card, centred, column, covered, row, screen, sheet
from companion.app.widgets.standings import FIGURES, figure_in_words, standings, tallies, tally_in_words
from companion.app.widgets.words import fitted, heading, one_line, plain, quiet, read_as, section, strong, written
from companion.engine.messages import Text, capitalised, joined, message, number, plural
from companion.storage.records import statistics
from companion.storage.records.statistics import Form, Luck, Record, Rival, Tally
from companion.storage.titles import Title

PAGE = 12
WIDTH = 1040
# Four figures share a phone's card.
_FIGURE_WIDTH = 76
FILTER_WIDTH = 160
# A fair coin keeps about 19 players in 20 within this many standard deviations.
USUAL = 2


@component
def Statistics() -> ft.Control:
    here, work = visit(), use_own(Work)
    found = use_loaded(lambda: here.database.read(statistics.statistics), [])
    if found is None:
        return ft.Container()
    if not found.players:
        return screen(
            message("Statistics"),
            [nothing_yet(message("Nothing to count yet"), message("Finish a game, and its winner is here."))],
        )
    tonight = _panel(message("Tonight"), [standings(found.tonight)]) if found.tonight else None
    leaders, luck = _Leaders(found.players, list(found.titles), work), _Luck(found.players)
    games, streaks = _Games(found.titles, found.players, work), _streaks(found.players)
    body: list[ft.Control | None] = [tonight, leaders, streaks, games, luck]
    if here.wide:
        halves = column([leaders, games], expand=1), column([tonight, streaks, luck], expand=1)
        body = [row(halves, vertical_alignment=ft.CrossAxisAlignment.START)]
    page = screen(message("Statistics"), body, width=WIDTH if here.wide else READING_WIDTH)
    return covered(page, work.sheet() if work.sheet else None)


def _panel(title: Text, body: Sequence[ft.Control | None], action: ft.Control | None = None) -> ft.Control:
    return card(column([row([heading(title, 20, expand=True), action]), *body]))


@component
def _Leaders(players: Sequence[Record], titles: Sequence[Title], work: Work) -> ft.Control:
    figure, set_figure = ft.use_state("wins")
    game, set_game = ft.use_state(cast(Title | None, None))
    most, set_most = ft.use_state(PAGE)
    every = message("All games")

    def choose(chosen: Title | None) -> None:
        set_game(chosen)
        work.close()

    def tab(name: str) -> ft.Control:
        title, chosen = capitalised(FIGURES[name]), name == figure
        line = ft.Border(bottom=ft.BorderSide(3, theme.ACCENT) if chosen else ft.BorderSide(1, theme.LINE))
        words = fitted(strong(title, color=theme.ACCENT if chosen else theme.QUIET), _FIGURE_WIDTH - theme.GAP)
        body = ft.Container(words, height=theme.TOUCH, alignment=ft.Alignment.CENTER, border=line)
        return tappable(body, spoken_choice(title, chosen), lambda: set_figure(name))

    def bar(player: Record, tally: Tally) -> Bar:
        value = getattr(tally, figure)
        share = number(round(tally.wins / tally.games * 100) / 100, "0%")
        notes: dict[str, Text] = {
            "wins": plural("{share} of {count} game", "{share} of {count} games", tally.games, share=share),
            "games": "",
        }
        note = notes.get(figure, plural("in {count} game", "in {count} games", tally.games))
        spoken = joined([player.name, figure_in_words(figure, value), note], ", ")
        opens = partial(work.open, lambda: _player_sheet(player, work))
        return Bar(player.name, value, number(value, ","), spoken, colour(player.colour), note, opens)

    theirs = ((player, player.by_title.get(game) if game else player) for player in players)
    ranked = sorted((bar(player, tally) for player, tally in theirs if tally), key=lambda bar: -bar.value)
    label = fitted_name(written(title_of(game)), (), FILTER_WIDTH, 14) if game else every
    which = link(
        label,
        lambda: work.open(lambda: WhichGame(titles, every, game, choose, work.close)),
        ft.Icons.FILTER_LIST,
    )
    tabs = grid([tab(name) for name in FIGURES], len(FIGURES), gap=0)
    more = link(message("More players"), lambda: set_most(most * 3)) if len(ranked) > most else None
    return _panel(message("Players"), [tabs, bars(ranked[:most]), more], which)


@component
def _Games(games: Mapping[Title, Tally], players: Sequence[Record], work: Work) -> ft.Control:
    most, set_most = ft.use_state(PAGE)

    def bar(title: Title, tally: Tally) -> Bar:
        name, note = title_of(title), figure_in_words("kills", tally.kills) if tally.kills else ""
        opens = partial(work.open, lambda: _game_sheet(title, tally, players, work))
        return Bar(name, tally.games, number(tally.games, ","), tally_in_words(name, tally), note=note, action=opens)

    more = link(message("More games"), lambda: set_most(most * 3)) if len(games) > most else None
    return _panel(message("Games played"), [bars([bar(*each) for each in list(games.items())[:most]]), more])


def _game_sheet(title: Title, tally: Tally, players: Sequence[Record], work: Work) -> ft.Control:
    """How each of its players does in it."""

    def line(player: Record, form: Form) -> ft.Control:
        won = plural("Won {wins} of {count} game", "Won {wins} of {count} games", form.games, wins=form.wins)
        draws = plural("{count} draw", "{count} draws", form.draws) if form.draws else None
        losses = plural("{count} shared loss", "{count} shared losses", form.shared_losses)
        said = joined([won, draws, losses if form.shared_losses else None], " · ")
        figures = [
            (label, number(value, "#,##0.#" if isinstance(value, float) else ","))
            for label, value in (
                (message("average place"), form.average_rank),
                (message("average score"), form.average_score),
                (message("best score"), form.best_score),
            )
            if value is not None
        ]
        words = column([one_line(strong(player.name, 16)), quiet(said)], 0, expand=True, tight=True)
        cells = [centred([one_line(strong(value, 20)), quiet(label, 12)], 0) for label, value in figures]
        body = column([row([token(player.name, player.colour, 32), words]), grid(cells, 3) if cells else None])
        spoken = (message("{label}: {value}", label=label, value=value) for label, value in figures)
        return read_as(joined([player.name, said, *spoken], ", "), card(body))

    forms = [(player, player.by_title[title]) for player in players if title in player.by_title]
    forms.sort(key=lambda each: (-each[1].wins, each[1].average_rank or math.inf))
    lowest = message("The lowest score wins") if all(form.lowest_wins for _, form in forms) else None
    facts = quiet(joined([figure_in_words("games", tally.games), lowest], " · "))
    return sheet(title_of(title), [facts, *(line(*each) for each in forms)], work.close, tall=len(forms) > 3)


def _streaks(players: Sequence[Record]) -> ft.Control | None:
    def bar(player: Record) -> Bar:
        note = message("now on {streak}", streak=player.streak) if player.streak else ""
        best = plural(
            "Best streak of {player}: {count} win",
            "Best streak of {player}: {count} wins",
            player.best_streak,
            player=player.name,
        )
        return Bar(
            player.name,
            player.best_streak,
            number(player.best_streak),
            joined([best, note], ", "),
            colour(player.colour),
            note,
        )

    best = sorted((player for player in players if player.best_streak > 1), key=lambda p: (-p.best_streak, -p.streak))
    return _panel(message("Most wins in a row"), [bars([bar(player) for player in best[:5]])]) if best else None


@component
def _Luck(players: Sequence[Record]) -> ft.Control:
    most, set_most = ft.use_state(PAGE)

    def bar(player: Record) -> Bar:
        luck = player.luck
        ahead = number(luck.won - luck.expected, "+0.#;-0.#") if luck.deviations else "±0"
        spoken, note = (
            message("Coin luck of {player}: {luck}", player=player.name, luck=_luck_in_words(luck)),
            message("won {won} of {flips}", won=luck.won, flips=luck.flips),
        )
        return Bar(player.name, luck.deviations, ahead, spoken, colour(player.colour), note)

    flipped = sorted((player for player in players if player.luck.flips), key=lambda player: -player.luck.deviations)
    if not flipped:
        return _panel(message("Coin luck"), [quiet(message("No coin has decided anything yet."))])
    words = message(
        "Flips won, against the half that chance predicts. A fair coin keeps 19 players in 20 inside the band."
    )
    ends = row(
        [quiet(message("← unlucky"), 12), quiet(message("lucky →"), 12)], alignment=ft.MainAxisAlignment.SPACE_BETWEEN
    )
    more = link(message("More players' luck"), lambda: set_most(most * 3)) if len(flipped) > most else None
    return _panel(
        message("Coin luck"), [quiet(words), ends, bars_about_zero([bar(p) for p in flipped[:most]], USUAL), more]
    )


def _luck_in_words(luck: Luck) -> Text:
    if not luck.flips:
        return message("No flips yet")
    flips = plural(
        "Won {won} of {count} flip, where chance predicts {expected}",
        "Won {won} of {count} flips, where chance predicts {expected}",
        luck.flips,
        won=luck.won,
        expected=number(luck.expected, "0.#"),
    )
    unusual = message("unusually lucky") if luck.deviations > 0 else message("unusually unlucky")
    return joined([flips, unusual if abs(luck.deviations) > USUAL else None], ": ")


def _player_sheet(player: Record, work: Work) -> ft.Control:
    def figure(name: str) -> ft.Control:
        value = getattr(player, name)
        body = card(
            centred(
                [one_line(strong(number(value, ","), 22)), fitted(quiet(FIGURES[name], 12), _FIGURE_WIDTH - 16)], 0
            ),
            padding=8,
        )
        return read_as(figure_in_words(name, value), body)

    def fact(icon: ft.IconData, label: Text, words: Text) -> ft.Control:
        lines = column([quiet(label, 12), plain(words)], 0, expand=True)
        lines.tight = True
        return read_as(
            message("{label}: {value}", label=label, value=words), row([ft.Icon(icon, color=theme.ACCENT), lines], 12)
        )

    def rival(found: Rival | None) -> Text:
        return (
            plural("{player}, {count} kill", "{player}, {count} kills", found.kills, player=found.name)
            if found
            else message("Nobody yet")
        )

    by_game = sorted(player.by_title.items(), key=lambda game: -game[1].games)
    body = [
        grid([figure(name) for name in FIGURES], 4),
        fact(
            ft.Icons.LOCAL_FIRE_DEPARTMENT,
            message("Wins in a row"),
            message("{streak} now, {best_streak} at best", streak=player.streak, best_streak=player.best_streak),
        ),
        fact(ft.Icons.DANGEROUS, message("Nemesis"), rival(player.nemesis)),
        fact(ft.Icons.GPS_FIXED, message("Favourite victim"), rival(player.favourite_victim)),
        fact(ft.Icons.TOLL, message("Coin luck"), _luck_in_words(player.luck)),
        section(message("By game")),
        card(tallies([(title_of(title), tally, None) for title, tally in by_game])),
    ]
    return sheet(player.name, body, work.close, tall=len(by_game) > 4)
