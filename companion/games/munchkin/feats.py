"""What can earn an award at the end of the night."""

from companion.engine.feats import Feat
from companion.engine.messages import message, plural
from companion.engine.model import PlayerId
from companion.games.munchkin.state import Dungeon

SABOTEUR = Feat(
    message("Saboteur"),
    lambda count: plural("played {count} card for the monsters", "played {count} cards for the monsters", count),
    fewest=2,
)
BEST_FRIEND = Feat(
    message("Best friend"), lambda count: plural("helped win {count} fight", "helped win {count} fights", count)
)
MONSTER_SLAYER = Feat(
    message("Monster slayer"),
    lambda count: plural("killed {count} monster", "killed {count} monsters", count),
    fewest=2,
)
ESCAPE_ARTIST = Feat(
    message("Escape artist"), lambda count: plural("got away {count} time", "got away {count} times", count), fewest=2
)


def feats(game: Dungeon, player: PlayerId) -> dict[Feat, int]:
    character = game.players[player]
    return {
        SABOTEUR: character.sabotages,
        BEST_FRIEND: character.kills_helped,
        MONSTER_SLAYER: character.monsters_killed,
        ESCAPE_ARTIST: character.getaways,
    }
