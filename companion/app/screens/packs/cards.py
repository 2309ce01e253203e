"""How a killer, an event card and a pack look, in the editor and at the table."""

from collections.abc import Sequence
from typing import Any, TypeVar

import flet as ft

from companion.app import theme
from companion.app.visit import visit
from companion.app.widgets.layout import card, column, row
from companion.app.widgets.words import heading, one_line, plain, quiet, strong, written
from companion.engine.messages import Phrase, Text, joined, message, number, plural
from companion.engine.names import name_key
from companion.games.killers import words
from companion.games.killers.effect_words import effects_as_sentence, effects_in_words
from companion.games.killers.pack import Card, EventCard, KillerCard, Pack
from companion.games.killers.starter import translated

C = TypeVar("C", bound=Card)

NOT_THE_PUBLISHERS = message("Ours, not the publisher's.")
BY_HAND = message("The referee enters what it does.")


def contents(pack: Pack) -> Phrase:
    events = words.event_cards(len(pack.deck)) if pack.events else message("real event cards")
    buttons = words.buttons(len(pack.buttons)) if pack.buttons else None
    return joined([words.killers(len(pack.killers)), events, buttons], ", ")


def readable(shown: C, starter: bool) -> C:
    """As this screen shows it. A move still names the card as it is printed."""
    return translated(shown, visit().language) if starter else shown


def matching(cards: Sequence[C], sought: str) -> list[C]:
    return [each for each in cards if name_key(sought) in name_key(each.name)]


def says(shown: Card) -> Text:
    text = shown.skill if isinstance(shown, KillerCard) else shown.text
    return text or effects_as_sentence(shown.effects)


def spoken(shown: Card) -> Phrase:
    if isinstance(shown, EventCard):
        said = plural("{name}, {count} copy. {says}", "{name}, {count} copies. {says}", shown.copies)
    else:
        said = message("{name}, health {health}, attack {attack}, block {block}. {says}")
    return said.given({**dict(shown), "says": says(shown)})


def figures(killer: KillerCard, size: float) -> ft.Control:
    spans = []
    for figure, ink in (("health", theme.GOOD), ("attack", theme.HARM), ("block", theme.TEXT)):
        bold = ft.TextStyle(font_family=theme.BOLD, size=size * 1.25, color=ink)
        value, unit = written(number(getattr(killer, figure))), written(words.KILLERS_FIGURES[figure])
        spans += [ft.TextSpan(value, bold), ft.TextSpan(f" {unit}   ")]
    return one_line(ft.Text(spans=spans, size=size, color=theme.QUIET))


def killer_card(
    killer: KillerCard, size: float = 13, more: Sequence[ft.Control] = (), lines: int | None = None, **style: Any
) -> ft.Control:
    skill = plain(says(killer), size, max_lines=lines, overflow=ft.TextOverflow.ELLIPSIS if lines else None)
    parts = [one_line(heading(killer.name, size * 1.4)), figures(killer, size), skill if skill.value else None, *more]
    return card(column(parts, 1), padding=ft.Padding.symmetric(horizontal=12, vertical=size * 0.6), **style)


def event_card(event: EventCard, more: Sequence[ft.Control] = ()) -> ft.Control:
    copies = strong(f"× {event.copies}", color=theme.QUIET) if event.copies > 1 else None
    name = row([one_line(heading(event.name, 18, expand=True)), copies])
    parts = [name, plain(event.text, 13) if event.text else None, *more]
    return card(column(parts, 2), padding=ft.Padding.symmetric(horizontal=12, vertical=10))


def face(shown: Card) -> ft.Control:
    """A card as the editor shows it, with what the app will make of it."""
    more = [applies(shown.effects)]
    return killer_card(shown, more=more) if isinstance(shown, KillerCard) else event_card(shown, more)


def applies(effects: str) -> ft.Control:
    said = message("The app applies: {effects}", effects=effects_in_words(effects))
    return plain(said, 12, color=theme.ACCENT) if effects else quiet(BY_HAND, 12)
