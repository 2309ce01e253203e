"""The ways a move is turned down. Each message is one line in the table's words, fit to show."""


class Refusal(Exception):
    """The rules say no."""


class Malformed(Refusal):
    """It is not a move or a set-up at all."""


class Forbidden(Refusal):
    """It is somebody else's move."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Refusal(reason)


class Impossible(Exception):
    """No play leads to this state. The text is a clause that says why."""
