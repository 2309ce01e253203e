"""What an open table offers. No prompt depends on what anybody has answered."""

from collections.abc import Iterator
from enum import StrEnum

from companion.engine.chance import FACES, face_words
from companion.engine.messages import message, signed
from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.games.open_table.box import prompts as box_prompts
from companion.games.open_table.deals import prompts as deal_prompts
from companion.games.open_table.moves import Count, EndTurn, Flip, Roll, Spin
from companion.games.open_table.sheet import prompts as sheet_prompts
from companion.games.open_table.sheet import rules as sheet_rules
from companion.games.open_table.state import Tabletop, counter_words

MOST_AT_HAND = 2
STEPS = (-5, -1, 1, 5)
TOSSES = (Flip, Spin, Roll)
_DEVICES = {"coin": message("Coin"), "spinner": message("Spinner"), "die": message("Die")}
_WHAT_IT_SHOWED = {
    "coin": message("What did the coin show?"),
    "spinner": message("What did the spinner show?"),
    "die": message("What did the die show?"),
}


class Ask(StrEnum):
    """The keys of the questions. Each counter has its own too: "count-1", "count-2" and so on."""

    TOOLS = "tools"
    TURN = "turn"


def open_prompts(game: Tabletop) -> Iterator[Prompt]:
    sealed = bool(game.awaited)
    # A phone has room for a few counters' steps, unless the box or the score sheet is asking.
    aside = sealed or sheet_rules.is_in_use(game) or len(game.options.counters) > MOST_AT_HAND
    for player in game.still_in:
        for place, counter in enumerate(game.options.counters, 1):
            steps = [
                Answer(signed(by), Count(player=player, counter=counter.name, by=by), repeats=True) for by in STEPS
            ]
            yield Prompt(
                f"count-{place}",
                counter_words(counter.name, game.options.counters),
                steps,
                owner=player,
                aside=aside,
                standing=True,
            )
        if not game.options.real_chance:
            tosses = [Answer(_DEVICES[toss.device], toss(by=player)) for toss in TOSSES]
            yield Prompt(Ask.TOOLS, message("Coin, spinner or die"), tosses, owner=player, seat_only=True, aside=True)
    yield from deal_prompts.open_prompts(game)
    yield from sheet_prompts.open_prompts(game)
    yield from box_prompts.open_prompts(game)
    yield Prompt(Ask.TOOLS, message("Coin, spinner or die"), [*_tools(game)], aside=sealed)
    if game.turn:
        done = [Answer(message("End turn"), EndTurn(), "main")]
        question = message("{player}'s turn", player=game.name(game.turn))
        yield Prompt(Ask.TURN, question, done, owner=game.turn, to_owner=message("Your turn"), aside=sealed)


def on_their_sheet(game: Tabletop, player: PlayerId) -> Iterator[Answer]:
    yield from deal_prompts.on_their_sheet(game, player)
    yield from sheet_prompts.on_their_sheet(game, player)


def _tools(game: Tabletop) -> Iterator[Answer]:
    for toss in TOSSES:
        faces = [Choice(face, face_words(face)) for face in FACES[toss.device]]
        real = Blank("choice", ("value",), _WHAT_IT_SHOWED[toss.device], faces, skip=message("Let the app draw"))
        yield Answer(_DEVICES[toss.device], toss(), blanks=[real] if game.options.real_chance else [])
    yield from box_prompts.ways_to_ask(game)
