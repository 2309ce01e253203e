"""Effects as a person reads them. In English that is their notation."""

from companion.engine.messages import Message, Phrase, Text, capitalised, in_context, joined, message, plural
from companion.games.killers.notation import Aim, Status, Step, Verb, parse

_AIMS: dict[Aim, Message] = {
    # Translators: These nine fill {aim} in every effect, so they cannot be inflected: "{aim}: 3 damage" will do.
    "self": in_context("aim of an effect", "self"),
    "target": in_context("aim of an effect", "target"),
    "second target": in_context("aim of an effect", "second target"),
    "third target": in_context("aim of an effect", "third target"),
    "others": in_context("aim of an effect", "others"),
    "rivals": in_context("aim of an effect", "rivals"),
    "everyone": in_context("aim of an effect", "everyone"),
    "weakest": in_context("aim of an effect", "weakest"),
    "strongest": in_context("aim of an effect", "strongest"),
}
_VERBS: dict[Verb, Message] = {
    # Translators: What a card does, in short. {aim} is "target", "self", "rivals" and so on, and is not inflected.
    "damage": message("damage {aim} by {amount}"),
    "heal": message("heal {aim} by {amount}"),
    "bleed": message("bleed {aim}"),
    "maim": message("maim {aim}"),
    "charm": message("charm {aim}"),
    # Translators: It ends all statuses.
    "cure": message("cure {aim}"),
    # Translators: The killer starts blocking.
    "shield": message("shield {aim}"),
}
_CURES: dict[Status, Message] = {
    "bleeding": message("cure {aim} of bleeding"),
    "maimed": message("cure {aim} of maimed"),
    "charmed": message("cure {aim} of charmed"),
}


def effects_in_words(effects: str) -> Phrase:
    return joined(map(_step, parse(effects)), "; ")


def effects_as_sentence(effects: str) -> Text:
    return capitalised(effects_in_words(effects)) if effects else ""


def _step(step: Step) -> Message:
    if step.verb == "steal":
        said = plural("steal {count} card from {aim}", "steal {count} cards from {aim}", step.amount)
    elif step.verb == "draw" and step.aim == "self":
        said = plural("draw {count} card", "draw {count} cards", step.amount)
    elif step.verb == "draw":
        # Translators: It is {aim} who draws.
        said = plural("draw {count} card for {aim}", "draw {count} cards for {aim}", step.amount)
    else:
        said = _CURES[step.status] if step.status else _VERBS[step.verb]
    return said.given({"aim": _AIMS[step.aim], "amount": step.amount})
