"""The rule sets. A new one is one line here."""

from companion.engine.play import Registry
from companion.games.killers.game import Killers
from companion.games.munchkin.game import Munchkin
from companion.games.munchkin_cthulhu.game import MunchkinCthulhu
from companion.games.murderville.assassins_greed import AssassinsGreed
from companion.games.murderville.basic import Basic
from companion.games.murderville.blind_bastard import BlindBastard
from companion.games.murderville.sudden_death import SuddenDeath
from companion.games.murderville.triple_six import TripleSix
from companion.games.murderville.true_killer import TrueKiller
from companion.games.open_table.game import OpenTable
from companion.games.suburban_assassin.game import SuburbanAssassin
from companion.games.werewolf.game import Werewolf

GAMES: Registry = {
    rules.about.id: rules
    for rules in (
        Basic,
        TrueKiller,
        AssassinsGreed,
        TripleSix,
        BlindBastard,
        SuddenDeath,
        SuburbanAssassin,
        Killers,
        Munchkin,
        MunchkinCthulhu,
        Werewolf,
        OpenTable,
    )
}
