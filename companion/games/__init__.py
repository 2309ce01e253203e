"""The rule sets. A new one is one line here."""

from companion.engine.play import Registry
from companion.games.murderville.basic import Basic
from companion.games.murderville.sudden_death import SuddenDeath
from companion.games.murderville.true_killer import TrueKiller

GAMES: Registry = {
    rules.about.id: rules
    for rules in (
        Basic,
        TrueKiller,
        SuddenDeath,
    )
}
