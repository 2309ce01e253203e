"""What the sealed box offers. No prompt depends on what anybody has answered."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache

from companion.engine.messages import Text, message, plural
from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.games.open_table.box.events import HOW_IT_OPENS
from companion.games.open_table.box.moves import CancelBox, HandIn, OpenBox, Pose, PutAway
from companion.games.open_table.box.state import Question
from companion.games.open_table.state import Tabletop
from companion.games.open_table.texts import LONGEST_PASSAGE

LARGEST_TYPED = 999_999_999
TIMERS = (30, 60, 120, 300, 900)


class BoxAsk(StrEnum):
    """The keys of the box's questions."""

    BOX = "box"
    ANSWER = "answer"
    PUT_AWAY = "put-away"
    READY = "ready-question"


def open_prompts(game: Tabletop) -> Iterator[Prompt]:
    if game.awaited:
        yield from _box(game)
        return
    if game.box:
        put_away = [Answer(message("Put the box away"), PutAway())]
        yield Prompt(BoxAsk.PUT_AWAY, message("The box is open"), put_away, aside=True)
    if ready := [*_ready_questions(game)]:
        yield Prompt(BoxAsk.READY, message("Ask a question"), ready, aside=True)


def _ready_questions(game: Tabletop) -> Iterator[Answer]:
    """The set-up's question and the last one, each in one tap."""

    def asks(label: Text, question: Question) -> Answer:
        return Answer(label, Pose.of(question), note=question.question or "", explain=True)

    saved, last = game.options.question, game.last_question
    if saved and saved != last:
        yield asks(message("Ask everyone"), saved)
    if last:
        yield asks(message("Ask again"), last)


def duration(seconds: int) -> Text:
    if seconds % 60:
        return plural("{count} second", "{count} seconds", seconds)
    return plural("{count} minute", "{count} minutes", seconds // 60)


def question_blanks(has_manager: bool) -> list[Blank]:
    """One for each field of a `Question`. Set-up asks the same."""
    takes = [
        Choice("player", message("A player")),
        Choice("number", message("A number")),
        Choice("text", message("Text")),
    ]
    opens = [
        Choice("together", message("All together"), message("Everyone sees who said what")),
        Choice("tally", message("As an anonymous tally"), message("Nobody sees who said what")),
    ]
    if has_manager:
        opens.append(Choice("referee", message("To the referee alone"), message("Behind Hold to peek")))
    timers = [Choice(None, message("No timer")), *(Choice(seconds, duration(seconds)) for seconds in TIMERS)]
    return [
        Blank("text", ("question",), message("What is the question?"), skip=message("I will ask it aloud")),
        Blank("choice", ("takes",), message("What does everyone hand in?"), takes),
        Blank("choice", ("opens",), message("How do the answers open?"), opens),
        Blank("choice", ("seconds",), message("How long does everyone have?"), timers),
    ]


def ways_to_ask(game: Tabletop) -> Iterator[Answer]:
    yield Answer(message("Sealed box"), Pose(), blanks=question_blanks(not game.options.managerless))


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
    yield Prompt(BoxAsk.BOX, box.question or message("The sealed box"), answers, waiting)
    candidates = tuple((player, game.name(player)) for player in game.still_in)
    for player in game.still_in:
        slips = _votes(player, candidates) if box.takes == "player" else _slips(game, player)
        slips = [*slips, Answer(message("Abstain"), HandIn.abstention(player))]
        question: Text = box.question or message("What is your answer?")
        hint: Text = HOW_IT_OPENS[box.opens]
        if done := player in box.answers:
            question, hint = message("Change your answer"), box.question or hint
        # Not even the referee sees an answer, so the device is passed round and there are no paper slips.
        yield Prompt(
            BoxAsk.ANSWER, question, slips, hint, player, seat_only=True, secret=True, aside=done, at_hand=done
        )


@lru_cache(maxsize=256)
def _votes(player: PlayerId, candidates: tuple[tuple[PlayerId, str], ...]) -> Sequence[Answer]:
    """Cached, because fifty players have 2,500 answers, which are the same in every vote."""
    return tuple(Answer(name, HandIn(by=player, player=other)) for other, name in candidates)


def _slips(game: Tabletop, player: PlayerId) -> list[Answer]:
    box = game.sealed_box
    if box.takes == "text":
        question, draft = box.question or message("Your answer?"), f"answer {game.questions_asked}"
        lines = Blank("lines", ("text",), question, most=LONGEST_PASSAGE, draft=draft)
        return [Answer(message("Write it"), HandIn(by=player, text="…"), blanks=[lines])]
    tapped = Blank("number", ("number",), message("Your number?"), high=20)
    typed = Blank("money", ("number",), message("Your number?"), low=-LARGEST_TYPED, high=LARGEST_TYPED)
    return [
        Answer(message("0 to 20"), HandIn(by=player, number=0), blanks=[tapped]),
        Answer(message("Any number"), HandIn(by=player, number=0), blanks=[typed]),
    ]
