"""Assassin's Greed: attack a face-up card, and the higher total keeps every card played."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from companion.engine.errors import require
from companion.engine.events import Event
from companion.engine.game import About
from companion.engine.messages import Message, Phrase, Text, joined, message, number, plural
from companion.engine.model import Figure, Names, PlayerId, Seated, Viewer
from companion.engine.moments import Moment
from companion.engine.options import Asked
from companion.engine.panels import Badge, Board, Side, Waiting
from companion.engine.prompts import Answer, Blank, Prompt
from companion.games.murderville.events import BRIEFLY, some_cards, tie_moment
from companion.games.murderville.moves import Challenge, ChallengersMove, Report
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
from companion.games.murderville.prompts import (
    Ask,
    Wording,
    challenge_prompt,
    number_answers,
    outcomes,
    throw_prompts,
)
from companion.games.murderville.rules import check_level, higher_side
from companion.games.murderville.state import DIRECTION, FAMILY
from companion.games.murderville.view import awaiting, duel_panel, duel_side, player_view, staking_side

FULL_HAND = 10
MOST_PLAYED = 3
MOST_DRAWN = 2

Role = Literal["attack", "defence"]
SIDES: tuple[Role, Role] = ("attack", "defence")
TOTALS = Wording(
    message("Whose total is higher?"),
    message("Whose total is higher?"),
    message("My total is higher"),
    message("{player}'s total is higher"),
)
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
        require(
            1 <= cards <= MOST_PLAYED,
            plural("Each side plays 1 to {count} cards.", "Each side plays 1 to {count} cards.", MOST_PLAYED),
        )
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


class Lay(Report):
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


class Play(Report):
    """How many cards one side has played. As with `Lay`, they stay in the hand until the fight."""

    do, noun = "play", message("count of cards")
    side: Role
    cards: Figure

    def owner(self, game: GreedRules) -> PlayerId | None:
        # Each phone gives its own count, and that must leave the other's question open.
        return game.duel.player(self.side) if game.duel and game.options.players_report else None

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


class Fight(Report):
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
            game.tell(Tied())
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


class Tied(Event):
    kind = "assassins-greed.tied"
    says = message("The totals are equal, so the coin decides.")

    def moments(self, names: Names) -> Sequence[Moment]:
        return tie_moment(self.says)


class TurnedUp(Event):
    kind, tone = "assassins-greed.turned-up", "instruction"
    says = message("Turn defence cards up if you like, and keep a card face up.")


class Passed(Event):
    kind = "assassins-greed.passed"
    says = message("{player} passes.")
    player: PlayerId

    def moments(self, names: Names) -> Sequence[Moment]:
        return [Moment("news", self.words(names), players=[self.player], seconds=BRIEFLY)]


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
        yield from [_totals_prompt(game, duel)] if duel.attack or duel.defence else _counts_prompts(game, duel)


def _uncounted(game: GreedRules, duel: GreedDuel) -> list[Role]:
    """A side that holds only one card has nothing to count."""
    return [side for side in SIDES if side not in duel.counts and game.most_cards(duel.player(side)) > 1]


def _counts_prompts(game: GreedRules, duel: GreedDuel) -> Iterator[Prompt]:
    """Asks how many cards each side played, and then who won."""
    adding = _another(game, "defence", message("Add up the levels"), message("What level is the named card?"))
    uncounted = _uncounted(game, duel)
    if not uncounted:
        cards = [duel.counts.get(side, 1) for side in SIDES]
        attack, defence = Fight(cards=cards, result="challenger"), Fight(cards=cards, result="target")
        given = outcomes(game, attack, Fight(cards=cards, result="tie"), defence)
        yield from throw_prompts(game, TOTALS, given, [adding])
        return
    first = _count_prompt(game, duel, uncounted[0])
    yield replace(first, answers=[*first.answers, adding])
    sides = {duel.player(side): _count_prompt(game, duel, side) for side in uncounted if game.options.players_report}
    for player, asked in sides.items():
        yield replace(asked, key=Ask.COUNT, owner=player, seat_only=True)
    # For a rival who has no phone.
    for player, asked in sides.items():
        yield replace(asked, key=Ask.RIVALS_COUNT, owner=duel.opponent(player), seat_only=True, aside=True, to_owner="")


def _count_prompt(game: GreedRules, duel: GreedDuel, side: Role) -> Prompt:
    player = duel.player(side)
    if side == "attack":
        question, own = (
            message("How many cards did {player} attack with?"),
            message("How many cards do you attack with?"),
        )
        hint = message("The first should beat the card that is attacked.")
    else:
        question, own = message("How many did {player} defend with?"), message("How many cards do you defend with?")
        hint = message("Count the card that was attacked.")
    most = game.most_cards(player)
    counts = [Answer(number(cards), Play(side=side, cards=cards), "main") for cards in range(1, most + 1)]
    return Prompt(Ask.FIGHT, question.given({"player": game.name(player)}), counts, hint, to_owner=own)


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
    stakes = message("The higher total keeps every card played.")
    panel = duel_panel(game, lambda player: _fighting_side(game.current, player), stakes)
    return piles_board(game, tiles, facts, panel, "The fight" if duel else "Attack or pass", _waiting(game))


def _waiting(game: GreedRules) -> Waiting | None:
    duel = game.duel
    if duel is None:
        return awaiting(game, message("{player} picks a card to attack, or passes."), game.turn) if game.turn else None
    if duel.attack or duel.defence:
        return Waiting((), message("The referee adds up the cards as they fall."))
    if uncounted := _uncounted(game, duel):
        words = message("{challenger} attacks, and {target} defends.")
        return awaiting(game, words, *map(duel.player, uncounted))
    return awaiting(game, message("{challenger} and {target} compare their totals."), *duel.pair)


def _fighting_side(duel: GreedDuel, player: PlayerId) -> Side:
    side: Role = "attack" if player == duel.challenger else "defence"
    if levels := duel.laid(side):
        return duel_side(duel, player, sum(levels), *(message("level {level}", level=level) for level in levels))
    if cards := duel.cards(side):
        return staking_side(duel, player, cards)
    return duel_side(duel, player, None, message("attacks") if side == "attack" else message("defends"))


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
