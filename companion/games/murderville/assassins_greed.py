"""Assassin's Greed: attack a face-up card, and the higher total keeps every card played."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from companion.engine.errors import require
from companion.engine.events import Event
from companion.engine.game import About
from companion.engine.model import Figure, Json, Names, PlayerId, Viewer
from companion.engine.moves import Move
from companion.engine.options import Asked
from companion.engine.panels import Badge, Tile
from companion.engine.prompts import Answer, Blank, Prompt
from companion.engine.words import counted
from companion.games.murderville.duel import DIRECTION, FAMILY, Challenge, ChallengersMove, number_answers
from companion.games.murderville.piles import Collector, PileDuel, PileOptions, PileRules
from companion.games.murderville.throws import check_level, higher_side

FULL_HAND = 10
MOST_PLAYED = 3
MOST_DRAWN = 2

Side = Literal["attack", "defence"]
SIDES: tuple[Side, Side] = ("attack", "defence")
Levels = Annotated[list[Figure], Field(max_length=99)]


class GreedOptions(PileOptions):
    unplayed_cards_score: Annotated[
        bool, Asked("Unplayed cards score", "At the end, each hand joins its owner's pile.", house_rule=True)
    ] = False


class GreedDuel(PileDuel):
    # The levels that have fallen so far, if the table is adding them up.
    attack: list[int] = []
    defence: list[int] = []
    # Or else how many cards each side is said to have played.
    counts: dict[Side, int] = {}

    def laid(self, side: Side) -> list[int]:
        return self.attack if side == "attack" else self.defence

    def player(self, side: Side) -> PlayerId:
        return self.challenger if side == "attack" else self.target

    def figures(self, name: Names) -> Json:
        levels = [list(self.laid(side)) for side in SIDES]
        cards = [len(self.laid(side)) or self.counts.get(side, 0) for side in SIDES]
        return {**super().figures(name), "cards": cards, "levels": levels}


class LaidOut(Event):
    kind, tone = "assassins-greed.laid-out", "instruction"

    def words(self, name: Names) -> str:
        return "Lay 5 attack cards face up and 5 defence cards face down. Swap up to two."


class Laid(Event):
    kind, tone = "assassins-greed.laid", "log"
    player: PlayerId
    levels: list[int]

    def words(self, name: Names) -> str:
        return f"{name[self.player]} has {_added(self.levels)}."


class PutDown(Event):
    kind, tone = "assassins-greed.put-down", "log"
    player: PlayerId
    cards: int

    def words(self, name: Names) -> str:
        return f"{name[self.player]} plays {counted(self.cards, 'card')}."


class Fought(Event):
    kind = "assassins-greed.fought"
    challenger: PlayerId
    target: PlayerId
    cards: list[int]
    attack: list[int] | None = None
    defence: list[int] | None = None

    def words(self, name: Names) -> str:
        attack, defence = (counted(cards, "card") for cards in self.cards)
        if self.attack and self.defence:
            attack, defence = _added(self.attack), _added(self.defence)
        return f"{name[self.challenger]} attacks with {attack}, against {name[self.target]}'s {defence}."


class TurnedUp(Event):
    kind, tone = "assassins-greed.turned-up", "instruction"

    def words(self, name: Names) -> str:
        return "Turn defence cards up if you like, and keep a card face up."


class Passed(Event):
    kind = "assassins-greed.passed"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} passes."


def _added(levels: Sequence[int]) -> str:
    return f"{' + '.join(map(str, levels))} = {sum(levels)}" if len(levels) > 1 else str(sum(levels))


class AssassinsGreed(PileRules[Collector, GreedDuel]):
    about = About(
        "assassins-greed",
        "Assassin's Greed",
        "Attack a face-up card. The biggest pile wins. Luck 23%.",
        help=("murderville-assassins-greed", "murderville-piles", "murderville"),
        family=FAMILY,
        most=4,
        direction=DIRECTION,
    )
    adjustable = {"pile": "pile", "hand": "hand", "kills": "kills"}

    options: GreedOptions
    passed: list[PlayerId] = []  # since the last challenge

    @property
    def deal(self) -> int:
        return FULL_HAND

    def begin(self) -> None:
        super().begin()
        self.tell(LaidOut())

    def new_duel(self, challenger: PlayerId, target: PlayerId) -> GreedDuel:
        return GreedDuel(challenger=challenger, target=target)

    def open_round(self, target: PlayerId) -> None:
        self.passed = []
        super().open_round(target)

    def most_cards(self, player: PlayerId) -> int:
        return min(MOST_PLAYED, self.hand(player))

    def check_cards(self, player: PlayerId, cards: int) -> None:
        require(not self.current.tied, "The totals are equal: flip the coin.")
        require(1 <= cards <= MOST_PLAYED, f"Each side plays 1 to {MOST_PLAYED} cards.")
        self.check_holds(player, cards)

    def settle(self, winner: PlayerId) -> None:
        duel = self.current
        for player in sorted((duel.target, duel.challenger), key=self.hand):
            self.draw(player, min(MOST_DRAWN, FULL_HAND - self.hand(player)))
        if sum(self.hand(player) > 0 for player in self.players) > 1:
            self.tell(TurnedUp())

    @property
    def played_out(self) -> bool:
        return super().played_out or set(self.still_in) <= set(self.passed)

    @property
    def unplayed_cards_score(self) -> bool:
        return self.options.unplayed_cards_score

    def adjust(self, player: PlayerId, figure: str, by: int) -> None:
        super().adjust(player, figure, by)
        duel = self.duel
        if duel and not duel.tied:
            duel.counts = {side: min(cards, self.hand(duel.player(side))) for side, cards in duel.counts.items()}
            del duel.attack[self.hand(duel.challenger) :], duel.defence[self.hand(duel.target) :]

    def give_turn(self, player: PlayerId) -> None:
        self.passed = [other for other in self.passed if other != player]
        super().give_turn(player)

    def table_figures(self, viewer: Viewer) -> Json:
        duel = self.duel
        return {
            **super().table_figures(viewer),
            "attack": list(duel.attack) if duel else [],
            "defence": list(duel.defence) if duel else [],
            "passed": [self.name(player) for player in self.passed],
        }

    def pile_tile(self, player: PlayerId, *badges: Badge) -> Tile:
        return super().pile_tile(player, *([Badge("passed")] if player in self.passed and not self.tally else []))

    def facts(self) -> list[str]:
        duel = self.duel
        if duel is None or self.over or not (duel.attack or duel.defence):
            return super().facts()
        return [*super().facts(), *(f"{side.title()} {sum(duel.laid(side))}" for side in SIDES)]

    def topic(self) -> str:
        return "The fight" if self.duel else "Attack or pass"

    def prompts(self) -> Iterator[Prompt]:
        duel = self.duel
        if duel is None and self.tally is None:
            last = set(self.still_in) <= {*self.passed, self.turn}
            yield self.challenge_prompt(Answer("Pass, and end the game" if last else "Pass", Pass(), "minor"))
        elif duel and not duel.tied:
            yield self._totals_prompt(duel) if duel.attack or duel.defence else self._counts_prompt(duel)

    def _counts_prompt(self, duel: GreedDuel) -> Prompt:
        """Each side's cards, unless it holds only one, and then the winner."""
        adding = self._another("defence", "Add up the levels", "What level is the named card?")
        challenger, target = map(self.name, duel.pair)
        asked = {
            "attack": (f"How many cards did {challenger} attack with?", "The first should beat the card named."),
            "defence": (f"How many did {target} defend with?", "Count the card that was named."),
        }
        for side in SIDES:
            most = self.most_cards(duel.player(side))
            if side not in duel.counts and most > 1:
                counts = [Answer(str(cards), Play(side=side, cards=cards), "main") for cards in range(1, most + 1)]
                question, hint = asked[side]
                return Prompt("fight", question, [*counts, adding], hint)
        cards = [duel.counts.get(side, 1) for side in SIDES]
        results = [
            Answer(challenger, Fight(cards=cards, result="challenger"), "main"),
            Answer("Tie", Fight(cards=cards, result="tie")),
            Answer(target, Fight(cards=cards, result="target"), "main"),
        ]
        return Prompt("throw", "Whose total is higher?", [*results, adding])

    def _totals_prompt(self, duel: GreedDuel) -> Prompt:
        """Card by card. The side that is behind is the one that plays on, so it gets the buttons."""
        attack, defence = sum(duel.attack), sum(duel.defence)
        sides: list[Side] = ["defence", "attack"] if attack > defence else ["attack", "defence"]
        sides = [side for side in sides if len(duel.laid(side)) < self.most_cards(duel.player(side))]
        question, answers = "That is every card.", []
        if sides:
            question = f"What does {self.name(duel.player(sides[0]))} play next?"
            levels = range(1, self.options.top_level + 1)
            answers = number_answers(Lay(side=sides[0], level=1), "level", levels, question)
        result = higher_side(attack, defence)
        verdict = "Call it a tie" if result == "tie" else f"{self.name(duel.side(result))} wins"
        answers.append(Answer(verdict, Fight(attack=duel.attack, defence=duel.defence), "main"))
        for side in sides[1:]:
            answers.append(self._another(side, f"{self.name(duel.player(side))} adds a card", "What level is it?"))
        hint = "" if duel.attack else f"The first attack card should beat the {duel.defence[0]}."
        return Prompt("fight", question, answers, hint)

    def _another(self, side: Side, label: str, question: str) -> Answer:
        level = Blank("number", ("level",), question, low=1, high=self.options.top_level)
        return Answer(label, Lay(side=side, level=1), "minor", blanks=[level])


class Lay(Move):
    """One card, noted as it falls so that every screen shows the totals. Only the fight takes it from the hand."""

    do, noun = "lay", "card"
    side: Side
    level: Figure

    def check(self, game: AssassinsGreed) -> None:
        duel = game.current
        game.check_cards(duel.player(self.side), len(duel.laid(self.side)) + 1)
        check_level(game, self.level)

    def apply(self, game: AssassinsGreed) -> None:
        duel = game.current
        duel.counts = {}
        duel.laid(self.side).append(self.level)
        game.tell(Laid(player=duel.player(self.side), levels=duel.laid(self.side)))


class Play(Move):
    """How many cards one side has played, noted in the same way."""

    do, noun = "play", "count of cards"
    side: Side
    cards: Figure

    def check(self, game: AssassinsGreed) -> None:
        duel = game.current
        game.check_cards(duel.player(self.side), self.cards)
        require(not duel.attack and not duel.defence, "The levels are being added up: give the next card's level.")

    def apply(self, game: AssassinsGreed) -> None:
        duel = game.current
        duel.counts[self.side] = self.cards
        game.tell(PutDown(player=duel.player(self.side), cards=self.cards))


class Fight(Move):
    do = "fight"
    attack: Levels | None = None
    defence: Levels | None = None
    cards: Annotated[list[Figure], Field(min_length=2, max_length=2)] | None = None
    result: Literal["challenger", "target", "tie"] | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        given = [field is not None for field in (self.attack, self.defence, self.cards, self.result)]
        if given not in ([True, True, False, False], [False, False, True, True]):
            raise ValueError('give either "attack" and "defence", or "cards" and "result"')
        return self

    @property
    def levels(self) -> tuple[list[int], list[int]]:
        return self.attack or [], self.defence or []

    @property
    def counts(self) -> list[int]:
        return self.cards or [len(levels) for levels in self.levels]

    def check(self, game: AssassinsGreed) -> None:
        for player, cards, levels in zip(game.current.pair, self.counts, self.levels, strict=True):
            game.check_cards(player, cards)
            for level in levels:
                check_level(game, level)

    def apply(self, game: AssassinsGreed) -> None:
        duel = game.current
        duel.attack, duel.defence = self.levels
        duel.counts = dict(zip(SIDES, self.counts, strict=True))
        for player, cards in zip(duel.pair, self.counts, strict=True):
            game.play_cards(player, cards)
        challenger, target = duel.pair
        game.tell(
            Fought(challenger=challenger, target=target, cards=self.counts, attack=self.attack, defence=self.defence)
        )
        result = self.result or higher_side(sum(duel.attack), sum(duel.defence))
        if result == "tie":
            duel.tied = True
        else:
            game.win(duel.side(result))


class Pass(ChallengersMove):
    do = "pass"

    def check(self, game: AssassinsGreed) -> None:
        game.check_between_rounds()

    def apply(self, game: AssassinsGreed) -> None:
        assert game.turn is not None
        game.passed = game.in_seat_order([*game.passed, game.turn])
        game.last = None
        game.tell(Passed(player=game.turn))
        game.close_round()


AssassinsGreed.moves = Challenge, Lay, Play, Fight, Pass
