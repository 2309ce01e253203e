"""The table screen, for a TV: only what everyone may know, large."""

from dataclasses import replace

import flet as ft

from companion.app import theme
from companion.app.boards import board_of
from companion.app.guard import component, use_own, use_task
from companion.app.screens.trouble import waiting
from companion.app.table import dock, ending, reveal, standard
from companion.app.table.desk import Desk, Doing
from companion.app.table.live import Live, use_live
from companion.app.table.show import Countdown, tosses
from companion.app.visit import visit
from companion.app.widgets.layout import art, centred, column, row, scrolling
from companion.app.widgets.qr import qr_code
from companion.app.widgets.words import heading, one_line, quiet, strong
from companion.engine.messages import joined, message
from companion.engine.model import TABLE

EDGE = 28


@component
def TvScreen(code: str) -> ft.Control:
    here = visit()
    live = use_live(code, TABLE)
    doing = use_own(Doing)
    following = live.scene.followed_by if live.scene else live.replaced_by

    async def follow() -> None:
        if following:
            here.go(f"/tv/{following}")

    use_task(follow, [following])
    if live.scene is None or live.table is None:
        return waiting(live.trouble)
    width, height = here.place.width, here.place.height
    if live.scene.reveal:
        edge = EDGE if here.wide else 12
        return ft.Container(reveal.shown(live.scene.reveal, width - 2 * edge, height - 2 * edge - 12), padding=edge)
    if not here.wide:
        desk = Desk(live.scene, doing, live.table, width - 24, height - 330, tv=True)
        return ft.Container(
            scrolling([*_middle(desk, 24), row([_stage(desk, live, 150), _join(desk, 130)], wrap=True)]), padding=12
        )
    side = width * 0.24
    desk = Desk(live.scene, doing, live.table, width - side - 3 * EDGE, height - 2 * EDGE - width * 0.18, tv=True)
    left = column(
        [ft.Container(_stage(desk, live, side), expand=True, alignment=ft.Alignment.CENTER), _join(desk, side * 0.6)],
        width=side,
    )
    left.tight = False
    return ft.Container(
        row([left, scrolling(_middle(desk, width / 34), 12)], EDGE, vertical_alignment=ft.CrossAxisAlignment.STRETCH),
        padding=EDGE,
    )


def _middle(desk: Desk, size: float) -> list[ft.Control | None]:
    frame, scene, own = desk.frame, desk.scene, board_of(desk.frame.about)
    title = one_line(quiet(joined([visit().title(frame.about), frame.board.stage], " · "), size * 0.55, expand=True))
    top = row([title, Countdown(scene.deadline, size * 0.8) if scene.deadline else None])
    if frame.over:
        smaller = replace(desk, height=desk.height - size * 2)
        rest = [dock.news(frame.news, size * 0.5), standard.tiles(smaller), own.ending(desk) if own.ending else None]
        return [top, ending.crown(desk, size), *rest]
    headlines = [line for line in frame.news if line.tone == "headline"][-1:] or frame.news[:1]
    rest_of_news = dock.news([line for line in frame.news if line not in headlines], size * 0.52, max_lines=2)
    said = column([*(heading(line.text, size, max_lines=2) for line in headlines), rest_of_news], 4, height=size * 3.6)
    notice = quiet(scene.notices[-1], size * 0.45) if scene.notices else None
    return [top, said, own.board(desk), notice]


def _stage(desk: Desk, live: Live, size: float) -> ft.Control:
    wave = live.wave or live.rested
    if wave is None:
        return art(f"games/{desk.frame.about.id}", size * 0.7)
    chant = desk.frame.about.chant if not wave.landed else ""
    return centred([tosses(wave, size, size + 36), heading(chant or " ", size / 10, color=theme.ACCENT)])


def _join(desk: Desk, size: float) -> ft.Control:
    network, code = visit().host.network, desk.scene.code
    origins = network.ordered_origins() if network else []
    if not origins:
        return ft.Container()
    seated = sum(presence != "free" for presence in desk.scene.seats.values())
    note = message("Scan to take your seat · {seated} of {seats} in", seated=seated, seats=len(desk.scene.seats))
    return centred(
        [
            qr_code(f"{origins[0].url}/join/{code}", size, message("QR code to join")),
            strong(code, size / 6),
            quiet(note, size / 12),
        ],
        2,
    )
