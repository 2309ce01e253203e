"""Secrets on the referee's device: the manager's peek, a paper slip, and passing the device behind a cover."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, cast

import flet as ft

from companion.app import theme
from companion.app.guard import Action, OnBack, component, guarded, use_own
from companion.app.table import dock, own_seat
from companion.app.table.desk import Desk, Doing
from companion.app.table.live import use_live
from companion.app.table.peek import SEE_SECRETS, Peek, card_face, hold_button, use_held
from companion.app.table.show import Countdown
from companion.app.widgets.buttons import button, columns_for, grid, link, link_pair, tappable
from companion.app.widgets.charts import token
from companion.app.widgets.layout import art, card, centred, column, covered, narrowed, row, scrolling, sheet
from companion.app.widgets.words import heading, plain, quiet
from companion.engine.messages import Text, joined, listed, message, plural
from companion.engine.model import TABLE, PlayerId
from companion.engine.prompts import Answer, Prompt

# Why the device is handed to a player: for their secret answer, for whatever their seat offers, or to see their card.
Errand = Literal["answer", "seat", "card"]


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
    _pass(desk, _without_a_phone(desk, awaited), "answer")


def show_cards(desk: Desk, players: Sequence[PlayerId] | None = None) -> None:
    """The device goes round so that each can look at their card: these players, or else all who are still in."""
    if players is None:
        out = {tile.player for tile in desk.frame.board.tiles if tile.mark == "out"}
        players = [player for player in desk.frame.names if player not in out]
    _pass(desk, _without_a_phone(desk, players), "card")


def _without_a_phone(desk: Desk, players: Sequence[PlayerId]) -> Sequence[PlayerId]:
    return [player for player in players if desk.scene.seats[player] != "connected"] or players


def _pass(desk: Desk, queue: Sequence[PlayerId], errand: Errand) -> None:
    # Anybody's card counts, so that one player's cover does not differ from the next.
    cards = errand == "card" or any(desk.table.position.frame(player).board.card for player in desk.frame.names)
    desk.open(lambda desk: Passing(desk, queue, errand, cards, key="passing"))


def open_seat(desk: Desk, player: PlayerId, until_answered: bool = False) -> None:
    if player == desk.host:
        own_seat.open_it(desk)
    else:
        _pass(desk, [player], "answer" if until_answered else "seat")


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
def Passing(desk: Desk, queue: Sequence[PlayerId], errand: Errand, cards: bool) -> ft.Control:
    """Holding "I am" shows the player's card on the way to their seat, so a look at it costs no further tap."""
    none: list[PlayerId] = []
    served, set_served = ft.use_state(none)
    uncovered, set_uncovered = ft.use_state("")
    # Whoever holds their own name keeps the device, even if an answer from a phone changes who is next.
    holder, set_holder = ft.use_state("")
    held, show = use_held()
    timer = use_own(_Timer)
    timer.follow(desk)
    # A button that has gone from under the finger is never let go.
    ft.use_effect(lambda: show(False) if held else None, [bool(timer.too_late)])
    names = desk.frame.names
    waiting = [p for p in queue if p not in served and p in names and (p in desk.frame.awaited or errand != "answer")]
    player = next((each for each in (uncovered, holder, *waiting) if each in names), None)

    async def uncover() -> None:
        if player:
            await desk.table.announce("opened", player)
            set_uncovered(player)

    async def hold() -> None:
        if player:
            set_holder(player)
            show(True)
            await desk.table.announce("opened", player)

    def let_go() -> None:
        show(False)
        set_uncovered(player or "")

    def slip_off() -> None:
        show(False)
        set_holder("")

    def cover() -> None:
        slip_off()
        set_served([*served, uncovered])
        set_uncovered("")
        if not set(waiting) - {uncovered}:
            desk.close()

    back = button(message("Back to the table"), desk.close, "main", height=56)
    if timer.too_late:
        late = listed(names[player] for player in timer.too_late if player in names)
        note = plural(
            "{players} did not answer in time. Give the device back.",
            "{players} did not answer in time. Give the device back.",
            len(timer.too_late),
            players=late,
        )
        body = _cover(message("Time is up"), note, back)
    elif player is None:
        missing = listed(names[player] for player in desk.frame.awaited)
        note = message("The table is still waiting for {players}.", players=missing)
        body = _cover(message("Give the device back"), note if missing else message("Nobody else has to answer."), back)
    elif uncovered:
        body = ft.Container(
            Seat(desk, player, cover, errand, show if cards else None), expand=True, key=f"seat {player}"
        )
    else:
        note, skip = message("Everyone else, look away. Then back to the table."), None
        if len(waiting) > 1:
            note = message("Everyone else, look away. Then {player}.", player=names[waiting[1]])
            skip = link(message("Skip {player}", player=names[player]), lambda: set_served([*served, player]))
        foot = link_pair(link(message("Back to the table"), desk.close, ft.Icons.ARROW_BACK), skip)
        claim = message("I am {player}", player=names[player])
        mine: ft.Control = button(claim, uncover, "main", height=56)
        if cards:
            # Flet's own button keeps a long press to itself, so this one is only a picture of it.
            how = message("Hold this to see your card")
            face = ft.Container(button(claim, uncover, "main", how, height=56), ignore_interactions=True)
            mine = ft.GestureDetector(
                tappable(face, joined([claim, how], ". "), uncover),
                on_long_press_start=guarded(hold),
                on_long_press_end=guarded(let_go),
                on_long_press_cancel=guarded(slip_off),
                exclude_from_semantics=True,
            )
        disc = token(names[player], desk.scene.colours[player], 120)
        body = _cover(message("Pass to {player}", player=names[player]), note, column([mine, foot], 0), disc)
    clock = Countdown(timer.deadline, 22) if timer.deadline and not timer.too_late else None
    whole = column([row([OnBack(desk.close), clock], 0, alignment=ft.MainAxisAlignment.END), body], 0, expand=True)
    under = ft.Container(narrowed(whole, 520), bgcolor=theme.BACKGROUND, padding=ft.Padding.symmetric(vertical=12))
    return covered(under, _CardOf(desk.scene.code, player, key=f"card {player}") if held and player else None)


@component
def _CardOf(code: str, player: PlayerId) -> ft.Control:
    scene = use_live(code, player, silent=True).scene
    return card_face(scene.frame.board) if scene else ft.Container()


def _cover(title: Text, note: Text, foot: ft.Control, picture: ft.Control | None = None) -> ft.Control:
    middle = ft.TextAlign.CENTER
    words = [picture or art("logo", 120), heading(title, 34, text_align=middle), quiet(note, 15, text_align=middle)]
    return column([centred(words, 12, expand=True), foot], expand=True, key="cover")


@component
def Seat(
    referees: Desk, player: PlayerId, cover: Action, errand: Errand, show: Callable[[bool], None] | None
) -> ft.Control:
    """One player's own scene, as their phone would have it. `show` shows or hides their card, in a game with cards."""
    live = use_live(referees.scene.code, player, silent=True)
    doing = use_own(Doing)
    chosen, set_chosen = ft.use_state(cast(Text, ""))
    if live.scene is None:
        return ft.Container()

    def cover_once_answered() -> None:
        # The last answer may open the next stage, in which the same player is awaited again.
        now = referees.table.position.frame(TABLE)
        if errand == "answer" and (player not in now.awaited or now.board.stage != frame.board.stage):
            cover()

    desk = replace(referees, scene=live.scene, doing=doing, after_move=cover_once_answered)
    frame, secret = desk.frame, secret_prompt(desk, player)
    # Their other secret prompts are always offered, since nothing else on this device can answer them.
    others = [prompt for prompt in frame.prompts if prompt is not secret and (prompt.secret or errand == "seat")]

    def pick(answer: Answer) -> ft.Control:
        # Only a thin line marks the chosen answer, so that nobody can see it from across the table.
        assert secret is not None
        action = dock.tap(desk, secret, answer) if answer.blanks or answer.refusal else lambda: set_chosen(answer.label)
        return button(answer.label, action, "chosen" if answer.label == chosen else "plain", answer.note)

    def asked() -> ft.Control:
        if secret is None:
            return dock.questions(desk, others, tiles=False)
        # Few answers have wide buttons, and a crowd's names are packed so that they all stay in view.
        most = min(max(2, len(secret.answers) // 4), 4)
        columns = min(columns_for([answer.label for answer in secret.answers], most if most > 2 else 1), most)
        return column(
            [
                dock.questions(desk, others, tiles=False) if others else None,
                heading(secret.question),
                quiet(secret.hint) if secret.hint else None,
                grid([*map(pick, secret.answers)], columns, True),
            ]
        )

    def hand_in() -> ft.Control | None:
        if secret is None or desk.asking or all(answer.blanks for answer in secret.answers):
            return None
        ready = next((answer for answer in secret.answers if answer.label == chosen), None)
        return button(message("Hand it in"), dock.tap(desk, secret, ready) if ready else None, "main", height=56)

    title = message("For {player}'s eyes only", player=frame.names[player])
    look = hold_button(SEE_SECRETS, show) if show else None
    if errand == "card":
        done = button(message("Cover it"), cover, "main", height=56)
        return _cover(title, message("Have another look if you like, then cover it."), column([look, done]))
    mine = [tile.spoken for tile in frame.board.tiles if tile.player == player and not show]
    told = card(column([plain(line) for line in frame.board.secrets], 4)) if frame.board.secrets and not show else None
    top = [heading(title, 20), *map(quiet, mine), told]
    top.append(plain(desk.scene.warning, color=theme.HARM) if desk.scene.warning else None)
    body = scrolling([*top, dock.or_blanks(desk, asked)], alignment=ft.MainAxisAlignment.END)
    foot = [link(message("Cover it"), cover, ft.Icons.VISIBILITY_OFF), look and ft.Container(look, expand=True)]
    return column([body, hand_in(), row(foot, key="foot")], expand=True)
