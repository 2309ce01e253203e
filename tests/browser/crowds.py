"""Full tables with long names, and the moves that bring each game to its most crowded moments."""

import random
from contextlib import suppress

from companion.engine.errors import Refusal
from companion.games import GAMES
from companion.games.murderville.state import FAMILY
from tests.contract.bots import fill, terms
from tests.scripts import Script

# The first two differ in one letter near their end, and the next two only after a long first name.
LONG_NAMES = [
    "Alexandria Montgomery-Smith",
    "Alexandria Montgomery-Smyth",
    "Christopher Robin",
    "Christopher Marlowe",
    "Wolfgang Amadeus",
    "Maximiliane von Württemberg",
    "Guðrún Ósvífursdóttir",
    "Oluwadamilola Adeyemi",
    "María de los Ángeles",
    "Venkatanarasimha",
    "Great-Aunt Wilhelmina",
    "Bartholomew O'Shaughnessy",
]
COUNTERS = [{"name": "Victory points", "start": 1500}, {"name": "Gold"}]
OPTIONS = {
    "assassins-greed": {"deck": 108},
    "blind-bastard": {"deck": 108, "limit": 200_000},
    "killers": {"double_trouble": True},
    "munchkin": {"expansions": True},
    "munchkin-cthulhu": {"expansions": True},
    "open-table": {"counters": COUNTERS, "turn_marker": True},
}


def full_table(game):
    """Its players and its options. Real coins and dice ask the most questions, and play no show."""
    about = GAMES[game].about.given(OPTIONS.get(game, {}))
    players = LONG_NAMES[: 6 if game == "killers" else about.most]  # with two killers each
    teams = {"teams": {name: ("Green", "Gold")[seat % 2] for seat, name in enumerate(players)}}
    options = {"guided": True, "real_chance": True, **(teams if about.family == FAMILY else {})}
    return players, options | OPTIONS.get(game, {})


def _on_offer(frame):
    return [(prompt, answer) for prompt in frame.prompts for answer in prompt.answers if not answer.refusal]


def crowding(frame):
    """Roughly how much there is to draw, in letters."""
    asked = [prompt for prompt in frame.prompts if not prompt.aside and not prompt.secret and not prompt.standing]
    buttons = [answer for prompt in asked for answer in prompt.answers if not answer.tile]
    words = [
        *(line.text for line in frame.news),
        *(str(tile.spoken) for tile in frame.board.tiles),
        *(prompt.question + prompt.hint for prompt in asked),
        *(answer.label + answer.note for answer in buttons),
    ]
    return tuple(prompt.key for prompt in asked), len("".join(words)) + 20 * len(buttons)


def crowded_moments(game, most, length=50):
    """The moves up to each moment from the one before. No two moments ask the same kind of question."""
    players, options = full_table(game)
    script, rng, moves, fullest = Script(game, players, **options), random.Random(1), [], {}
    weight = terms(game).weight
    while len(moves) < length and not script.game.over:
        frame = script.frame()
        kind, letters = crowding(frame)
        fullest[kind] = max(fullest.get(kind, (0, 0)), (letters, len(moves)))
        offers = _on_offer(frame)
        weights = [weight(prompt, answer) * (0.05 if prompt.aside else 1) for prompt, answer in offers]
        _, answer = rng.choices(offers, weights)[0]
        move = answer.filled([fill(blank, rng) for blank in answer.blanks])
        with suppress(Refusal):
            if move["do"] not in ("stop", "claim"):
                script.make(move)
                moves.append(move)
    ends = sorted(end for _, end in sorted(fullest.values())[-most:])
    return [moves[start:end] for start, end in zip([0, *ends], ends, strict=False)]
