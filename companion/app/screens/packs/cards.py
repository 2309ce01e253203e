"""How a killer, an event card and a pack look, in the editor and at the table."""

from collections.abc import Sequence
from typing import Any, TypeVar

import flet as ft

from companion.app import theme
from companion.app.widgets.layout import card, column, row
from companion.app.widgets.words import heading, one_line, plain, quiet, strong
from companion.engine.names import name_key
from companion.engine.words import counted
from companion.games.killers.pack import EventCard, KillerCard, Pack

C = TypeVar("C", bound=KillerCard | EventCard)

NOT_THE_PUBLISHERS = "Ours, not the publisher's."
BY_HAND = "The referee enters what it does."


def contents(pack: Pack) -> str:
    parts = [counted(len(pack.killers), "killer")]
    parts.append(counted(len(pack.deck), "event card") if pack.events else "real event cards")
    return ", ".join(parts + ([counted(len(pack.buttons), "button")] if pack.buttons else []))


def matching(cards: Sequence[C], sought: str) -> list[C]:
    return [each for each in cards if name_key(sought) in name_key(each.name)]


def says(shown: KillerCard | EventCard) -> str:
    text = shown.skill if isinstance(shown, KillerCard) else shown.text
    return text or shown.effects.capitalize()


def spoken(shown: KillerCard | EventCard) -> str:
    if isinstance(shown, EventCard):
        return f"{shown.name}, {counted(shown.copies, 'copy', 'copies')}. {says(shown)}"
    return f"{shown.name}, health {shown.health}, attack {shown.attack}, block {shown.block}. {says(shown)}"


def figures(killer: KillerCard, size: float) -> ft.Control:
    spans = []
    for word, ink in (("health", theme.GOOD), ("attack", theme.HARM), ("block", theme.TEXT)):
        bold = ft.TextStyle(font_family=theme.BOLD, size=size * 1.25, color=ink)
        spans += [ft.TextSpan(str(getattr(killer, word)), bold), ft.TextSpan(f" {word}   ")]
    return one_line(ft.Text(spans=spans, size=size, color=theme.QUIET))


def killer_card(
    killer: KillerCard, size: float = 13, more: Sequence[ft.Control] = (), lines: int | None = None, **style: Any
) -> ft.Control:
    skill = plain(says(killer), size, max_lines=lines, overflow=ft.TextOverflow.ELLIPSIS if lines else None)
    words = [one_line(heading(killer.name, size * 1.4)), figures(killer, size), skill if skill.value else None, *more]
    return card(column(words, 1), padding=ft.Padding.symmetric(horizontal=12, vertical=size * 0.6), **style)


def event_card(event: EventCard, more: Sequence[ft.Control] = ()) -> ft.Control:
    copies = strong(f"× {event.copies}", color=theme.QUIET) if event.copies > 1 else None
    name = row([one_line(heading(event.name, 18, expand=True)), copies])
    words = [name, plain(event.text, 13) if event.text else None, *more]
    return card(column(words, 2), padding=ft.Padding.symmetric(horizontal=12, vertical=10))


def face(shown: KillerCard | EventCard) -> ft.Control:
    """A card as the editor shows it, with what the app will make of it."""
    more = [applies(shown.effects)]
    return killer_card(shown, more=more) if isinstance(shown, KillerCard) else event_card(shown, more)


def applies(effects: str) -> ft.Control:
    return plain(f"The app applies: {effects}", 12, color=theme.ACCENT) if effects else quiet(BY_HAND, 12)
