"""The words for a killer's figures and statuses, which several parts of the game and its screens use."""

from companion.engine.messages import Message, Phrase, message, plural
from companion.games.killers.notation import Condition

# Those that the referee can correct.
KILLERS_FIGURES = {
    "health": message("health"),
    "events": message("event cards"),
    "attack": message("attack"),
    "block": message("block"),
}
CONDITION_NAMES: dict[Condition, Message] = {
    "bleeding": message("bleeding"),
    "maimed": message("maimed"),
    "charmed": message("charmed"),
    "blocking": message("blocking"),
}


def killers(count: int) -> Phrase:
    return plural("{count} killer", "{count} killers", count)


def cards(count: int) -> Phrase:
    return plural("{count} card", "{count} cards", count)


def event_cards(count: int) -> Phrase:
    return plural("{count} event card", "{count} event cards", count)


def buttons(count: int) -> Phrase:
    return plural("{count} button", "{count} buttons", count)
