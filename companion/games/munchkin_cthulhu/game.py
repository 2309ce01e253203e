"""Munchkin Cthulhu, put together."""

from dataclasses import replace

from companion.engine.messages import message
from companion.games.munchkin.game import Munchkin
from companion.games.munchkin_cthulhu import prompts, rules, view
from companion.games.munchkin_cthulhu.moves import MOVES
from companion.games.munchkin_cthulhu.state import CthulhuDungeon


class MunchkinCthulhu(CthulhuDungeon, Munchkin):
    about = replace(
        Munchkin.about,
        id="munchkin-cthulhu",
        title=message("Munchkin Cthulhu"),
        blurb=message("Munchkin with a cult that nobody leaves. Unofficial."),
        help=("munchkin-cthulhu", "munchkin"),
        bgg_id=0,
    )
    moves = MOVES

    judge, prompts, view_for, board = rules.judge, prompts.open_prompts, view.view, view.board
