"""The seat of a host who plays: their own secrets on the referee's screen, and nobody else's."""

from dataclasses import replace

import flet as ft

from companion.app import theme
from companion.app.guard import component, use_settling
from companion.app.night.following import Party
from companion.app.table import dock
from companion.app.table.desk import Desk
from companion.app.table.live import use_live
from companion.app.table.peek import SEE_SECRETS, card_face, hold_button, use_held
from companion.app.widgets.buttons import button, tappable
from companion.app.widgets.charts import token
from companion.app.widgets.fitting import width_of
from companion.app.widgets.layout import centred, column, covered, sheet
from companion.app.widgets.words import plain, quiet, written
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.engine.prompts import Prompt
from companion.tables.scenes import Scene
from companion.tables.table import Table


def hosts_seat(party: Party | None, table: Table, scene: Scene) -> PlayerId | None:
    host = party.summary.host if party else None
    seats = table.saved.seats
    return next((player for player in scene.frame.names if host and seats[player].person_id == host.person_id), None)


def without_secrets(scene: Scene) -> Scene:
    """A host who plays is no manager, even if the game was set up with one."""
    frame = scene.frame
    prompts = [prompt for prompt in frame.prompts if not prompt.secret]
    return replace(
        scene, managerless=True, frame=replace(frame, prompts=prompts, board=replace(frame.board, secrets=()))
    )


def open_it(desk: Desk) -> None:
    """The table is not told, since the seat is the host's own."""
    host = desk.host
    desk.open(lambda desk: OwnSeat(desk, host, key="own seat"))


def call(desk: Desk) -> ft.Control | None:
    """Everyone may know that the host has yet to answer, so this gives nothing away."""
    if desk.host is None or desk.host not in desk.frame.awaited or desk.asking:
        return None
    return button(message("Make your secret choice"), lambda: open_it(desk), "main")


def handle(desk: Desk) -> ft.Control | None:
    """Always there, since its coming and going would say that there is something to see."""
    if desk.host is None or desk.frame.over:
        return None
    disc = token(desk.frame.names[desk.host], desk.scene.colours[desk.host], 24)
    label = message("Your seat")
    body = centred(
        [disc, quiet(label, 11, no_wrap=True)], 1, width=width_of(written(label), 11) + 8, height=theme.TOUCH
    )
    return tappable(body, label, lambda: open_it(desk))


@component
def OwnSeat(referees: Desk, player: PlayerId) -> ft.Control:
    """It has what the referee's questions lack. A secret choice takes one tap, which puts it out of sight again."""
    scene = use_live(referees.scene.code, player, silent=True).scene
    theirs = [prompt for prompt in scene.frame.prompts if prompt.secret or prompt.seat_only] if scene else []
    use_settling([prompt.id for prompt in theirs])
    held, show = use_held()
    if scene is None:
        return ft.Container()
    desk = replace(referees, scene=scene)

    def desk_for(prompt: Prompt) -> Desk:
        return desk if any(answer.repeats for answer in prompt.answers) else desk.closing

    def asked() -> ft.Control:
        ordered = sorted(theirs, key=lambda prompt: not prompt.aside)
        questions: list[ft.Control] = [
            column(
                [dock.question(desk_for(each), each, each is ordered[-1], False), dock.links(desk_for(each), [each])], 0
            )
            for each in ordered
        ]
        return column(
            [
                plain(scene.warning, color=theme.HARM) if scene.warning else None,
                *(questions or [quiet(message("You have nothing to choose here now. Play on at the table."), 14)]),
                hold_button(SEE_SECRETS, show),
            ]
        )

    title = message("Your seat, {player}", player=scene.frame.names[player])
    seat = sheet(title, [dock.or_blanks(desk.closing, asked)], desk.close)
    return covered(seat, card_face(scene.frame.board) if held else None)
