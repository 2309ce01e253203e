"""Seeded random play through the prompts, as the screens would send it."""

import importlib
import importlib.util
from contextlib import suppress
from types import SimpleNamespace

from companion.engine.corrections import correction_prompts
from companion.engine.errors import Refusal
from companion.engine.frames import frame, offered, questions
from companion.engine.model import REFEREE
from companion.games import GAMES

NAMES = ["Ana", "Ben", "Cy", "Di", "Eli", "Zoë", "李明", "O'Neil", "Ivo", "Jo", "Kim", "Lu"]


def terms(game_id):
    """What a game adds to the suite, from `terms/<id>.py`. All of it is optional.

    | name | is |
    |---|---|
    | `options(rng, players)` | random legal options |
    | `holds(game)` | asserts what is always true, such as that cards are conserved |
    | `weight(prompt, answer)` | how often a bot picks this answer, where 1 is usual |
    | `ENDLESS` | true if only the referee ends it |
    """
    name = f"tests.contract.terms.{game_id.replace('-', '_')}"
    given = vars(importlib.import_module(name)) if importlib.util.find_spec(name) else {}
    usual = {"options": lambda *_: {}, "holds": lambda _: None, "weight": lambda *_: 1, "ENDLESS": False}
    return SimpleNamespace(**{key: given.get(key, value) for key, value in usual.items()})


def random_setup(game_id, rng):
    about = GAMES[game_id].about
    players = NAMES[: rng.randint(about.fewest, max(about.fewest, min(about.most, 5)))]
    options = {"guided": rng.random() < 0.5, "real_chance": rng.random() < 0.3, "managerless": rng.random() < 0.3}
    return {"game": game_id, "players": players, "options": options | terms(game_id).options(rng, players)}


def on_offer(game):
    """Every (viewer, prompt, answer) that could be tapped now."""
    prompts = questions(game)
    return offers_in({viewer: frame(game, viewer, prompts) for viewer in (REFEREE, *game.players)})


def offers_in(frames):
    return [
        (viewer, prompt, answer)
        for viewer, shown in frames.items()
        for prompt in shown.prompts
        for answer in prompt.answers
        if not answer.refusal
    ]


def fill(blank, rng):
    if blank.skip and rng.random() < 0.3:
        return None
    values = [choice.value for choice in blank.choices]
    size = rng.randint(blank.fewest, min(blank.most, blank.fewest + 3))
    number = lambda: rng.randint(blank.low, min(blank.high, blank.low + 12))  # noqa: E731
    return {
        "choice": lambda: rng.choice(values),
        "several": lambda: rng.sample(values, min(size, len(values))),
        "number": number,
        "numbers": lambda: [number() for _ in range(size)],
        "money": lambda: rng.randint(blank.low, blank.high),
        "text": lambda: rng.choice(NAMES),
        "lines": lambda: "\n".join(rng.sample(NAMES, 2)),
        "texts": lambda: [str(rng.randint(1, 9)) for _ in range(size)],
    }[blank.kind]()


def random_move(game, rng, offers=None):
    """A (viewer, prompt, answer, move). The move may be refused if the answer has blanks."""
    offers, weight = offers or on_offer(game), terms(game.about.id).weight
    assert offers, f"the game is stuck: {game}"
    weights = [weight(prompt, answer) * (0.05 if prompt.aside else 1) for _, prompt, answer in offers]
    viewer, prompt, answer = rng.choices(offers, weights)[0]
    return viewer, prompt, answer, answer.filled([fill(blank, rng) for blank in answer.blanks])


def random_correction(game, rng):
    prompts = offered(game, correction_prompts(game))
    answers = [a for prompt in prompts for a in prompt.answers if not a.refusal and a.sends["do"] != "stop"]
    if not answers:
        return {"do": "stop"}
    answer = rng.choice(answers)
    return answer.filled([fill(blank, rng) for blank in answer.blanks])


def random_game(run, rng, corrections=0.0, moves=5000):
    """Play on, giving the game before each move."""
    for _ in range(moves):
        if run.game.over:
            return
        yield run.game
        with suppress(Refusal):
            correcting = rng.random() < corrections
            run.make(random_correction(run.game, rng) if correcting else random_move(run.game, rng)[3])
