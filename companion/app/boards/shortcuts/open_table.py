"""Set-ups: the options of a game, kept under its name. The ready ones are saved ones that nobody had to save."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from companion.app.visit import visit
from companion.app.widgets.words import written
from companion.engine.errors import Refusal
from companion.engine.messages import Phrase, in_context, message
from companion.engine.model import Json, read
from companion.engine.names import name_key
from companion.engine.options import Options
from companion.games.open_table.state import USUAL_COUNTER, OpenTableOptions
from companion.storage import settings

SETTINGS_GROUP = "set-ups"
# All of the game's own, so that a new option is saved without being listed here.
SAVED_OPTIONS = (*(name for name in OpenTableOptions.model_fields if name not in Options.model_fields), "managerless")

_SPY = in_context("secret role", "Spy")
_READY: list[Json] = [
    {"name": message("Score sheet"), "layout": "sheet", "counters": [{"name": USUAL_COUNTER}]},
    {
        "name": message("Life counter"),
        "layout": "life",
        "counters": [
            {"name": in_context("counter", "Life"), "start": 20, "out_at_zero": True},
            {"name": in_context("counter", "Poison"), "out_at": 10},
        ],
    },
    {
        "name": message("Secret roles"),
        "counters": [],
        "deal": {"cards": [{"name": _SPY, "knows": [_SPY]}], "rest": in_context("secret role", "Citizen")},
        "managerless": True,
    },
    {"name": message("Ring of targets"), "counters": [], "deal": {"ring": True}, "managerless": True},
    {
        "name": in_context("set-up", "Vote"),
        "counters": [],
        "question": {"question": message("Who gets your vote?"), "takes": "player", "opens": "tally"},
    },
]


def _in_words(data: object) -> object:
    if isinstance(data, dict):
        return {key: _in_words(value) for key, value in data.items()}
    if isinstance(data, list):
        return [*map(_in_words, data)]
    return written(data) if isinstance(data, Phrase) else data


def ready() -> dict[str, object]:
    """In the language of the person at this screen."""
    return {written(setup["name"]): _in_words(setup) for setup in _READY}


async def fetch() -> dict[str, object]:
    return await visit().database.read(settings.fetch_all, SETTINGS_GROUP)


def on_offer(saved: Mapping[str, object]) -> dict[str, object]:
    """The ready ones, and then the group's own. One that is saved under a ready one's name takes its place."""
    by_key = {name_key(name): (name, setup) for name, setup in (*ready().items(), *saved.items())}
    return dict(by_key.values())


async def shortcuts() -> dict[str, Callable[[], Json]]:
    return {name: partial(options_of, name, setup) for name, setup in on_offer(await fetch()).items()}


def checked(options: object) -> Json:
    """The options that are saved, with their defaults filled in, so that two equal set-ups compare equal."""
    setup = read(OpenTableOptions, options, message("The set-up"))
    setup.check()
    return setup.model_dump(mode="json", include=set(SAVED_OPTIONS))


def options_of(name: str, setup: object) -> Json:
    """What taking a set-up chooses."""
    return {**checked(setup), "name": name}


def same_rules(one: object, other: object) -> bool:
    """Whatever their names. One that cannot be played is the same as no other."""
    with suppress(Refusal):
        return options_of("", one) == options_of("", other)
    return False
