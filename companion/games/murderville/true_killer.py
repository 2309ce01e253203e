"""True Killer: Basic, with wagers and bluffs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from companion.engine.corrections import Adjust
from companion.engine.errors import Refusal, require
from companion.engine.events import Event
from companion.engine.game import About
from companion.engine.messages import Message, Text, message, plural
from companion.engine.model import Figure, Names, PlayerId, Seated, Viewer
from companion.engine.moments import Moment
from companion.engine.moves import Move
from companion.engine.options import Asked
from companion.engine.panels import Board, Side, Tile, Waiting
from companion.engine.prompts import Answer, Prompt
from companion.games.murderville import basic
from companion.games.murderville.basic import (
    BasicDuel,
    BasicOptions,
    BasicRules,
    LeadChallenge,
    Throw,
    basic_throw_prompts,
    basic_topic,
    hand_side,
    hand_tile,
    last_cards,
)
from companion.games.murderville.debt import Debt, debt_helper
from companion.games.murderville.events import BRIEFLY
from companion.games.murderville.moves import ChallengersMove, TargetsMove
from companion.games.murderville.prompts import Ask, number_answers
from companion.games.murderville.rules import check_level
from companion.games.murderville.state import DIRECTION, FAMILY
from companion.games.murderville.view import (
    HandView,
    MurdervilleView,
    armory_facts,
    awaiting,
    awaiting_throw,
    duel_panel,
    duel_side,
    player_view,
    round_board,
    table_view,
)


class TrueKillerOptions(BasicOptions):
    no_walking_twice: Annotated[
        bool,
        Asked(
            message("No walking away twice running"),
            message("Whoever walked from their last wager must match the next."),
            True,
        ),
    ] = False


class WageredDuel(BasicDuel):
    may_wager: bool = True
    claim: int | None = None
    stakes: dict[PlayerId, int] = {}
    losers_stake: int = 0

    @property
    def awaits_match(self) -> bool:
        return len(self.stakes) == 1

    @property
    def is_unopened(self) -> bool:
        return self.claim is None and self.may_wager and not self.throws


class TrueKillerRules(BasicRules[WageredDuel]):
    adjustable = {"hand": message("hand"), "staked": message("stake"), "kills": message("kills")}

    options: TrueKillerOptions
    walkers: list[PlayerId] = []  # who walked away from the last wager that they faced

    def new_duel(self, challenger: PlayerId, target: PlayerId) -> WageredDuel:
        return WageredDuel(challenger=challenger, target=target)

    @property
    def debtor(self) -> PlayerId | None:
        return self.duel.opponent(self.duel.winner) if self.duel and self.duel.winner else None

    def check_throw(self) -> None:
        require(self.debtor is None, message("{player} settles the wager first.", player=self.name(self.debtor)))
        require(
            not self.current.awaits_match,
            message("{player} must match the wager or walk away.", player=self.name(self.turn)),
        )
        super().check_throw()

    def check_unopened(self) -> None:
        duel = self.current
        require(duel.claim is None, message("There is already a wager."))
        require(not duel.throws, message("A card has been thrown, so it is too late."))
        require(
            duel.may_wager, message("{player} throws first, so there is no wager.", player=self.name(duel.challenger))
        )

    def lead(self) -> None:
        self.current.may_wager = False
        self.tell(Led(player=self.current.challenger))

    def stake(self, player: PlayerId, cards: int) -> None:
        self.players[player].hand -= cards
        self.current.stakes[player] = self.staked(player) + cards

    def return_stakes(self) -> None:
        duel = self.current
        if duel.stakes:
            self.tell(StakesWentHome())
        for player, cards in duel.stakes.items():
            self.players[player].hand += cards
        duel.stakes = {}

    def nobody_wins(self) -> None:
        self.return_stakes()
        super().nobody_wins()

    def call_off(self) -> None:
        self.return_stakes()
        super().call_off()

    def collect(self, winner: PlayerId) -> None:
        duel = self.current
        loser = duel.opponent(winner)
        if duel.stakes:
            self.players[winner].hand += sum(duel.stakes.values())
            duel.losers_stake, duel.stakes = duel.stakes[loser], {}
            self.tell(TookStakes(winner=winner, loser=loser))
            if self.players[loser].hand:
                return
        super().collect(winner)

    def staked(self, player: PlayerId) -> int:
        return self.duel.stakes.get(player, 0) if self.duel else 0

    def figure(self, player: PlayerId, figure: str) -> int:
        return self.staked(player) if figure == "staked" else super().figure(player, figure)

    def check_correction(self, correction: Move) -> None:
        if isinstance(correction, Adjust) and correction.figure == "staked":
            name, staked = self.name(correction.player), self.staked(correction.player)
            require(staked, message("{player} has nothing staked.", player=name))
            require(staked + correction.by > 0, message("A stake is one card or more."))
            require(
                correction.by <= 0 or correction.by < self.hand(correction.player),
                message("{player} must keep a card to throw.", player=name),
            )
        super().check_correction(correction)

    def adjust(self, player: PlayerId, figure: str, by: int) -> None:
        if figure == "staked":
            self.stake(player, by)
        else:
            super().adjust(player, figure, by)


class Challenge(LeadChallenge):
    def apply(self, game: TrueKillerRules) -> None:  # type: ignore[override]
        super().apply(game)
        if self.lead == "challenger":
            game.lead()


class Lead(ChallengersMove):
    """The same as a challenge with `lead: "challenger"`, for a screen, which asks after the target is chosen."""

    do, noun = "lead", message("lead")

    def check(self, game: TrueKillerRules) -> None:
        game.check_unopened()

    def apply(self, game: TrueKillerRules) -> None:
        game.lead()


class Wager(TargetsMove):
    do, noun = "wager", message("wager")
    level: Figure

    def check(self, game: TrueKillerRules) -> None:
        game.check_unopened()
        target = game.players[game.current.target]
        require(target.hand > 1, message("{player} must keep a card to throw, and has only one.", player=target.name))
        check_level(game, self.level)

    def apply(self, game: TrueKillerRules) -> None:
        game.current.claim = self.level
        game.stake(game.current.target, 1)
        game.tell(Wagered(player=game.current.target, level=self.level))


class Match(ChallengersMove):
    do, noun = "match", message("match")
    cards: Figure

    def check(self, game: TrueKillerRules) -> None:
        require(game.current.awaits_match, message("There is no wager to match."))
        challenger = game.players[game.current.challenger]
        require(self.cards >= 1, message("A match is one card or more."))
        require(self.cards < challenger.hand, message("{player} must keep a card to throw.", player=challenger.name))

    def apply(self, game: TrueKillerRules) -> None:
        challenger = game.current.challenger
        game.stake(challenger, self.cards)
        game.walkers = [player for player in game.walkers if player != challenger]
        game.tell(Matched(player=challenger, cards=self.cards))


class Walk(ChallengersMove):
    do, noun = "walk", message("walk")

    def check(self, game: TrueKillerRules) -> None:
        require(game.current.awaits_match, message("There is no wager to walk away from."))
        challenger = game.current.challenger
        # A player with one card cannot match, so may walk away in spite of the house rule.
        if game.options.no_walking_twice and challenger in game.walkers and game.players[challenger].hand > 1:
            raise Refusal(
                message("{player} walked away last time, and must match this one.", player=game.name(challenger))
            )

    def apply(self, game: TrueKillerRules) -> None:
        challenger, target = game.current.pair
        game.walkers = game.in_seat_order([*game.walkers, challenger])
        game.players[target].scared_off += 1
        game.tell(Walked(player=challenger))
        game.return_stakes()
        game.draw(target, 1)
        game.close_round()


class Settle(Move):
    do, noun = "settle", message("payment")
    cards: Figure

    def owner(self, game: TrueKillerRules) -> PlayerId | None:
        return game.debtor

    def check(self, game: TrueKillerRules) -> None:
        if game.debtor is None:
            raise Refusal(message("There is no wager to settle."))
        debtor = game.players[game.debtor]
        most = plural(
            "{player} can hand over 0 to {count} card.", "{player} can hand over 0 to {count} cards.", debtor.hand
        )
        game.require(game.debtor, 0 <= self.cards <= debtor.hand, most)

    def apply(self, game: TrueKillerRules) -> None:
        winner, loser = game.current.winner, game.debtor
        assert winner is not None and loser is not None
        game.players[loser].hand -= self.cards
        game.players[winner].hand += self.cards
        game.players[loser].bluffs_paid += self.cards > 0
        game.tell(Settled(winner=winner, loser=loser, cards=self.cards))
        game.collect(winner)


class Led(Event):
    kind, tone = "true-killer.led", "instruction"
    says = message("{player} throws first, so there is no wager.")
    player: PlayerId


class Wagered(Event):
    kind, tone = "true-killer.wagered", "instruction"
    says = message("{player} stakes a card face down, and claims level {level}.")
    player: PlayerId
    level: int

    def moments(self, names: Names) -> Sequence[Moment]:
        said = message("{player} wagers a level {level}").given(self.parts(names))
        return [Moment("news", said, message("Or is it a bluff?"), [self.player], BRIEFLY)]


class Matched(Event):
    kind, tone = "true-killer.matched", "instruction"
    player: PlayerId
    cards: int

    def sentence(self, names: Names) -> Message:
        return plural(
            "{player} stakes {count} card. Both throw.", "{player} stakes {count} cards. Both throw.", self.cards
        )


class Walked(Event):
    kind, tone = "true-killer.walked", "headline"
    says = message("{player} walks away")
    player: PlayerId


class StakesWentHome(Event):
    kind, tone = "true-killer.stakes-went-home", "instruction"
    says = message("What was staked goes back to its owner.")


class TookStakes(Event):
    kind, tone = "true-killer.took-stakes", "instruction"
    says = message("{loser}, show your stake. {winner} takes both.")
    winner: PlayerId
    loser: PlayerId


class Settled(Event):
    kind, tone = "true-killer.settled", "instruction"
    winner: PlayerId
    loser: PlayerId
    cards: int

    def sentence(self, names: Names) -> Message:
        if not self.cards:
            return message("{loser} owes nothing.")
        return plural("{loser}, hand {winner} {count} card.", "{loser}, hand {winner} {count} cards.", self.cards)

    def moments(self, names: Names) -> Sequence[Moment]:
        caught = message("{loser} was bluffing!").given(self.parts(names))
        return [Moment("strike", caught, self.words(names), [self.loser])] if self.cards else ()


def open_prompts(game: TrueKillerRules) -> Iterator[Prompt]:
    duel = game.duel
    if duel is None or (duel.standoff and not duel.winner):
        yield from basic.open_prompts(game)
    elif game.debtor:
        yield _settle_prompt(game, duel, game.debtor)
    elif duel.awaits_match:
        yield _match_prompt(game, duel)
    elif duel.is_unopened:
        yield from _opening_prompts(game, duel)
    else:
        yield from basic_throw_prompts(game, _at_stake(game))


def _could_wager(game: TrueKillerRules, duel: WageredDuel) -> bool:
    return duel.is_unopened and game.hand(duel.target) > 1


def _opening_prompts(game: TrueKillerRules, duel: WageredDuel) -> Iterator[Prompt]:
    """Three things may come first: a wager, the challenger's lead, or a plain throw. A phone is asked only one."""
    claims = number_answers(Wager(level=1), "level", range(1, game.options.top_level + 1), message("Claim a level"))
    question = message("Does {player} wager? Tap the level claimed.", player=game.name(duel.target))
    to_owner = message("Throw a card, or stake one and tap the level you claim.")
    yield Prompt(Ask.WAGER, question, claims, owner=duel.target, to_owner=to_owner)
    first = Answer(message("{player} throws first", player=game.name(duel.challenger)), Lead(), "minor")
    to_owner, reporting = message("Throw first, to block a wager?"), game.options.players_report
    yield Prompt(Ask.LEAD, "", [first], owner=duel.challenger, referee_only=reporting, to_owner=to_owner)
    for prompt in basic_throw_prompts(game):
        if prompt.key != Ask.THROW or prompt.owner is None or not _could_wager(game, duel):
            yield prompt
        elif prompt.owner == duel.challenger:
            lead = replace(first, label=message("I throw first, so no wager"))
            yield replace(prompt, answers=[*prompt.answers, lead])
        else:
            yield replace(prompt, question=message("No wager: report the throw"), aside=True, at_hand=True)


def _match_prompt(game: TrueKillerRules, duel: WageredDuel) -> Prompt:
    claim = duel.claim or 1
    stakes = number_answers(Match(cards=1), "cards", range(1, game.players[duel.challenger].hand), message("Match"))
    return Prompt(
        Ask.MATCH,
        message("How many cards does {player} stake?", player=game.name(duel.challenger)),
        [*stakes, Answer(message("Walk away"), Walk(), explain=True)],
        message("True or not, they are claimed to add up to level {level}.", level=claim),
        duel.challenger,
        to_owner=message("How many cards do you stake?"),
    )


def _settle_prompt(game: TrueKillerRules, duel: WageredDuel, debtor: PlayerId) -> Prompt:
    hand, claim = game.hand(debtor), duel.claim or 1
    nothing = Answer(message("Nothing"), Settle(cards=0), "main")
    helper = debt_helper(claim, duel.losers_stake, hand, game.options.top_level)
    some = number_answers(Settle(cards=1), "cards", range(1, hand + 1), message("Some cards"))
    everything = message("Do you hand over all your cards? That puts you out.")
    some = [replace(each, confirm_on_seat=everything) if each.move == Settle(cards=hand) else each for each in some]
    return Prompt(
        Ask.SETTLE,
        message("How many cards does {player} owe?", player=game.name(debtor)),
        [*some, nothing, helper],
        message("If the stake is below level {level}, cards from the hand make up the rest.", level=claim),
        debtor,
        to_owner=message("How many cards do you owe?"),
    )


def _at_stake(game: TrueKillerRules) -> Text:
    return message("A level {level} is at stake.", level=game.duel.claim) if game.duel and game.duel.claim else ""


class StakerView(HandView):
    staked: int


class TrueKillerView(MurdervilleView):
    players: Mapping[Seated, StakerView]


def view(game: TrueKillerRules, viewer: Viewer) -> TrueKillerView:
    players = {player: player_view(StakerView, game, player, staked=game.staked(player)) for player in game.players}
    return table_view(TrueKillerView, game, game.armory, players=players)


def board(game: TrueKillerRules, viewer: Viewer) -> Board:
    def tile(player: PlayerId) -> Tile:
        cards = game.staked(player)
        return hand_tile(game, player, message("{cards} staked", cards=cards) if cards else "")

    def side(player: PlayerId) -> Side:
        if cards := game.staked(player):
            staked = message("in hand, and {cards} staked", cards=cards)
            return duel_side(game.current, player, game.hand(player), staked)
        return hand_side(game, player)

    panel = duel_panel(game, side, _at_stake(game), last_cards(game))
    waiting = _waiting(game, game.duel) if game.duel else None
    return round_board(game, [*map(tile, game.players)], armory_facts(game.armory), panel, _topic(game), waiting)


def _waiting(game: TrueKillerRules, duel: WageredDuel) -> Waiting:
    if game.debtor:
        return awaiting(game, message("{player} shows their stake, and pays up if it was a bluff."), game.debtor)
    if duel.awaits_match:
        return awaiting(game, message("{player} matches the wager or walks away."), duel.challenger)
    if _could_wager(game, duel):
        return awaiting(game, message("{challenger} and {target} throw, unless {target} wagers first."), *duel.pair)
    return awaiting_throw(game, duel.throws > 0)


def _topic(game: TrueKillerRules) -> str:
    if game.debtor:
        return "Settling a bluff"
    return "The wager" if game.duel and game.duel.may_wager and not game.duel.throws else basic_topic(game)


class TrueKiller(TrueKillerRules):
    about = About(
        "true-killer",
        message("True Killer"),
        message("Basic, with wagers and bluffs. Luck 31%."),
        help=("murderville-true-killer", "murderville-basic", "murderville"),
        family=FAMILY,
        direction=DIRECTION,
    )
    moves = Challenge, Lead, Wager, Match, Walk, Throw, Settle, Debt
    prompts, view_for, board = open_prompts, view, board
