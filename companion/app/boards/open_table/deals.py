"""Secrets on the referee's screen: dealing, passing the cards round, catches, whispers and the manager's overview."""

from dataclasses import replace
from functools import partial
from typing import cast

import flet as ft

from companion.app import theme
from companion.app.boards.open_table.deal_form import DealForm
from companion.app.guard import Action, component
from companion.app.table import dock, passing
from companion.app.table.desk import Desk, Offer
from companion.app.table.peek import card_face, hold_button, use_held
from companion.app.widgets.buttons import button, grid
from companion.app.widgets.layout import column, entry, layers, sheet
from companion.app.widgets.words import quiet
from companion.engine.messages import Text, message
from companion.engine.model import Json, read
from companion.engine.panels import Card
from companion.games.open_table.deals.moves import DealOut, Whisper
from companion.games.open_table.deals.prompts import DealAsk
from companion.games.open_table.view import OpenTableView

TITLE = message("Secrets")
_PASS, _OVERVIEW = message("Pass the device"), message("Who holds what")
_CHOICES = {"ring": (DealAsk.CAUGHT, message("Someone was caught")), "cards": (DealAsk.SHOW, message("Show a card"))}


def controls(desk: Desk) -> ft.Control | None:
    """Above the tools: the set-up's deal until it is dealt, and then what a dealt game needs often."""
    dealt, whisper = desk.view(OpenTableView).dealt, desk.offer(Whisper)
    if dealt is None:
        parts = [passing.secret_controls(desk), _saved_deal(desk)]
        return column(parts) if any(parts) else None
    key, label = _CHOICES[dealt]
    choose = partial(desk.open, lambda desk: _choice_sheet(desk, key))
    buttons = [
        button(_OVERVIEW, lambda: _open_overview(desk)) if desk.frame.board.secrets else None,
        button(_PASS, lambda: passing.show_cards(desk)),
        button(label, choose if desk.prompt(key) else None),
        dock.offer_button(whisper) if whisper else None,
    ]
    return grid([*filter(None, buttons)], 2, True)


def in_play(desk: Desk) -> bool:
    return bool(desk.view(OpenTableView).dealt or _saved_offer(desk))


def height(desk: Desk) -> float:
    """What `controls` take from the board's room. Without a turn marker, one row of them has its place."""
    rows = 2 if desk.view(OpenTableView).dealt else int(_saved_offer(desk) is not None)
    return max(rows - (desk.frame.turn is None), 0) * (theme.TOUCH + theme.GAP)


def _saved_offer(desk: Desk) -> Offer[DealOut] | None:
    offer = desk.offer(DealOut)
    return offer if offer and offer.answer.style == "main" else None


def _saved_deal(desk: Desk) -> ft.Control | None:
    offer = _saved_offer(desk)
    if offer is None:
        return None
    # One that does not go round this table opens in the form, which says what is missing.
    action = (lambda: _open_form(desk)) if offer.answer.refusal else replace(offer, desk=_dealing(desk)).tap
    return button(offer.answer.label, action, "main")


def _dealing(desk: Desk) -> Desk:
    """After a deal through this desk, the device goes straight to those who have no phone to look at."""

    def show_round() -> None:
        players = desk.view(OpenTableView).players
        unseen = [who for who, seated in players.items() if not seated.out and desk.scene.seats[who] != "connected"]
        if set(unseen) - {desk.host}:
            passing.show_cards(desk, unseen)
        else:
            desk.close()

    return replace(desk, after_move=show_round)


def open_menu(desk: Desk) -> None:
    desk.open(_menu)


def _menu(desk: Desk) -> ft.Control:
    """It names no card, since a manager may be keeping even the pile a secret."""
    deal, whisper = desk.offer(DealOut), desk.offer(Whisper)
    if deal is None or whisper is None:
        return _nothing_to_do(desk)
    is_dealt, dealing = desk.view(OpenTableView).dealt is not None, _dealing(desk)

    def item(title: Text, note: Text, icon: ft.IconData, action: Action) -> ft.Control:
        return entry(title, note, action, ft.Icon(icon, color=theme.ACCENT))

    def body() -> ft.Control:
        again = message("The same deal, shuffled afresh")
        anew = message("Change the deal") if is_dealt else message("Deal roles or a ring")
        alike = message("Every phone is called, so nobody can tell who was meant")
        looks = message("Each player has a look at their own secrets")
        overview = item(_OVERVIEW, "", ft.Icons.VISIBILITY, lambda: _open_overview(desk))
        return column(
            [
                overview if is_dealt and desk.frame.board.secrets else None,
                item(deal.answer.label, again, ft.Icons.SHUFFLE, replace(deal, desk=dealing).tap) if is_dealt else None,
                item(anew, message("A secret card or target for everyone"), ft.Icons.STYLE, lambda: _open_form(desk)),
                item(whisper.answer.label, alike, ft.Icons.HEARING, whisper.tap),
                item(_PASS, looks, ft.Icons.PHONELINK_LOCK, lambda: passing.show_cards(desk)),
            ]
        )

    asking = desk.asking
    confirms_a_deal = asking is not None and isinstance(asking.answer.move, DealOut)
    return sheet(TITLE, [dock.or_blanks(dealing if confirms_a_deal else desk.closing, body)], desk.close)


def _open_overview(desk: Desk) -> None:
    desk.open(lambda desk: _Overview(desk, key="overview"))


@component
def _Overview(desk: Desk) -> ft.Control:
    """It takes the whole screen while it is held, since a full table's secrets do not fit above the buttons."""
    held, show = use_held()
    warning = quiet(message("Make sure that no player can see this screen."), 14)
    under = sheet(_OVERVIEW, [warning, hold_button(message("Hold to see"), show)], desk.close)
    return layers(under, card_face(replace(desk.frame.board, card=Card(_OVERVIEW, ""))) if held else None)


def _open_form(desk: Desk) -> None:
    desk.open(lambda desk: _Form(desk, key="deal form"))


@component
def _Form(desk: Desk) -> ft.Control:
    offer, view = desk.offer(DealOut), desk.view(OpenTableView)
    # The ring that is on offer for want of a plan is nobody's choice, so the form starts empty.
    known = offer is not None and (view.dealt is not None or _saved_offer(desk) is not None)
    plan, set_plan = ft.use_state(offer.move.model_dump(mode="json") if offer and known else cast(Json | None, None))
    if offer is None:
        return _nothing_to_do(desk)
    players, dealing = sum(not seated.out for seated in view.players.values()), _dealing(desk)

    async def deal() -> None:
        move = read(DealOut, plan or {}, message("The deal"))
        # Before the confirmation, so that nobody confirms a deal that is then refused.
        move.check_for(players)
        await dealing.answer(offer.prompt, replace(offer.instead(move).answer, refusal=""))

    def body() -> ft.Control:
        form = DealForm(plan, set_plan, players, optional=False, key="form")
        return column([form, button(message("Deal"), deal, "main", height=56)], 12)

    return sheet(message("The deal"), [dock.or_blanks(dealing, body)], desk.close, tall=True)


def _choice_sheet(desk: Desk, key: DealAsk) -> ft.Control:
    prompt = desk.prompt(key)
    if prompt is None:
        return _nothing_to_do(desk)
    closing = desk.closing
    choices = dock.or_blanks(closing, lambda: dock.answer_buttons(closing, prompt, prompt.answers))
    return sheet(prompt.question, [choices], desk.close)


def _nothing_to_do(desk: Desk) -> ft.Control:
    return sheet(TITLE, [quiet(message("There is nothing more to choose here."))], desk.close)
