"""Werewolf: its state, rules, moves, prompts, view and story, put together."""

from collections import Counter
from collections.abc import Sequence

from companion.engine.errors import Refusal
from companion.engine.events import Event
from companion.engine.game import About
from companion.engine.messages import message
from companion.engine.model import Json
from companion.engine.moves import Move
from companion.engine.story import Chapter
from companion.games.werewolf import feats, prompts, rules, view
from companion.games.werewolf.moves import MOVES, Lock
from companion.games.werewolf.roles import FEWEST_PLAYERS, MOST_PLAYERS, Role, check_roles
from companion.games.werewolf.state import Village
from companion.games.werewolf.story import story


class Werewolf(Village):
    about = About(
        "werewolf",
        message("Werewolf"),
        message("Find the werewolves before they outnumber you. The app moderates, so everyone plays."),
        help=("werewolf",),
        fewest=FEWEST_PLAYERS,
        most=MOST_PLAYERS,
        first_seat_starts=False,
        has_turns=False,
    )
    moves = MOVES
    has_secrets = has_story = True
    secret_figures = ("kills",)

    begin, judge = rules.begin, rules.advance
    requests, on_chance = rules.cards_due, rules.take_card
    put_out, bring_back = rules.put_out, rules.bring_back
    prompts, view_for, board, feats = prompts.open_prompts, view.view, view.board, feats.feats

    def story(self, events: Sequence[Event]) -> Sequence[Chapter]:
        return story(self, events)

    def timer(self) -> tuple[int, Move] | None:
        seconds = self.options.day_seconds
        return (seconds, Lock()) if seconds and self.phase == "day" else None

    @property
    def between_rounds(self) -> bool:
        # One round runs into the next, so all of the night counts.
        return self.phase == "night"

    @property
    def own_title(self) -> str | None:
        return "Mafia" if self.options.mafia else None

    def carried_over(self) -> Json:
        """A rematch is dealt afresh, with the same roles if they still suit the table."""
        roles = Counter(self.options.deal.values()) if self.options.deal else self.options.roles
        if roles is None:
            return {}
        special: dict[Role, int] = {role: count for role, count in roles.items() if role != "villager"}
        try:
            check_roles(special, sum(not seated.left for seated in self.players.values()))
        except Refusal:
            return {"deal": None, "roles": None}
        return {"deal": None, "roles": special}
