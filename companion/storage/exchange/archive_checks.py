"""Whether an archive makes sense. Nothing gets past `read_archive` that the app could not open."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import IO

from companion.engine.chance import Seed
from companion.engine.corrections import correction_prompts
from companion.engine.errors import Impossible, Malformed, Refusal, require
from companion.engine.events import read_event
from companion.engine.frames import frame, offered, questions
from companion.engine.game import AnyGame
from companion.engine.messages import Message, message
from companion.engine.model import REFEREE, TABLE
from companion.engine.moves import Query
from companion.engine.names import name_key, quoted
from companion.engine.play import play
from companion.engine.soundness import check_state
from companion.games import GAMES
from companion.storage import settings
from companion.storage.exchange.archive_format import Archive, GameEntry, StepEntry, read_shapes
from companion.storage.journal.journal import results_of, status_of


def read_archive(source: bytes | IO[bytes]) -> Archive:
    """It takes a while for a large one, so the app calls it in a thread."""
    archive = read_shapes(source)
    ids = [any_id for person in archive.people for any_id in (person.id, *person.aliases)]
    _once_each(ids, message("The archive has two people with the id {value}."))
    _once_each(
        (name_key(person.name) for person in archive.people), message("The archive has two people called {value}.")
    )
    if settings.LOCAL in archive.settings:
        raise Malformed(message("The archive holds a referee's key, which Companion never exports or imports."))
    people, game_ids = {person.id for person in archive.people}, []
    _once_each((night.id for night in archive.nights), message("The archive has two nights with the id {value}."))
    for night in archive.nights:
        if not {guest.person_id for guest in night.guests} <= people:
            raise Malformed(message("The archive's night {code} has a guest who is not in it.", code=night.code))
    nights = {None, *(night.id for night in archive.nights)}
    for game in archive.games:
        game_ids.append(game.id)
        try:
            require(game.night_id in nights, message("its night is not in the archive."))
            _check_game(game, people)
        except Refusal as refusal:
            raise Malformed(
                message("The archive's game {code} cannot be used: {reason}", code=game.code, reason=refusal.reason)
            ) from None
    _once_each(game_ids, message("The archive has two games with the id {value}."))
    return archive


def _once_each(values: Iterable[Hashable], complaint: Message) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise Malformed(complaint.given({"value": quoted(value)}))
        seen.add(value)


def _check_game(entry: GameEntry, people: set[str]) -> None:
    rules = GAMES.get(entry.rule_set)
    if rules is None or any(step.version > rules.version for step in entry.steps):
        raise Refusal(
            message(
                "this Companion does not know its rules, {rule_set}. A newer one may.", rule_set=quoted(entry.rule_set)
            )
        )
    for number, seat in enumerate(entry.seats, 1):
        if seat.player != f"p{number}" or seat.person_id not in people:
            raise Refusal(message("seat {number} is out of order, or its person is not in the archive.", number=number))
    for number, step in enumerate(entry.steps):
        # A parent that always comes earlier rules out a cycle.
        if step.number != number or not (step.parent is None if number == 0 else step.parent in range(number)):
            raise Refusal(
                message("step {number} is out of order, or its parent is not an earlier step.", number=number)
            )
    if entry.head >= len(entry.steps):
        raise Refusal(message("its head, step {head}, is missing.", head=entry.head))
    own_titles = set()
    for step in entry.steps:
        try:
            own_titles.add(_try_out(entry, step).own_title)
        except Impossible as fault:
            raise Refusal(
                message(
                    "the state of step {number} is impossible, since {reason}.",
                    number=step.number,
                    reason=fault.args[0],
                )
            ) from None
        except Exception:
            # The rules trust their state, so one that was tampered with can fail in any way.
            raise Refusal(
                message("the state or the events of step {number} do not load.", number=step.number)
            ) from None
    require(len(own_titles) == 1, message("its name changes from one step to another."))
    head = entry.state(entry.head)
    if entry.status != status_of(head):
        raise Refusal(
            message("it is marked {marked}, but its head is {actual}.", marked=entry.status, actual=status_of(head))
        )
    _once_each(
        (seat.person_id for seat in entry.seats[: len(head.players)]), message("two seats hold the person {value}.")
    )


def _try_out(entry: GameEntry, step: StepEntry) -> AnyGame:
    """Do with a step what the table, the replay and the statistics will."""
    game = entry.state(step.number)
    if not game.players or set(game.players) != {seat.player for seat in entry.seats[: len(game.players)]}:
        raise Impossible(message("its players are not those in the game's seats"))
    check_state(game)
    results_of(game)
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
    return game


def _try_answers(game: AnyGame, seeds: list[Seed]) -> None:
    if not game.over and game.turn and game.players[game.turn].out:
        raise Impossible(message("it is the turn of a player who is out"))
    prompts = offered(game, questions(game))
    if not game.over and all(answer.refusal for prompt in prompts for answer in prompt.answers):
        raise Impossible(message("the game is not over and nobody can move"))
    for prompt in prompts:
        for answer in () if prompt.aside else prompt.answers:
            if not isinstance(answer.move, Query):
                with suppress(Refusal):
                    after = play(game, answer.move, seeds).game
                    frame(after, REFEREE, questions(after))
