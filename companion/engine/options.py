"""What is chosen at set-up, and how the set-up screen asks for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, get_args, get_origin

from companion.engine.messages import Text, message
from companion.engine.model import Model, Seated


@dataclass(frozen=True, eq=False)
class Asked:
    """Annotates an option that the set-up screen offers: a switch, a number, or one of `choices`."""

    label: Text
    note: Text = ""
    house_rule: bool = False
    choices: Mapping[Any, tuple[Text, Text]] = field(default_factory=dict)  # value: label and meaning
    low: int = 0
    high: int = 99
    step: int = 1
    # A number that may be left out starts here when it is switched on; a required one starts here.
    suggested: int | None = None
    cents: bool = False
    # It describes the box, so set-up brings it along from the family's other games.
    of_the_box: bool = False
    # It changes how the evening runs, so set-up keeps it in view and remembers it.
    matters: bool = False


_REAL = Asked(
    message("We use a real coin, spinner or die"), message("The app asks what it showed, and can still draw for you.")
)


# A game whose seats can run it by themselves offers the option with this.
PLAYERS_REPORT = Asked(
    message("Players report on their phones"),
    message("Nobody has to sit at this screen during ordinary rounds."),
    matters=True,
)


def _is_keyed_by_player(annotation: object) -> bool:
    return get_origin(annotation) is dict and get_args(annotation)[0] == Seated


class Options(Model):
    # What the set-up screen sets without asking.
    from_screens: ClassVar[Mapping[str, bool]] = {"guided": True}

    # The app draws whatever chance is asked for, at once.
    auto_chance: bool = False
    # Nobody sits out: the referee sees what the table sees until the end.
    managerless: bool = False
    # The table is run from the screens, so steps that need no decision take themselves.
    guided: bool = False
    # A seat may report a round that it takes part in, and make the other routine moves of its own turn.
    players_report: bool = False
    real_chance: Annotated[bool, _REAL] = False

    @classmethod
    def per_player(cls) -> list[str]:
        """The options that map players to something, such as their teams."""
        return [name for name, info in cls.model_fields.items() if _is_keyed_by_player(info.annotation)]

    @classmethod
    def asked(cls) -> dict[str, Asked]:
        marks = {name: mark for name, info in cls.model_fields.items() for mark in info.metadata if type(mark) is Asked}
        # A game's own come first.
        return dict(sorted(marks.items(), key=lambda item: item[0] in Options.model_fields))
