"""Every component and handler goes through here.

Left to Flet, a fault in a handler sends its traceback to the browser, and one in a render freezes the page for good.
"""

import inspect
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from functools import wraps
from typing import Any, Protocol, TypeVar, cast

import flet as ft

from companion.app import theme
from companion.app.slips import Repeating
from companion.app.visit import visit
from companion.app.widgets.words import written
from companion.engine.errors import Refusal
from companion.engine.messages import message

T = TypeVar("T")
Action = Callable[[], object]

FAULT = message("Something went wrong in the app. Every move so far is saved.")

logger = logging.getLogger(__name__)


class Component(Protocol):
    def __call__(self, *args: Any, key: str = ..., **kwargs: Any) -> ft.Control: ...


def component(render: Callable[..., ft.Control]) -> Component:
    """Use this in place of `ft.component`."""

    @wraps(render)
    def safe(*args: Any, **kwargs: Any) -> ft.Control:
        try:
            return render(*args, **kwargs)
        except Exception:
            logger.exception("%s could not be drawn", render.__name__)
            home = ft.TextButton(written(message("Home")), on_click=guarded(lambda: visit().go("/")))
            return ft.Column([ft.Text(written(FAULT), color=theme.HARM), home], tight=True)

    return ft.component(safe)


def memo(render: Callable[..., ft.Control]) -> Component:
    """A component that is drawn again only when its arguments differ."""
    return cast(Component, ft.memo(component(render)))  # type: ignore[no-untyped-call]


async def attempt(action: Action) -> None:
    """Run a plain or async action, and tell the user if it is refused or fails."""
    try:
        if inspect.isawaitable(result := action()):
            await result
    except Refusal as refusal:
        visit().refuse(refusal.reason)
    except Exception:
        logger.exception("An action failed")
        visit().say(FAULT)


def guarded(action: Action) -> Callable[[], Coroutine[Any, Any, None]]:
    async def handler() -> None:
        await attempt(action)

    return handler


async def unless_slip(action: Action) -> None:
    slips, repeats = visit().slips, isinstance(action, Repeating)
    if slips.admits(repeats):
        await attempt(action)
        # The screen changes when the action ends, which a busy disk can delay.
        if not repeats:
            slips.note_tap()


def tapped(action: Action) -> Callable[[], Coroutine[Any, Any, None]]:
    """The handler for anything that a finger taps."""

    async def handler() -> None:
        await unless_slip(action)

    return handler


def guarded_with(action: Callable[[Any], object]) -> Callable[[Any], Coroutine[Any, Any, None]]:
    """For a handler that needs its event."""

    async def handler(event: Any) -> None:
        await attempt(lambda: action(event))

    return handler


def use_own(make: Callable[[], T]) -> T:
    """Made once for this component, which is drawn again whenever it changes if it is an observable."""
    own: T = ft.use_state(cast(T, make))[0]
    return own


def use_task(work: Callable[[], Awaitable[object]], dependencies: Sequence[object]) -> None:
    """Run while the component is on screen, and afresh when a dependency changes."""

    async def run() -> None:
        await visit().spawn(attempt(work))

    # Flet cancels an effect's task on unmount only if the effect has a cleanup.
    ft.use_effect(run, dependencies, cleanup=lambda: None)


def use_loaded(load: Callable[[], Awaitable[T]], dependencies: Sequence[object]) -> T | None:
    """What `load` last gave, or None until it first has."""
    nothing: list[T] = []
    loaded, set_loaded = ft.use_state(nothing)

    async def work() -> None:
        set_loaded([await load()])

    use_task(work, dependencies)
    return loaded[0] if loaded else None


def use_settling(layout: object) -> None:
    """Taps are ignored for a moment whenever `layout` differs, since other controls then lie under the finger."""
    ft.use_effect(visit().slips.note_change, [layout])


@component
def OnBack(close: Action) -> ft.Control:
    """While this is on the screen, the browser's Back does `close` and does not leave."""
    latest = use_own(list[Action])
    latest[:] = [close]
    stack, entry = visit().on_back, use_own(lambda: lambda: latest[0]())
    ft.use_effect(lambda: stack.append(entry), [], cleanup=lambda: stack.remove(entry))
    return ft.Container(width=0, height=0)
