"""The set-up: a roll-off, the draft, the deal, and a second roll-off for who starts."""

from collections.abc import Sequence

from companion.engine.chance import Contest, Request, Value
from companion.engine.errors import require
from companion.engine.model import PlayerId
from companion.engine.names import name_key
from companion.engine.words import counted
from companion.games.killers import events as told
from companion.games.killers.pack import KillerCard, require_unique, starter_pack
from companion.games.killers.powers import Powers
from companion.games.killers.state import Killer, Phase

MOST_IN_DOUBLE_TROUBLE = 6


class Draft(Powers):
    phase: Phase = "draft-roll"
    roll_off: Contest | None = None
    # Who has yet to pick, in order. Someone who joins late picks before play goes on.
    picks: list[PlayerId] = []
    starter: bool = False  # the pack is the app's own
    ready: str | None = None  # in Double Trouble, the killer that the screen attacks with

    @property
    def killers_each(self) -> int:
        return 2 if self.options.double_trouble else 1

    @property
    def undrafted(self) -> list[KillerCard]:
        taken = {name_key(name) for name in self.killers}
        return [card for card in self.pack.killers if name_key(card.name) not in taken]

    def require_room(self, players: int) -> None:
        room = players <= MOST_IN_DOUBLE_TROUBLE or not self.options.double_trouble
        require(room, f"Double Trouble seats at most {MOST_IN_DOUBLE_TROUBLE}.")

    def begin(self) -> None:
        options = self.options
        self.require_room(len(self.players))
        if options.killers is None and options.pack is None and not options.real_cards:
            options.pack = starter_pack()
        # A rematch is given it like any other pack.
        self.starter = options.pack == starter_pack()
        self.buttons = list(self.pack.buttons)
        if options.killers is None:
            self.open_roll_off("draft-roll")
            return
        require_unique((card.name for cards in options.killers.values() for card in cards), "killers")
        for player in self.players:
            cards = options.killers.get(player, [])
            require(
                len(cards) == self.killers_each, f"{self.name(player)} needs {counted(self.killers_each, 'killer')}."
            )
            for card in cards:
                self.enlist(player, card)
        self.deal()
        self.phase = "fight"
        self.start_turn(self.still_in[0])

    def enlist(self, player: PlayerId, card: KillerCard) -> Killer:
        printed = self.pack.killer(card.name)
        skilled = card if card.skill or card.effects or printed is None else printed
        self.killers[card.name] = killer = Killer(
            name=card.name,
            player=player,
            health=card.health,
            full_health=card.health,
            attack=card.attack,
            block=card.block,
            skill=skilled.skill,
            effects=skilled.effects,
            typed=card != printed,
        )
        return killer

    def deal(self) -> None:
        for killer in self.living:
            killer.events = 1
        self.tell(told.Dealt(real=self.real_events))

    # Roll-offs

    def open_roll_off(self, phase: Phase) -> None:
        self.phase, self.turn = phase, None
        self.roll_off = Contest(players=self.still_in, device="die")
        if len(self.still_in) == 1:
            self.win_roll_off(self.still_in[0])

    def requests(self) -> Sequence[Request]:
        if self.roll_off is None or self.picks:
            return super().requests()
        question = "Who picks first?" if self.phase == "draft-roll" else "Who starts?"
        return self.roll_off.requests(self.phase, 0, question, "Everyone rolls, and the highest takes it.")

    def on_chance(self, request: Request, value: Value) -> None:
        if self.roll_off is None:
            super().on_chance(request, value)
        elif winner := self.roll_off.record(request.by, value):
            self.win_roll_off(winner)

    def win_roll_off(self, winner: PlayerId) -> None:
        self.roll_off = None
        self.tell(told.WonRollOff(player=winner, draft=self.phase == "draft-roll"))
        if self.phase == "start-roll":
            self.phase = "fight"
            self.start_turn(winner)
            return
        order = [winner, *self.seats_after(winner)[:-1]]
        second = order[::-1] if self.options.snake_draft else order
        self.phase, self.picks = "draft", order + second if self.options.double_trouble else order
        self.next_pick()

    # Picks

    def pick(self, card: KillerCard) -> None:
        player = self.picks.pop(0)
        killer = self.enlist(player, card)
        self.tell(told.Picked(player=player, killer=card.name))
        if self.phase != "draft":
            killer.events = 1
            self.tell(told.Dealt(real=self.real_events, killer=killer.name))
        self.next_pick()

    def next_pick(self) -> None:
        if self.phase != "draft":
            return
        if self.picks:
            self.turn = self.picks[0]
        else:
            self.deal()
            self.open_roll_off("start-roll")

    def beaten(self, player: PlayerId) -> bool:
        return super().beaten(player) and player not in self.picks

    def start_turn(self, player: PlayerId) -> None:
        self.ready = None
        super().start_turn(player)
