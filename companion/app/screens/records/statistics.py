"""Who wins, who kills whom, and whom the coin likes."""

from collections.abc import Mapping, Sequence
from functools import partial

import flet as ft

from companion.app import theme
from companion.app.guard import component, use_loaded, use_own
from companion.app.screens.records.parts import Work, choices, nothing_yet, title_of
from companion.app.visit import visit
from companion.app.widgets.buttons import grid, link, tappable
from companion.app.widgets.charts import Bar, bars, bars_about_zero, colour
from companion.app.widgets.layout import READING_WIDTH, card, centred, column, covered, row, screen, sheet
from companion.app.widgets.standings import FIGURES, standings, tallies, tally_in_words
from companion.app.widgets.words import heading, one_line, plain, quiet, read_as, section, strong
from companion.engine.words import counted
from companion.storage.records import statistics
from companion.storage.records.statistics import Luck, Record, Rival, Tally

PAGE = 12
WIDTH = 1040
# A fair coin keeps about 19 players in 20 within this many standard deviations.
USUAL = 2


@component
def Statistics() -> ft.Control:
    here, work = visit(), use_own(Work)
    found = use_loaded(lambda: here.database.read(statistics.statistics), [])
    if found is None:
        return ft.Container()
    if not found.players:
        return screen("Statistics", [nothing_yet("Nothing to count yet", "Finish a game, and its winner is here.")])
    tonight = _panel("Tonight", [standings(found.tonight)]) if found.tonight else None
    leaders, luck = _Leaders(found.players, list(found.games), work), _Luck(found.players)
    games, streaks = _games(found.games), _streaks(found.players)
    body: list[ft.Control | None] = [tonight, leaders, streaks, games, luck]
    if here.wide:
        halves = column([leaders, games], expand=1), column([tonight, streaks, luck], expand=1)
        body = [row(halves, vertical_alignment=ft.CrossAxisAlignment.START)]
    page = screen("Statistics", body, width=WIDTH if here.wide else READING_WIDTH)
    return covered(page, work.sheet() if work.sheet else None)


def _panel(title: str, body: Sequence[ft.Control | None], action: ft.Control | None = None) -> ft.Control:
    return card(column([row([heading(title, 20, expand=True), action]), *body]))


@component
def _Leaders(players: Sequence[Record], rule_sets: Sequence[str], work: Work) -> ft.Control:
    figure, set_figure = ft.use_state("wins")
    rule_set, set_rule_set = ft.use_state("")
    most, set_most = ft.use_state(PAGE)
    titles = {"": "All games"} | {each: title_of(each) for each in rule_sets}

    def choose(chosen: str) -> None:
        set_rule_set(chosen)
        work.close()

    def tab(name: str) -> ft.Control:
        chosen = name == figure
        line = ft.Border(bottom=ft.BorderSide(3, theme.ACCENT) if chosen else ft.BorderSide(1, theme.LINE))
        words = strong(name.title(), color=theme.ACCENT if chosen else theme.QUIET)
        body = ft.Container(words, height=theme.TOUCH, alignment=ft.Alignment.CENTER, border=line)
        return tappable(body, name.title() + ", chosen" * chosen, lambda: set_figure(name))

    def bar(player: Record, tally: Tally) -> Bar:
        value = getattr(tally, figure)
        share = f"{tally.wins / tally.games:.0%} of {counted(tally.games, 'game')}"
        note = {"wins": share, "games": ""}.get(figure, f"in {counted(tally.games, 'game')}")
        spoken = f"{player.name}, {counted(value, figure[:-1])}{note and ', '}{note}"
        opens = partial(work.open, lambda: _player_sheet(player, work))
        return Bar(player.name, value, f"{value:,}", spoken, colour(player.colour), note, opens)

    theirs = ((player, player.by_game.get(rule_set) if rule_set else player) for player in players)
    ranked = sorted((bar(player, tally) for player, tally in theirs if tally), key=lambda bar: -bar.value)
    which = link(
        titles[rule_set],
        lambda: work.open(lambda: sheet("Which game?", [choices(titles, rule_set, choose)], work.close)),
        ft.Icons.FILTER_LIST,
    )
    tabs = grid([tab(each) for each in FIGURES], len(FIGURES), gap=0)
    more = link("More players", lambda: set_most(most * 3)) if len(ranked) > most else None
    return _panel("Players", [tabs, bars(ranked[:most]), more], which)


def _games(games: Mapping[str, Tally]) -> ft.Control:
    def bar(title: str, tally: Tally) -> Bar:
        note = counted(tally.kills, "kill") if tally.kills else ""
        return Bar(title, tally.games, f"{tally.games:,}", tally_in_words(title, tally), note=note)

    return _panel("Games played", [bars([bar(title_of(rule_set), tally) for rule_set, tally in games.items()])])


def _streaks(players: Sequence[Record]) -> ft.Control | None:
    def bar(player: Record) -> Bar:
        note = f"now on {player.streak}" if player.streak else ""
        spoken = f"Best streak of {player.name}: {counted(player.best_streak, 'win')}{note and ', '}{note}"
        return Bar(player.name, player.best_streak, str(player.best_streak), spoken, colour(player.colour), note)

    best = sorted((player for player in players if player.best_streak > 1), key=lambda p: (-p.best_streak, -p.streak))
    return _panel("Most wins in a row", [bars([bar(player) for player in best[:5]])]) if best else None


@component
def _Luck(players: Sequence[Record]) -> ft.Control:
    most, set_most = ft.use_state(PAGE)

    def bar(player: Record) -> Bar:
        luck = player.luck
        ahead = f"{luck.won - luck.expected:+g}".replace("-", "−") if luck.deviations else "±0"
        spoken, note = f"Coin luck of {player.name}: {_luck_in_words(luck)}", f"won {luck.won} of {luck.flips}"
        return Bar(player.name, luck.deviations, ahead, spoken, colour(player.colour), note)

    flipped = sorted((player for player in players if player.luck.flips), key=lambda player: -player.luck.deviations)
    if not flipped:
        return _panel("Coin luck", [quiet("No coin has decided anything yet.")])
    words = "Flips won, against the half that chance predicts. A fair coin keeps 19 players in 20 inside the band."
    ends = row([quiet("← unlucky", 12), quiet("lucky →", 12)], alignment=ft.MainAxisAlignment.SPACE_BETWEEN)
    more = link("More players' luck", lambda: set_most(most * 3)) if len(flipped) > most else None
    return _panel("Coin luck", [quiet(words), ends, bars_about_zero([bar(p) for p in flipped[:most]], USUAL), more])


def _luck_in_words(luck: Luck) -> str:
    if not luck.flips:
        return "No flips yet"
    unusual = "" if abs(luck.deviations) <= USUAL else f": unusually {'lucky' if luck.deviations > 0 else 'unlucky'}"
    return f"Won {luck.won} of {counted(luck.flips, 'flip')}, where chance predicts {luck.expected:g}{unusual}"


def _player_sheet(player: Record, work: Work) -> ft.Control:
    def figure(name: str) -> ft.Control:
        value = getattr(player, name)
        body = card(centred([one_line(strong(f"{value:,}", 22)), quiet(name, 12)], 0), padding=8)
        return read_as(counted(value, name[:-1]), body)

    def fact(icon: ft.IconData, label: str, words: str) -> ft.Control:
        lines = column([quiet(label, 12), plain(words)], 0, expand=True)
        lines.tight = True
        return read_as(f"{label}: {words}", row([ft.Icon(icon, color=theme.ACCENT), lines], 12))

    def rival(found: Rival | None) -> str:
        return f"{found.name}, {counted(found.kills, 'kill')}" if found else "Nobody yet"

    by_game = sorted(player.by_game.items(), key=lambda game: -game[1].games)
    body = [
        grid([figure(name) for name in FIGURES], 4),
        fact(ft.Icons.LOCAL_FIRE_DEPARTMENT, "Wins in a row", f"{player.streak} now, {player.best_streak} at best"),
        fact(ft.Icons.DANGEROUS, "Nemesis", rival(player.nemesis)),
        fact(ft.Icons.GPS_FIXED, "Favourite victim", rival(player.favourite_victim)),
        fact(ft.Icons.TOLL, "Coin luck", _luck_in_words(player.luck)),
        section("By game"),
        card(tallies([(title_of(rule_set), tally, None) for rule_set, tally in by_game])),
    ]
    return sheet(player.name, body, work.close, tall=len(by_game) > 4)
