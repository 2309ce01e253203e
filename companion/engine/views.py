"""A game as one viewer sees it. Boards read its fields, and the API sends it as JSON with names in place of ids."""

from collections.abc import Mapping
from typing import Any, Self

from companion.engine.model import Model, Seated


class Shown(Model):
    """Any part of a view. A player is a `Seated` id, and text is a `Phrase`."""

    @classmethod
    def of(cls, source: object, /, **fields: Any) -> Self:
        """With these fields, and the others as `source` has them under the same names."""
        return cls(**{name: getattr(source, name) for name in cls.model_fields if name not in fields}, **fields)


class View(Shown):
    """Each game narrows `players` to its own figures, and adds its other keys."""

    players: Mapping[Seated, Any]
