"""One browser tab or window: who is at it, where it is, and how it likes things."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import asdict, dataclass, fields, replace
from typing import Any
from urllib.parse import unquote

import flet as ft

from companion.app.devices import Device, Sound, language_on
from companion.app.host import Host
from companion.app.slips import SlipGuard
from companion.engine.errors import Refusal
from companion.engine.game import About
from companion.engine.language import Language
from companion.engine.messages import Text, in_words, message
from companion.storage import settings
from companion.tables.table import Table

WIDE = 900
TOAST_SECONDS = 4.0


@dataclass(frozen=True)
class Remembered:
    """What this device keeps between visits."""

    key: str = ""
    route: str = "/"
    language: str = ""  # a tag, or nothing to follow the device
    theme: str = "dark"
    muted: bool = False
    still: bool = False  # reduced motion
    awake: bool = True  # the screen stays on during a game


@ft.observable
@dataclass(eq=False)
class Place:
    """A change here redraws the whole page. Like every observable, it belongs to one page alone."""

    route: str = ""
    is_referee: bool = False
    width: float = 360
    height: float = 740
    remembered: Remembered = Remembered()
    mild: bool = False


@ft.observable
@dataclass(eq=False)
class Toast:
    text: Text = ""


class Visit:
    def __init__(
        self, host: Host, page: ft.Page, device: Device, on_picked: Callable[[ft.FilePickerResultEvent], object]
    ) -> None:
        self.host, self.page, self.room, self.database = host, page, host.room, host.room.database
        self.place, self.toast = Place(), Toast()
        self.device, self.language = device, language_on(device)
        self.on_key: Callable[[ft.KeyboardEvent], object] | None = None
        self.picker = ft.FilePicker(on_result=on_picked)
        self.on_file: Callable[[str, bytes], object] | None = None
        self._tasks: set[asyncio.Task[Any]] = set()
        self.slips = SlipGuard()
        self._refusal: Text = ""
        # What the browser's Back closes before it leaves the screen, with the topmost last.
        self.on_back: list[Callable[[], object]] = []
        self._aside = 0.0
        self.retraced = False  # whether the browser's Back or Forward led to this screen
        self._fading: asyncio.Task[Any] | None = None
        page.session.store.set("visit", self)

    @property
    def wide(self) -> bool:
        return self.place.width >= WIDE

    @property
    def address(self) -> str:
        return self.page.client_ip or ""

    def title(self, about: About) -> Text:
        return about.titled(self.place.mild)

    def measure(self) -> None:
        self.place.width, self.place.height = self.page.width or 360, (self.page.height or 740) - self._aside

    def set_aside(self, height: float) -> None:
        """Keep this much at the top of the page from the screens, which lay themselves out in the rest."""
        self._aside = height
        self.measure()

    def go(self, route: str) -> None:
        self.clear_refusal()
        self.place.route, self.on_key, self.retraced = route, None, False
        self.page.navigate(route)

    async def play_at(self, table: Table) -> None:
        """Go to a game that the referee has chosen. Only such a choice brings the players' phones along."""
        if not table.game.over:
            await self.room.gather(table)
        self.go(f"/table/{table.code}")

    async def resume(self, code: str) -> None:
        await self.play_at(await self.room.table(code))

    def unlock(self, key: str) -> None:
        if not self.room.is_key(key):
            key = unquote(key)  # as it stands in a pasted link
        if not self.room.is_key(key):
            self.room.guesses.wrong_secret(self.address)
            raise Refusal(message("That is not the referee's key."))
        self.remember(key=key)
        self.place.is_referee = True

    def say(self, text: Text) -> None:
        async def fade() -> None:
            await asyncio.sleep(TOAST_SECONDS + len(in_words(text, self.language)) / 30)
            self.toast.text = ""

        if self._fading:
            self._fading.cancel()
        self.toast.text, self._fading = text, self.spawn(fade())

    def play(self, sound: Sound) -> None:
        if not self.place.remembered.muted:
            self.device.play(sound)

    def refuse(self, reason: Text) -> None:
        self._refusal = reason
        self.say(reason)

    def clear_refusal(self) -> None:
        """A refusal leaves the screen as soon as something has gone right."""
        if self.toast.text == self._refusal:
            self.toast.text = ""

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Run something in this page's context, for no longer than the page lasts."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def close(self) -> None:
        for task in list(self._tasks):
            task.cancel()

    async def recall(self) -> None:
        self.place.mild = bool(await self.database.read(settings.fetch, "settings", "mild"))
        # A browser may hold something else under our name.
        known: dict[str, Any] = {field.name: type(field.default) for field in fields(Remembered)}
        stored = await self.device.recall()
        self._adopt(Remembered(**{name: value for name, value in stored.items() if type(value) is known.get(name)}))

    def remember(self, **changes: Any) -> None:
        async def store() -> None:
            try:
                await self.device.store(asdict(self.place.remembered))
            except Refusal as refusal:
                self.say(refusal.reason)

        if (changed := replace(self.place.remembered, **changes)) != self.place.remembered:
            self._adopt(changed)
            self.spawn(store())

    def _adopt(self, remembered: Remembered) -> None:
        self.language = language_on(self.device, remembered.language)
        self.place.remembered = remembered
        locales = flutter_locales(self.language)
        mode = {"light": ft.ThemeMode.LIGHT, "system": ft.ThemeMode.SYSTEM}.get(remembered.theme, ft.ThemeMode.DARK)
        if (self.page.theme_mode, self.page.locale_configuration) != (mode, locales):
            self.page.theme_mode, self.page.locale_configuration = mode, locales
            self.page.update()


def flutter_locales(language: Language) -> ft.LocaleConfiguration:
    """For Flutter's own words, such as Copy and Paste. They are English in a language that it does not have."""
    code, *rest = language.tag.split("-")
    script, country = (next((part for part in rest if (len(part) == 4) is wanted), None) for wanted in (True, False))
    own = ft.Locale(code, country, script)
    return ft.LocaleConfiguration([ft.Locale("en", "US"), own], own)


def visit() -> Visit:
    """The visit whose page is being drawn, or whose handler is running."""
    found = ft.context.page.session.store.get("visit")
    assert isinstance(found, Visit)
    return found
