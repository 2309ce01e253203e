"""Where an undo or a redo leads."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlmodel import Session

from companion.engine.errors import Refusal
from companion.engine.events import read_event
from companion.engine.messages import message
from companion.engine.model import REFEREE
from companion.storage.journal import journal
from companion.storage.journal.journal import Saved
from models import Step


class Rewound(NamedTuple):
    head: Step
    undone: Step | None  # the step that redo would put back
    crossed: Sequence[Step]  # oldest first
    is_undo: bool

    @property
    def answered(self) -> list[str]:
        return [slot for step in self.crossed for slot in step.answered]

    @property
    def answered_unseen(self) -> list[str]:
        """Of those, the ones that players answered in secret, so that the referee cannot know to tell them."""
        return [slot for step in self.crossed if _is_unseen(step) for slot in step.answered]

    @property
    def was_seen(self) -> bool:
        """Did it draw or reveal something? That a secret spin was made is itself a secret."""
        events = (read_event(event) for step in self.crossed for event in step.events)
        return any(event.reveals and event.audience is None for event in events)


def back(session: Session, saved: Saved, as_named: bool) -> Rewound:
    """One step. A button names the last move that was seen, so `as_named` goes on until that one is undone."""
    head = saved.head
    crossed: list[Step] = []
    while head.parent is not None and (not crossed or (as_named and _is_unseen(crossed[0]))):
        crossed.insert(0, head)
        head = journal.step(session, saved.row.id, head.parent)
    if not crossed:
        raise Refusal(message("There is nothing to undo."))
    return Rewound(head, crossed[0], crossed, is_undo=True)


def forward(session: Session, saved: Saved, as_named: bool) -> Rewound:
    """One step, and `as_named` the unseen ones that were undone with it."""
    undone = saved.undone
    crossed: list[Step] = []
    while undone is not None and (not crossed or (as_named and _is_unseen(undone))):
        crossed.append(undone)
        undone = journal.undone_after(session, saved.row.id, undone.number)
    if not crossed:
        raise Refusal(message("There is nothing to redo."))
    return Rewound(crossed[-1], undone, crossed, is_undo=False)


def _is_unseen(step: Step) -> bool:
    """The referee has seen a hidden move that they entered themselves, and so can undo it by itself."""
    return step.hidden and step.actor != REFEREE
