"""A move: its fields, whose it is, when it is allowed and what it does."""

from typing import Any, ClassVar

from companion.engine.messages import Text, message
from companion.engine.model import Json, Model, Names, PlayerId


class Move(Model):
    """Each game's moves narrow `game` to that game's class."""

    do: ClassVar[str]
    # What the undo button calls it.
    noun: ClassVar[Text] = ""
    # Most moves are refused once the game is over.
    after_the_end: ClassVar[bool] = False
    # What a phone is told if its move arrives after the question has closed.
    too_late: ClassVar[Text] = message("Too late: the game had moved on, so that did not count.")

    def owner(self, game: Any) -> PlayerId | None:
        """The player whose move this is, or None if only the referee may make it."""
        return None

    def open_to(self, game: Any, player: PlayerId) -> bool:
        """May this player make it from their seat?"""
        return self.owner(game) == player

    def sent_by(self, game: Any, player: PlayerId) -> "Move":
        """The move that counts when a seat sends this one, such as the same with its player's name on it."""
        return self

    def hidden(self, game: Any) -> bool:
        """Is it a secret that this move was made at all?"""
        return False

    def private(self, game: Any) -> bool:
        """Would it tell a host who plays a secret, just to see it accepted or refused? This must rest on no secret."""
        return False

    def check(self, game: Any) -> None:
        """Raise a Refusal if the rules forbid it. This decides both what is offered and what is accepted."""

    def apply(self, game: Any) -> None:
        """Change the game, which is a copy. It has been checked."""
        raise NotImplementedError

    def spoken(self, names: Names | None) -> Json:
        """As JSON: with names as in a script, or with ids for the journal if `names` is None."""
        fields = self.model_dump(mode="json", by_alias=True, exclude_unset=True, context=names)
        return {"do": self.do, **fields}


class Query(Move):
    """A question to the app: answered to its asker, and never stored."""

    def reply(self, game: Any) -> Text:
        raise NotImplementedError
