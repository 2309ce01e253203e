"""Files that the user picks, and files that the app hands to them."""

from collections.abc import Callable

import flet as ft

from companion.app.visit import visit
from companion.engine.messages import Text, message


def pick_file(take: Callable[[str, bytes], object]) -> ft.PickFiles:
    """What a screen's one import button does. `take` gets the file's name and contents.

    The client opens the chooser by itself, since an iPhone ignores a request that comes after the tap is over.
    """
    here = visit()
    here.on_file = take
    # A phone's browser loses focus to its file chooser, which is no cancellation.
    return ft.PickFiles(here.picker, with_data=True, cancel_upload_on_window_blur=False)


def hand_over(event: ft.FilePickerResultEvent) -> object:
    take = visit().on_file
    return take(event.files[0].name, bytes(event.files[0].bytes or b"")) if take and event.files else None


async def save_file(name: str, data: bytes) -> Text | None:
    """A sentence that says where the file went, or None if the user cancelled."""
    here = visit()
    if here.host.save_file:
        return await here.host.save_file(name, data)
    saved = await here.picker.save_file(file_name=name, src_bytes=data)
    # A browser downloads it and gives no path. Anywhere else, no path means that they cancelled.
    return message("The file is {file}.", file=saved or name) if saved or here.page.web else None
