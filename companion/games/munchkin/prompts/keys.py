"""The questions that Munchkin asks. A board finds its answers under these."""

from enum import StrEnum


class Ask(StrEnum):
    TURN = "turn"
    INTERFERE = "interfere"
    FIGHT = "fight"
    BAD_STUFF = "bad-stuff"
    PENALTY = "penalty"
    # On a character's sheet
    LEVEL = "level"
    GEAR = "gear"
    CHARACTER = "character"
    ITEMS = "items"
    # On a phone
    OWN_TURN = "own-turn"
    OWN_PENALTY = "own-penalty"
    ASKED_TO_HELP = "asked-to-help"
    COUNTERS = "counters"
    ME = "me"
    # The rare moves have a key for each part of a turn, so that a late tap cannot land in the next one.
    MORE_IN_THE_TURN = "more-turn"
    MORE_IN_A_FIGHT = "more-fight"
    MORE_WHILE_RUNNING = "more-running"
    # In Munchkin Cthulhu
    CULT = "cult"
