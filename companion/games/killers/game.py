"""Killers: its state, rules, moves, prompts and view, put together."""

from collections.abc import Iterator, Sequence

from companion.engine.chance import Request, Value
from companion.engine.errors import Impossible
from companion.engine.game import About
from companion.engine.messages import message
from companion.engine.model import LARGEST_FIGURE, Json, PlayerId
from companion.engine.prompts import Prompt
from companion.games.killers import feats, phone, prompts, view
from companion.games.killers.moves import MOVES
from companion.games.killers.rules import corrections, draft, powers, turns
from companion.games.killers.state import Arena


class Killers(Arena):
    about = About(
        "killers",
        message("Killers"),
        message("Draft a killer, then attack, block and scheme. The last one alive wins."),
        help=("killers",),
        fewest=4,
        most=12,
        first_seat_starts=False,
    )
    moves = MOVES

    begin, pass_turn, judge = draft.begin, turns.pass_turn, corrections.judge
    check_correction, give_turn, put_out = corrections.check_correction, corrections.give_turn, corrections.put_out
    bring_back, welcome = corrections.bring_back, corrections.bring_back
    own_corrections, feats = prompts.status_corrections, feats.feats
    view_for, board = view.view, view.board

    def prompts(self) -> Iterator[Prompt]:
        yield from prompts.open_prompts(self)
        yield from phone.prompts(self)

    def requests(self) -> Sequence[Request]:
        return draft.rolls_awaited(self) or powers.card_to_draw(self)

    def on_chance(self, request: Request, value: Value) -> None:
        (draft.take_roll if self.roll_off else powers.turn_up_card)(self, request, value)

    def figure(self, player: PlayerId, figure: str) -> int:
        return super().figure(player, figure) if figure == "kills" else int(getattr(self.first_fighter(player), figure))

    def adjust(self, player: PlayerId, figure: str, by: int) -> None:
        if figure == "kills":
            super().adjust(player, figure, by)
        else:
            corrections.adjust_killer(self, self.first_fighter(player), figure, by)

    def check_sound(self) -> None:
        for name, killer in self.killers.items():
            if killer.name != name or not {killer.bled_by, killer.charmed_by} <= {None, *self.killers}:
                raise Impossible(message("it names a killer who is not in the game"))
            if not 0 < killer.full_health <= LARGEST_FIGURE:
                raise Impossible(message("a killer's full health is not one that a card can have"))

    def carried_over(self) -> Json:
        """A rematch gets the killers that were typed in, so that nobody types them twice."""
        own = None if self.starter else view.own_pack(self)
        return {"pack": own.model_dump()} if own else {}
