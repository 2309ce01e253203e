"""Opens the app in one browser tab or window."""

import asyncio
from collections.abc import Sequence
from urllib.parse import parse_qs, urlsplit

import flet as ft

from companion.app import files, theme
from companion.app.awake import keep_screen_awake
from companion.app.devices import Device
from companion.app.guard import FAULT, attempt, component, guarded, guarded_with
from companion.app.host import Host
from companion.app.night.requests import Requests
from companion.app.routes import screen_at
from companion.app.visit import Place, Toast, Visit, flutter_locales, visit
from companion.app.widgets.chance import preload
from companion.app.widgets.layout import art, centred, column, layers
from companion.app.widgets.words import heading, plain, strong
from companion.engine.language import Language
from companion.engine.messages import Text, in_words, message


async def open_app(host: Host, page: ft.Page, device: Device, trusted: bool = False) -> None:
    """A `trusted` page is on the hosting device itself, and needs no key."""
    _apply_theme(page)
    here = Visit(host, page, device, guarded_with(files.hand_over))
    # For whatever gets past the guards: Flet has logged it, and would send the traceback on.
    page.session.error = lambda message: here.say(FAULT)  # type: ignore[method-assign]

    async def begin() -> None:
        await here.recall()
        here.place.is_referee = trusted or host.room.is_key(here.place.remembered.key)
        _arrive(here, first=True)

    def is_watched() -> bool:
        # A phone that hosts would stop serving the seats if it locked, whatever it shows.
        hosts_on_a_phone = host.network is not None and not host.network.serves_app
        return hosts_on_a_phone or (here.place.remembered.awake and here.place.route.startswith("/table/"))

    here.measure()
    page.on_resize, page.on_disconnect, page.on_close = guarded(here.measure), guarded(here.close), guarded(here.close)
    page.on_route_change = guarded(lambda: _arrive(here))
    page.on_keyboard_event = guarded_with(lambda event: here.on_key and here.on_key(event))
    page.render(App, here.place)
    here.spawn(keep_screen_awake(device, here.database, is_watched))
    await attempt(begin)


def is_referees(page: ft.Page) -> bool:
    here = page.session.store.get("visit")
    return isinstance(here, Visit) and here.place.is_referee


def tell(page: ft.Page, text: Text) -> None:
    """From outside the page's own handlers."""

    async def say() -> None:
        visit().say(text)

    if page.session.store.get("visit"):
        page.run_task(say)


async def ask(page: ft.Page, language: Language, trouble: Text, answers: Sequence[Text]) -> Text:
    """For when the app cannot open. There is no visit yet, so the usual buttons and `written` cannot be used."""
    chosen: asyncio.Queue[Text] = asyncio.Queue()

    def offer(answer: Text) -> ft.Control:
        fill, ink = (theme.GOLD, theme.ON_GOLD) if answer == answers[0] else (theme.BUTTON, theme.TEXT)
        style = ft.ButtonStyle(bgcolor=fill, shape=ft.RoundedRectangleBorder(radius=theme.RADIUS))
        label = strong(in_words(answer, language), color=ink)
        return ft.Button(label, style=style, width=320, height=theme.TOUCH, on_click=lambda: chosen.put_nowait(answer))

    _apply_theme(page)
    page.locale_configuration = flutter_locales(language)
    said = plain(in_words(trouble, language), text_align=ft.TextAlign.CENTER, width=320)
    body = [art("logo", 96), heading(in_words(message("Companion cannot open"), language)), said, *map(offer, answers)]
    page.add(ft.SafeArea(centred(body, 16), expand=True))
    page.horizontal_alignment, page.vertical_alignment = ft.CrossAxisAlignment.CENTER, ft.MainAxisAlignment.CENTER
    page.update()
    answer = await chosen.get()
    page.horizontal_alignment, page.vertical_alignment = ft.CrossAxisAlignment.START, ft.MainAxisAlignment.START
    page.clean()
    return answer


def _apply_theme(page: ft.Page) -> None:
    page.title, page.padding = "Companion", 0
    # A browser has been given them with the client.
    page.fonts = None if page.web else theme.FONTS
    page.theme, page.dark_theme = theme.theme(theme.LIGHT), theme.theme(theme.DARK)
    page.theme_mode = ft.ThemeMode.DARK


def _arrive(here: Visit, first: bool = False) -> None:
    """A new address in the same tab comes here too, without a new page."""
    address = urlsplit(here.page.route)
    route, key = address.path or "/", parse_qs(address.query).get("key")
    if here.on_back and route != here.place.route and not key:
        # The browser has already gone back, so the address of this screen is put back too.
        here.page.navigate(here.place.route)
        here.on_back[-1]()
        return
    if (first or key) and route == "/":
        route = here.place.remembered.route
    if route != here.place.route:
        here.on_key, here.retraced = None, not first and not key
    # The key is kept on the device, and taken out of the address bar.
    if route != here.page.route:
        here.go(route)
    here.place.route = route
    if key:
        here.unlock(key[0])


@component
def App(place: Place) -> ft.Control:
    shown = screen_at(place.route, place.is_referee) if place.route else ft.Container()
    # In a list and with a key, so that one screen's state never passes to the next, nor its words to another language.
    screen: ft.Control = ft.Container(shown, expand=True, key=f"{place.route} {place.is_referee}")
    screen = column([screen], 0, expand=True, key=visit().language.tag)
    door = Requests(key="door") if place.is_referee and visit().host.network else None
    page = column([door, screen], 0, expand=True)
    return ft.SafeArea(layers(ft.Container(preload()), page, Said(visit().toast)), expand=True)


@component
def Said(toast: Toast) -> ft.Control:
    if not toast.text:
        return ft.Container(ignore_interactions=True)
    words = ft.Semantics(content=plain(toast.text, 14, color=theme.BACKGROUND), live_region=True, container=True)
    pill = ft.Container(words, bgcolor=theme.TEXT, border_radius=theme.RADIUS, padding=12)
    return ft.Container(
        pill,
        alignment=ft.Alignment.TOP_CENTER,
        padding=ft.Padding.only(left=12, right=12, top=6),
        ignore_interactions=True,
    )
