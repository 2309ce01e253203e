"""What an open table offers. No prompt depends on what anybody has answered."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from companion.engine.chance import FACES
from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.engine.words import listed, signed
from companion.games.open_table.box import HOW
from companion.games.open_table.moves import Ask, CancelBox, Count, EndTurn, Flip, HandIn, OpenBox, PutAway, Roll, Spin
from companion.games.open_table.rules import TableRules

MOST_AT_HAND = 2
STEPS = (-5, -1, 1, 5)
TOSSES = (Flip, Spin, Roll)
LARGEST_TYPED = 999_999_999


def prompts(game: TableRules) -> Iterator[Prompt]:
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
            tosses = [Answer(toss.device.title(), toss(by=player)) for toss in TOSSES]
            yield Prompt("tools", "Coin, spinner or die", tosses, owner=player, seat_only=True, aside=True)
    if sealed:
        yield from _box(game)
    elif game.box:
        yield Prompt("put-away", "The box is open", [Answer("Put the box away", PutAway())], aside=True)
    yield Prompt("tools", "Coin, spinner or die", [*_tools(game)], aside=sealed)
    if game.turn:
        done = [Answer("End turn", EndTurn(), "main")]
        yield Prompt("turn", f"{game.name(game.turn)}'s turn", done, owner=game.turn, to_owner="Your turn")


def _tools(game: TableRules) -> Iterator[Answer]:
    for toss in TOSSES:
        faces = [Choice(face, str(face).title()) for face in FACES[toss.device]]
        real = Blank("choice", ("value",), f"What did the {toss.device} show?", faces, skip="Let the app draw")
        yield Answer(toss.device.title(), toss(), blanks=[real] if game.options.real_chance else [])
    takes = [Choice("player", "A player"), Choice("number", "A number"), Choice("text", "Text")]
    opens = [
        Choice("together", "All together", "Everyone sees who said what"),
        Choice("tally", "As an anonymous tally", "Nobody sees who said what"),
    ]
    if not game.options.managerless:
        opens.append(Choice("referee", "To the referee alone", "Behind Hold to peek"))
    blanks = [
        Blank("text", ("question",), "What is the question?", skip="I will ask it aloud"),
        Blank("choice", ("takes",), "What does everyone hand in?", takes),
        Blank("choice", ("opens",), "How do the answers open?", opens),
    ]
    yield Answer("Sealed box", Ask(), blanks=blanks)


def _box(game: TableRules) -> Iterator[Prompt]:
    box, awaited = game.sealed_box, game.awaited
    who = listed(map(game.name, awaited)) if len(awaited) <= 3 else f"{len(awaited)} players"
    answers = [Answer("Open it now", OpenBox(), explain=True), Answer("Cancel the question", CancelBox(), "minor")]
    yield Prompt("box", box.question or "The sealed box", answers, f"Waiting for {who}.")
    candidates = tuple((player, game.name(player)) for player in game.still_in)
    for player in game.still_in:
        question, done = box.question or "What is your answer?", player in box.answers
        slips = _votes(player, candidates) if box.takes == "player" else _slips(game, player)
        # Not even the referee sees an answer, so they pass the device and take no paper slip.
        yield Prompt("answer", question, slips, HOW[box.opens], player, seat_only=True, secret=True, aside=done)


@lru_cache(maxsize=256)
def _votes(player: PlayerId, candidates: tuple[tuple[PlayerId, str], ...]) -> Sequence[Answer]:
    """Fifty players have 2,500, alike from vote to vote."""
    return tuple(Answer(name, HandIn(by=player, player=other)) for other, name in candidates)


def _slips(game: TableRules, player: PlayerId) -> list[Answer]:
    if game.sealed_box.takes == "text":
        return [Answer("Write it", HandIn(by=player, text="…"), blanks=[Blank("text", ("text",), "Your answer?")])]
    tapped = Blank("number", ("number",), "Your number?", high=20)
    typed = Blank("money", ("number",), "Your number?", low=-LARGEST_TYPED, high=LARGEST_TYPED)
    return [
        Answer("0 to 20", HandIn(by=player, number=0), blanks=[tapped]),
        Answer("Any number", HandIn(by=player, number=0), blanks=[typed]),
    ]
