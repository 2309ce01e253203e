"""A killer in words, for the questions and the board."""

from companion.engine.messages import Phrase, joined, message
from companion.games.killers.effect_words import effects_in_words
from companion.games.killers.pack import KillerCard
from companion.games.killers.state import Arena, Killer


def figures(game: Arena, card: KillerCard) -> Phrase:
    said = message("Health {health}, attack {attack}, block {block}.")
    return joined([said.given(dict(card)), game.printed(card.skill) or effects_in_words(card.effects)])


def ailments(game: Arena, killer: Killer) -> Phrase:
    charmer = game.called(game.killers[killer.charmed_by]) if killer.charmed_by else ""
    meanings = {
        "bleeding": message("Bleeding: loses {damage} health a turn.", damage=killer.bleeding),
        "maimed": message("Maimed: cannot attack or block."),
        "charmed": message("Charmed: cannot hurt {charmer}.", charmer=charmer),
    }
    return joined(meanings[status] for status in killer.statuses)
