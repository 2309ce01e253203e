import pytest

from companion.engine.errors import Forbidden, Refusal
from companion.engine.model import REFEREE, TABLE
from companion.engine.shows import show
from companion.games.werewolf.moves import Lock
from tests.games.werewolf.village import DEAL, SEVEN, Village

NINE = (*SEVEN, "Hal", "Ivy")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"roles": {}}, "at least one werewolf"),
        ({"roles": {"werewolf": 0, "seer": 1}}, "at least one werewolf"),
        ({"roles": {"werewolf": 3}}, "fewer than half of the players, so this table can have up to 2"),
        ({"roles": {"werewolf": 1, "doctor": 2}}, "at most one seer"),
        ({"roles": {"werewolf": 1, "villager": 6}}, "7 roles for only 6 players"),
        ({"roles": {"werewolf": 1, "witch": 1}}, "witch"),
        ({"roles": {"werewolf": 1, "seer": -1}}, "roles.seer"),
        ({"deal": {}}, "at least one werewolf"),
        ({"deal": dict.fromkeys(SEVEN[:3], "werewolf")}, "fewer than half"),
        ({"deal": {"Ana": "werewolf", "Ben": "seer", "Cy": "seer"}}, "at most one seer"),
        ({"deal": {"Zed": "werewolf"}}, "Nobody called"),
        ({"deal": {"Ana": "werewolf"}, "roles": {"werewolf": 2}}, "only one of the two"),
    ],
)
def test_roles_that_make_no_game_are_refused(options, reason):
    with pytest.raises(Refusal, match=reason):
        Village(SEVEN[:6], **({"deal": None} | options))


@pytest.mark.parametrize(("seats", "reason"), [(4, "at least 5"), (25, "at most 24")])
def test_it_seats_5_to_24(seats, reason):
    with pytest.raises(Refusal, match=reason):
        Village([f"P{seat}" for seat in range(seats)], deal=None)


def test_who_knows_which_role():
    table = Village()
    assert table.roles("Ben") == {"Ana": "werewolf", "Ben": "werewolf"}
    assert (table.roles("Cy"), table.roles("Gus"), table.roles(TABLE)) == ({"Cy": "seer"}, {"Gus": "villager"}, {})
    assert table.roles(REFEREE) == DEAL | {"Gus": "villager"} == table.do("stop").roles(TABLE)
    assert Village(managerless=True).roles(REFEREE) == {}


@pytest.mark.parametrize("reveal", [True, False])
def test_the_dead_are_shown_if_the_table_wants_and_know_only_what_they_knew(reveal):
    table = Village(NINE, reveal_roles=reveal).night(Ana="Cy", Cy="Ben").votes_out("Ana").picks(Ben="Gus")
    assert table.roles(TABLE) == ({"Ana": "werewolf", "Cy": "seer"} if reveal else {})
    assert (table.view("Cy")["seen"], "Ben" in table.roles("Cy")) == ({"Ben": True}, False)
    assert (table.roles("Ana")["Ben"], table.view("Ana")["pack"], table.notes("Ana")) == (
        "werewolf",
        {},
        ["Ben is a werewolf too."],
    )


def test_the_pack_sees_its_picks_until_the_night_ends():
    table = Village().picks(Ana="Gus", Cy="Ana").picks(Ana="Di")
    assert [table.view(viewer)["pack"] for viewer in ("Ben", REFEREE, "Cy", TABLE)] == [{"Ana": "Di"}] * 2 + [{}] * 2
    assert table.notes("Ben") == ["Ana is a werewolf too.", "Di is picked by Ana."]
    assert table.each("handed_in") == [True, False, True, False, False, False, False]
    assert table.do("lock").votes(Ana="Cy").view("Ben")["pack"] == {}
    stopped = Village().picks(Ana="Gus").do("stop")
    assert (stopped.view()["pack"], any(stopped.each("handed_in")), stopped.at) == ({}, False, (1, "over"))


def test_the_last_pick_ends_the_night_and_the_last_vote_the_day():
    table = Village().picks(**dict.fromkeys(SEVEN[:6], "Gus"))
    assert table.at == (1, "night")
    assert (table.picks(Gus="Gus").at, table.dead, any(table.each("handed_in"))) == ((1, "day"), [], False)
    assert (table.votes(**dict.fromkeys(SEVEN[:6])).at, table.view()["votes"]) == ((1, "day"), {})
    assert (table.votes(Gus="Gus").at, table.view(TABLE)["votes"]) == (
        (2, "night"),
        dict.fromkeys(SEVEN) | {"Gus": "Gus"},
    )


@pytest.mark.parametrize(
    ("picks", "victim"),
    [
        ("Gus Hal Hal Ivy Jo", "Hal"),
        ("Jo Ivy Hal Hal Ivy", "Ivy"),  # the earliest seat of all is for neither
        ("- Jo Ivy Hal Gus", "Jo"),
        ("Ben - - - -", "Ben"),
    ],
)
def test_the_victim_is_whom_most_werewolves_picked_and_then_the_earliest_seats(picks, victim):
    table = Village((*NINE, "Jo", "Kim", "Lu"), deal=dict.fromkeys(SEVEN[:5], "werewolf"))
    last_first = reversed(list(zip(SEVEN, picks.split(), strict=False)))
    assert table.night(**{wolf: target for wolf, target in last_first if target != "-"}).dead == [victim]


@pytest.mark.parametrize(
    ("before", "saved"),
    [([], True), (["Gus"], False), (["Gus", "Gus"], False), (["Gus", None], True), (["Gus", "Di"], True)],
)
def test_the_doctor_protects_unless_the_pick_is_last_nights(before, saved):
    table = Village()
    for patient in before:
        table.night(**({"Di": patient} if patient else {})).do("lock")
    warning = "You picked Gus last night too, so you protect nobody."
    assert (warning in table.picks(Di="Gus").notes("Di")) != saved
    assert table.night(Ana="Gus").dead == ([] if saved else ["Gus"])


def test_the_doctor_is_warned_before_picking():
    table = Village().night(Di="Gus").do("lock")
    assert table.notes("Di") == ["You picked Gus last night. The same pick again protects nobody."]
    assert [table.view(viewer)["doctors_last_pick"] for viewer in ("Di", "Gus")] == ["Gus", None]


def test_the_seer_learns_at_dawn_and_only_of_the_last_pick():
    table = Village().picks(Cy="Ana").picks(Cy="Flo")
    assert table.view("Cy")["seen"] == {}
    table.do("lock").do("lock").night(Cy="Ben").do("lock").night(Cy="Cy")
    seen = {"Flo": False, "Ben": True, "Cy": False}
    assert [table.view(viewer)["seen"] for viewer in ("Cy", REFEREE, "Ben", TABLE)] == [seen, seen, {}, {}]
    assert table.notes("Cy") == ["Ben is a werewolf.", "Flo and Cy are not werewolves."]
    assert table.do("stop").view(TABLE)["seen"] == seen


@pytest.mark.parametrize(
    ("votes", "out"),
    [
        ("Gus Gus Gus Cy Cy - -", ["Gus"]),
        ("Gus Gus Gus Cy - - -", []),
        ("Gus Gus Gus Cy Cy Cy Di", []),
        ("Gus Gus Ana Ben Cy Di -", ["Gus"]),
        ("- - - - - - -", []),
    ],
)
def test_the_most_votes_put_a_player_out_unless_tied_or_matched_by_abstentions(votes, out):
    cast = {name: None if target == "-" else target for name, target in zip(SEVEN, votes.split(), strict=True)}
    table = Village().do("lock").votes(Ana="Di").votes(**cast)
    assert (table.dead, table.at, table.view(TABLE)["votes"]) == (out, (2, "night"), cast)
    assert table.do("lock").view(TABLE)["votes"] == cast


def test_a_hunter_who_is_voted_out_is_known_and_shoots_before_the_next_night():
    table = Village(NINE, reveal_roles=False).do("lock").votes_out("Eve")
    assert (table.at, table.view(TABLE)["turn"], table.roles(TABLE)) == ((1, "shot"), "Eve", {"Eve": "hunter"})
    table.refuses("Eve has to shoot first", "lock").refuses("shoot first", "pick", player="Ana", target="Cy")
    table.refuses("The shot is Eve's", "shoot", player="Ana", target="Cy")
    table.refuses("Eve is out", "shoot", player="Eve", target="Eve")
    assert table.taps("Eve", "Flo") == 2
    assert (table.at, table.view()["turn"], table.dead) == ((2, "night"), None, ["Eve", "Flo"])


@pytest.mark.parametrize(("target", "winners"), [("Ana", []), ("Cy", ["Ana", "Ben"])])
def test_the_shot_comes_before_the_werewolves_win(target, winners):
    table = Village(SEVEN[:5], deal={name: DEAL[name] for name in SEVEN[:5]}).night(Ana="Eve")
    assert table.at == (1, "shot")
    assert table.do("shoot", player="Eve", target=target).view()["winners"] == winners


def test_the_village_wins_dead_or_alive_and_without_the_jester():
    table = Village().night(Ana="Gus").votes_out("Ana").night(Ben="Eve").do("shoot", player="Eve", target="Ben")
    assert (table.at, table.view()["winners"]) == ((2, "over"), ["Cy", "Di", "Eve", "Gus"])
    assert table.news[-1] == "The village wins"
    assert list(table.game.ranks().values()) == [7, 6, 1, 1, 1, 5, 1]


def test_the_jester_wins_only_by_the_vote_and_even_as_the_werewolves_draw_level():
    assert Village().night(Ana="Flo").at == (1, "day")
    table = Village().night(Ana="Gus").do("lock").night(Ana="Cy").votes_out("Flo")
    assert (table.living, table.view()["winners"]) == (["Ana", "Ben", "Di", "Eve"], ["Flo"])


def test_moves_out_of_their_place_are_refused():
    table = Village().refuses("It is night", "vote", player="Ana", target="Ben")
    table.refuses("Nobody has a shot", "shoot", player="Eve", target="Ana").refuses(
        "no turns", "give-turn", player="Cy"
    )
    table.night(Ana="Gus").refuses("It is day", "pick", player="Ana", target="Ben")
    table.refuses("Gus is out", "vote", player="Gus", target="Ana").refuses(
        "Gus is out", "vote", player="Ana", target="Gus"
    )
    table.do("lock").refuses("Gus is out", "pick", player="Ana", target="Gus")
    for move, fields in (("lock", {}), ("pick", {"player": "Ben", "target": "Cy"})):
        with pytest.raises(Forbidden):
            table.seat("Ana", move, **fields)


def test_only_the_day_has_a_timer():
    table = Village(day_seconds=90)
    timers = [table.game.timer(), table.do("lock").game.timer(), table.votes_out("Eve").game.timer()]
    assert timers == [None, (90, Lock()), None]
    assert Village().do("lock").game.timer() is None


def test_every_living_player_is_asked_alike():
    table = Village().night(Ana="Gus").do("lock")
    asked = {
        (prompt.question, prompt.hint, prompt.secret, *(answer.label for answer in prompt.answers))
        for name in table.living
        for prompt in table.frame(name).prompts
    }
    assert asked == {("Pick a player", "Your card says what your pick does.", True, *SEVEN[:6])}
    assert table.frame("Gus").prompts == []
    assert len({table.frame(name).board.card.edition for name in SEVEN}) == 1


def test_every_night_lasts_the_same():
    def seconds(table):
        return [step.seconds for step in show(table.game, table.told).steps]

    nights = [{}, {"Ana": "Gus"}, {"Ana": "Gus", "Di": "Gus"}, {"Ana": "Eve"}]
    assert [seconds(Village().night(**picks)) for picks in nights] == [[2, 2, 3]] * 4


def test_mafia_changes_the_words_and_not_the_view():
    tables = [Village(mafia=mafia).night(Ana="Gus", Cy="Ben").votes_out("Ana") for mafia in (False, True)]
    assert tables[0].view() | {"mafia": True} == tables[1].view()
    table = tables[1].night(Ben="Eve").do("shoot", player="Eve", target="Ben")
    said = " ".join(str(event.words(table.game.names)) for event in table.told)
    assert "Ana was in the mafia." in said and "The town wins" in said
    assert not any(word in said.lower() for word in ("wolf", "wolves", "villag", "seer", "hunter"))


def test_putting_out_the_last_who_is_awaited_ends_the_night_and_picks_of_them_are_none():
    table = Village(NINE).picks(**dict.fromkeys(NINE[:8], "Gus") | {"Ana": "Ivy", "Di": "Di"})
    assert (table.do("put-out", player="Ivy").at, table.dead) == ((1, "day"), ["Gus", "Ivy"])


def test_a_vote_for_someone_who_is_put_out_abstains_and_their_own_is_gone():
    table = Village().do("lock").votes(Ana="Eve", Eve="Ana").do("put-out", player="Eve")
    assert (table.at, table.roles(TABLE)) == ((1, "day"), {"Eve": "hunter"})
    assert table.notes("Ana")[-1] == "You chose Eve, who is out now. Choose again."
    assert table.do("lock").view()["votes"] == dict.fromkeys(table.living)


def test_a_correction_checks_the_end_but_a_jester_who_is_put_out_does_not_win():
    table = Village().do("put-out", player="Flo").do("leave", player="Ana")
    assert table.at == (1, "night")
    assert table.do("put-out", player="Ben").view()["winners"] == ["Cy", "Di", "Eve", "Gus"]


def test_a_mistaken_death_leaves_the_counts_and_calls_off_the_shot():
    table = Village().night(Ben="Eve")
    assert (table.at, table.each("kills")[1]) == ((1, "shot"), 1)
    assert table.do("adjust", player="Cy", figure="kills", by=0).at == (1, "shot")
    table.do("bring-back", player="Eve", mistake=True)
    assert (table.at, table.dead, sum(table.each("kills"))) == ((1, "day"), [], 0)
    assert table.roles(TABLE) == {"Eve": "hunter"}


def test_bringing_the_jester_back_reopens_the_game_at_the_next_night():
    table = Village().do("lock").votes_out("Flo").do("adjust", player="Ana", figure="kills", by=1)
    assert [event.kind for event in table.told].count("werewolf.side-won") == 1
    assert (table.do("bring-back", player="Flo").at, table.view()["won_by"]) == ((2, "night"), None)


def test_a_hunter_with_nobody_left_to_shoot_holds_nothing_up():
    table = Village().night(Ana="Eve")
    for name in table.living:
        table.do("put-out", player=name)
    assert table.view()["won_by"] == "village"


def test_players_come_and_go_at_night_and_a_latecomer_is_a_villager():
    table = Village().picks(Ana="Gus").do("join", player="Hal", after="Ana").do("leave", player="Cy")
    assert (table.roles("Hal"), table.living[:3]) == ({"Hal": "villager", "Cy": "seer"}, ["Ana", "Hal", "Ben"])
    table.do("lock").refuses("between rounds", "join", player="Ivy").refuses("between rounds", "leave", player="Di")
    assert table.do("lock").do("join", player="Cy").roles("Cy")["Cy"] == "seer"


def test_a_rematch_is_dealt_afresh_with_roles_that_suit_those_who_are_left():
    roles = {"werewolf": 2, "seer": 1, "doctor": 1, "hunter": 1, "jester": 1}
    table = Village()
    assert table.game.carried_over() == {"deal": None, "roles": roles}
    assert table.do("leave", player="Gus").do("leave", player="Flo").game.carried_over() == {
        "deal": None,
        "roles": None,
    }
