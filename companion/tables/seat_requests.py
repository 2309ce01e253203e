"""The phones that wait for the referee to let them in, and those that have been let in. None of it is stored."""

from collections import UserDict
from collections.abc import Container, Sized

from companion.engine.errors import require
from companion.engine.messages import message
from companion.engine.model import PlayerId

MOST_WAITING = 24


def require_room(waiting: Sized) -> None:
    require(len(waiting) < MOST_WAITING, message("Too many phones are waiting for the referee. Try again in a moment."))


class SeatRequests(UserDict[str, PlayerId]):
    """The seat that each waiting phone asks for, by the ticket that the phone holds."""

    def __init__(self) -> None:
        super().__init__()
        self.granted: dict[str, str] = {}  # the seat's token, by ticket

    def asked_for(self, ticket: str) -> PlayerId:
        require(ticket in self, message("That phone is no longer waiting."))
        return self[ticket]

    def keep_only(self, seats: Container[PlayerId]) -> None:
        self.data = {ticket: player for ticket, player in self.data.items() if player in seats}
