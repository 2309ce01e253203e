"""Shorthand for scripts of Suburban Assassin."""

from companion.engine.play import play, read_move
from companion.engine.shows import show
from tests.scripts import THREE, Script, in_english

TWO = ("Ana", "Ben")
FOUR = (*THREE, "Di")


class Table(Script):
    def __init__(self, players=THREE, **options):
        super().__init__("suburban-assassin", players, **options)

    def orders(self, **orders):
        """Each is "defend", "nothing" or a target's name."""
        for player, what in orders.items():
            fields = {"action": what} if what in ("defend", "nothing") else {"action": "kill", "target": what}
            self.do("order", player=player, **fields)
        return self

    def spins(self, **values):
        for player, value in values.items():
            self.do("spin", by=player, value=value)
        return self

    def kills(self, **targets):
        return self.orders(**targets).do("lock").spins(**dict.fromkeys(targets, 1))

    def lands(self, **squares):
        for player, square in squares.items():
            self.do("land", player=player, square=square)
        return self

    def moves_on(self):
        """Finish the round with uneventful landings."""
        now = self.game.round
        while self.game.round == now:
            self.do("land", player=self.view()["turn"])
        return self

    def finale(self, **amounts):
        self.do("end")
        for player, amount in amounts.items():
            self.do("money", player=player, amount=amount)
        return self

    def who(self, figure):
        return [name for name, figures in self.view()["players"].items() if figures[figure]]

    def asked(self, viewer="referee"):
        """The questions on this viewer's screen."""
        prompts = self.frame(viewer).prompts
        return [prompt for prompt in prompts if not prompt.aside and not (prompt.secret and viewer == "referee")]

    def tap(self, label, *values, viewer="referee"):
        [answer] = [answer for prompt in self.asked(viewer) for answer in prompt.answers if answer.label == label]
        self.make(answer.filled(values))
        return self

    def events(self, move, /, **fields):
        played = play(self.game, read_move(self.game, {"do": move, **fields}), self.seeds)
        self.do(move, **fields)
        return played.events

    def shows(self, move, /, **fields):
        """What every screen plays: (staging, headline) for a moment, and the names of those who spin together."""
        events = self.events(move, **fields)
        steps = in_english(show(self.game, events)).on_every_screen
        return [
            [toss.by for toss in step] if isinstance(step, list) else (step.staging, step.headline) for step in steps
        ]

    @property
    def at(self):
        view = self.view()
        return view["round"], view["phase"], view["turn"]
