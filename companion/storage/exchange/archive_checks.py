"""Whether an archive makes sense. Nothing gets past `read_archive` that the app could not open."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import IO

from companion.engine.chance import Seed
from companion.engine.corrections import correction_prompts
from companion.engine.errors import Impossible, Malformed, Refusal
from companion.engine.events import read_event
from companion.engine.frames import frame, offered, questions
from companion.engine.game import AnyGame
from companion.engine.model import REFEREE, TABLE
from companion.engine.moves import Query
from companion.engine.names import name_key, quoted
from companion.engine.play import play
from companion.engine.soundness import check_state
from companion.games import GAMES
from companion.storage import settings
from companion.storage.exchange.archive_format import Archive, GameEntry, StepEntry, read_shapes
from companion.storage.journal.journal import status_of


def read_archive(source: bytes | IO[bytes]) -> Archive:
    """It takes a while for a large one, so the app calls it in a thread."""
    archive = read_shapes(source)
    ids = [any_id for person in archive.people for any_id in (person.id, *person.aliases)]
    _once_each(ids, "The archive has two people with the id")
    _once_each((name_key(person.name) for person in archive.people), "The archive has two people called")
    if settings.LOCAL in archive.settings:
        raise Malformed("The archive holds a referee's key, which Companion never exports or imports.")
    people, game_ids = {person.id for person in archive.people}, []
    for game in archive.games:
        game_ids.append(game.id)
        try:
            _check_game(game, people)
        except Refusal as refusal:
            raise Malformed(f"The archive's game {game.code} cannot be used: {refusal}") from None
    _once_each(game_ids, "The archive has two games with the id")
    return archive


def _once_each(values: Iterable[Hashable], complaint: str) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise Malformed(f"{complaint} {quoted(value)}.")
        seen.add(value)


def _check_game(entry: GameEntry, people: set[str]) -> None:
    rules = GAMES.get(entry.rule_set)
    if rules is None or any(step.version > rules.version for step in entry.steps):
        raise Refusal(f"this Companion does not know its rules, {quoted(entry.rule_set)}. A newer one may.")
    for number, seat in enumerate(entry.seats, 1):
        if seat.player != f"p{number}" or seat.person_id not in people:
            raise Refusal(f"seat {number} is out of order, or its person is not in the archive.")
    for number, step in enumerate(entry.steps):
        # A parent that always comes earlier rules out a cycle.
        if step.number != number or not (step.parent is None if number == 0 else step.parent in range(number)):
            raise Refusal(f"step {number} is out of order, or its parent is not an earlier step.")
    if entry.head >= len(entry.steps):
        raise Refusal(f"its head, step {entry.head}, is missing.")
    for step in entry.steps:
        try:
            _try_out(entry, step)
        except Impossible as fault:
            raise Refusal(f"the state of step {step.number} is impossible, since {fault}.") from None
        except Exception:
            # The rules trust their state, so one that was tampered with can fail in any way.
            raise Refusal(f"the state or the events of step {step.number} do not load.") from None
    head = entry.state(entry.head)
    if entry.status != status_of(head):
        raise Refusal(f"it is marked {entry.status}, but its head is {status_of(head)}.")
    _once_each((seat.person_id for seat in entry.seats[: len(head.players)]), "two seats hold the person")


def _try_out(entry: GameEntry, step: StepEntry) -> None:
    """Do with a step what the table, the replay and the statistics will."""
    game = entry.state(step.number)
    if not game.players or set(game.players) != {seat.player for seat in entry.seats[: len(game.players)]}:
        raise Impossible("its players are not those in the game's seats")
    check_state(game)
    for event in step.events:
        read_event(event).line(game.names)
    # The questions take longer than all the rest, so a game that is over has them tried only where one undo leads.
    is_near = entry.status == "live" or step.number in (entry.head, entry.steps[entry.head].parent)
    asked = questions(game) if is_near else []
    frame(game, REFEREE, asked)
    if step.number == entry.head:
        type(game.options).model_validate_json(entry.stored_options)
        game.carried_over()
        for viewer in (TABLE, *game.players):
            frame(game, viewer, asked)
        offered(game, correction_prompts(game))
        _try_answers(game, [Seed(bytes.fromhex(entry.seeds[-1].value))])


def _try_answers(game: AnyGame, seeds: list[Seed]) -> None:
    if not game.over and game.turn and game.players[game.turn].out:
        raise Impossible("it is the turn of a player who is out")
    prompts = offered(game, questions(game))
    if not game.over and all(answer.refusal for prompt in prompts for answer in prompt.answers):
        raise Impossible("the game is not over and nobody can move")
    for prompt in prompts:
        for answer in () if prompt.aside else prompt.answers:
            if not isinstance(answer.move, Query):
                with suppress(Refusal):
                    after = play(game, answer.move, seeds).game
                    frame(after, REFEREE, questions(after))
