"""The reveal, on the referee's screen. The table holds the place, so every screen shows one chapter."""

import flet as ft
from flet import canvas

from companion.app import theme
from companion.app.guard import component, use_task
from companion.app.table.desk import Desk
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, icon_button, link
from companion.app.widgets.layout import MARGIN, art, column, narrowed, row, scrolling
from companion.app.widgets.words import heading, one_line, plain, quiet, strong, written
from companion.engine.messages import Text, message
from companion.engine.story import Chapter, Ink
from companion.tables.picture import DASHES, HEIGHT, WIDTH, Disc, Label, Stroke, picture
from companion.tables.playback import RevealPage

INKS: dict[Ink, ft.Colors] = {
    "plain": theme.TEXT,
    "quiet": theme.QUIET,
    "accent": theme.ACCENT,
    "harm": theme.HARM,
    "good": theme.GOOD,
}
# The bar above, and the buttons below.
AROUND_THE_CHAPTER = 52 + 4 + theme.TOUCH + 4 * MARGIN


def invitation(desk: Desk) -> ft.Control:
    """For a board's `ending`."""
    return _Invitation(desk)


@component
def _Invitation(desk: Desk) -> ft.Control:
    async def start() -> None:
        await desk.table.retell()
        desk.table.playback.turn_to(1)

    async def follow() -> None:
        if desk.scene.reveal:
            desk.open(_Sheet)

    use_task(follow, [desk.scene.reveal is not None])
    return button(message("The reveal"), start, "main", message("Who went after whom, round by round"))


@component
def _Sheet(desk: Desk) -> ft.Control:
    here, page, playback = visit(), desk.scene.reveal, desk.table.playback

    async def follow() -> None:
        if page is None:
            desk.close()

    use_task(follow, [page is None])
    if page is None:
        return ft.Container()

    def turn(label: Text, number: int) -> ft.Control:
        there = 1 <= number <= page.of
        style = "main" if number > page.number else "plain"
        return button(label, (lambda: playback.turn_to(number)) if there else None, style)  # type: ignore[arg-type]

    async def gather() -> None:
        await here.room.gather(desk.table)
        here.say(message("Tonight's TV and phones now show this game."))

    # The other screens may be showing a later game, so they are brought here only on request.
    elsewhere = desk.scene.followed_by or "connected" not in desk.scene.seats.values()
    play = message("Pause") if page.playing else message("Play") if page.number < page.of else message("Play again")
    steps = [
        turn(message("Previous"), page.number - 1),
        button(play, playback.play_or_pause),
        turn(message("Next"), page.number + 1),
    ]
    bar = [
        one_line(strong(message("The reveal"), expand=True)),
        link(message("Bring the others"), gather, ft.Icons.TV) if elsewhere and here.host.network else None,
        icon_button(ft.Icons.LAST_PAGE, message("Skip to the end"), lambda: playback.turn_to(page.of)),
        icon_button(ft.Icons.CLOSE, message("Close"), playback.close),
    ]
    room = min(here.place.width - 2 * MARGIN, 1200), here.place.height - AROUND_THE_CHAPTER
    whole = [
        row(bar, 0, height=52),
        _chapter(page, *room),
        narrowed(grid(steps, 3), 560) if here.wide else grid(steps, 3),
    ]
    cover = narrowed(column(whole, expand=True), 1200, margin=ft.Margin.only(bottom=MARGIN))
    return ft.Container(cover, bgcolor=theme.BACKGROUND)


def _chapter(page: RevealPage, width: float, height: float) -> ft.Control:
    """A chapter that fills this much room: its picture above the words, or beside them where there is width."""
    chapter, beside = page.chapter, width > height * 1.2
    size = max(15, min(width / 46, height / 24)) if beside else 15
    # A long chapter is set smaller, so that it seldom has to be scrolled.
    lines = sum(1 + len(written(beat.text)) // 44 for beat in chapter.beats)
    small = max(14, min(size, (height - 7 * size) / (1.75 * lines + 1))) if beside else size
    top = [
        row(
            [
                strong(chapter.title, size, color=theme.ACCENT, expand=True),
                quiet(message("{page} of {pages}", page=page.number, pages=page.of), size),
            ]
        ),
        heading(chapter.headline, size * 1.7, max_lines=2, overflow=ft.TextOverflow.ELLIPSIS),
    ]
    title = ft.Semantics(content=column(top, 2), live_region=True, container=True)
    beats = [plain(beat.text, small, color=INKS[beat.ink]) for beat in chapter.beats]
    key = f"chapter {page.number}"
    if beside:
        drawn = _picture(chapter, min(width * 0.55 / WIDTH, height / HEIGHT))
        words = scrolling([ft.Container(height=size), title, ft.Container(), *beats], small * 0.4, key=key)
        body: ft.Control = row([drawn, words], size * 1.5, expand=True)
    else:
        drawn = _picture(chapter, min(width / WIDTH, height * 0.55 / HEIGHT))
        body = scrolling([title, row([drawn], alignment=ft.MainAxisAlignment.CENTER), *beats], 4, key=key)
    done = ft.ProgressBar(page.number / page.of, color=theme.ACCENT, bgcolor=theme.LINE, border_radius=2)
    return column([ft.Semantics(content=done, exclude_semantics=True), body], expand=True)


def _picture(chapter: Chapter, scale: float) -> ft.Control:
    """The chapter's words say all that it shows, so a screen reader is spared it."""
    laid = picture(chapter, visit().language)
    shapes: list[canvas.Shape] = [shape for stroke in laid.strokes for shape in _stroke(stroke, scale)]
    for disc in laid.discs:
        at, rim = disc.at * scale, {"plain": theme.QUIET, "quiet": theme.LINE}.get(disc.ink, INKS[disc.ink])
        for paint in (ft.Paint(theme.TILE), _pen(rim, 2 * scale)):
            shapes.append(canvas.Circle(at.real, at.imag, disc.radius * scale, paint))
    size = {"width": WIDTH * scale, "height": HEIGHT * scale}
    faces = [_face(disc, scale) for disc in laid.discs if disc.art]
    layers = [canvas.Canvas(shapes, **size), *faces, *(_label(label, scale) for label in laid.labels)]  # type: ignore[arg-type]
    return ft.Semantics(content=ft.Stack(layers, **size), exclude_semantics=True)  # type: ignore[arg-type]


def _face(disc: Disc, scale: float) -> ft.Control:
    at, radius = disc.at * scale, (disc.radius - 1) * scale
    return ft.Container(art(disc.art, 2 * radius), left=at.real - radius, top=at.imag - radius)


def _pen(colour: ft.Colors, width: float, dashes: list[float] | None = None) -> ft.Paint:
    return ft.Paint(colour, stroke_width=width, style=ft.PaintingStyle.STROKE, stroke_dash_pattern=dashes)


def _stroke(stroke: Stroke, scale: float) -> list[canvas.Shape]:
    points = (stroke.start, stroke.bend, stroke.end, *stroke.head)
    start, bend, end, first, *rest = ((point.real * scale, point.imag * scale) for point in points)
    pen = _pen(INKS[stroke.ink], stroke.width * scale, [dash * scale for dash in DASHES] if stroke.dashed else None)
    path = canvas.Path
    head = [path.MoveTo(*first), *(path.LineTo(*corner) for corner in rest), path.Close()]
    return [path([path.MoveTo(*start), path.QuadraticTo(*bend, *end)], pen), path(head, ft.Paint(INKS[stroke.ink]))]


def _label(label: Label, scale: float) -> ft.Control:
    # A widget and not the canvas's own text, which is not drawn again when the font for a name arrives.
    size, at = label.size * scale, label.at * scale
    text = (strong if label.bold else plain)(label.text, size, color=INKS[label.ink], no_wrap=True)
    text.bgcolor = theme.BACKGROUND if label.backed else None
    wide, tall = WIDTH * scale, size * 2
    return ft.Container(
        text, alignment=ft.Alignment.CENTER, left=at.real - wide / 2, top=at.imag - tall / 2, width=wide, height=tall
    )
