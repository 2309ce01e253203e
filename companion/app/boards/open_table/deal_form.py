"""The form for a deal, at set-up and at the table: cards with their counts and whom they know, or a ring."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, Self

import flet as ft

from companion.app import theme
from companion.app.guard import component
from companion.app.slips import Repeating
from companion.app.widgets.buttons import button, columns_for, grid, icon_button, link
from companion.app.widgets.inputs import text_field
from companion.app.widgets.layout import card, column, row
from companion.app.widgets.words import quiet, strong
from companion.engine.messages import Text, joined, listed, message, number, plural
from companion.engine.model import Json
from companion.engine.names import name_key, single_line
from companion.games.open_table.deals.plan import MOST_KINDS, MOST_OF_A_KIND

Mode = Literal["nothing", "cards", "ring"]
_MODES: dict[Mode, Text] = {"nothing": message("No secrets"), "cards": message("Roles"), "ring": message("A ring")}
_REST = 0  # the id of the card for everyone else


@dataclass(frozen=True)
class _Role:
    id: int
    name: str = ""
    count: int = 1
    knows: frozenset[int] = frozenset()  # by id, so that it follows a card that is renamed


@dataclass(frozen=True)
class _Typed:
    """All that is in the form. That is more than the plan holds: a row with no name yet, or roles behind a ring."""

    mode: Mode
    roles: tuple[_Role, ...]
    rest: str

    @classmethod
    def of(cls, plan: Json | None, empty: Mode) -> Self:
        cards, rest = (plan or {}).get("cards", []), (plan or {}).get("rest") or ""
        ids = {name_key(rest): _REST} | {name_key(each["name"]): id for id, each in enumerate(cards, 1)}

        def role(id: int, each: Json) -> _Role:
            known = frozenset(ids[key] for key in map(name_key, each.get("knows", [])) if key in ids)
            return _Role(id, each["name"], each.get("count", 1), known)

        roles = tuple(role(*each) for each in enumerate(cards, 1))
        return cls(empty if plan is None else "ring" if plan.get("ring") else "cards", roles or (_Role(1),), rest)

    @property
    def names(self) -> dict[int, str]:
        typed = {**{role.id: role.name for role in self.roles}, _REST: self.rest}
        return {id: single_line(name) for id, name in typed.items() if name_key(name)}

    def known_by(self, role: _Role) -> list[str]:
        return [name for id, name in self.names.items() if id in role.knows]

    @property
    def plan(self) -> Json | None:
        if self.mode != "cards":
            return {"ring": True} if self.mode == "ring" else None
        names = self.names
        named = (role for role in self.roles if role.id in names)
        cards = [{"name": names[role.id], "count": role.count, "knows": self.known_by(role)} for role in named]
        return {"cards": cards, **({"rest": names[_REST]} if _REST in names else {})}


@component
def DealForm(
    plan: Json | None, on_change: Callable[[Json | None], object], players: int = 0, optional: bool = True
) -> ft.Control:
    """`plan` is a `DealPlan` as JSON, or None for no deal, which only an `optional` form offers.

    Given the number of `players`, it says how the cards would go round.
    """
    empty: Mode = "nothing" if optional else "cards"
    # What was typed stays in the form until something else changes the plan.
    (typed, stands_for), keep = ft.use_state((_Typed.of(plan, empty), plan))
    form = typed if stands_for == plan else _Typed.of(plan, empty)
    # A second tap or key can arrive before the form is drawn again, and must build on the first.
    latest = ft.use_ref(form)
    latest.current = form
    choosing, set_choosing = ft.use_state(_REST)

    def change(how: Callable[[_Typed], _Typed]) -> None:
        changed = latest.current = how(latest.current or form)
        keep((changed, changed.plan))
        on_change(changed.plan)

    def set_mode(mode: Mode) -> None:
        change(lambda now: replace(now, mode=mode))

    def add() -> None:
        set_choosing(_REST)
        # An id is not used again while a role still knows it.
        used = [id for role in form.roles for id in (role.id, *role.knows)]
        change(lambda now: replace(now, roles=(*now.roles, _Role(max(used, default=0) + 1))))

    modes = [
        button(label, partial(set_mode, mode), "chosen" if mode == form.mode else "plain")
        for mode, label in _MODES.items()
        if optional or mode != "nothing"
    ]
    body: list[ft.Control | None] = []
    if form.mode == "ring":
        ring = message("Everyone gets a secret target. Catch yours and you take over theirs, until one player is left.")
        body = [quiet(ring, 14)]
    elif form.mode == "cards":
        rest = message("Everyone else is")
        body = [
            *(_role(form, role, change, role.id == choosing, set_choosing) for role in form.roles),
            row([link(message("Add a role"), add, ft.Icons.ADD)]) if len(form.roles) < MOST_KINDS else None,
            text_field(rest, form.rest, lambda text: change(lambda now: replace(now, rest=text)), key="rest"),
            quiet(_how_it_goes_round(form, players)) if players and form.names else None,
        ]
    return column([grid(modes, len(modes), gap=6), *body], 6)


def _role(
    form: _Typed,
    role: _Role,
    change: Callable[[Callable[[_Typed], _Typed]], None],
    choosing: bool,
    set_choosing: Callable[[int], object],
) -> ft.Control:
    def edit(how: Callable[[_Role], _Role]) -> None:
        change(lambda now: replace(now, roles=tuple(how(each) if each.id == role.id else each for each in now.roles)))

    def remove() -> None:
        change(lambda now: replace(now, roles=tuple(each for each in now.roles if each.id != role.id)))

    def step(by: int, icon: ft.IconData, says: Text) -> ft.Control:
        def take() -> None:
            edit(lambda now: replace(now, count=min(max(now.count + by, 1), MOST_OF_A_KIND)))

        return icon_button(icon, says, Repeating(take) if 1 <= role.count + by <= MOST_OF_A_KIND else None, theme.TEXT)

    def toggle(other: int) -> None:
        edit(lambda now: replace(now, knows=now.knows ^ {other}))

    label = message("Role {number}", number=form.roles.index(role) + 1)
    called, known = form.names.get(role.id, label), form.known_by(role)
    fields = [
        text_field(label, role.name, lambda text: edit(lambda now: replace(now, name=text)), expand=True),
        step(-1, ft.Icons.REMOVE_CIRCLE_OUTLINE, message("{label}: less", label=called)),
        strong(number(role.count), 18, width=24, text_align=ft.TextAlign.CENTER),
        step(1, ft.Icons.ADD_CIRCLE_OUTLINE, message("{label}: more", label=called)),
    ]
    knows = message("Knows: {cards}", cards=listed(known)) if known else message("Knows nobody")
    opener = link(
        knows, lambda: set_choosing(_REST if choosing else role.id), ft.Icons.EXPAND_LESS if choosing else ft.Icons.EDIT
    )
    below = [
        ft.Container(opener, expand=True, alignment=ft.Alignment.CENTER_LEFT),
        icon_button(ft.Icons.CLOSE, message("Remove {role}", role=called), remove),
    ]
    choices = None
    if choosing:
        others = [
            button(name, partial(toggle, id), "chosen" if id in role.knows else "plain")
            for id, name in form.names.items()
        ]
        meaning = message("Its holder learns who else holds the cards that you choose here, but not who holds which.")
        columns = columns_for([joined(["✓", name]) for name in form.names.values()])
        choices = ft.Container(
            column([quiet(meaning), grid(others, min(columns, 2), True, 6)], 6),
            padding=ft.Padding.only(right=6, bottom=10),
        )
    return card(
        column([row(fields, 0), row(below, 0), choices], 0),
        padding=ft.Padding.only(left=10, top=10, right=4),
        bgcolor=None,
        border=ft.Border.all(1, theme.LINE),
        key=f"role {role.id}",
    )


def _how_it_goes_round(form: _Typed, players: int) -> Text:
    names = form.names
    spare = sum(role.count for role in form.roles if role.id in names) - players
    if spare > 0:
        return plural(
            "{count} card is left over, and stays unseen.", "{count} cards are left over, and stay unseen.", spare
        )
    if spare == 0:
        return message("That is one card for each player.")
    if _REST in names:
        return plural("{count} player gets {card}.", "{count} players get {card}.", -spare, card=names[_REST])
    return plural(
        "{count} card is missing. Add it, or say what everyone else is.",
        "{count} cards are missing. Add them, or say what everyone else is.",
        -spare,
    )
