"""Secrets on the referee's device: the manager's peek, a paper slip, and passing the device behind a cover."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

import flet as ft

from companion.app import theme
from companion.app.guard import Action, OnBack, component, use_own
from companion.app.table import dock, own_seat
from companion.app.table.desk import Desk, Doing
from companion.app.table.live import use_live
from companion.app.table.peek import Peek
from companion.app.table.show import Countdown
from companion.app.widgets.buttons import button, columns_for, grid, link
from companion.app.widgets.charts import token
from companion.app.widgets.layout import art, card, centred, column, narrowed, row, scrolling, sheet
from companion.app.widgets.words import heading, plain, quiet
from companion.engine.messages import Text, listed, message
from companion.engine.model import TABLE, PlayerId
from companion.engine.prompts import Answer, Prompt


def secret_controls(desk: Desk) -> ft.Control | None:
    secrets, passing = desk.frame.board.secrets, pass_button(desk)
    return Peek(secrets, passing) if secrets else passing


def pass_button(desk: Desk) -> ft.Control | None:
    others = set(desk.frame.awaited) - {desk.host}
    return button(message("Pass the device"), lambda: pass_the_device(desk)) if others else None


def take_answer(desk: Desk, player: PlayerId) -> None:
    """From a paper slip if there is a manager to read it, and otherwise from the player, behind a cover."""
    if secret_prompt(desk, player):
        desk.open(lambda desk: _slip(desk, player))
    else:
        open_seat(desk, player, until_answered=True)


def secret_prompt(desk: Desk, player: PlayerId) -> Prompt | None:
    return next((prompt for prompt in desk.frame.prompts if prompt.secret and prompt.owner == player), None)


def _slip(desk: Desk, player: PlayerId) -> ft.Control:
    prompt = secret_prompt(desk, player)
    title = message("{player}'s slip", player=desk.frame.names[player])
    if prompt is None:
        return sheet(title, [quiet(message("It is too late to enter this one."))], desk.close)
    closing = desk.closing
    return sheet(
        title, [dock.or_blanks(closing, lambda: dock.answer_buttons(closing, prompt, prompt.answers))], desk.close
    )


def pass_the_device(desk: Desk) -> None:
    """It goes to the awaited players who have no phone connected, or to all of them if each has one."""
    awaited = [player for player in dict.fromkeys(desk.frame.awaited) if player != desk.host]
    if not awaited and desk.host:
        own_seat.open_it(desk)
        return
    queue = [player for player in awaited if desk.scene.seats[player] != "connected"] or awaited
    desk.open(lambda desk: Passing(desk, queue, True, key="passing"))


def open_seat(desk: Desk, player: PlayerId, until_answered: bool = False) -> None:
    if player == desk.host:
        own_seat.open_it(desk)
    else:
        desk.open(lambda desk: Passing(desk, [player], until_answered, key="passing"))


@dataclass
class _Timer:
    """Follows the round's timer, to tell an end by the clock from one in which everybody answered."""

    deadline: float | None = None
    awaited: Sequence[PlayerId] = ()
    too_late: Sequence[PlayerId] = ()

    def follow(self, desk: Desk) -> None:
        if self.deadline and self.deadline != desk.scene.deadline and self.deadline < time.time() + 0.5:
            self.too_late = self.awaited
        self.deadline, self.awaited = desk.scene.deadline, desk.frame.awaited


@component
def Passing(desk: Desk, queue: Sequence[PlayerId], until_answered: bool) -> ft.Control:
    none: list[PlayerId] = []
    served, set_served = ft.use_state(none)
    uncovered, set_uncovered = ft.use_state("")
    timer = use_own(_Timer)
    timer.follow(desk)
    names = desk.frame.names
    waiting = [p for p in queue if p not in served and p in names and (p in desk.frame.awaited or not until_answered)]
    player = uncovered if uncovered in names else next(iter(waiting), None)

    async def uncover() -> None:
        if player:
            await desk.table.announce("opened", player)
            set_uncovered(player)

    def cover() -> None:
        set_served([*served, uncovered])
        set_uncovered("")
        if not set(waiting) - {uncovered}:
            desk.close()

    back = button(message("Back to the table"), desk.close, "main", height=56)
    if timer.too_late:
        late = listed(names[player] for player in timer.too_late if player in names)
        note = message("{players} did not answer in time. Give the device back.", players=late)
        body = _cover(message("Time is up"), note, back)
    elif player is None:
        missing = listed(names[player] for player in desk.frame.awaited)
        note = message("The table is still waiting for {players}.", players=missing)
        body = _cover(message("Give the device back"), note if missing else message("Nobody else has to answer."), back)
    elif uncovered:
        body = ft.Container(Seat(desk, player, cover, until_answered), expand=True, key=f"seat {player}")
    else:
        note, skip = message("Everyone else, look away. Then back to the table."), None
        if len(waiting) > 1:
            note = message("Everyone else, look away. Then {player}.", player=names[waiting[1]])
            skip = link(message("Skip {player}", player=names[player]), lambda: set_served([*served, player]))
        foot = row(
            [link(message("Back to the table"), desk.close, ft.Icons.ARROW_BACK), skip],
            alignment=ft.MainAxisAlignment.SPACE_BETWEEN,
        )
        mine = button(message("I am {player}", player=names[player]), uncover, "main", height=56)
        disc = token(names[player], desk.scene.colours[player], 120)
        body = _cover(message("Pass to {player}", player=names[player]), note, column([mine, foot], 0), disc)
    clock = Countdown(timer.deadline, 22) if timer.deadline and not timer.too_late else None
    whole = column([row([OnBack(desk.close), clock], 0, alignment=ft.MainAxisAlignment.END), body], 0, expand=True)
    return ft.Container(narrowed(whole, 520), bgcolor=theme.BACKGROUND, padding=ft.Padding.symmetric(vertical=12))


def _cover(title: Text, note: Text, foot: ft.Control, picture: ft.Control | None = None) -> ft.Control:
    middle = ft.TextAlign.CENTER
    words = [picture or art("logo", 120), heading(title, 34, text_align=middle), quiet(note, 15, text_align=middle)]
    return column([centred(words, 12, expand=True), foot], expand=True, key="cover")


@component
def Seat(referees: Desk, player: PlayerId, cover: Action, until_answered: bool) -> ft.Control:
    """One player's own scene, as their phone would have it."""
    live = use_live(referees.scene.code, player, silent=True)
    doing = use_own(Doing)
    chosen, set_chosen = ft.use_state(cast(Text, ""))
    if live.scene is None:
        return ft.Container()

    def cover_once_answered() -> None:
        if until_answered and player not in referees.table.position.frame(TABLE).awaited:
            cover()

    desk = replace(referees, scene=live.scene, doing=doing, after_move=cover_once_answered)
    frame, secret = desk.frame, secret_prompt(desk, player)
    # Their other secret prompts are always offered, since nothing else on this device can answer them.
    others = [prompt for prompt in frame.prompts if prompt is not secret and (prompt.secret or not until_answered)]

    def pick(answer: Answer) -> ft.Control:
        # Only a thin line marks the chosen answer, so that nobody can see it from across the table.
        assert secret is not None
        action = dock.tap(desk, secret, answer) if answer.blanks or answer.refusal else lambda: set_chosen(answer.label)
        return button(answer.label, action, "chosen" if answer.label == chosen else "plain", answer.note)

    def asked() -> ft.Control:
        if secret is None:
            return dock.questions(desk, others, tiles=False)
        ready = next((answer for answer in secret.answers if answer.label == chosen), None)
        choices = grid(
            [pick(answer) for answer in secret.answers], min(2, columns_for([a.label for a in secret.answers])), True
        )
        hand_in = button(message("Hand it in"), dock.tap(desk, secret, ready) if ready else None, "main", height=56)
        return column(
            [
                dock.questions(desk, others, tiles=False) if others else None,
                heading(secret.question),
                quiet(secret.hint) if secret.hint else None,
                choices,
                hand_in if any(not answer.blanks for answer in secret.answers) else None,
            ]
        )

    mine = [tile.spoken for tile in frame.board.tiles if tile.player == player]
    told = card(column([plain(line) for line in frame.board.secrets], 4)) if frame.board.secrets else None
    top = [heading(message("For {player}'s eyes only", player=frame.names[player]), 20), *map(quiet, mine), told]
    top.append(plain(desk.scene.warning, color=theme.HARM) if desk.scene.warning else None)
    body = scrolling([*top, dock.or_blanks(desk, asked)], alignment=ft.MainAxisAlignment.END)
    return column([body, row([link(message("Cover it"), cover, ft.Icons.VISIBILITY_OFF)])], 0, expand=True)
