"""Killers from the seats, and what the room is shown."""

from companion.engine.play import play, read_move
from companion.engine.shows import show
from tests.games.killers.tables import Fight, doubles, fight
from tests.scripts import in_english

TRAP = {"events": [{"name": "Trapdoor", "text": "Down they go.", "effects": "damage target by 1"}]}


def labels(game, name, aside=False):
    (prompt,) = [prompt for prompt in game.frame(name).prompts if prompt.aside == aside]
    return [answer.label for answer in prompt.answers]


def moments(game, **move):
    played = play(game.game, read_move(game.game, move), game.seeds)
    return [(step.staging, in_english(step.headline)) for step in show(played.game, played.events).steps]


def test_a_phone_has_four_actions_within_the_tap_budgets():
    game = fight("damage target by 1", pack=TRAP, players_report=True)
    assert (labels(game, "Ana"), game.frame("Ben").prompts) == (["Attack", "Block", "Skill", "Event"], [])
    assert game.taps("Ana", "Skill") + game.taps("Ana", "Crow") == 2
    assert game.taps("Ben", "Block") == 1
    notes = [choice.note for choice in game.frame("Cy").prompts[0].answers[0].blanks[0].choices]
    assert notes == ["Ana's killer drops from 10 to 8", "Ben's killer blocks it all", "Di's killer dies"]
    assert game.taps("Cy", "Attack", "Axe") == 2
    assert game.taps("Di", "Event") == 1 and labels(game, "Di") == ["Axe", "Brute", "Crow"]
    game.taps("Di", "Axe")
    assert game.all("health") == [7, 12, 3, 2]


def test_in_double_trouble_either_killer_attacks_in_two_taps_and_its_partner_only_after_a_question():
    game = doubles()
    (more,) = [prompt for prompt in game.frame("Ana").prompts if prompt.aside]
    assert [answer.label for answer in more.answers if answer.confirm] == ["Axe attacks Axe II", "Axe II attacks Axe"]
    assert game.taps("Ana", "Axe II: Attack", "Brute") == 2
    assert game.killer("Brute")["health"] == 10


def test_a_real_card_is_entered_on_a_phone_with_six_controls_in_view():
    game = fight(players_report=True)
    game.taps("Ana", "Event")
    assert len(labels(game, "Ana")) == 6 and "Charmed" in labels(game, "Ana", aside=True)
    for tap in (("Charmed", "target"), ("That is all",), ("Doll",)):
        game.taps("Ana", *tap)
    assert game.killer("Doll")["charmed_by"] == "Axe"


def test_the_room_has_the_draft_and_then_the_card_in_play():
    game = Fight(["Ana", "Ben", "Cy", "Di", "Eli"])
    assert game.frame("table").waiting.words == "Ana, Ben, Cy and 2 others roll: the highest picks first."
    panel = game.do("give-turn", player="Ben").frame("table").board.panel
    assert (panel.heading, len(panel.items)) == ("Ben picks a killer", len(game.view()["undrafted"]))
    shown = fight(pack=TRAP).do("event").frame("table")
    assert (shown.board.panel.acting, shown.board.panel.heading) == ("p1", "Trapdoor")
    assert (shown.board.panel.words, shown.waiting.words) == ("Down they go.", "Ana chooses a target.")


def test_an_attack_is_one_moment_and_a_death_follows_it():
    game = fight().do("pass").do("block")
    assert moments(game, do="attack", target="Axe") == [("strike", "Crow hits Axe")]
    assert moments(game, do="attack", target="Brute") == [("block", "Brute stops Crow")]
    assert moments(game, do="attack", target="Doll")[1:] == [("news", "Crow kills Doll"), ("out", "Di is out")]


def test_awards_count_the_health_that_was_taken_and_the_damage_that_was_blocked():
    game = fight().do("attack", target="Doll").do("block").do("attack", target="Brute").game
    feats = [{str(feat.title): count for feat, count in game.feats(player).items() if count} for player in game.players]
    assert feats == [{"Heavy hitter": 2}, {"Brick wall": 2}, {}, {}]
