"""What Munchkin asks, and of whom."""

from collections.abc import Iterator

from companion.engine.prompts import Prompt
from companion.games.munchkin.prompts import phone, referee
from companion.games.munchkin.prompts.extras import Extras
from companion.games.munchkin.state import Dungeon


def open_prompts(game: Dungeon) -> Iterator[Prompt]:
    return prompts_with(game, Extras())


def prompts_with(game: Dungeon, extras: Extras) -> Iterator[Prompt]:
    yield from referee.prompts(game, extras)
    for player in game.still_in:
        yield from phone.prompts(game, player, extras)
