"""The draft: the killers that are left, each with its figures and its skill."""

import flet as ft

from companion.app.guard import component
from companion.app.screens.packs import cards
from companion.app.screens.packs.forms import CardSheet
from companion.app.table import dock, standard
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import button, grid, link, tappable
from companion.app.widgets.inputs import text_field
from companion.app.widgets.layout import column, row, sheet
from companion.app.widgets.words import quiet
from companion.engine.messages import message, plural
from companion.engine.prompts import Prompt
from companion.games.killers.moves import Pick
from companion.games.killers.pack import Card, KillerCard
from companion.games.killers.view import KillersView

MOST_SHOWN = 24


def board(desk: Desk) -> ft.Control:
    left = desk.view(KillersView).undrafted
    if not left:
        return standard.board(desk)
    return _Catalogue(desk, left)


def _picker(desk: Desk) -> str:
    return desk.frame.names.get(desk.view(KillersView).picking or "", "")


@component
def _Catalogue(desk: Desk, left: list[KillerCard]) -> ft.Control:
    sought, set_sought = ft.use_state("")
    offer = desk.offer(Pick)
    searchable = len(left) > MOST_SHOWN
    found = cards.matching(left, sought) if searchable else left
    starter = desk.view(KillersView).starter
    columns = max(1, int(desk.width // 280))

    def one(killer: KillerCard) -> ft.Control:
        shown = cards.readable(killer, starter)
        face = cards.killer_card(shown, lines=3, height=108) if columns > 1 else cards.killer_card(shown)
        if offer is None:
            return face
        # However the prompt lists a pack of this size, here each killer is one tap.
        return tappable(face, cards.spoken(shown), offer.instead(Pick(killer=killer.name)).tap, asks=offer.prompt.id)

    unseen = len(found) - MOST_SHOWN
    return column(
        [
            text_field(message("Find a killer"), sought, set_sought, margin=ft.Margin.only(top=6))
            if searchable
            else None,
            grid([one(killer) for killer in found[:MOST_SHOWN]], columns, gap=6),
            quiet(plural("And {count} more: find them by name.", "And {count} more: find them by name.", unseen))
            if unseen > 0
            else None,
        ]
    )


def question(desk: Desk, prompt: Prompt) -> ft.Control:
    def type_in() -> None:
        desk.open(_typing)

    left = len(desk.view(KillersView).undrafted)
    if not left:
        return column([dock.asks(prompt.question), button(message("Type a killer in"), type_in, "main")], 6)
    choice = quiet(plural("{count} to choose from. Tap one.", "{count} to choose from. Tap one.", left), expand=True)
    under = row([choice, link(message("Type a killer in"), type_in, ft.Icons.EDIT)])
    return column([dock.asks(prompt.question), under], 0)


def _typing(desk: Desk) -> ft.Control:
    offer = desk.offer(Pick)
    if offer is None:
        return sheet(message("Done"), [quiet(message("Everyone has picked."))], desk.close)

    async def pick(killer: Card) -> None:
        typed = offer.instead(Pick(killer=killer.name, **killer.model_dump(exclude={"name"})))
        await desk.send(typed.answer.sends, typed.prompt.id)
        desk.close()

    title = message("{player}'s killer", player=_picker(desk))
    return CardSheet(title, KillerCard, None, message("Pick this killer"), pick, desk.close)
