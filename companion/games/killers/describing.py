"""A killer in words, for the questions and the board."""

from companion.engine.messages import Phrase, joined, message
from companion.games.killers.pack import KillerCard
from companion.games.killers.state import Killer


def figures(card: KillerCard) -> Phrase:
    said = message("Health {health}, attack {attack}, block {block}.")
    return joined([said.given(dict(card)), card.skill or card.effects])


def ailments(killer: Killer) -> Phrase:
    meanings = {
        "bleeding": message("Bleeding: loses {damage} health a turn.", damage=killer.bleeding),
        "maimed": message("Maimed: cannot attack or block."),
        "charmed": message("Charmed: cannot hurt {charmer}.", charmer=killer.charmed_by or ""),
    }
    return joined(meanings[status] for status in killer.statuses)
