"""True Killer: Basic, with wagers and bluffs."""

from collections.abc import Iterator
from typing import Annotated

from companion.engine.corrections import Adjust
from companion.engine.errors import Refusal, require
from companion.engine.events import Event
from companion.engine.game import About
from companion.engine.model import Figure, Json, Names, PlayerId, Viewer
from companion.engine.moves import Move
from companion.engine.options import Asked
from companion.engine.panels import Tile
from companion.engine.prompts import Answer, Prompt
from companion.engine.words import counted
from companion.games.murderville.basic import BasicDuel, BasicOptions, BasicRules, LeadChallenge, Throw
from companion.games.murderville.debt import Debt, debt_helper
from companion.games.murderville.duel import DIRECTION, FAMILY, ChallengersMove, TargetsMove, number_answers
from companion.games.murderville.throws import check_level


class TrueKillerOptions(BasicOptions):
    no_walking_twice: Annotated[
        bool,
        Asked("No walking away twice running", "Whoever walked from their last wager must match the next.", True),
    ] = False


class WageredDuel(BasicDuel):
    may_wager: bool = True
    claim: int | None = None
    stakes: dict[PlayerId, int] = {}
    losers_stake: int = 0

    @property
    def awaits_match(self) -> bool:
        return len(self.stakes) == 1


class Led(Event):
    kind, tone = "true-killer.led", "instruction"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} throws first, so there is no wager."


class Wagered(Event):
    kind, tone = "true-killer.wagered", "instruction"
    player: PlayerId
    level: int

    def words(self, name: Names) -> str:
        return f"{name[self.player]} stakes a card face down, and claims level {self.level}."


class Matched(Event):
    kind, tone = "true-killer.matched", "instruction"
    player: PlayerId
    cards: int

    def words(self, name: Names) -> str:
        return f"{name[self.player]} stakes {counted(self.cards, 'card')}. Both throw."


class Walked(Event):
    kind, tone = "true-killer.walked", "headline"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} walks away"


class StakesWentHome(Event):
    kind, tone = "true-killer.stakes-went-home", "instruction"

    def words(self, name: Names) -> str:
        return "What was staked goes back to its owner."


class TookStakes(Event):
    kind, tone = "true-killer.took-stakes", "instruction"
    winner: PlayerId
    loser: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.loser]}, show your stake. {name[self.winner]} takes both."


class Settled(Event):
    kind, tone = "true-killer.settled", "instruction"
    winner: PlayerId
    loser: PlayerId
    cards: int

    def words(self, name: Names) -> str:
        if not self.cards:
            return f"{name[self.loser]} owes nothing."
        return f"{name[self.loser]}, hand {name[self.winner]} {counted(self.cards, 'card')}."


class TrueKiller(BasicRules[WageredDuel]):
    about = About(
        "true-killer",
        "True Killer",
        "Basic, with wagers and bluffs. Luck 31%.",
        help=("murderville-true-killer", "murderville-basic", "murderville"),
        family=FAMILY,
        direction=DIRECTION,
    )
    adjustable = {"hand": "hand", "staked": "stake", "kills": "kills"}

    options: TrueKillerOptions
    walkers: list[PlayerId] = []  # who walked away from the last wager that they faced

    def new_duel(self, challenger: PlayerId, target: PlayerId) -> WageredDuel:
        return WageredDuel(challenger=challenger, target=target)

    @property
    def debtor(self) -> PlayerId | None:
        return self.duel.opponent(self.duel.winner) if self.duel and self.duel.winner else None

    def check_throw(self) -> None:
        require(self.debtor is None, f"{self.name(self.debtor)} settles the wager first.")
        require(not self.current.awaits_match, f"{self.name(self.turn)} must match the wager or walk away.")
        super().check_throw()

    def check_unopened(self) -> None:
        duel = self.current
        require(duel.claim is None, "There is already a wager.")
        require(not duel.throws, "A card has been thrown, so it is too late.")
        require(duel.may_wager, f"{self.name(duel.challenger)} throws first, so there is no wager.")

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
            require(staked, f"{name} has nothing staked.")
            require(staked + correction.by > 0, "A stake is one card or more.")
            require(
                correction.by <= 0 or correction.by < self.hand(correction.player), f"{name} must keep a card to throw."
            )
        super().check_correction(correction)

    def adjust(self, player: PlayerId, figure: str, by: int) -> None:
        if figure == "staked":
            self.stake(player, by)
        else:
            super().adjust(player, figure, by)

    def figures(self, player: PlayerId, viewer: Viewer) -> Json:
        return {**super().figures(player, viewer), "staked": self.staked(player)}

    def hand_tile(self, player: PlayerId, detail: str = "") -> Tile:
        return super().hand_tile(player, f"{self.staked(player)} staked" if self.staked(player) else detail)

    def topic(self) -> str:
        if self.debtor:
            return "Settling a bluff"
        return "The wager" if self.duel and self.duel.may_wager and not self.duel.throws else super().topic()

    def prompts(self) -> Iterator[Prompt]:
        duel = self.duel
        if duel is None or (duel.standoff and not duel.winner):
            yield from super().prompts()
        elif self.debtor:
            yield self._settle_prompt(duel, self.debtor)
        elif duel.awaits_match:
            yield self._match_prompt(duel)
        else:
            if duel.claim is None and duel.may_wager and not duel.throws:
                yield from self._wager_prompts(duel)
            hint = f"Level {duel.claim} is at stake." if duel.claim else ""
            yield Prompt("throw", "Who threw higher?", self.throw_answers(), hint)

    def _wager_prompts(self, duel: WageredDuel) -> Iterator[Prompt]:
        claims = number_answers(Wager(level=1), "level", range(1, self.options.top_level + 1), "Claim a level")
        question = f"Does {self.name(duel.target)} wager? Tap the level claimed."
        yield Prompt("wager", question, claims, owner=duel.target, to_owner="Wager a card? Claim its level.")
        first = Answer(f"{self.name(duel.challenger)} leads", Lead(), "minor")
        yield Prompt("lead", "", [first], owner=duel.challenger, to_owner="Throw first, to block a wager?")

    def _match_prompt(self, duel: WageredDuel) -> Prompt:
        stakes = number_answers(Match(cards=1), "cards", range(1, self.players[duel.challenger].hand), "Match")
        return Prompt(
            "match",
            f"How many cards does {self.name(duel.challenger)} stake?",
            [*stakes, Answer("Walk away", Walk(), explain=True)],
            f"Together they are claimed to reach level {duel.claim}.",
            duel.challenger,
            to_owner="How many cards do you stake?",
        )

    def _settle_prompt(self, duel: WageredDuel, debtor: PlayerId) -> Prompt:
        hand = self.players[debtor].hand
        nothing = Answer("Nothing", Settle(cards=0), "main")
        helper = debt_helper(duel.claim or 1, duel.losers_stake, hand, self.options.top_level)
        return Prompt(
            "settle",
            f"How many cards does {self.name(debtor)} owe?",
            [*number_answers(Settle(cards=1), "cards", range(1, hand + 1), "Some cards"), nothing, helper],
            f"A stake below level {duel.claim} is topped up from the hand.",
            debtor,
            to_owner="How many cards do you owe?",
        )


class Challenge(LeadChallenge):
    def apply(self, game: TrueKiller) -> None:  # type: ignore[override]
        super().apply(game)
        if self.lead == "challenger":
            game.lead()


class Lead(ChallengersMove):
    """The challenge's `lead: "challenger"`, said once the target has been tapped."""

    do = "lead"

    def check(self, game: TrueKiller) -> None:
        game.check_unopened()

    def apply(self, game: TrueKiller) -> None:
        game.lead()


class Wager(TargetsMove):
    do = "wager"
    level: Figure

    def check(self, game: TrueKiller) -> None:
        game.check_unopened()
        target = game.players[game.current.target]
        require(target.hand > 1, f"{target.name} must keep a card to throw, and has only one.")
        check_level(game, self.level)

    def apply(self, game: TrueKiller) -> None:
        game.current.claim = self.level
        game.stake(game.current.target, 1)
        game.tell(Wagered(player=game.current.target, level=self.level))


class Match(ChallengersMove):
    do = "match"
    cards: Figure

    def check(self, game: TrueKiller) -> None:
        require(game.current.awaits_match, "There is no wager to match.")
        challenger = game.players[game.current.challenger]
        require(self.cards >= 1, "A match is one card or more.")
        require(self.cards < challenger.hand, f"{challenger.name} must keep a card to throw.")

    def apply(self, game: TrueKiller) -> None:
        challenger = game.current.challenger
        game.stake(challenger, self.cards)
        game.walkers = [player for player in game.walkers if player != challenger]
        game.tell(Matched(player=challenger, cards=self.cards))


class Walk(ChallengersMove):
    do = "walk"

    def check(self, game: TrueKiller) -> None:
        require(game.current.awaits_match, "There is no wager to walk away from.")
        challenger = game.current.challenger
        # With one card there is no other way out, whatever the house says.
        if game.options.no_walking_twice and challenger in game.walkers and game.players[challenger].hand > 1:
            raise Refusal(f"{game.name(challenger)} walked away last time, and must match this one.")

    def apply(self, game: TrueKiller) -> None:
        challenger, target = game.current.pair
        game.walkers = game.in_seat_order([*game.walkers, challenger])
        game.tell(Walked(player=challenger))
        game.return_stakes()
        game.draw(target, 1)
        game.close_round()


class Settle(Move):
    do, noun = "settle", "payment"
    cards: Figure

    def owner(self, game: TrueKiller) -> PlayerId | None:
        return game.debtor

    def check(self, game: TrueKiller) -> None:
        if game.debtor is None:
            raise Refusal("There is no wager to settle.")
        debtor = game.players[game.debtor]
        require(0 <= self.cards <= debtor.hand, f"{debtor.name} can hand over 0 to {counted(debtor.hand, 'card')}.")

    def apply(self, game: TrueKiller) -> None:
        winner, loser = game.current.winner, game.debtor
        assert winner is not None and loser is not None
        game.players[loser].hand -= self.cards
        game.players[winner].hand += self.cards
        game.tell(Settled(winner=winner, loser=loser, cards=self.cards))
        game.collect(winner)


TrueKiller.moves = Challenge, Lead, Wager, Match, Walk, Throw, Settle, Debt
