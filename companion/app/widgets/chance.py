"""The coin, the spinner and the die, at rest and in flight.

The client does the moving: the server names a pose and how long to take reaching it. A spinner or a die needs one
such update and a coin one for each half turn. Every pose of a device is the same tree of controls, because an image
that is built anew blinks.
"""

import asyncio
import contextlib
import math
import random
import time
from dataclasses import dataclass

import flet as ft

from companion.app import theme
from companion.app.guard import component
from companion.app.widgets.words import written
from companion.engine.chance import Device, Value, face_words
from companion.engine.messages import message

DEVICE_NAMES = {"coin": message("Coin"), "spinner": message("Spinner"), "die": message("Die")}
WHEEL = "art/spinner-wheel.svg"
POINTER = "art/spinner-pointer.svg"
COINS: dict[Value | None, str] = {None: "art/coin.svg", "life": "art/coin-life.svg", "death": "art/coin-death.svg"}
DICE: dict[Value | None, str] = {None: "art/die.svg"} | {pips: f"art/die-{pips}.svg" for pips in range(1, 7)}
IMAGES = (WHEEL, POINTER, *COINS.values(), *DICE.values())

_SECTOR = math.tau / 10
_DRAW_SECONDS = 0.4  # how long a throw waits to hear that its first pose is on screen
_SETTLE_SECONDS = 0.1  # the motion ends this much early, so that the caller's own timer does not cut it short
_COIN_EDGE = "#A9761F"


@dataclass(frozen=True)
class _Pose:
    """Leg 0 is the start of a throw, and legs 1 to `legs` are its moves. Without `legs`, the device is at rest."""

    leg: int = 0
    legs: int = 0
    seconds: float = 0  # how long this leg takes
    turns: int = 0
    decoys: tuple[int, ...] = ()  # the faces a die shows on its way

    @property
    def resting(self) -> bool:
        return not self.legs

    def over(self, curve: ft.AnimationCurve, share: float = 1) -> ft.Animation:
        # Never None: taking an animation away rebuilds the control under it.
        return ft.Animation(round(self.seconds * share * 1000), curve)


_REST = _Pose()


def resting_angle(value: int | None) -> float:
    """The clockwise turn that puts `value` under the pointer. The wheel is drawn with 1 on top, counting clockwise."""
    return _SECTOR / 2 if value is None else (1 - value) * _SECTOR


def face(device: Device, value: Value | None, size: float) -> ft.Control:
    """A still device showing `value`, or a neutral face for None."""
    return _draw(device, value, size, _REST)


def preload() -> ft.Control:
    """Takes no room, and makes the client fetch every face before the first throw needs it."""
    return ft.Stack([_image(src, 1) for src in IMAGES], width=0, height=0, opacity=0)


@component
def Tumble(device: Device, value: Value, size: float, seconds: float = 1.5, landed: bool = False) -> ft.Control:
    """A throw that starts on mount and shows `value` after `seconds`, or at once when `landed`.

    It is thrown again when `value` changes or `landed` turns false. To repeat the same throw, give it a new `key`.
    """
    start = ft.use_memo(lambda: _start(device, seconds), [device, value, seconds, landed])
    drawn = ft.use_memo(asyncio.Event, [])
    (throw, pose), set_progress = ft.use_state((start, start))
    if throw is not start:
        pose = start

    async def fly() -> None:
        if landed:
            return
        deadline = time.monotonic() + seconds
        # A client that gets the start and the first move in one frame jumps straight to the result.
        await asyncio.sleep(0.05)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(drawn.wait(), min(_DRAW_SECONDS, seconds / 2))
        for leg in range(1, start.legs + 1):
            # Later legs are a little longer, so a coin slows as it falls.
            weights = [1 + later / start.legs for later in range(leg, start.legs + 1)]
            length = max(0, deadline - _SETTLE_SECONDS - time.monotonic()) * weights[0] / sum(weights)
            set_progress((start, _Pose(leg, start.legs, length, start.turns, start.decoys)))
            await asyncio.sleep(length)
        await asyncio.sleep(deadline - time.monotonic())
        set_progress((start, _REST))

    # Flet cancels an effect's task on unmount only if the effect has a cleanup.
    ft.use_effect(fly, [id(start)], cleanup=lambda: None)
    return ft.Container(_draw(device, value, size, _REST if landed else pose), on_size_change=lambda: drawn.set())


def _start(device: Device, seconds: float) -> _Pose:
    """Choose the look of a throw without knowing its result, so that watching closely tells nothing."""
    # With a fixed number of half turns, the first side up would tell the last.
    legs = max(2, round(seconds * 3.4)) + random.randrange(2) if device == "coin" else 1
    return _Pose(legs=legs, turns=max(1, round(seconds * 2)), decoys=tuple(random.sample(range(1, 7), 6)))


def _draw(device: Device, value: Value | None, size: float, pose: _Pose) -> ft.Control:
    label = DEVICE_NAMES[device]
    if pose.resting and value is not None:
        label = message("{device}: {face}", device=label, face=face_words(value))
    drawing = {"coin": _coin, "spinner": _spinner, "die": _die}[device](value, size, pose)
    return ft.Semantics(content=drawing, label=written(label), image=True, container=True, exclude_semantics=True)


def _image(src: str, size: float) -> ft.Image:
    return ft.Image(src, width=size, height=size, fit=ft.BoxFit.FILL, exclude_from_semantics=True)


def _coin(value: Value | None, size: float, pose: _Pose) -> ft.Control:
    up = value
    if not pose.resting and pose.leg == 0:
        up = None
    elif (pose.legs - pose.leg) % 2:
        up = "life" if value == "death" else "death"

    def side(name: Value | None) -> ft.Control:
        # A side's height runs along a cosine between +size and -size, and Flutter draws nothing below zero:
        # one side closes just as the other opens. Rest differs by a hair, since only a new target stops a move.
        inset = (0 if name == up else size) + (0 if pose.resting else 0.01)
        move = pose.over(ft.AnimationCurve.EASE_IN_OUT_SINE)
        return ft.Container(_image(COINS[name], size), left=0, right=0, top=inset, bottom=inset, animate_position=move)

    edge = ft.Container(
        left=size * 0.03, top=size * 0.47, width=size * 0.94, height=size * 0.06, bgcolor=_COIN_EDGE, border_radius=size
    )
    along = 0 if pose.resting else pose.leg / pose.legs
    height = 4 * along * (1 - along)
    return ft.Stack(
        [edge, *map(side, COINS)],
        width=size,
        height=size,
        offset=ft.Offset(0, -0.22 * height),
        scale=1 + 0.14 * height,
        animate_offset=pose.over(ft.AnimationCurve.LINEAR),
        animate_scale=pose.over(ft.AnimationCurve.LINEAR),
    )


def _spinner(value: Value | None, size: float, pose: _Pose) -> ft.Control:
    number = int(value) if value is not None and (pose.resting or pose.leg) else None
    wheel = _image(WHEEL, size)
    wheel.rotate = resting_angle(number) + math.tau * pose.turns * pose.leg
    wheel.animate_rotation = pose.over(ft.AnimationCurve.EASE_OUT_QUAD)
    layers: list[ft.Control] = [wheel, _image(POINTER, size)]
    if pose.resting and number is not None:
        # A small wheel's own figures are too fine to read across a table, so its hub takes over.
        hub = size * (0.36 if size >= 120 else 0.56)
        figure = ft.Text(str(number), size=hub * 0.56, font_family=theme.BOLD, color=theme.DARK.text, no_wrap=True)
        layers.append(
            ft.Container(
                figure,
                width=hub,
                height=hub,
                alignment=ft.Alignment.CENTER,
                shape=ft.BoxShape.CIRCLE,
                bgcolor=theme.DARK.background,
                border=ft.Border.all(max(1.5, size * 0.012), theme.DARK.gold),
            )
        )
    return ft.Stack(layers, width=size, height=size, alignment=ft.Alignment.CENTER)


def _die(value: Value | None, size: float, pose: _Pose) -> ft.Control:
    waiting = not pose.resting and pose.leg == 0
    result = _image(DICE[value], size)
    # Hidden at first, in case its picture arrives before those that cover it.
    result.opacity = 0 if waiting else 1
    result.animate_opacity = pose.over(ft.AnimationCurve.EASE_IN_EXPO, 0.5)
    layers: list[ft.Control] = [result]
    # The decoys lie on the result and drop out from the top, ever more slowly.
    for depth, pips in enumerate(pose.decoys):
        decoy = _image(DICE[pips], size)
        decoy.opacity = 1 if waiting else 0
        decoy.animate_opacity = pose.over(ft.AnimationCurve.EASE_IN_EXPO, 0.72**depth)
        layers.append(decoy)
    # Rest differs from the end of the roll, since only a new target stops a move.
    away = 1 if waiting else 0 if pose.resting else 0.001
    return ft.Stack(
        layers,
        width=size,
        height=size,
        rotate=-math.pi * pose.turns * away,
        offset=ft.Offset(0, -0.3 * away),
        scale=1 - 0.25 * away,
        animate_rotation=pose.over(ft.AnimationCurve.EASE_OUT_QUAD),
        animate_offset=pose.over(ft.AnimationCurve.BOUNCE_OUT),
        animate_scale=pose.over(ft.AnimationCurve.EASE_OUT_QUAD),
    )
