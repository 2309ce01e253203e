"""Chance is asked for: the rules stop with requests, and the table answers them."""

import hashlib
import hmac
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Literal, TypeAlias

from companion.engine.events import Event
from companion.engine.messages import Message, Phrase, Text, message, number
from companion.engine.model import Model, Names, PlayerId

Device = Literal["coin", "spinner", "die"]
Value: TypeAlias = int | str

# How long a coin, spinner or die is in the air.
SHOW_SECONDS = 1.5

FACES: dict[Device, Sequence[Value]] = {"coin": ("life", "death"), "spinner": range(1, 11), "die": range(1, 7)}
SIDES = {"life": message("Life"), "death": message("Death")}
VERBS: dict[Device, Phrase] = {"coin": message("Flip"), "spinner": message("Spin"), "die": message("Roll")}
_SOURCES = {
    "coin": (message("a real coin"), message("flipped by the app")),
    "spinner": (message("a real spinner"), message("spun by the app")),
    "die": (message("a real die"), message("rolled by the app")),
}


def face_words(value: Value) -> Phrase:
    return SIDES[value] if isinstance(value, str) else number(value)


@dataclass(frozen=True)
class Request:
    device: Device | Literal["card"]
    # These four make the label, which no two draws of one game may share, and which should not
    # depend on a choice that could be undone and made differently for a second try.
    purpose: str
    round: int
    by: PlayerId | None = None
    attempt: int = 1

    question: Text = ""  # "Special Standoff"
    hint: Text = ""  # what is at stake
    # For a coin: whom Life favours, and whom Death.
    favours: tuple[PlayerId, PlayerId] | None = None
    # Where only the outcome matters, a real spinner is asked only that: the faces that succeed, or who is highest.
    succeeds: Sequence[int] = ()
    highest: bool = False
    # Only `by` and the manager learn the result. Without `by`, only the manager does.
    secret: bool = False
    # On a guided table it is drawn with the move that led to it, without a tap of its own.
    follows: bool = False
    # A card is one of this many, numbered from 1. The app always draws it at once.
    cards: int = 0

    @property
    def label(self) -> str:
        return f"{self.purpose}/{self.round}/{self.by or '-'}/{self.attempt}"

    @property
    def audience(self) -> list[PlayerId] | None:
        if not self.secret:
            return None
        return [self.by] if self.by else []

    @property
    def faces(self) -> Sequence[Value]:
        return range(1, self.cards + 1) if self.device == "card" else FACES[self.device]


def fair_index(seed: bytes, label: str, sides: int) -> int:
    """A number from 0 to sides - 1 that the seed and the label fix, with no modulo bias."""
    limit = 2**64 - 2**64 % sides
    digests = (hmac.digest(seed, f"{label}#{retry}".encode(), "sha256") for retry in count())
    numbers = (int.from_bytes(digest[:8], "big") for digest in digests)
    return next(number for number in numbers if number < limit) % sides


def seed_hash(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


@dataclass(frozen=True)
class Seed:
    value: bytes
    # A seed that has been shown keeps the labels that were drawn from it, so they come out the same again.
    labels: frozenset[str] = frozenset()

    @classmethod
    def fresh(cls) -> "Seed":
        return cls(secrets.token_bytes(32))


def draw(seeds: Sequence[Seed], request: Request) -> tuple[Value, int]:
    """The result, and the number (from 1) of the seed that gave it."""
    number = next((n for n, seed in enumerate(seeds, 1) if request.label in seed.labels), len(seeds))
    return request.faces[fair_index(seeds[number - 1].value, request.label, len(request.faces))], number


class Chanced(Event):
    kind, tone = "chance", "log"
    reveals = True
    device: Device | Literal["card"]
    label: str
    by: PlayerId | None = None
    value: Value | None = None  # None if the table told only the outcome
    succeeded: bool | None = None
    seed: int | None = None  # None for a real coin, spinner or die; 0 for a free spin, which is never stored
    sides: int
    wave: int = 0  # draws of one move that were open together share it
    favours: list[PlayerId] = []  # for a coin: whom Life favoured, and whom Death

    def sentence(self, names: Names) -> Message:
        if self.device == "card":
            return message("The app draws card {value} of {sides}.")
        if self.device == "coin":
            said = message("The coin shows {face} ({source}).", face=SIDES[str(self.value)])
        elif self.device == "spinner":
            said = message("{who} spins {value} ({source}).")
            outcomes = message("{who} loses the spin ({source})."), message("{who} wins the spin ({source}).")
        else:
            said = message("{who} rolls {value} ({source}).")
            outcomes = message("{who} loses the roll ({source})."), message("{who} wins the roll ({source}).")
        if self.value is None:
            said = outcomes[bool(self.succeeded)]
        who = names[self.by] if self.by else message("The table")
        return said.given({"who": who, "source": _SOURCES[self.device][bool(self.seed)]})


class Contest(Model):
    """A spin-off or roll-off. The highest number takes it, and only those tied for highest go again."""

    players: list[PlayerId]
    device: Device = "spinner"
    attempt: int = 1
    values: dict[PlayerId, int] = {}

    def requests(self, purpose: str, round: int, question: Text, hint: Text = "") -> list[Request]:
        again = self.attempt > 1
        hint = message("A tie: those on top go again.") if again else hint
        return [
            Request(self.device, purpose, round, player, self.attempt, question, hint, highest=True, follows=again)
            for player in self.players
            if player not in self.values
        ]

    def record(self, player: PlayerId | None, value: Value) -> PlayerId | None:
        """Note one result, and give the winner once there is one."""
        assert player is not None
        self.values[player] = int(value)
        return self._winner()

    def drop(self, player: PlayerId) -> PlayerId | None:
        """Take out a player who has left the game, and give the winner if that decides it."""
        self.players = [other for other in self.players if other != player]
        self.values.pop(player, None)
        return self.players[0] if len(self.players) == 1 else self._winner()

    def _winner(self) -> PlayerId | None:
        if not self.players or len(self.values) < len(self.players):
            return None
        top = [player for player in self.players if self.values[player] == max(self.values.values())]
        if len(top) == 1:
            return top[0]
        self.players, self.values, self.attempt = top, {}, self.attempt + 1
        return None
