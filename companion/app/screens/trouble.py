"""The screens for when there is nothing else to show."""

from urllib.parse import quote

import flet as ft

from companion.app.guard import component, use_own
from companion.app.visit import visit
from companion.app.widgets.buttons import button
from companion.app.widgets.inputs import text_field
from companion.app.widgets.layout import art, centred, column, narrowed
from companion.app.widgets.words import heading, quiet
from companion.engine.messages import Text, in_context, message

MIDDLE = ft.TextAlign.CENTER


def waiting(trouble: Text) -> ft.Control:
    if not trouble:
        return ft.Container()
    words = [
        art("logo", 96),
        heading(trouble, text_align=MIDDLE),
        button(message("Home"), lambda: visit().go("/"), width=160),
    ]
    return narrowed(centred(words, 16, expand=True), expand=True)


@component
def Locked() -> ft.Control:
    key, set_key = ft.use_state("")
    code, set_code = ft.use_state("")
    here, launcher = visit(), use_own(ft.UrlLauncher)

    def unlock(typed: str) -> None:
        # The whole link will do as well as its key.
        here.unlock(typed.strip().rpartition("key=")[2])

    async def show_tv(typed: str) -> None:
        # The TV is a plain page, so the browser leaves the app for it.
        await launcher.launch_url(f"/tv/{quote(typed.strip().upper(), safe='')}", web_only_window_name="_self")

    words = message(
        "Open the link that Companion printed when it started, or scan its QR code. Players scan the table's code."
    )
    watch = text_field(message("Or a game's code, to use this screen as the TV"), code, set_code, show_tv)
    form = [
        centred([art("logo", 96), heading(message("The referee's screens need the key"), text_align=MIDDLE)]),
        quiet(words, 15, text_align=MIDDLE),
        text_field(message("Key"), key, set_key, unlock, password=True),
        button(in_context("unlock with the key", "Open"), lambda: unlock(key), "main"),
        watch,
    ]
    return narrowed(column(form, 16, expand=True, alignment=ft.MainAxisAlignment.CENTER), 420, expand=True)
