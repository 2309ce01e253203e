"""The base of all typed data, and the field types that moves and options share."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    SerializationInfo,
    ValidationError,
    ValidationInfo,
)

from companion.engine.errors import Malformed, Refusal
from companion.engine.messages import Text, message
from companion.engine.names import clean_name, name_key, quoted
from companion.engine.validation import fault_in_words

# Marks for the fields of a state. They cost nothing in play: only `soundness.check_state` looks at them.
IS_PLAYER = "a player's id"
NEVER_NEGATIVE = "never negative"

PlayerId: TypeAlias = Annotated[str, IS_PLAYER]
Natural: TypeAlias = Annotated[int, NEVER_NEGATIVE]
Names: TypeAlias = Mapping[PlayerId, str]
Json: TypeAlias = dict[str, Any]

# A viewer, or the maker of a move, is one of these two or a player's id.
Viewer: TypeAlias = str
REFEREE: Viewer = "referee"
TABLE: Viewer = "table"

LARGEST_FIGURE = 99_999
LARGEST_SUM = 10**15


class Model(BaseModel):
    # Built on first use, so that starting one game does not pay for all the others.
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True, populate_by_name=False)


def find_player(names: Names, name: str) -> PlayerId | None:
    for player, known in names.items():
        if known == name:
            return player
    key = name_key(name)
    return next((player for player, known in names.items() if name_key(known) == key), None)


def _to_id(name: str, info: ValidationInfo) -> PlayerId:
    if info.context is None:
        return name
    player = find_player(info.context, name)
    if player is None:
        raise Refusal(message("Nobody called {name} is at this table.", name=quoted(name)))
    return player


def _to_name(player: PlayerId, info: SerializationInfo) -> str:
    return player if info.context is None else str(info.context[player])


# An id inside the engine and the journal; a name in what `read` takes and `Move.spoken` gives.
Seated = Annotated[PlayerId, AfterValidator(_to_id), PlainSerializer(_to_name, return_type=str)]
Name = Annotated[str, AfterValidator(clean_name)]
Figure = Annotated[int, Field(ge=-LARGEST_FIGURE, le=LARGEST_FIGURE)]
Count = Annotated[int, Field(ge=0, le=LARGEST_FIGURE)]
Sum = Annotated[int, Field(ge=-LARGEST_SUM, le=LARGEST_SUM)]

M = TypeVar("M", bound=BaseModel)


def read(shape: type[M], data: object, what: Text, names: Names | None = None) -> M:
    """Turn outside data into a model, with names as ids, or say in one line what is wrong with it."""
    try:
        return shape.model_validate_json(json.dumps(data), context=names)
    except ValidationError as error:
        raise Malformed(fault_in_words(error, what)) from None
    except RecursionError:
        raise Malformed(message("{what} is nested too deeply.", what=what)) from None


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Malformed(f"This is not JSON: {error.msg.lower()} at column {error.colno}.") from None
    except (ValueError, RecursionError):
        raise Malformed("This is not JSON that can be read: it is too deep, too long or not UTF-8.") from None
