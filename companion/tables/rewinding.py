"""Where an undo or a redo leads."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlmodel import Session

from companion.engine.errors import Refusal
from companion.engine.events import read_event
from companion.engine.model import REFEREE
from companion.storage.journal import journal
from companion.storage.journal.journal import Saved
from models import Step


class Rewound(NamedTuple):
    head: Step
    undone: Step | None  # the step that redo would put back
    crossed: Sequence[Step]  # oldest first

    @property
    def answered(self) -> list[str]:
        return [slot for step in self.crossed for slot in json.loads(step.answered)]

    @property
    def answered_unseen(self) -> list[str]:
        """Of those, the ones that players answered in secret, so that the referee cannot know to tell them."""
        return [slot for step in self.crossed if _is_unseen(step) for slot in json.loads(step.answered)]

    @property
    def was_seen(self) -> bool:
        """Did it draw or reveal something? That a secret spin was made is itself a secret."""
        events = (read_event(event) for step in self.crossed for event in json.loads(step.events))
        return any(event.reveals and event.audience is None for event in events)


def back(session: Session, saved: Saved, as_named: bool) -> Rewound:
    """One step. A button names the last move that was seen, so `as_named` goes on until that one is undone."""
    head = saved.head
    crossed: list[Step] = []
    while head.parent is not None and (not crossed or (as_named and _is_unseen(crossed[0]))):
        crossed.insert(0, head)
        head = journal.step(session, saved.row.id, head.parent)
    if not crossed:
        raise Refusal("There is nothing to undo.")
    return Rewound(head, crossed[0], crossed)


def forward(session: Session, saved: Saved, as_named: bool) -> Rewound:
    """One step, and `as_named` the unseen ones that were undone with it."""
    undone = saved.undone
    crossed: list[Step] = []
    while undone is not None and (not crossed or (as_named and _is_unseen(undone))):
        crossed.append(undone)
        undone = journal.undone_after(session, saved.row.id, undone.number)
    if not crossed:
        raise Refusal("There is nothing to redo.")
    return Rewound(crossed[-1], undone, crossed)


def _is_unseen(step: Step) -> bool:
    """A secret spin or a slip that the referee entered is theirs to take back by itself."""
    return step.hidden and step.actor != REFEREE
