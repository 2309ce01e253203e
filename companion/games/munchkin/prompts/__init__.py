"""What Munchkin asks, and of whom."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Prompt
from companion.games.munchkin.prompts import more, play, sheet
from companion.games.munchkin.state import Dungeon


def open_prompts(game: Dungeon) -> Iterator[Prompt]:
    return prompts_with(game, lambda: play.fight(game, ()), lambda _: ())


def prompts_with(
    game: Dungeon, in_a_fight: Callable[[], Iterable[Prompt]], on_the_sheet: Callable[[PlayerId], Sequence[Answer]]
) -> Iterator[Prompt]:
    """Another set of Munchkin may have its own questions for a fight, and more answers on a character's sheet."""
    yield from play.aftermath(game)
    if game.combat is None:
        yield play.turn(game)
        yield from play.counters(game)
    elif game.combat.running:
        yield from play.running(game)
    else:
        yield from in_a_fight()
    for player in game.still_in:
        yield from sheet.sheet(game, player, on_the_sheet(player))
    yield from more.more(game)
