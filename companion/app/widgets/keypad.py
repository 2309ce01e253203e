"""A keypad for whole numbers, on which every tap counts."""

from collections.abc import Callable
from typing import Any

import flet as ft

from companion.app.slips import Repeating
from companion.app.widgets.buttons import button
from companion.engine.language import MINUS
from companion.engine.messages import message

SIGN, RUB_OUT = MINUS, "←"
_SPOKEN = {SIGN: message("Minus"), RUB_OUT: message("Rub out")}


def after_key(typed: str, key: str, most_digits: int) -> str:
    """The sign may come before the digits or after them."""
    digits = typed.removeprefix(SIGN)
    sign = typed.removesuffix(digits)
    if key == SIGN:
        return digits if sign else SIGN + digits
    if key == RUB_OUT:
        return typed[:-1]
    return f"{sign}{int(digits + key)}" if len(digits) < most_digits else typed


def typed_value(typed: str) -> int | None:
    return int(typed.replace(SIGN, "-")) if typed.removeprefix(SIGN) else None


def key_button(key: str, press: Callable[[str], object], **layout: Any) -> ft.Button:
    return button(key, Repeating(lambda: press(key)), spoken=_SPOKEN.get(key, ""), size=20, **layout)
