"""Blind Bastard: its rules, moves, prompts and view, put together."""

from companion.engine.game import About
from companion.engine.messages import message
from companion.games.murderville.blind_bastard.moves import Adjust, Bet, Call, Concede, Match, Raise, Throw, Wager, Walk
from companion.games.murderville.blind_bastard.prompts import open_prompts
from companion.games.murderville.blind_bastard.rules import BlindRules
from companion.games.murderville.blind_bastard.view import board, view
from companion.games.murderville.moves import Challenge
from companion.games.murderville.state import DIRECTION, FAMILY


class BlindBastard(BlindRules):
    about = About(
        "blind-bastard",
        message("Blind Bastard"),
        message("Wager cards, or money, on a card face down. The biggest pile wins. Luck 60%."),
        help=("murderville-blind-bastard", "murderville-piles", "murderville"),
        family=FAMILY,
        mild_title=message("Blind Bluff"),
        most=4,
        direction=DIRECTION,
    )
    adjustable = {
        "pile": message("pile"),
        "hand": message("hand"),
        "money": message("money"),
        "kills": message("kills"),
    }
    in_cents = ("money",)
    moves = Challenge, Bet, Raise, Call, Walk, Wager, Match, Concede, Throw, Adjust
    prompts, view_for, board = open_prompts, view, board
