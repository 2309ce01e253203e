"""What all styles share: a challenger and a target, teams, and the Coin of Fate between them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field

from companion.engine.chance import Request, Value
from companion.engine.errors import Impossible, Refusal, require
from companion.engine.events import Event
from companion.engine.game import Family, Game, Player
from companion.engine.messages import message
from companion.engine.model import Json, Model, Name, Names, PlayerId, Seated, Viewer
from companion.engine.moves import Move
from companion.engine.options import Asked, Options
from companion.engine.panels import Badge, Board, Pips, Tile
from companion.engine.prompts import Answer, Blank, Prompt

FAMILY = Family("murderville", message("Murderville"))
DIRECTION = message("to the right")
# More numbers than this are typed on a keypad, in place of a button each.
MOST_BUTTONS = 12


class DuelOptions(Options):
    teams: dict[Seated, Name] = {}
    # Every style takes these two, so that one set-up serves them all. Those that use them ask for them.
    deck: Annotated[int, Field(ge=1, le=9999)] | None = None
    top_level: Annotated[int, Field(ge=1, le=9999)] = 10


TopLevel = Annotated[int, Field(ge=1, le=9999), Asked("Highest level in the box", low=5, high=20, of_the_box=True)]


class Duel(Model):
    """The round in progress."""

    challenger: PlayerId
    target: PlayerId

    @property
    def pair(self) -> tuple[PlayerId, PlayerId]:
        return self.challenger, self.target

    def opponent(self, player: PlayerId) -> PlayerId:
        return self.target if player == self.challenger else self.challenger

    def side(self, side: str) -> PlayerId:
        return self.challenger if side == "challenger" else self.target

    def favoured(self, coin: Value) -> PlayerId:
        return self.challenger if coin == "life" else self.target

    def figures(self, name: Names) -> Json:
        """For a board that sets the two face to face."""
        return {"challenger": name[self.challenger], "target": name[self.target]}


class Challenged(Event):
    kind = "murderville.challenged"
    challenger: PlayerId
    target: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.challenger]} challenges {name[self.target]}."


class Won(Event):
    kind, tone = "murderville.won", "headline"
    player: PlayerId | None

    def words(self, name: Names) -> str:
        return f"{name[self.player] if self.player else 'Nobody'} wins the round"


class CoinFell(Event):
    kind = "murderville.coin-fell"
    face: str
    winner: PlayerId

    def words(self, name: Names) -> str:
        return f"The coin says {self.face.title()}, for {name[self.winner]}."


P = TypeVar("P", bound=Player)
D = TypeVar("D", bound=Duel)


class Murderville(Game[P], Generic[P, D]):
    options: DuelOptions
    duel: D | None = None

    def new_duel(self, challenger: PlayerId, target: PlayerId) -> D:
        raise NotImplementedError

    @property
    def current(self) -> D:
        if self.duel is None:
            raise Refusal(f"No round is open: {self.name(self.turn)} challenges someone first.")
        return self.duel

    @property
    def between_rounds(self) -> bool:
        return self.duel is None

    def check_sound(self) -> None:
        if self.duel and self.turn is None and not self.over:
            raise Impossible("a duel is being fought on nobody's turn")

    def check_between_rounds(self) -> None:
        require(self.duel is None and self.turn is not None, "A round is still being played.")

    def check_challenge(self, target: PlayerId) -> None:
        self.check_between_rounds()
        require(target != self.turn, "Nobody challenges themselves.")
        self.require_in(target)

    def open_round(self, target: PlayerId) -> None:
        assert self.turn is not None
        self.duel = self.new_duel(self.turn, target)
        self.tell(Challenged(challenger=self.turn, target=target))

    def close_round(self) -> None:
        self.duel = None
        self.judge()
        if not self.over:
            self.round += 1
            self.pass_turn()

    def call_off(self) -> None:
        """A correction has cut the round short."""
        self.duel = None
        self.round += 1

    def coin(self, question: str, stake: str) -> Sequence[Request]:
        duel = self.current
        hint = f"Life favours {self.name(duel.challenger)}, Death {self.name(duel.target)}. {stake}"
        # Not labelled by the target, or undoing and challenging someone else would buy a second flip.
        return [Request("coin", "coin", self.round, question=question, hint=hint, favours=duel.pair)]

    def coin_winner(self, face: Value) -> PlayerId:
        winner = self.current.favoured(face)
        self.tell(CoinFell(face=str(face), winner=winner))
        return winner

    def put_out(self, player: PlayerId) -> None:
        if self.duel and player in self.duel.pair:
            self.call_off()
            self.players[player].out = True
            self.pass_turn()
        else:
            super().put_out(player)

    def give_turn(self, player: PlayerId) -> None:
        if self.duel:
            self.call_off()
        self.turn = player

    def bring_back(self, player: PlayerId) -> None:
        super().bring_back(player)
        # The coin that put them out has been seen, so the next one must be another.
        if self.duel is None:
            self.round += 1

    def figures(self, player: PlayerId, viewer: Viewer) -> Json:
        return {**super().figures(player, viewer), "team": self.options.teams.get(player)}

    def table_figures(self, viewer: Viewer) -> Json:
        target = self.name(self.duel.target) if self.duel and not self.over else None
        return {"round": self.round, "target": target, "armory": None, "discard": None}

    def challenge_prompt(self, *others: Answer) -> Prompt:
        targets = [Answer(self.name(player), Challenge(target=player), tile=player) for player in self.still_in]
        question = f"Who does {self.name(self.turn)} challenge?"
        return Prompt("challenge", question, [*targets, *others], owner=self.turn, to_owner="Who do you challenge?")

    def tile(self, player: PlayerId, figure: str, unit: str, pips: Pips | None = None, detail: str = "") -> Tile:
        seated, team = self.players[player], self.options.teams.get(player)
        badges = [Badge(team)] if team else []
        if seated.out:
            return Tile(player, seated.name, badges=[Badge("left" if seated.left else "out"), *badges], mark="out")
        if not self.over and player == self.turn:
            return Tile(
                player, seated.name, figure, unit, pips, detail, [Badge("challenger", "accent"), *badges], "turn"
            )
        if not self.over and self.duel and player == self.duel.target:
            return Tile(player, seated.name, figure, unit, pips, detail, [Badge("target", "harm"), *badges], "target")
        return Tile(player, seated.name, figure, unit, pips, detail, badges)

    def duel_board(self, tiles: Sequence[Tile], topic: str, facts: Sequence[str] = ()) -> Board:
        return Board(tiles, f"round {self.round}", facts, topic)


AnyStyle = Murderville[Any, Any]


def number_answers(move: Move, field: str, numbers: range, label: str) -> list[Answer]:
    buttons = [Answer(str(number), move.model_copy(update={field: number})) for number in numbers[:MOST_BUTTONS]]
    if len(numbers) > MOST_BUTTONS:
        keypad = Blank("number", (field,), label, low=numbers[0], high=numbers[-1])
        buttons[-1] = replace(buttons[-1], label="…", blanks=[keypad])
    return buttons


class ChallengersMove(Move):
    def owner(self, game: AnyStyle) -> PlayerId | None:
        return game.turn


class TargetsMove(Move):
    def owner(self, game: AnyStyle) -> PlayerId | None:
        return game.duel.target if game.duel else None


class Challenge(ChallengersMove):
    do = "challenge"
    target: Seated

    def check(self, game: AnyStyle) -> None:
        game.check_challenge(self.target)

    def apply(self, game: AnyStyle) -> None:
        game.open_round(self.target)
