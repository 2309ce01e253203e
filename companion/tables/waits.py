"""Answers that must wait. The table keeps the time, so that no key, slow phone or late tap can cut it short."""

import time
from collections.abc import Iterable

from companion.engine.errors import Refusal
from companion.engine.game import AnyGame
from companion.engine.messages import message
from companion.engine.moves import Move
from companion.engine.prompts import Prompt, Wait


class Waits:
    def __init__(self) -> None:
        self._began: dict[tuple[str, Wait], float] = {}

    def follow(self, asked: Iterable[Prompt]) -> None:
        waiting = {(answer.move.do, answer.wait) for prompt in asked for answer in prompt.answers if answer.wait}
        self._began = {each: self._began.get(each, time.monotonic()) for each in waiting}

    def check(self, game: AnyGame, move: Move) -> None:
        for (do, wait), began in self._began.items():
            if do == move.do and time.monotonic() - began < wait.seconds:
                # If waiting would not help, the rules say why.
                move.check(game)
                raise Refusal(
                    message("Not yet: the table has {seconds} seconds after every change.", seconds=wait.seconds)
                )
