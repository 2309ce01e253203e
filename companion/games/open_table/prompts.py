"""What an open table offers. No prompt depends on what anybody has answered."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache

from companion.engine.chance import FACES, face_words
from companion.engine.messages import message, plural, signed
from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.games.open_table.events import HOW_IT_OPENS
from companion.games.open_table.moves import CancelBox, Count, EndTurn, Flip, HandIn, OpenBox, Pose, PutAway, Roll, Spin
from companion.games.open_table.state import Tabletop

MOST_AT_HAND = 2
STEPS = (-5, -1, 1, 5)
TOSSES = (Flip, Spin, Roll)
LARGEST_TYPED = 999_999_999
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
    BOX = "box"
    ANSWER = "answer"
    PUT_AWAY = "put-away"


def open_prompts(game: Tabletop) -> Iterator[Prompt]:
    sealed = bool(game.awaited)
    # A phone has room for a few counters' steps, unless the box is asking.
    aside = sealed or len(game.options.counters) > MOST_AT_HAND
    for player in game.still_in:
        for place, counter in enumerate(game.options.counters, 1):
            steps = [
                Answer(signed(by), Count(player=player, counter=counter.name, by=by), repeats=True) for by in STEPS
            ]
            yield Prompt(f"count-{place}", counter.name, steps, owner=player, aside=aside, standing=True)
        if not game.options.real_chance:
            tosses = [Answer(_DEVICES[toss.device], toss(by=player)) for toss in TOSSES]
            yield Prompt(Ask.TOOLS, message("Coin, spinner or die"), tosses, owner=player, seat_only=True, aside=True)
    if sealed:
        yield from _box(game)
    elif game.box:
        yield Prompt(
            Ask.PUT_AWAY, message("The box is open"), [Answer(message("Put the box away"), PutAway())], aside=True
        )
    yield Prompt(Ask.TOOLS, message("Coin, spinner or die"), [*_tools(game)], aside=sealed)
    if game.turn:
        done = [Answer(message("End turn"), EndTurn(), "main")]
        question = message("{player}'s turn", player=game.name(game.turn))
        yield Prompt(Ask.TURN, question, done, owner=game.turn, to_owner=message("Your turn"))


def _tools(game: Tabletop) -> Iterator[Answer]:
    for toss in TOSSES:
        faces = [Choice(face, face_words(face)) for face in FACES[toss.device]]
        real = Blank("choice", ("value",), _WHAT_IT_SHOWED[toss.device], faces, skip=message("Let the app draw"))
        yield Answer(_DEVICES[toss.device], toss(), blanks=[real] if game.options.real_chance else [])
    takes = [
        Choice("player", message("A player")),
        Choice("number", message("A number")),
        Choice("text", message("Text")),
    ]
    opens = [
        Choice("together", message("All together"), message("Everyone sees who said what")),
        Choice("tally", message("As an anonymous tally"), message("Nobody sees who said what")),
    ]
    if not game.options.managerless:
        opens.append(Choice("referee", message("To the referee alone"), message("Behind Hold to peek")))
    blanks = [
        Blank("text", ("question",), message("What is the question?"), skip=message("I will ask it aloud")),
        Blank("choice", ("takes",), message("What does everyone hand in?"), takes),
        Blank("choice", ("opens",), message("How do the answers open?"), opens),
    ]
    yield Answer(message("Sealed box"), Pose(), blanks=blanks)


def _box(game: Tabletop) -> Iterator[Prompt]:
    box, awaited = game.sealed_box, game.awaited
    if len(awaited) <= 3:
        waiting = message("Waiting for {players}.", players=game.listed(awaited))
    else:
        waiting = plural("Waiting for {count} player.", "Waiting for {count} players.", len(awaited))
    answers = [
        Answer(message("Open it now"), OpenBox(), explain=True),
        Answer(message("Cancel the question"), CancelBox(), "minor"),
    ]
    yield Prompt(Ask.BOX, box.question or message("The sealed box"), answers, waiting)
    candidates = tuple((player, game.name(player)) for player in game.still_in)
    for player in game.still_in:
        question, done = box.question or message("What is your answer?"), player in box.answers
        slips = _votes(player, candidates) if box.takes == "player" else _slips(game, player)
        # Not even the referee sees an answer, so the device is passed round and there are no paper slips.
        yield Prompt(
            Ask.ANSWER, question, slips, HOW_IT_OPENS[box.opens], player, seat_only=True, secret=True, aside=done
        )


@lru_cache(maxsize=256)
def _votes(player: PlayerId, candidates: tuple[tuple[PlayerId, str], ...]) -> Sequence[Answer]:
    """Cached, because fifty players have 2,500 answers, which are the same in every vote."""
    return tuple(Answer(name, HandIn(by=player, player=other)) for other, name in candidates)


def _slips(game: Tabletop, player: PlayerId) -> list[Answer]:
    if game.sealed_box.takes == "text":
        return [
            Answer(
                message("Write it"),
                HandIn(by=player, text="…"),
                blanks=[Blank("text", ("text",), message("Your answer?"))],
            )
        ]
    tapped = Blank("number", ("number",), message("Your number?"), high=20)
    typed = Blank("money", ("number",), message("Your number?"), low=-LARGEST_TYPED, high=LARGEST_TYPED)
    return [
        Answer(message("0 to 20"), HandIn(by=player, number=0), blanks=[tapped]),
        Answer(message("Any number"), HandIn(by=player, number=0), blanks=[typed]),
    ]
