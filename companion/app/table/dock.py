"""The one renderer for prompts: the last result, then the question, at thumb height."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import flet as ft

from companion.app import theme
from companion.app.guard import Action
from companion.app.table.desk import Desk, Offer
from companion.app.widgets.blanks import Blanks
from companion.app.widgets.buttons import PHONE_ROW, Style, button, columns_for, grid, link
from companion.app.widgets.fitting import lines_of
from companion.app.widgets.layout import card, column, row
from companion.app.widgets.words import heading, plain, quiet, written
from companion.engine.events import Line
from companion.engine.messages import Text, message
from companion.engine.prompts import Answer, Prompt

_NEWS = {"headline": ft.TextStyle(font_family=theme.BOLD, color=theme.ACCENT), "note": ft.TextStyle(color=theme.QUIET)}


def news(lines: Sequence[Line], size: float = 14, **style: object) -> ft.Control | None:
    """As one paragraph, which leaves the most room for the players."""
    said = ((written(line.text), _NEWS.get(line.tone)) for line in lines)
    spans = [ft.TextSpan(f"{text}{'' if text.endswith(('.', '!', '?')) else '.'} ", look) for text, look in said]
    text = ft.Text(spans=spans, size=size, **style)  # type: ignore[arg-type]
    return ft.Semantics(content=text, live_region=True, container=True) if spans else None


def tap(desk: Desk, prompt: Prompt, answer: Answer) -> Action:
    return Offer(desk, prompt, answer).tap


def answer_button(desk: Desk, prompt: Prompt, answer: Answer, label: Text = "", **layout: object) -> ft.Control:
    style: Style = "dim" if answer.refusal else "plain" if prompt.secret or answer.style == "minor" else answer.style
    return button(label or answer.label, tap(desk, prompt, answer), style, answer.note, **layout)  # type: ignore[arg-type]


def offer_button(offer: Offer[Any], label: Text = "", **layout: object) -> ft.Control:
    """Without the answer's note, for a board that shows as much itself."""
    return answer_button(offer.desk, offer.prompt, replace(offer.answer, note=""), label, **layout)


def answer_buttons(desk: Desk, prompt: Prompt, answers: Sequence[Answer]) -> ft.Control:
    """Bare numbers go in tight rows, and the rest beneath."""
    short = [answer for answer in answers if len(written(answer.label)) <= 3 and not answer.note]
    numbers = [answer for answer in short if not written(answer.label).isalpha()]
    others = [answer for answer in answers if answer not in numbers]
    if len(numbers) < 3:
        numbers, others = [], list(answers)

    def rows(group: list[Answer]) -> ft.Control:
        labels = [max(written(answer.label), written(answer.note)[::2], key=len) for answer in group]
        # A contest's two sides share a row with the tie between them. If the names are long, the tie goes beneath.
        columns = columns_for(labels, 3 * prompt.faces_off)
        if prompt.faces_off and len(group) == 3 and columns < 3:
            group, columns = [group[0], group[2], group[1]], columns_for(labels, 2)
        buttons = [answer_button(desk, prompt, answer) for answer in group]
        return grid(buttons, columns, fill=group is not numbers, gap=6 if group is numbers else theme.GAP)

    grids = [rows(group) for group in (numbers, others) if group]
    # The key makes a new question new controls, so a tap on the old ones lands nowhere.
    return column(grids, key=prompt.id or prompt.slot)


def asks(words: Text, size: float = 23) -> ft.Text:
    """Long names make a question smaller before they make it take more than two lines of a phone."""
    return heading(words, size if lines_of(written(words), PHONE_ROW, size * 0.92) <= 2 else size * 0.8)


def question(desk: Desk, prompt: Prompt, leading: bool = True, tiles: bool = True) -> ft.Control | None:
    """A prompt without its minor answers. With `tiles`, those that a tile gives have no button."""
    answers = [answer for answer in prompt.answers if answer.style != "minor" and not (tiles and answer.tile)]
    by_tile = tiles and any(answer.tile for answer in prompt.answers)
    if not answers and not by_tile:
        return None
    hint = prompt.hint or (message("Tap their tile.") if by_tile else "")
    words = asks(prompt.question) if leading else quiet(prompt.question, 14)
    return column(
        [
            column([words if prompt.question else None, quiet(hint) if hint else None], 2),
            answer_buttons(desk, prompt, answers) if answers else None,
        ],
        6,
    )


def links(desk: Desk, prompts: Sequence[Prompt], more: Sequence[ft.Control] = ()) -> ft.Control | None:
    minor = [
        link(answer.label, tap(desk, prompt, answer), key=f"{prompt.id or prompt.slot} {answer.label}")
        for prompt in prompts
        for answer in prompt.answers
        if answer.style == "minor" and not answer.tile
    ]
    return row([*minor, *more], 0, wrap=True, run_spacing=0) if minor or more else None


def questions(desk: Desk, prompts: Sequence[Prompt], tiles: bool = True, more: Sequence[ft.Control] = ()) -> ft.Control:
    """Stacked, with the last as the heading, and all their minor answers as links beneath."""
    stacked = [question(desk, prompt, prompt is prompts[-1], tiles) for prompt in prompts]
    return column([column(stacked), links(desk, prompts, more)], 0)


def or_blanks(desk: Desk, otherwise: Callable[[], ft.Control]) -> ft.Control:
    """The blanks of the answer that was tapped, if any are wanted, in the place of the questions."""
    asking = desk.asking
    if asking is None:
        reply = card(plain(desk.doing.reply, color=theme.ACCENT)) if desk.doing.reply else None
        return column([reply, otherwise()])

    def cancel() -> None:
        desk.doing.asking = None

    key = f"asking {asking.number}"
    blanks = Blanks(asking.answer, lambda values: desk.fill(asking, values), cancel, desk.doing.drafts, key=key)
    # With its key it keeps what is half filled in when something appears above it.
    return column([blanks], key=key)
