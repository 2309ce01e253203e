"""What pydantic finds wrong with outside data, as one line in the reader's language."""

import json

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from companion.engine.messages import Message, Part, Text, listed, message, plural
from companion.engine.names import quoted

# Each has pydantic's own English.
_REASONS = {
    # Translators: This and the next few are the {reason} in "{what}: {field} is {value}, but {reason}."
    "int_type": message("should be a valid integer"),
    "string_type": message("should be a valid string"),
    "bool_type": message("should be a valid boolean"),
    "list_type": message("should be a valid array"),
    "dict_type": message("should be an object"),
    "model_type": message("should be an object"),
    "greater_than_equal": message("should be greater than or equal to {ge}"),
    "less_than_equal": message("should be less than or equal to {le}"),
}


def fault_in_words(error: ValidationError, what: Text) -> Message:
    first = error.errors()[0]
    parts: dict[str, Part] = {"what": what, "field": quoted(".".join(str(part) for part in first["loc"]))}
    if first["type"] == "missing":
        # Translators: {what} is "The pack", "The set-up" or the like, and {field} is a key of a file, in quotes.
        return message("{what} needs {field}.").given(parts)
    if first["type"] == "extra_forbidden":
        return message("{what} takes no {field}.").given(parts)
    english = first["msg"].removeprefix("Value error, ").removeprefix("Input ").rstrip(".")
    if first["loc"]:
        english = english[0].lower() + english[1:]
    reason = _reason(first)
    # A fault that has no message here, or that pydantic has reworded, is told in pydantic's words.
    parts["reason"] = reason if reason is not None and str(reason) == english else english
    if not first["loc"]:
        return message("{what}: {reason}.").given(parts)
    if isinstance(given := first["input"], str):
        return message("{what}: {field} is the text {value}, but {reason}.", value=quoted(given)).given(parts)
    shown = quoted(json.dumps(given, default=str))[1:-1]
    return message("{what}: {field} is {value}, but {reason}.", value=shown).given(parts)


def _reason(fault: ErrorDetails) -> Text | None:
    kind, limits = fault["type"], fault.get("ctx", {})
    if kind == "value_error":
        return next((said for said in limits["error"].args if isinstance(said, Message)), None)
    if kind == "literal_error":
        return message(
            "should be {choices}", choices=listed(limits["expected"].replace(" or ", ", ").split(", "), "or")
        )
    if kind == "string_too_long":
        return plural(
            "string should have at most {count} character",
            "string should have at most {count} characters",
            limits["max_length"],
        )
    if kind == "too_long":
        return plural(
            "list should have at most {count} item after validation, not {length}",
            "list should have at most {count} items after validation, not {length}",
            limits["max_length"],
            length=str(limits["actual_length"]),
        )
    if kind == "too_short":
        return plural(
            "list should have at least {count} item after validation, not {length}",
            "list should have at least {count} items after validation, not {length}",
            limits["min_length"],
            length=limits["actual_length"],
        )
    return _REASONS[kind].given(limits) if kind in _REASONS else None
