"""What a move, an undo or a redo changes. It is worked out whole, before any of it is saved or shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.engine.chance import Chanced, Seed
from companion.engine.events import Event
from companion.engine.frames import answered_by, questions
from companion.engine.game import AnyGame
from companion.engine.messages import Message
from companion.engine.model import Viewer
from companion.engine.moves import Move
from companion.engine.play import play
from companion.storage.journal import journal
from companion.storage.journal.journal import Change, Saved
from companion.tables.notices import with_notice
from companion.tables.position import FreeDraws, Position
from companion.tables.prompt_ids import REWIND, moved_on, with_taken_back
from companion.tables.rewinding import Rewound


@dataclass(frozen=True)
class Update:
    change: Change  # to save
    position: Position  # to show once it is saved
    events: Sequence[Event] = ()


def after_move(saved: Saved, before: Position, actor: Viewer, move: Move, seeds: Sequence[Seed]) -> Update:
    played = play(before.game, move, seeds)
    game, hidden, answered = played.game, move.hidden(before.game), answered_by(before.game, before.asked, move)
    step = journal.new_step(
        saved.row.id,
        saved.steps,
        played,
        actor,
        move.spoken(None),
        parent=saved.head.number,
        answered=answered,
        hidden=hidden,
        # The undo button is in sight of the table, so after a hidden move it goes on naming the last that was seen.
        owner=saved.head.owner if hidden else move.owner(before.game),
        noun=saved.head.noun if hidden else _noun_id(move),
    )
    seen = not hidden or any(event.audience is None for event in played.events)
    position = _next_position(before, game, answered, seen)
    joined = [player for player in game.players if player not in before.game.players]
    # A newcomer may be given the id of someone whose joining was undone.
    notices = [notice for notice in saved.row.notices if notice.get("player") not in joined]
    # A correction to a finished game needs no new seed if it leaves the game over and draws nothing.
    reopened = before.game.over and (not game.over or any(isinstance(event, Chanced) for event in played.events))
    change = Change(game, step, None, position.prompt_ids, notices, joined, seeds if reopened else ())
    return Update(change, position, played.events)


def after_rewind(saved: Saved, before: Position, to: Rewound, seeds: Sequence[Seed]) -> Update:
    game, notices, first = journal.state_of(saved.row, to.head, saved.seats), saved.row.notices, to.crossed[0]
    if to.is_undo and to.was_seen:
        notices = with_notice(notices, saved.steps, "undone", first.owner, game.round, first.noun)
    position = _next_position(before, game, to.answered, True, to.answered_unseen if to.is_undo else ())
    reopened = before.game.over and not game.over
    change = Change(game, to.head, to.undone, position.prompt_ids, notices, seeds=seeds if reopened else ())
    return Update(change, position)


def _next_position(
    before: Position, game: AnyGame, answered: list[str], seen: bool, taken_back: Sequence[str] = ()
) -> Position:
    """A move that nobody has seen must change neither the undo button's id nor the news."""
    asked = questions(game)
    ids = moved_on(before.prompt_ids, before.asked, asked, [*answered, REWIND] if seen else answered)
    return Position(game, with_taken_back(ids, taken_back), asked, FreeDraws() if seen else before.free_draws)


def _noun_id(move: Move) -> str:
    return move.noun.id if isinstance(move.noun, Message) else str(move.noun) or move.do.replace("-", " ")
