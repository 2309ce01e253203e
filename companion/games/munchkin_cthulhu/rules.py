"""How the cult ends a game."""

from companion.engine.model import PlayerId
from companion.games.munchkin import rules as munchkin
from companion.games.munchkin_cthulhu.events import AllCultists, LastSane
from companion.games.munchkin_cthulhu.state import CULTIST, CthulhuDungeon


def cure(game: CthulhuDungeon, player: PlayerId) -> None:
    character = game.players[player]
    character.classes = [kind for kind in character.classes if kind != CULTIST]


def judge(game: CthulhuDungeon) -> None:
    if len(game.still_in) > 1:
        _reward_the_last_sane(game)
    munchkin.judge(game)
    if not game.over and not game.sane:
        game.tell(AllCultists(all_dead=not game.living))
        rivals = game.living or game.still_in
        best = max(game.players[player].level for player in rivals)
        game.end(player for player in rivals if game.players[player].level == best)


def _reward_the_last_sane(game: CthulhuDungeon) -> None:
    last = game.sane[0] if len(game.sane) == 1 else None
    newly, game.one_sane = not game.one_sane, last is not None
    due = last is not None and (newly or game.owed == last)
    game.owed = last if due and last not in game.living else None
    if last and due and (newly or not game.owed):
        game.tell(LastSane(player=last, waits=game.owed is not None))
        if not game.owed:
            munchkin.gain(game, last, 1, wins=True)
