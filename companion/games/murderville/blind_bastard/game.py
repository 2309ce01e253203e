"""Blind Bastard as the screens see it: its view, its tiles and its questions."""

from collections.abc import Iterator
from dataclasses import replace

from companion.engine.game import About
from companion.engine.model import Json, PlayerId, Viewer
from companion.engine.panels import Badge, Tile
from companion.engine.prompts import Answer, Blank, Prompt
from companion.engine.words import listed
from companion.games.murderville.blind_bastard.moves import Adjust, Bet, Call, Concede, Match, Raise, Throw, Wager, Walk
from companion.games.murderville.blind_bastard.rules import BlindDuel, BlindRules
from companion.games.murderville.duel import DIRECTION, FAMILY, Challenge, number_answers
from companion.games.murderville.payments import money, signed_money
from companion.games.murderville.throws import higher_answers, levels_answer


class BlindBastard(BlindRules):
    about = About(
        "blind-bastard",
        "Blind Bastard",
        "Wager cards, or money, on a card face down. The biggest pile wins. Luck 60%.",
        help=("murderville-blind-bastard", "murderville-piles", "murderville"),
        family=FAMILY,
        mild_title="Blind Bluff",
        most=4,
        direction=DIRECTION,
    )
    adjustable = {"pile": "pile", "hand": "hand", "money": "money", "kills": "kills"}
    in_cents = ("money",)

    def figures(self, player: PlayerId, viewer: Viewer) -> Json:
        return {**super().figures(player, viewer), "money": self.players[player].money}

    def table_figures(self, viewer: Viewer) -> Json:
        duel = None if self.over else self.duel
        return {
            **super().table_figures(viewer),
            "limit": self.options.limit,
            "step": ("flip" if duel.tied else duel.step) if duel else None,
            "bet": duel.bet if duel else 0,
            "total": duel.total if duel else None,
            "payments": [
                {"from": self.name(payer), "to": self.name(payee), "amount": cents}
                for payer, payee, cents in (self.payments if self.over else ())
            ],
        }

    def pile_tile(self, player: PlayerId, *badges: Badge) -> Tile:
        cents = self.players[player].money
        balance = Badge(signed_money(cents), "good" if cents > 0 else "harm" if cents else "plain")
        tile = super().pile_tile(player, *([balance] if self.options.limit else []))
        debts = [owed for owed in (self.payments if self.over else ()) if owed.payer == player]
        paid = listed(f"{self.name(owed.payee)} {money(owed.cents)}" for owed in debts)
        return replace(tile, detail=f"pays {paid}") if debts else tile

    def facts(self) -> list[str]:
        bet = [f"Bet {money(self.duel.bet)}"] if self.duel and self.duel.bet and not self.over else []
        return [*super().facts(), *bet]

    def topic(self) -> str:
        if self.duel is None:
            return "A card face down"
        return {"wager": "The wager", "match": "The wager", "throw": "The throw"}.get(self.duel.step, "The bet")

    def prompts(self) -> Iterator[Prompt]:
        duel = self.duel
        if duel is None and self.tally is None:
            yield self.challenge_prompt()
        elif duel and not duel.tied:
            yield {
                "bet": self._bet_prompt,
                "call": self._call_prompt,
                "raised": self._call_prompt,
                "wager": self._wager_prompt,
                "match": self._match_prompt,
                "throw": self._throw_prompt,
            }[duel.step](duel)

    def _amount(self, question: str, low: int) -> list[Blank]:
        limit = self.options.limit
        return [Blank("money", ("amount",), f"{question} Up to {money(limit)}.", low=low, high=limit, cents=True)]

    def _bet_prompt(self, duel: BlindDuel) -> Prompt:
        limit = self.options.limit
        amounts = sorted({0, limit // 4, limit // 2, limit})
        answers = [Answer(money(cents) if cents else "None", Bet(amount=cents)) for cents in amounts]
        answers.append(Answer("Another amount", Bet(amount=0), "minor", blanks=self._amount("How much?", 0)))
        question, hint = f"What does {self.name(duel.target)} bet?", f"The limit is {money(limit)}."
        return Prompt("bet", question, answers, hint, duel.target, to_owner="What do you bet?")

    def _call_prompt(self, duel: BlindDuel) -> Prompt:
        limit, least = self.options.limit, duel.bet + 1
        answers = [
            Answer("Call", Call(), "main", money(duel.bet)),
            Answer("Raise", Raise(amount=limit), note=f"to {money(limit)}"),
            Answer("Walk away", Walk(), note="loses a card"),
            Answer("Raise by less", Raise(amount=least), "minor", blanks=self._amount("Raise to what total?", least)),
        ]
        return Prompt(
            "call",
            f"Does {self.name(self.bettor)} call {money(duel.bet)}?",
            answers,
            "Walking away loses the card, but no money.",
            self.bettor,
            to_owner=f"Do you call {money(duel.bet)}?",
        )

    def _wager_prompt(self, duel: BlindDuel) -> Prompt:
        most = self.most_wagered
        blanks = [
            Blank("number", ("cards",), "How many cards?", low=1, high=most),
            Blank("number", ("total",), "What do they add up to?", low=1, high=most * self.options.top_level),
        ]
        counts = number_answers(Wager(cards=0), "cards", range(most + 1), "How many cards?")
        return Prompt(
            "wager",
            f"How many more cards does {self.name(duel.target)} wager?",
            [*counts, Answer("Enter the total too", Wager(cards=1), "minor", blanks=blanks)],
            f"They go face up, and {self.name(duel.challenger)} must reach their total.",
            duel.target,
            to_owner="How many more cards do you wager?",
        )

    def _match_prompt(self, duel: BlindDuel) -> Prompt:
        counts = number_answers(Match(cards=1), "cards", range(1, self.most_matched + 1), "How many cards?")
        label, sure = "Concede", "Do you concede? You lose this round."
        if duel.bet:
            label, sure = "Concede, and lose the bet too", f"Do you concede? You lose this round and {money(duel.bet)}."
        return Prompt(
            "match",
            f"How many cards does {self.name(duel.challenger)} match with?",
            [*counts, Answer(label, Concede(), "minor", confirm_on_seat=sure)],
            f"Together they must reach {duel.total or 'the total wagered'}.",
            duel.challenger,
            to_owner="How many cards do you match with?",
        )

    def _throw_prompt(self, duel: BlindDuel) -> Prompt:
        return Prompt("throw", "Whose card is higher?", [*higher_answers(self, Throw), levels_answer(self, Throw)])


BlindBastard.moves = Challenge, Bet, Raise, Call, Walk, Wager, Match, Concede, Throw, Adjust
