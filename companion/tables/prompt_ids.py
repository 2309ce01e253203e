"""One tap, one move. A question's id lasts while it is open, whatever others answer, and is never used again."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from companion.engine.prompts import Prompt

# The slot of the undo and redo buttons, which any move makes stale.
REWIND = "rewind"
_TAKEN_BACK = "taken back: {}"


def question_id(serials: dict[str, int], slot: str) -> str:
    return f"{slot}#{serials.get(slot, 0)}"


def slot_of(question: str) -> str:
    return question.rpartition("#")[0]


def numbered(prompts: Iterable[Prompt], serials: dict[str, int]) -> list[Prompt]:
    return [prompt if prompt.standing else replace(prompt, id=question_id(serials, prompt.slot)) for prompt in prompts]


def moved_on(
    serials: dict[str, int], before: Sequence[Prompt], after: Sequence[Prompt], answered: Iterable[str]
) -> dict[str, int]:
    """Each slot counts by itself, so that an id tells nobody what others have done."""
    opened = {prompt.slot for prompt in after if not prompt.standing} - {prompt.slot for prompt in before}
    return serials | {slot: serials.get(slot, 0) + 1 for slot in sorted({*opened, *answered})}


def with_taken_back(serials: dict[str, int], slots: Iterable[str]) -> dict[str, int]:
    """Note that an undo has cost these questions their answers. The note holds for as long as the question's id."""
    return serials | {_TAKEN_BACK.format(slot): serials[slot] for slot in slots}


def is_taken_back(serials: dict[str, int], slot: str) -> bool:
    return serials.get(_TAKEN_BACK.format(slot)) == serials.get(slot, 0)
