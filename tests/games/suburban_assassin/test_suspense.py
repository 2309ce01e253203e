"""What the room is shown, and the side game of the dead."""

from companion.engine.model import REFEREE, TABLE
from companion.engine.panels import Alert
from companion.engine.play import play, read_move, start
from companion.games import GAMES
from companion.games.suburban_assassin.feats import AVENGER, DETECTIVE, KNIFE_FIGHTER, NINE_LIVES
from tests.games.suburban_assassin.suburb import FOUR, TWO, Table
from tests.scripts import in_english

NIGHT = ("nightfall", "Night falls")


def houses(table):
    return [(house.look, house.note) for house in table.frame(TABLE).board.panel.houses]


def counts(table, feat):
    return [table.game.feats(player)[feat] for player in table.game.players]


def test_night_falls_the_houses_go_dark_one_at_a_time_and_dawn_tells_who_did_not_wake():
    table = Table(FOUR).orders(Ana="Di", Cy="Ben").do("lock").spins(Ana=1)
    assert table.frame(TABLE).board.panel.sky == "evening"
    assert table.shows("spin", by="Cy", value=3) == [
        NIGHT,
        ("murder", "A scream from Ben's house"),
        ("murder", "A scream from Di's house"),
        ("dawn", "Ben and Di did not wake up"),
    ]
    assert houses(table) == [("lit", ""), ("taped", "murdered")] * 2
    assert table.frame(TABLE).board.panel.heading == "Morning, round 1"
    assert houses(table.do("moved").orders(Ana="defend"))[:2] == [("lit", "order in"), ("dark", "lying low")]


def test_a_night_with_a_miss_and_a_defence_is_the_night_in_which_nobody_stirred():
    busy = Table().orders(Ana="Ben", Ben="defend", Cy="Ana").do("lock").spins(Ana=1, Ben=1)
    assert busy.shows("spin", by="Cy", value=2) == Table().shows("lock") == [NIGHT, ("dawn", "Everyone wakes up")]


def test_the_victim_is_alerted_until_their_first_spin_and_the_killer_is_told_in_secret():
    table = Table().kills(Ana="Ben")
    alert = Alert("You were murdered", "Lay your pawn down. Each round you get a spin to come back.")
    assert [table.frame(viewer).board.alert for viewer in ("Ben", "Ana", TABLE, REFEREE)] == [alert, None, None, None]
    assert ["You killed Ben." in table.frame(name).board.secrets for name in ("Ana", "Ben", "Cy")] == [
        True,
        False,
        False,
    ]
    assert table.do("moved").do("lock").spins(Ben=1).frame("Ben").board.alert is None


def test_a_revival_and_a_revenge_have_their_own_scenes():
    table = Table().kills(Ana="Ben").do("moved").do("lock")
    assert table.shows("spin", by="Ben", value=9) == [("revival", "Ben was only lying low")]
    table.do("return", player="Ben", revenge=True)
    assert table.shows("spin", by="Ben", value=7) == [("murder", "Ana is killed in revenge")]
    table.do("land", player="Cy", meets=["Ben"]).spins(Ben=1, Cy=2)
    assert [counts(table, feat) for feat in (NINE_LIVES, AVENGER, KNIFE_FIGHTER)] == [[0, 1, 0], [0, 1, 0], [0, 0, 1]]
    assert counts(table.do("bring-back", player="Ana", mistake=True), AVENGER) == [0, 0, 0]


def test_the_finale_is_played_blow_by_blow():
    steps = Table(TWO, guided=True).finale(Ana=1).shows("money", player="Ben", amount=2)
    assert steps[:3] == [("news", "Ben is the boss"), ("news", "Ana creeps up on Ben"), ["Ana"]]
    assert steps[4] == ["Ana", "Ben"] and steps[-1][0] == "strike"


def test_the_dead_are_asked_one_thing_at_a_time_and_are_never_waited_for():
    table = Table(FOUR).kills(Ana="Ben").do("moved")
    for question in ("Who did it?", "Who dies tonight?"):
        assert [prompt.question for prompt in table.asked("Ben")] == [question]
        assert "p2" not in table.frame(TABLE).awaited
        before = [table.frame(viewer) for viewer in ("Ana", TABLE)]
        table.tap("Cy", viewer="Ben")
        assert [table.frame(viewer) for viewer in ("Ana", TABLE)] == before
    assert table.asked("Ben") == []
    assert table.frame("Ben").board.secrets[:2] == ["You suspect Cy.", "You expect Cy to die tonight."]
    unanswered = Table().kills(Ana="Ben").do("moved").do("lock")
    assert [prompt.question for prompt in unanswered.asked("Ben")] == ["Only lying low?"]


def test_guesses_are_for_the_dead_and_a_prediction_is_of_the_living_before_the_lock():
    table = Table(FOUR).kills(Ana="Ben", Cy="Di").refuses("Only the dead", "suspect", player="Ana", target="Cy")
    table.refuses("another player", "suspect", player="Ben", target="Ben")
    table.refuses("locked", "predict", player="Ben", target="Ana").do("moved")
    table.refuses("Di is dead", "predict", player="Ben", target="Di").do("suspect", player="Ben", target="Di")
    table.do("end").refuses("finale", "suspect", player="Ben", target="Ana")


class Told(Table):
    """Keeps every event, for the reveal."""

    def __init__(self, players):
        super().__init__(players)
        self.told = list(start(GAMES, {"game": "suburban-assassin", "players": list(players)}, self.seeds).events)

    def make(self, data):
        self.told += play(self.game, read_move(self.game, data), self.seeds).events
        super().make(data)


def test_the_last_guess_counts_and_the_reveal_names_the_best_detective():
    table = Told(FOUR).kills(Ana="Ben").do("suspect", player="Ben", target="Cy").do("moved")
    table.do("suspect", player="Ben", target="Ana").do("predict", player="Ben", target="Ana")
    table.do("predict", player="Ben", target="Di").kills(Cy="Di").spins(Ben=9).do("return", player="Ben")
    table.do("suspect", player="Di", target="Ana").do("moved").do("predict", player="Di", target="Cy")
    assert not [e for e in table.told if e.kind == "suburban.marked" and table.game.knows("p2", e.audience)]
    table.do("lock").spins(Di=1).do("stop")
    assert counts(table, DETECTIVE) == [0, 2, 0, 0]
    beats = [beat.text for chapter in in_english(table.game.story(table.told)) for beat in chapter.beats]
    assert {
        "Ben saw Di's death coming.",
        "Ben rightly names Ana as the killer.",
        "Di wrongly suspects Ana.",
        "Best detective: Ben, with 2 right guesses.",
    } <= set(beats)


def test_a_suspect_counts_when_the_track_ends_unless_the_table_saw_the_killer():
    table = Table(FOUR).kills(Ana="Ben").do("land", player="Ana").do("land", player="Cy", ambush="Ana")
    table.do("suspect", player="Ben", target="Ana").do("suspect", player="Cy", target="Ana")
    assert counts(table.do("end"), DETECTIVE) == [0, 1, 0, 0]
