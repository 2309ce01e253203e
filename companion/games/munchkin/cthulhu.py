"""Munchkin Cthulhu: Munchkin with other classes, the cult and the goths."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.engine.game import About
from companion.engine.model import Json, PlayerId, Viewer
from companion.engine.moves import Move
from companion.engine.panels import Board
from companion.engine.prompts import Answer, Blank, Prompt
from companion.engine.words import listed, signed
from companion.games.munchkin import play_prompts
from companion.games.munchkin.blanks import choice
from companion.games.munchkin.classic import Munchkin
from companion.games.munchkin.cult import Convert, Cult, Cure, DivineIntervention
from companion.games.munchkin.goths import Goth, Goths, NoGoth, Summon


class MunchkinCthulhu(Cult, Goths, Munchkin):
    about = About(
        "munchkin-cthulhu",
        "Munchkin Cthulhu",
        "Munchkin with a cult that nobody leaves. Unofficial.",
        help=("munchkin-cthulhu", "munchkin"),
        family="Munchkin",
        fewest=3,
        most=6,
        wider_seating=("expansions", 2, 8),
    )

    @classmethod
    def moves(cls) -> Sequence[type[Move]]:
        return *super().moves(), Convert, Cure, DivineIntervention, Goth, Summon, NoGoth

    def table_figures(self, viewer: Viewer) -> Json:
        cult = {
            "cultists": [*map(self.name, self.cultists)],
            "sane": [*map(self.name, self.sane)],
            "bonus": self.cult_bonus,
            "owed": self.name(self.owed) if self.owed else None,
            "facts": self.cult_facts(),
        }
        summoner = self.name(self.summoner) if self.summoner else None
        return {**super().table_figures(viewer), "cult": cult, "summoner": summoner}

    def board(self, viewer: Viewer) -> Board:
        board = super().board(viewer)
        facts = [*board.facts, *self.cult_facts()]
        return replace(board, facts=facts, topic="Goths" if self.summoner else board.topic)

    def cult_facts(self) -> list[str]:
        if self.over or not self.cultists:
            return []
        bonus = f", {signed(self.cult_bonus)} each in a fight" if self.cult_bonus else ""
        facts = [f"Cult: {listed(map(self.name, self.cultists))}{bonus}"]
        if len(self.sane) == 1:
            facts.append(f"If {self.name(self.sane[0])} joins, the game ends")
        if self.owed:
            facts.append(f"{self.name(self.owed)} gains a level on coming back")
        return facts

    def prompts(self) -> Iterator[Prompt]:
        yield from super().prompts()
        who = Blank("several", ("players",), "Who joins the cult?", self.choices(self.sane), fewest=1)
        answers = [Answer("Convert", Convert(players=self.sane), note="by a card", blanks=[who], confirm=_CARD_NEEDED)]
        if self.cultists:
            cured = choice("player", "Who is cured?", self.choices(self.cultists))
            answers.append(
                Answer("Cure", Cure(player=self.cultists[0]), note="by a card", blanks=[cured], explain=True)
            )
            answers.append(Answer("Divine intervention", DivineIntervention(), note="cures everyone"))
        yield Prompt("cult", "The cult", answers, aside=True, standing=True)

    def fight_prompts(self) -> Iterator[Prompt]:
        fighting = list(play_prompts.fight(self, self.goth_answers()))
        # A phone has it on top. On the referee's screen it takes the place of the fight's questions until it is done.
        if self.summoner:
            yield self.summoning_prompt(self.summoner)
        for prompt in fighting:
            yield replace(prompt, aside=True) if self.summoner and not prompt.seat_only else prompt

    def sheet_extras(self, player: PlayerId) -> Sequence[Answer]:
        if player in self.cultists:
            return [Answer("Cured by a card", Cure(player=player), explain=True)]
        return [Answer("Converted by a card", Convert(players=[player]), confirm=_CARD_NEEDED)]


_CARD_NEEDED = "Is there a Cultist card for each convert in that card's own discard pile? There are six in all."
