"""The board and the questions that any game gets, and from which its own are built."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import flet as ft

from companion.app.guard import memo
from companion.app.table import dock, passing, player
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import grid, link, tappable
from companion.app.widgets.layout import column, sheet
from companion.app.widgets.tiles import tile_grid
from companion.app.widgets.words import quiet
from companion.engine.messages import joined, message
from companion.engine.panels import OFFLINE, Tile
from companion.engine.prompts import Prompt

Face = Callable[[Tile, float, bool], ft.Control]

FACTS_HEIGHT = 26


@memo
def _Face(face: Face, shown: Tile, height: float, dimmed: bool) -> ft.Control:
    """Most moves change two tiles of twelve."""
    return face(shown, height, dimmed)


def with_presence(desk: Desk, shown: Tile) -> Tile:
    """As `tile` draws it, for a board that has to leave room for its words."""
    offline = desk.scene.seats.get(shown.player) == "offline" and not desk.frame.over
    return replace(shown, badges=[OFFLINE, *shown.badges]) if offline and OFFLINE not in shown.badges else shown


def tile(desk: Desk, shown: Tile, height: float, face: Face) -> ft.Control:
    """A tap answers the open question if this tile can. Otherwise, and when held, it opens the player's sheet."""
    shown = with_presence(desk, shown)
    offer = desk.tile_answer(shown.id)
    body = _Face(face, shown, height, bool(offer and offer[1].refusal))

    def open_sheet() -> None:
        desk.open(lambda desk: player.player_sheet(desk, shown.player))

    if offer is None:
        awaited = shown.player in desk.frame.awaited
        action = (lambda: passing.take_answer(desk, shown.player)) if awaited else open_sheet
        return tappable(body, shown.spoken, action, open_sheet)
    label = joined([shown.spoken, offer[1].refusal], ". ")
    return tappable(body, label, dock.tap(desk, *offer), open_sheet, offer[0].id)


def tiles(desk: Desk, shown: Sequence[Tile] | None = None, used: float = 0) -> ft.Control:
    """A grid that fits the board's room, less `used` of its height."""
    shown = [with_presence(desk, each) for each in (desk.frame.board.tiles if shown is None else shown)]
    tallest = max(170, desk.width / 5.4) if desk.width > 600 else 104
    columns, height, face = tile_grid(shown, desk.colours, desk.width, desk.height - used, tallest, desk.frame.over)
    return grid([tile(desk, each, height, face) for each in shown], columns)


def facts(desk: Desk) -> ft.Control | None:
    said = desk.frame.board.facts
    return quiet(joined(said, "  ·  "), 13) if said else None


def board(desk: Desk) -> ft.Control:
    return column([tiles(desk, used=FACTS_HEIGHT * bool(desk.frame.board.facts)), facts(desk)])


def main_prompts(desk: Desk) -> list[Prompt]:
    return [prompt for prompt in desk.frame.prompts if not prompt.aside and not prompt.secret]


def aside_links(desk: Desk) -> list[ft.Control]:
    """For the aside prompts that belong to no player's tile."""

    def aside(prompt: Prompt) -> ft.Control:
        if len(prompt.answers) == 1:
            return link(prompt.answers[0].label, dock.tap(desk, prompt, prompt.answers[0]))
        return link(prompt.question, lambda: desk.open(lambda desk: aside_sheet(desk, prompt.key)))

    return [aside(prompt) for prompt in desk.frame.prompts if prompt.aside and not prompt.owner]


def aside_sheet(desk: Desk, key: str) -> ft.Control:
    prompt = desk.prompt(key)
    if prompt is None:
        return sheet(message("Done"), [quiet(message("There is nothing more to choose here."))], desk.close)
    untitled = replace(prompt, question="")
    return sheet(prompt.question, [dock.or_blanks(desk, lambda: dock.questions(desk, [untitled], False))], desk.close)


def questions(desk: Desk) -> ft.Control:
    return column([passing.secret_controls(desk), dock.questions(desk, main_prompts(desk), more=aside_links(desk))])
