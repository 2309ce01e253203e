"""What can earn an award at the end of the night."""

from companion.engine.feats import Feat
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.games.killers.state import Arena

HEAVY_HITTER = Feat(message("Heavy hitter"), lambda count: message("dealt {damage} damage", damage=count))
BRICK_WALL = Feat(message("Brick wall"), lambda count: message("blocked {damage} damage", damage=count), fewest=3)


def feats(game: Arena, player: PlayerId) -> dict[Feat, int]:
    team = game.team(player)
    return {HEAVY_HITTER: sum(killer.dealt for killer in team), BRICK_WALL: sum(killer.stopped for killer in team)}
