"""What is offered around the secrets. No prompt depends on who holds what, hunts whom or was whispered to."""

from collections.abc import Iterator
from enum import StrEnum

from companion.engine.messages import Text, message
from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Prompt
from companion.games.open_table.deals.moves import Caught, DealOut, ShowCard, Whisper
from companion.games.open_table.deals.plan import DealPlan
from companion.games.open_table.state import Tabletop

_REPLACES = message("Deal again? Everyone loses the card or the target that they have now.")


class DealAsk(StrEnum):
    DEAL = "deal"
    CAUGHT = "caught"
    SHOW = "show"
    WHISPER = "whisper"


def open_prompts(game: Tabletop) -> Iterator[Prompt]:
    yield from _for_the_referee(game)
    # Neither is a call to act, so no phone lights up for it. Both give way to the sealed box.
    sealed = bool(game.awaited)
    if game.secrets.ring:
        sure = message("Were you caught? That puts you out of the game.")
        for player in game.still_in:
            caught = [Answer(message("I was caught"), Caught(player=player), "harm", confirm=sure)]
            yield Prompt(DealAsk.CAUGHT, "", caught, owner=player, seat_only=True, aside=sealed, quiet=True)
    sure, aside = message("Show your card? Everyone will see it."), sealed or bool(game.options.counters)
    for player in game.secrets.hands:
        show = [Answer(message("Show my card"), ShowCard(player=player), confirm=sure)]
        yield Prompt(DealAsk.SHOW, "", show, owner=player, seat_only=True, aside=aside, quiet=True)


def _for_the_referee(game: Tabletop) -> Iterator[Prompt]:
    secrets = game.secrets
    # The plan that was last dealt, or else the set-up's. With neither, a ring is all that needs no form.
    plan = secrets.plan or game.options.deal or DealPlan(ring=True)
    # By way of JSON, so that what is sent does not depend on which defaults were typed out.
    move = DealOut.model_validate_json(plan.model_dump_json(exclude_defaults=True))
    if secrets.deals:
        deal = Answer(message("Deal again"), move, confirm=_REPLACES, explain=True)
    else:
        label = message("Deal the ring") if plan.ring else message("Deal the cards")
        deal = Answer(label, move, "main" if game.options.deal else "plain", explain=True)
    yield Prompt(DealAsk.DEAL, message("Secrets"), [deal])
    if secrets.ring:
        caught = [Answer(game.name(player), Caught(player=player), player=player) for player in game.still_in]
        yield Prompt(DealAsk.CAUGHT, message("Who was caught?"), caught)
    if secrets.hands:
        cards = [_show(game, player, game.name(player)) for player in game.in_seat_order(secrets.hands)]
        yield Prompt(DealAsk.SHOW, message("Whose card is shown?"), cards)
    present = [player for player, seated in game.players.items() if not seated.left]
    blanks = [
        Blank("several", ("to",), message("Who is to read it?"), game.choices(present), fewest=1),
        Blank("text", ("text",), message("What do you whisper?")),
    ]
    whisper = Answer(message("Whisper"), Whisper(to=present[:1], text="…"), blanks=blanks)
    yield Prompt(DealAsk.WHISPER, message("Whisper"), [whisper])


def _show(game: Tabletop, player: PlayerId, label: Text) -> Answer:
    # Even the referee confirms it, since no undo makes the table forget a card.
    sure = message("Show {player}'s card to everyone?", player=game.name(player))
    return Answer(label, ShowCard(player=player), player=player, confirm=sure)


def on_their_sheet(game: Tabletop, player: PlayerId) -> Iterator[Answer]:
    """Beside "Put out", which a referee would otherwise take for a catch, though it gives nobody the kill."""
    if game.secrets.ring:
        yield Answer(message("Was caught"), Caught(player=player), "harm", message("Their hunter gets the catch"))
    if player in game.secrets.hands:
        yield _show(game, player, message("Show their card"))
