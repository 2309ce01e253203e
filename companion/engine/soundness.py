"""Whether a state from outside, such as an archive's, could have come from play. The rules trust their state."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, get_args, get_origin

from pydantic import BaseModel

from companion.engine.errors import Impossible
from companion.engine.game import AnyGame
from companion.engine.messages import message
from companion.engine.model import IS_PLAYER, NEVER_NEGATIVE
from companion.engine.names import quoted

# Well within what SQLite can add up.
LARGEST_COUNT = 2**31


def check_state(game: AnyGame) -> None:
    for field, mark, value in _marked(game):
        if mark == IS_PLAYER and isinstance(value, str) and value not in game.players:
            raise Impossible(
                message("{field} names {value}, who is not at the table", field=quoted(field), value=quoted(value))
            )
        if mark == NEVER_NEGATIVE and isinstance(value, int) and not 0 <= value <= LARGEST_COUNT:
            raise Impossible(message("{field} is below 0 or far too large", field=quoted(field)))
    if game.seat_order not in ([], list(game.players)):
        raise Impossible(message("its order of seats is not that of its players"))
    if game.outcome and game.outcome.shared and game.outcome.winners:
        raise Impossible(message("it has winners, though its ending is shared by all"))
    game.check_sound()
    if game.over and any(abs(game.score(player) or 0) > LARGEST_COUNT for player in game.players):
        raise Impossible(message("a score is far too large"))


def _marked(model: BaseModel) -> Iterator[tuple[str, str, object]]:
    """Each value, however deep, whose type has a mark: its field's name, the mark and the value."""
    for field, annotation in _telling_fields(type(model)):
        # Most are None, 0 or empty, which no mark forbids.
        if (value := getattr(model, field)) or value == "":
            yield from _within(field, annotation, value)


def _within(field: str, annotation: Any, value: object) -> Iterator[tuple[str, str, object]]:
    origin, parts = get_origin(annotation), get_args(annotation)
    if isinstance(value, BaseModel):
        yield from _marked(value)
    elif origin is Annotated:
        yield from ((field, mark, value) for mark in parts[1:] if isinstance(mark, str))
        yield from _within(field, parts[0], value)
    elif origin is dict and isinstance(value, dict):
        for pair in value.items():
            yield from _within(field, tuple[parts], pair)  # type: ignore[valid-type]
    elif origin is list and isinstance(value, list):
        for item in value:
            yield from _within(field, parts[0], item)
    elif origin is tuple and isinstance(value, tuple):
        for part, item in zip(parts, value, strict=False):
            yield from _within(field, part, item)
    elif origin not in (dict, list, tuple) and value is not None:
        for choice in parts:  # of a union
            yield from _within(field, choice, value)


@cache
def _telling_fields(shape: type[BaseModel]) -> list[tuple[str, Any]]:
    """Only those that can hold a mark, so that a large pack of cards is not looked through at every step."""

    def can_hold(annotation: Any) -> bool:
        if isinstance(annotation, type) and issubclass(annotation, BaseModel):
            return bool(_telling_fields(annotation))
        return annotation in (IS_PLAYER, NEVER_NEGATIVE) or any(map(can_hold, get_args(annotation)))

    annotations = {name: field.rebuild_annotation() for name, field in shape.model_fields.items()}
    return [(name, annotation) for name, annotation in annotations.items() if can_hold(annotation)]
