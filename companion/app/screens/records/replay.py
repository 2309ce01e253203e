"""A stored game, move by move."""

from collections.abc import Sequence

import flet as ft

from companion.app import theme
from companion.app.guard import component, guarded_with, use_loaded
from companion.app.screens.trouble import waiting
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, icon_button
from companion.app.widgets.layout import card, column, is_on_its_side, reading_width, row, screen
from companion.app.widgets.log import log_entry
from companion.app.widgets.ranking import ranked_list
from companion.app.widgets.tiles import tile_grid
from companion.app.widgets.words import quiet, read_as, strong, written
from companion.engine.errors import Refusal
from companion.engine.messages import joined, message
from companion.storage.records import replay
from companion.tables.scenes import Entry

# The top bar, what happened and the controls.
AROUND_THE_TILES = 380


@component
def Replay(code: str) -> ft.Control:
    async def load() -> Sequence[int] | Refusal:
        try:
            return await visit().database.read(replay.standing, code)
        except Refusal as refusal:
            return refusal

    steps = use_loaded(load, [code])
    if steps is None:
        return ft.Container()
    return waiting(steps.reason) if isinstance(steps, Refusal) else _Steps(code, steps)


@component
def _Steps(code: str, steps: Sequence[int]) -> ft.Control:
    """A step is known here by its place. A gap in their numbers could give away a secret move."""
    here, last = visit(), len(steps) - 1
    wanted, set_wanted = ft.use_state(0)

    async def load() -> tuple[int, replay.Still]:
        return wanted, await here.database.read(replay.moment, code, steps[wanted])

    loaded = use_loaded(load, [wanted])
    if loaded is None:
        return ft.Container()
    place, moment = loaded

    def step(by: int) -> None:
        set_wanted(lambda now: min(max(now + by, 0), last))

    here.on_key = lambda event: step({"Arrow Left": -1, "Arrow Right": 1}.get(event.key, 0))
    board, width = moment.frame.board, reading_width()
    room = here.place.height - AROUND_THE_TILES
    across, height, face = tile_grid(board.tiles, moment.colours, width, room, at_leisure=True)
    tiles = grid([read_as(tile.spoken, face(tile, height)) for tile in board.tiles], across)
    if moment.frame.ranking:
        tiles = ranked_list(moment.frame.ranking, moment.colours, width)
    said = log_entry(Entry(moment.lines, moment.at)) if moment.lines else quiet(message("Nothing was announced."))
    facts = quiet(joined(board.facts, "  ·  ")) if board.facts else None
    told = ft.Semantics(content=card(column([said])), live_region=True, container=True)
    # What happened is never beneath tiles that fill the screen.
    crowded = -(-len(board.tiles) // across) * (height + theme.GAP) > room + 3 * theme.GAP
    body = [told, tiles, facts] if crowded else [tiles, facts, told]

    where = (
        message("Move {place} of {last} · round {round}", place=place, last=last, round=moment.round)
        if place
        else message("The set-up")
    )
    slider = ft.Slider(
        value=wanted,
        max=max(last, 1),
        disabled=not last,
        inactive_color=theme.LINE,
        on_change_end=guarded_with(lambda event: set_wanted(min(max(round(float(event.data)), 0), last))),
        expand=True,
    )
    back, on = (lambda: step(-1)) if wanted else None, (lambda: step(1)) if wanted < last else None
    first = icon_button(ft.Icons.FIRST_PAGE, message("To the start"), back and (lambda: set_wanted(0)))
    final = icon_button(ft.Icons.LAST_PAGE, message("To the end"), on and (lambda: set_wanted(last)))
    ends = [first, ft.Semantics(content=slider, label=written(message("Place in the game")), expand=True), final]
    previous, following = button(message("Previous"), back), button(message("Next"), on, "main")
    title, leave = moment.frame.title(here.place.mild), lambda: here.go("/history")
    if is_on_its_side():
        previous.width = following.width = 120
        return screen(title, body, leave, row([previous, *ends, following], 0), [strong(where)])
    foot = [strong(where, text_align=ft.TextAlign.CENTER), row(ends, 0), grid([previous, following], 2)]
    return screen(title, body, leave, column(foot, 2))
