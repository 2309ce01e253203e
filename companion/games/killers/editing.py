"""Changes to a pack. Each gives a new pack, checked as a whole."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any

from companion.engine.errors import require
from companion.engine.messages import message
from companion.engine.model import read
from companion.engine.names import LONGEST_NAME, name_key, quoted
from companion.games.killers.pack import MOST_BUTTONS, MOST_CARDS, Card, KillerCard, Pack


def changed(pack: Pack, **fields: Any) -> Pack:
    return read(Pack, pack.model_dump() | fields, message("The pack"))


def swapped(pack: Pack, old: Card | None, new: Card | None) -> Pack:
    """Without `old` it adds a card, and without `new` it removes one."""
    field = "killers" if isinstance(old or new, KillerCard) else "events"
    cards: list[Card | None] = list(getattr(pack, field))
    if old is None:
        require(len(cards) < MOST_CARDS, message("A pack holds at most {most} of these.", most=MOST_CARDS))
        cards.append(new)
    else:
        stale = message("{name} has just been changed on another screen. Open it again.", name=quoted(old.name))
        require(old in cards, stale)
        cards[cards.index(old)] = new
    return changed(pack, **{field: [card.model_dump() for card in cards if card]})


def merged(pack: Pack, killers: Sequence[KillerCard], buttons: Sequence[str]) -> Pack:
    """With a game's killers and buttons. A namesake with other figures is kept too, under a number."""
    cards = {name_key(card.name): card for card in pack.killers}
    for killer in killers:
        for name in _numbered(killer.name):
            known = cards.get(name_key(name), killer.model_copy(update={"name": name}))
            if (known.health, known.attack, known.block) == (killer.health, killer.attack, killer.block):
                words = {"skill": known.skill or killer.skill, "effects": killer.effects or known.effects}
                cards[name_key(name)] = known.model_copy(update=words)
                break
    full = message("A pack holds at most {most} killers. Keep these as a new one.", most=MOST_CARDS)
    require(len(cards) <= MOST_CARDS, full)
    new = [button for button in buttons if button not in pack.buttons]
    # Past the limit, the buttons that this game did not have make way.
    spare = [button for button in pack.buttons if button not in buttons][MOST_BUTTONS - len(buttons) :]
    kept = [button for button in pack.buttons if button not in spare]
    return pack.model_copy(update={"killers": list(cards.values()), "buttons": new + kept})


def free_name(name: str, taken: Iterable[str]) -> str:
    keys = set(map(name_key, taken))
    return next(other for other in _numbered(name) if name_key(other) not in keys)


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name[: LONGEST_NAME - 5].rstrip()} {number}" for number in count(2))
