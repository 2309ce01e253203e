"""Assassin's Greed: attack a face-up card, and the higher total keeps every card played."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from companion.engine.errors import require
from companion.engine.events import Event
from companion.engine.game import About
from companion.engine.messages import Message, Phrase, Text, joined, message, number, plural
from companion.engine.model import Figure, Names, PlayerId, Seated, Viewer
from companion.engine.moves import Move
from companion.engine.options import Asked
from companion.engine.panels import Badge, Board, Side
from companion.engine.prompts import Answer, Blank, Prompt
from companion.games.murderville.events import some_cards
from companion.games.murderville.moves import Challenge, ChallengersMove
from companion.games.murderville.piles.rules import PileRules
from companion.games.murderville.piles.state import Collector, PileDuel, PileOptions
from companion.games.murderville.piles.view import (
    CollectorView,
    PileDuelView,
    PilesView,
    pile_duel_view,
    pile_facts,
    pile_tile,
    piles_board,
    piles_view,
)
from companion.games.murderville.prompts import Ask, challenge_prompt, number_answers, throw_prompt
from companion.games.murderville.rules import check_level, higher_side
from companion.games.murderville.state import DIRECTION, FAMILY
from companion.games.murderville.view import duel_panel, duel_side, player_view, staking_side

FULL_HAND = 10
MOST_PLAYED = 3
MOST_DRAWN = 2

Role = Literal["attack", "defence"]
SIDES: tuple[Role, Role] = ("attack", "defence")
Levels = Annotated[list[Figure], Field(max_length=99)]


class GreedOptions(PileOptions):
    unplayed_cards_score: Annotated[
        bool,
        Asked(
            message("Unplayed cards score"), message("At the end, each hand joins its owner's pile."), house_rule=True
        ),
    ] = False


class GreedDuel(PileDuel):
    # The levels that have fallen so far, if the table is adding them up.
    attack: list[int] = []
    defence: list[int] = []
    # Or else how many cards each side is said to have played.
    counts: dict[Role, int] = {}

    def laid(self, side: Role) -> list[int]:
        return self.attack if side == "attack" else self.defence

    def player(self, side: Role) -> PlayerId:
        return self.challenger if side == "attack" else self.target

    def cards(self, side: Role) -> int:
        return len(self.laid(side)) or self.counts.get(side, 0)


class GreedRules(PileRules[Collector, GreedDuel]):
    adjustable = {"pile": message("pile"), "hand": message("hand"), "kills": message("kills")}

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
        require(not self.current.tied, message("The totals are equal: flip the coin."))
        require(1 <= cards <= MOST_PLAYED, message("Each side plays 1 to {most} cards.", most=MOST_PLAYED))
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


class Lay(Move):
    """One card, noted as it falls so that every screen shows the totals. Only the fight takes it from the hand."""

    do, noun = "lay", message("card")
    side: Role
    level: Figure

    def check(self, game: GreedRules) -> None:
        duel = game.current
        game.check_cards(duel.player(self.side), len(duel.laid(self.side)) + 1)
        check_level(game, self.level)

    def apply(self, game: GreedRules) -> None:
        duel = game.current
        duel.counts = {}
        duel.laid(self.side).append(self.level)
        game.tell(Laid(player=duel.player(self.side), levels=duel.laid(self.side)))


class Play(Move):
    """How many cards one side has played. As with `Lay`, they stay in the hand until the fight."""

    do, noun = "play", message("count of cards")
    side: Role
    cards: Figure

    def check(self, game: GreedRules) -> None:
        duel = game.current
        game.check_cards(duel.player(self.side), self.cards)
        require(
            not duel.attack and not duel.defence, message("The levels are being added up: give the next card's level.")
        )

    def apply(self, game: GreedRules) -> None:
        duel = game.current
        duel.counts[self.side] = self.cards
        game.tell(PutDown(player=duel.player(self.side), cards=self.cards))


class Fight(Move):
    do, noun = "fight", message("fight")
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

    def check(self, game: GreedRules) -> None:
        for player, cards, levels in zip(game.current.pair, self.counts, self.levels, strict=True):
            game.check_cards(player, cards)
            for level in levels:
                check_level(game, level)

    def apply(self, game: GreedRules) -> None:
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
    do, noun = "pass", message("pass")

    def check(self, game: GreedRules) -> None:
        game.check_between_rounds()

    def apply(self, game: GreedRules) -> None:
        assert game.turn is not None
        game.passed = game.in_seat_order([*game.passed, game.turn])
        game.last = None
        game.tell(Passed(player=game.turn))
        game.close_round()


class LaidOut(Event):
    kind, tone = "assassins-greed.laid-out", "instruction"
    says = message("Lay 5 attack cards face up and 5 defence cards face down. Swap up to two.")


class Laid(Event):
    kind, tone = "assassins-greed.laid", "log"
    player: PlayerId
    levels: list[int]

    def sentence(self, names: Names) -> Message:
        return message("{player} has {levels}.", levels=_added(self.levels))


class PutDown(Event):
    kind, tone = "assassins-greed.put-down", "log"
    player: PlayerId
    cards: int

    def sentence(self, names: Names) -> Message:
        return plural("{player} plays {count} card.", "{player} plays {count} cards.", self.cards)


class Fought(Event):
    kind = "assassins-greed.fought"
    challenger: PlayerId
    target: PlayerId
    cards: list[int]
    attack: list[int] | None = None
    defence: list[int] | None = None

    def sentence(self, names: Names) -> Message:
        attack, defence = map(some_cards, self.cards)
        if self.attack and self.defence:
            attack, defence = _added(self.attack), _added(self.defence)
        return message(
            "{challenger} attacks with {attack}, against {target}'s {defence}.", attack=attack, defence=defence
        )


class TurnedUp(Event):
    kind, tone = "assassins-greed.turned-up", "instruction"
    says = message("Turn defence cards up if you like, and keep a card face up.")


class Passed(Event):
    kind = "assassins-greed.passed"
    says = message("{player} passes.")
    player: PlayerId


def _added(levels: Sequence[int]) -> Phrase:
    total = number(sum(levels))
    return joined([joined(map(number, levels), " + "), total], " = ") if len(levels) > 1 else total


def open_prompts(game: GreedRules) -> Iterator[Prompt]:
    duel = game.duel
    if duel is None and game.tally is None:
        last = set(game.still_in) <= {*game.passed, game.turn}
        yield challenge_prompt(
            game, Answer(message("Pass, and end the game") if last else message("Pass"), Pass(), "minor")
        )
    elif duel and not duel.tied:
        yield _totals_prompt(game, duel) if duel.attack or duel.defence else _counts_prompt(game, duel)


def _counts_prompt(game: GreedRules, duel: GreedDuel) -> Prompt:
    """Asks how many cards each side played, unless it holds only one, and then who won."""
    adding = _another(game, "defence", message("Add up the levels"), message("What level is the named card?"))
    challenger, target = map(game.name, duel.pair)
    asked = {
        "attack": (
            message("How many cards did {challenger} attack with?", challenger=challenger),
            message("The first should beat the card named."),
        ),
        "defence": (
            message("How many did {target} defend with?", target=target),
            message("Count the card that was named."),
        ),
    }
    for side in SIDES:
        most = game.most_cards(duel.player(side))
        if side not in duel.counts and most > 1:
            counts = [Answer(number(cards), Play(side=side, cards=cards), "main") for cards in range(1, most + 1)]
            question, hint = asked[side]
            return Prompt(Ask.FIGHT, question, [*counts, adding], hint)
    cards = [duel.counts.get(side, 1) for side in SIDES]
    results = [
        Answer(challenger, Fight(cards=cards, result="challenger"), "main"),
        Answer(message("Tie"), Fight(cards=cards, result="tie")),
        Answer(target, Fight(cards=cards, result="target"), "main"),
    ]
    return throw_prompt(message("Whose total is higher?"), [*results, adding])


def _totals_prompt(game: GreedRules, duel: GreedDuel) -> Prompt:
    """Asks for the levels card by card. The side that is behind plays next, so it gets the buttons."""
    attack, defence = sum(duel.attack), sum(duel.defence)
    sides: list[Role] = ["defence", "attack"] if attack > defence else ["attack", "defence"]
    sides = [side for side in sides if len(duel.laid(side)) < game.most_cards(duel.player(side))]
    question, answers = message("That is every card."), []
    if sides:
        question = message("What does {player} play next?", player=game.name(duel.player(sides[0])))
        levels = range(1, game.options.top_level + 1)
        answers = number_answers(Lay(side=sides[0], level=1), "level", levels, question)
    result = higher_side(attack, defence)
    verdict = (
        message("Call it a tie") if result == "tie" else message("{player} wins", player=game.name(duel.side(result)))
    )
    answers.append(Answer(verdict, Fight(attack=duel.attack, defence=duel.defence), "main"))
    for side in sides[1:]:
        answers.append(
            _another(
                game,
                side,
                message("{player} adds a card", player=game.name(duel.player(side))),
                message("What level is it?"),
            )
        )
    hint = "" if duel.attack else message("The first attack card should beat the {level}.", level=duel.defence[0])
    return Prompt(Ask.FIGHT, question, answers, hint)


def _another(game: GreedRules, side: Role, label: Text, question: Text) -> Answer:
    level = Blank("number", ("level",), question, low=1, high=game.options.top_level)
    return Answer(label, Lay(side=side, level=1), "minor", blanks=[level])


class FightView(PileDuelView):
    levels: list[list[int]]  # the attack's, then the defence's


class GreedView(PilesView):
    duel: FightView | None
    attack: list[int]
    defence: list[int]
    passed: list[Seated]


def view(game: GreedRules, viewer: Viewer) -> GreedView:
    duel, shown = game.duel, game.duel or game.last
    return piles_view(
        GreedView,
        game,
        players={player: player_view(CollectorView, game, player) for player in game.players},
        duel=shown
        and pile_duel_view(FightView, shown, cards=[*map(shown.cards, SIDES)], levels=[*map(shown.laid, SIDES)]),
        attack=duel.attack if duel else [],
        defence=duel.defence if duel else [],
    )


def board(game: GreedRules, viewer: Viewer) -> Board:
    duel, facts, passed = game.duel, pile_facts(game), [] if game.tally else game.passed
    tiles = [pile_tile(game, player, [Badge(message("passed"))] if player in passed else []) for player in game.players]
    if duel and not game.over and (duel.attack or duel.defence):
        facts.append(message("Attack {total}", total=sum(duel.attack)))
        facts.append(message("Defence {total}", total=sum(duel.defence)))
    panel = duel_panel(game, lambda player: _fighting_side(game.current, player))
    return piles_board(game, tiles, facts, panel, topic="The fight" if duel else "Attack or pass")


def _fighting_side(duel: GreedDuel, player: PlayerId) -> Side:
    side: Role = "attack" if player == duel.challenger else "defence"
    if levels := duel.laid(side):
        return duel_side(duel, player, sum(levels), *(message("level {level}", level=level) for level in levels))
    return staking_side(duel, player, duel.cards(side))


class AssassinsGreed(GreedRules):
    about = About(
        "assassins-greed",
        message("Assassin's Greed"),
        message("Attack a face-up card. The biggest pile wins. Luck 23%."),
        help=("murderville-assassins-greed", "murderville-piles", "murderville"),
        family=FAMILY,
        most=4,
        direction=DIRECTION,
    )
    moves = Challenge, Lay, Play, Fight, Pass
    prompts, view_for, board = open_prompts, view, board
