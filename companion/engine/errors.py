"""The ways a move is turned down. Each reason is one line in the table's words, fit to show."""

from companion.engine.messages import Text


class Refusal(Exception):
    """The rules say no. `str` gives the reason in English, and a screen puts `reason` into its viewer's words."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason)
        self.reason = reason


class Malformed(Refusal):
    """It is not a move or a set-up at all."""


class Forbidden(Refusal):
    """It is somebody else's move."""


def require(condition: object, reason: Text) -> None:
    if not condition:
        raise Refusal(reason)


class Impossible(Exception):
    """No play leads to this state. The text is a clause that says why."""
