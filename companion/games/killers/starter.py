"""The starter pack's words in each viewer's language. Games, moves and files keep its English."""

import json
from collections.abc import Collection, Iterator
from functools import cache
from typing import IO, TypeVar

from companion.engine.language import Language
from companion.engine.messages import Message, Text
from companion.games.killers.pack import Pack, Printed, starter_pack

P = TypeVar("P", bound=Printed)

_CONTEXT = "starter pack"


def _texts(pack: Pack) -> Iterator[tuple[str, str]]:
    """Each with a note for its translator."""
    yield pack.name, "The name of the app's own pack of cards for Killers."
    yield pack.note, "Under the pack's name."
    for killer in pack.killers:
        yield (
            killer.name,
            "A comic horror villain. Invent freely, and keep it short and fit for any place in a sentence.",
        )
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


def texts_of_starter() -> Collection[str]:
    return _messages().keys()


def worded(text: str, starter: bool) -> Text:
    """A name or a text of a card. It is somebody's own unless the card is from the starter pack."""
    return _messages().get(text, text) if starter else text


def translated(printed: P, language: Language) -> P:
    """The starter pack or one of its cards, with plain text in that language."""
    texts = {field: value for field, value in printed if isinstance(value, str) and value in _messages()}
    return printed.model_copy(update={field: _messages()[text].words(language) for field, text in texts.items()})


def starter_pack_in(language: Language) -> Pack:
    """To be read, or to be copied. The words of a copy are its owner's."""
    pack = translated(starter_pack(), language)
    cards = {kind: [translated(card, language) for card in getattr(pack, kind)] for kind in ("killers", "events")}
    return pack.model_copy(update=cards)
