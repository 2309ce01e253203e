"""The starter pack's words in each viewer's language. Games, moves and files keep its English."""

import json
from collections.abc import Iterator
from functools import cache
from typing import IO

from companion.engine.messages import Message, Text, in_words
from companion.engine.language import Language
from companion.games.killers.pack import Pack, starter_pack

_CONTEXT = "starter pack"


def _texts(pack: Pack) -> Iterator[tuple[str, str]]:
    """Each with a note for its translator."""
    yield pack.name, "The name of the app's own pack of cards for Killers."
    yield pack.note, "Under the pack's name."
    for killer in pack.killers:
        yield killer.name, "A comic horror villain. Invent freely. Keep it short, and fit to stand anywhere in a sentence."
        yield killer.skill, f"The skill of {killer.name}."
    for card in pack.events:
        yield card.name, "An event card: a cliché of horror films."
        yield card.text, f"On the card {card.name}."


def extract(file: IO[bytes], *_: object, **__: object) -> Iterator[tuple[int, str, tuple[str, str], list[str]]]:
    """Babel's extractor for the pack's file. See babel.cfg."""
    content = file.read().decode()
    for text, note in _texts(Pack.model_validate_json(content)):
        line = content.partition(json.dumps(text, ensure_ascii=False))[0].count("\n") + 1
        yield line, "pgettext", (_CONTEXT, text), [note]


@cache
def _messages() -> dict[str, Message]:
    return {text: Message(text, None, _CONTEXT, {}) for text, _ in _texts(starter_pack())}


def is_starters(text: str) -> bool:
    return text in _messages()


def worded(text: str, starter: bool) -> Text:
    """A name or a text of a card. It is somebody's own unless the card is from the starter pack."""
    return _messages().get(text, text) if starter else text


def starter_pack_in(language: Language) -> Pack:
    """To be copied and edited. From then on its words are its owner's."""
    pack = starter_pack().model_dump()
    for printed in (pack, *pack["killers"], *pack["events"]):
        for field in printed.keys() & {"name", "note", "skill", "text"}:
            printed[field] = in_words(worded(printed[field], starter=True), language)
    return Pack.model_validate(pack)
