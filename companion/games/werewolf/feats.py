"""What can earn an award at the end of the night. The words suit Werewolf and Mafia alike."""

from companion.engine.feats import Feat
from companion.engine.messages import message, plural
from companion.engine.model import PlayerId
from companion.games.werewolf.state import Village

SECOND_SIGHT = Feat(
    message("Second sight"), lambda count: plural("unmasked {count} villain", "unmasked {count} villains", count)
)
LIFESAVER = Feat(message("Lifesaver"), lambda count: plural("saved {count} life", "saved {count} lives", count))
SILVER_BULLET = Feat(
    message("Silver bullet"), lambda count: plural("shot {count} villain", "shot {count} villains", count)
)
LAST_LAUGH = Feat(
    message("Last laugh"),
    lambda count: plural("won {count} game as the jester", "won {count} games as the jester", count),
)
KEEN_NOSE = Feat(
    message("Keenest nose"),
    lambda count: plural("had {count} right suspicion", "had {count} right suspicions", count),
    fewest=2,
)
BEST_LIAR = Feat(
    message("Best liar"),
    lambda count: plural("survived {count} vote as a villain", "survived {count} votes as a villain", count),
    fewest=2,
)


def feats(game: Village, player: PlayerId) -> dict[Feat, int]:
    seated = game.players[player]
    role = seated.role
    return {
        SECOND_SIGHT: sum(map(game.is_werewolf, game.seen)) if role == "seer" else 0,
        LIFESAVER: seated.saves,
        SILVER_BULLET: sum(map(game.is_werewolf, seated.victims)) if role == "hunter" else 0,
        LAST_LAUGH: int(role == "jester" and game.won_by == "jester"),
        KEEN_NOSE: seated.right_suspicions,
        BEST_LIAR: seated.votes_survived if role == "werewolf" else 0,
    }
