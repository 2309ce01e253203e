"""One moment, over the whole screen: its words, and the street or the players that it is about."""

import math
from collections.abc import Sequence

import flet as ft

from companion.app import theme
from companion.app.table.live import Staged
from companion.app.visit import visit
from companion.app.widgets.charts import token
from companion.app.widgets.fitting import lines_of, longest_word, size_to_fit
from companion.app.widgets.layout import MARGIN, art, centred, column, row
from companion.app.widgets.street import HOUSE_HEIGHT, best_columns, house, sky
from companion.app.widgets.tiles import name_line
from companion.app.widgets.words import heading, plain, strong, written
from companion.engine.messages import message, number, plural
from companion.engine.moments import Votes
from companion.engine.panels import House
from companion.tables.scenes import Scene

_SKIES = {
    "nightfall": "night",
    "murder": "crime",
    "strike": "crime",
    "out": "crime",
    "dawn": "morning",
    "revival": "return",
    "block": "return",
}
_INKS = {"lit": theme.DARK.text, "taped": theme.DARK.harm, "clawed": theme.DARK.harm}
_MOST_TOKENS = 4
_LEAST_NAMED_WIDTH = 56
_NAME_HEIGHT = 24
_MIDDLE = ft.TextAlign.CENTER


def moment_screen(scene: Scene, staged: Staged) -> ft.Control:
    place, moment, ink = visit().place, staged.moment, theme.DARK
    width, headline = place.width - 4 * MARGIN, written(moment.headline)
    size = size_to_fit(longest_word(headline), width, min(place.height / 11, 38 if width < 600 else 64))
    while lines_of(headline, width, size) * size > place.height / 4:
        size *= 0.9
    about = [] if staged.houses else moment.players[:_MOST_TOKENS]
    tokens = [token(scene.frame.names[player], scene.colours[player], 64) for player in about]
    words = [
        art(moment.art, min(place.height / 4, 200)) if moment.art else None,
        row(tokens, alignment=ft.MainAxisAlignment.CENTER) if tokens else None,
        heading(headline, size, color=ink.text, text_align=_MIDDLE),
        plain(moment.caption, 17, color=ink.text, text_align=_MIDDLE) if moment.caption else None,
        _tally(scene, moment.tally) if moment.tally else None,
    ]
    said = ft.Container(centred(words, 10), padding=ft.Padding.symmetric(horizontal=2 * MARGIN), expand=True)
    said.alignment, said.key = ft.Alignment.CENTER, f"moment {staged.number}"
    if not place.remembered.still:
        said.opacity, said.animate_opacity = float(staged.begun), 250
    skip = plain(message("Tap to skip"), 13, color=ink.quiet, text_align=_MIDDLE)
    foot = ft.Container(skip, padding=MARGIN, bgcolor=ink.background if staged.houses else None)
    whole = column([said, _street(scene, staged) if staged.houses else None, foot], 0, expand=True)
    return ft.Container(whole, gradient=sky(_SKIES.get(moment.staging, "evening")))


def _tally(scene: Scene, tally: Sequence[Votes]) -> ft.Control:
    """As many as there is room for. Those that are left out are counted in a last line."""
    place, names, ink = visit().place, scene.frame.names, theme.DARK
    width = min(place.width - 4 * MARGIN, 480)
    inside, room = width - 2 * MARGIN, place.height * 0.75 - 110
    most = max(len(votes.voters) for votes in tally)
    disc = max(12, min(24, inside / most - 2))

    def line(votes: Votes) -> ft.Control:
        colour = ink.accent if votes.carried else ink.text
        label = name_line(written(votes.label), list(names.values()), inside - 40, 16, color=colour, expand=True)
        voters = [token(names[voter], scene.colours[voter], disc) for voter in votes.voters]
        return ft.Container(
            column([row([label, strong(number(len(voters)), 18, color=colour)]), row(voters, 1)], 0),
            bgcolor=ink.tile,
            border_radius=theme.RADIUS,
            padding=ft.Padding.symmetric(horizontal=MARGIN, vertical=4),
        )

    shown = max(1, int(room // (disc + 40)))
    rest = sum(len(votes.voters) for votes in tally[shown:])
    more = plural("{count} more vote was cast.", "{count} more votes were cast.", rest)
    return column([*map(line, tally[:shown]), plain(more, 13, color=ink.text) if rest else None], 4, width=width)


def _street(scene: Scene, staged: Staged) -> ft.Control:
    place, count, names = visit().place, len(staged.houses), scene.frame.names

    def size(columns: int) -> float:
        tall = place.height * 0.42 / math.ceil(count / columns) - _NAME_HEIGHT - 6
        return min(place.width / columns * 0.84, tall / HOUSE_HEIGHT, 150)

    columns = best_columns(count, count, size)
    room = place.width / columns

    def plot(seat: int, shown: House) -> ft.Control:
        drawn = _lights(staged, shown, scene.colours[shown.player], max(size(columns), 12), (seat + 1) / count)
        ink = _INKS.get(shown.look, theme.DARK.quiet)
        name = name_line(names[shown.player], list(names.values()), room - 4, 14 if room > 80 else 11, color=ink)
        ground = ft.Container(
            name if room >= _LEAST_NAMED_WIDTH else None, height=_NAME_HEIGHT, alignment=ft.Alignment.CENTER
        )
        return centred([drawn, ground], 0, width=room)

    plots = [plot(seat, shown) for seat, shown in enumerate(staged.houses)]
    rows = [
        row(plots[start : start + columns], 0, alignment=ft.MainAxisAlignment.CENTER)
        for start in range(0, count, columns)
    ]
    return column([ft.Stack([_ground(), each]) for each in rows], 6)


def _ground() -> ft.Control:
    return ft.Container(bgcolor=theme.DARK.background, height=_NAME_HEIGHT, left=0, right=0, bottom=0)


def _lights(staged: Staged, shown: House, colour: int, size: float, along: float) -> ft.Control:
    """As night falls, a house's light lasts the longer the further `along` the street it stands."""
    staging = staged.moment.staging
    if shown.look != "lit" or staging not in ("nightfall", "murder"):
        return house(shown.look, colour, size)
    if staging == "murder" or visit().place.remembered.still:
        return house("dark", colour, size)
    lasts = ft.Animation(round(staged.moment.seconds * (200 + 650 * along)), ft.AnimationCurve.EASE_IN_EXPO)
    light = ft.Container(house("lit", colour, size), opacity=float(not staged.begun), animate_opacity=lasts)
    return ft.Stack([house("dark", colour, size), light])
