"""A screen's move names the prompt that it answers, so that a double tap or a late one is refused.

A prompt's id is its slot and a count, such as "order:p2#3". It lasts while the prompt is open, whatever others answer,
and is never used again.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from companion.engine.prompts import Prompt

# The count for each slot.
PromptIds = dict[str, int]

# The slot of the undo and redo buttons, which any move makes stale.
REWIND = "rewind"
_TAKEN_BACK = "taken back: {}"


def question_id(ids: PromptIds, slot: str) -> str:
    return f"{slot}#{ids.get(slot, 0)}"


def slot_of(question: str) -> str:
    return question.rpartition("#")[0]


def numbered(prompts: Iterable[Prompt], ids: PromptIds) -> list[Prompt]:
    return [prompt if prompt.standing else replace(prompt, id=question_id(ids, prompt.slot)) for prompt in prompts]


def moved_on(ids: PromptIds, before: Sequence[Prompt], after: Sequence[Prompt], answered: Iterable[str]) -> PromptIds:
    """Each slot counts by itself, so that an id tells nobody what others have done."""
    opened = {prompt.slot for prompt in after if not prompt.standing} - {prompt.slot for prompt in before}
    return ids | {slot: ids.get(slot, 0) + 1 for slot in sorted({*opened, *answered})}


def with_taken_back(ids: PromptIds, slots: Iterable[str]) -> PromptIds:
    """Note that an undo has cost these questions their answers. The note holds for as long as the question's id."""
    return ids | {_TAKEN_BACK.format(slot): ids[slot] for slot in slots}


def is_taken_back(ids: PromptIds, slot: str) -> bool:
    return ids.get(_TAKEN_BACK.format(slot)) == ids.get(slot, 0)
