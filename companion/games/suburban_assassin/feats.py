"""What can earn an award at the end of the night."""

from companion.engine.feats import Feat
from companion.engine.messages import message, plural
from companion.engine.model import PlayerId
from companion.games.suburban_assassin.state import Suburb

DETECTIVE = Feat(
    message("Best detective"), lambda count: plural("made {count} right guess", "made {count} right guesses", count)
)
NINE_LIVES = Feat(
    message("Nine lives"),
    lambda count: plural("came back to life {count} time", "came back to life {count} times", count),
    fewest=2,
)
AVENGER = Feat(message("Avenger"), lambda count: plural("settled {count} score", "settled {count} scores", count))
KNIFE_FIGHTER = Feat(
    message("Sharpest knife"),
    lambda count: plural("won {count} knife fight", "won {count} knife fights", count),
    fewest=2,
)


def feats(game: Suburb, player: PlayerId) -> dict[Feat, int]:
    seated = game.players[player]
    return {
        DETECTIVE: seated.right_guesses,
        NINE_LIVES: seated.comebacks,
        AVENGER: seated.revenges,
        KNIFE_FIGHTER: seated.knife_wins,
    }
