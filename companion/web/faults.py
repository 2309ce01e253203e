"""How each kind of refusal is said in HTTP."""

from companion.engine.errors import Forbidden, Malformed, Refusal
from companion.storage.database import StorageFault
from companion.tables.guesses import TooMany
from companion.tables.room import NoSuchTable


class Unknown(Refusal):
    """The key or token is wrong or missing."""


class TooSlow(Refusal):
    pass


class TooLarge(Refusal):
    pass


_STATUSES: dict[type[Refusal], int] = {
    Unknown: 401,
    Forbidden: 403,
    NoSuchTable: 404,
    TooSlow: 408,
    TooLarge: 413,
    Malformed: 422,
    TooMany: 429,
    StorageFault: 503,
}


def status_of(refusal: Refusal) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), 409)


def headers_of(refusal: Refusal) -> dict[str, str]:
    if isinstance(refusal, TooMany):
        return {"Retry-After": str(refusal.seconds)}
    return {"WWW-Authenticate": "Bearer"} if isinstance(refusal, Unknown) else {}
