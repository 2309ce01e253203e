"""A referee who double taps, goes Back, reloads, and loses the Wi-Fi and the server, beside a script that does not."""

import re
import sqlite3
from contextlib import closing, suppress

from playwright.sync_api import expect

from companion.engine.errors import Refusal
from companion.engine.frames import frame, questions
from companion.engine.model import REFEREE
from companion.engine.play import check, read_move
from companion.engine.script import Run
from companion.games import GAMES
from companion.storage.database import Database
from companion.storage.journal import journal
from tests.browser.screens import PATIENCE
from tests.contract.bots import NAMES, terms
from tests.scripts import in_english
from tests.servers import SEED

OPTIONS = {"assassins-greed": {"deck": 80}, "blind-bastard": {"deck": 80}, "open-table": {"turn_marker": True}}
MISHAPS = ("back", "cut", "stall", "reload", "restart")
_ON_SCREEN = "nodes => nodes.map(node => node.textContent)"


class CarelessReferee:
    def __init__(self, screen, server, wifi, rng):
        self.screen, self.server, self.wifi, self.rng = screen.tap("Settings"), server, wifi, rng

    def play(self, game_id, most_moves, mishaps):
        """From any screen but Home, with these mishaps spread among the moves. It gives the moves that were made."""
        players = NAMES[: max(4, GAMES[game_id].about.fewest)]
        setup = {"game": game_id, "players": players, "options": {"guided": True, **OPTIONS.get(game_id, {})}}
        code = self.server.table(game_id, setup["players"], **setup["options"])
        script, moves = Run(GAMES, setup, SEED), []
        due = sorted((self.rng.randrange(most_moves), mishap) for mishap in mishaps)
        self.screen.tap("Back").double_tap(self.screen.starting(f"Resume {script.game.about.title}"))
        self.screen.sees("More")
        assert self.screen.code == code
        while len(moves) < most_moves and not script.game.over:
            while due and due[0][0] <= len(moves):
                getattr(self, due.pop(0)[1])()
            moves.append(self._move(script.game))
            script.make(moves[-1])
            self._wait_for(code, len(moves))
        assert (self._count_moves(code), self._stored(code).stored()) == (len(moves), script.game.stored()), moves
        return moves

    def _move(self, game):
        """Double tap an answer that the script would allow and the screen shows, and fill in its blanks."""
        shown, weight = in_english(frame(game, REFEREE, questions(game))), terms(game.about.id).weight
        tiles = {tile.id: str(tile.spoken) for tile in shown.board.tiles}
        wanted = [
            (
                re.compile(rf"^{re.escape(tiles.get(answer.tile) or answer.label)}($|[,.\n])"),
                answer,
                weight(prompt, answer),
            )
            for prompt in shown.prompts
            for answer in prompt.answers
            if not (answer.refusal or answer.repeats or prompt.secret or prompt.aside)
            and answer.sends["do"] != "free-spin"
            and all(_labels(blank) for blank in answer.blanks)
        ]
        # What has to be confirmed may end the game, so it is for when there is nothing else.
        wanted = [each for each in wanted if not each[1].confirm] or wanted

        def offered(_):
            self.screen._pause()
            labels = self.screen.page.locator("flt-semantics[role=button]").evaluate_all(_ON_SCREEN)
            found[:] = [each for each in wanted if sum(bool(each[0].search(label)) for label in labels) == 1]
            return found

        found = []
        self.screen._until(offered, f"one of {[answer.label for _, answer, _ in wanted]}")
        label, answer, _ = self.rng.choices(found, [weight + 0.01 for *_, weight in found])[0]
        if answer.wait:
            expect(self.screen.button(label)).to_be_enabled(timeout=PATIENCE)
        self.screen.double_tap(label)
        for _ in range(100):
            picked = [self.rng.choice(_labels(blank)) for blank in answer.blanks]
            # Two blanks can each be right and yet not go together.
            with suppress(Refusal):
                check(game, read_move(game, move := answer.filled([value for _, value in picked])))
                break
        for blank, (label, _) in zip(answer.blanks, picked, strict=True):
            self.screen.sees(blank.question).double_tap(label)
        if answer.confirm:
            self.screen.sees(answer.confirm).double_tap(answer.label)
        return move

    def _wait_for(self, code, steps):
        self.screen._until(lambda _: self._count_moves(code) >= steps, f"move {steps} to be stored")
        self.screen._pause()
        self.screen._until(lambda now: "More" in now or self.screen.page.keyboard.press("Escape"), "the table")
        self.screen._uncovered()

    def _count_moves(self, code):
        with closing(sqlite3.connect(self.server.database)) as database:
            steps = "SELECT count(*) FROM step JOIN game ON game.id = step.game_id WHERE code = ?"
            return database.execute(steps, [code]).fetchone()[0] - 1

    def _stored(self, code):
        with closing(Database(self.server.database)) as database:
            saved = database.read_now(journal.load, code)
        return journal.state_of(saved.row, saved.head, saved.seats)

    def back(self):
        self.screen.double_tap("More").sees("Correct a player").page.go_back()
        self.screen.sees_no("Correct a player")

    def cut(self):
        self.wifi.cut()
        self.screen.page.locator("#trouble").wait_for()
        self.wifi.mend()

    def stall(self):
        self.wifi.stall()

    def reload(self):
        self.screen.reload()

    def restart(self):
        self.server.kill()
        self.screen.page.locator("#trouble").wait_for()
        self.server.start()
        self.screen.page.locator("#trouble").wait_for(state="detached")


def _labels(blank):
    """The buttons that fill this blank in one tap, each with its value."""
    if blank.kind == "number" and 0 <= blank.low <= blank.high < 24:
        return [(str(number), number) for number in range(blank.low, blank.high + 1)]
    return [(choice.label, choice.value) for choice in blank.choices] if blank.kind == "choice" else []
