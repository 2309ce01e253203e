"""One browser tab or window of the app."""

import flet as ft

from companion.app.host import Host


async def open_app(host: Host, page: ft.Page, trusted: bool = False) -> None:
    page.title = "Companion"
