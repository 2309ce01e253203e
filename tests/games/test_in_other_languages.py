"""The app's own names are read in the viewer's language, and what people typed never is."""

import dataclasses
import json
import random
from typing import get_args

import pytest
from pydantic import Field

from companion.engine.errors import Malformed
from companion.engine.events import read_event
from companion.engine.frames import frame, questions
from companion.engine.language import PSEUDO_TAG, languages, offered_languages
from companion.engine.messages import Phrase, in_words, message
from companion.engine.model import REFEREE, Model, read
from companion.engine.names import alphabetical
from companion.games.killers.effect_words import effects_in_words
from companion.games.killers.notation import STATUSES, Aim, Step, Verb
from companion.games.killers.pack import Pack, starter_pack
from companion.games.killers.starter import starter_pack_in, texts_of_starter
from tests.contract import bots
from tests.games.killers.tables import FOUR, Fight, rolled
from tests.scripts import Script

PSEUDO = languages()[PSEUDO_TAG]
# What a tap sends, and so is never shown.
UNSEEN = {"view", "move", "sends", "value"}


def texts(shown):
    if isinstance(shown, str | Phrase):
        yield in_words(shown, PSEUDO)
    elif dataclasses.is_dataclass(shown):
        for name in {field.name for field in dataclasses.fields(shown)} - UNSEEN:
            yield from texts(getattr(shown, name))
    elif isinstance(shown, list | tuple):
        for each in shown:
            yield from texts(each)


def on_screen(game, viewer=REFEREE):
    return "\n".join(texts(frame(game, viewer, questions(game))))


def pseudo(english):
    return PSEUDO.translations.gettext(english)


def played(run, seed, moves=70):
    """All that the referee and the player whose turn it is read, in the pseudo-language."""
    rng, seen = random.Random(seed), []
    while not run.game.over and len(seen) < moves:
        run.make(bots.random_move(run.game, rng)[3])
        game = run.game
        log = [read_event(event).words(game.names) for event in game.news]
        seen.append("\n".join([on_screen(game), on_screen(game, game.turn or REFEREE), *texts(log)]))
    return "\n".join(seen)


@pytest.mark.parametrize("double_trouble", [False, True])
def test_no_word_of_the_starter_pack_stays_english_but_in_the_view(double_trouble):
    game = Fight(double_trouble=double_trouble)
    seen = played(game, 1)
    assert [text for text in texts_of_starter() if text in seen] == []
    assert any(pseudo(card.text) in seen for card in starter_pack().events)
    assert "damage target" not in seen.lower()
    assert set(game.view()["killers"]) & {killer.name for killer in starter_pack().killers}
    assert json.dumps(game.view()).isascii()


def test_an_edited_copy_of_the_starter_pack_is_never_translated():
    seen = played(Fight(pack={**starter_pack().model_dump(), "name": "Ours"}), 1)
    assert [text for text in texts_of_starter() if pseudo(text) in seen] == []
    assert any(card.text in seen for card in starter_pack().events)


def test_a_typed_killer_keeps_a_name_that_the_starter_pack_has_too():
    game = rolled(Fight(real_chance=True), 6, 1, 2, 3).do("pick", killer="Granny Knit", health=5, attack=1, block=1)
    assert pseudo("Granny Knit") not in on_screen(game.game)
    assert pseudo("Mime Eternal") in on_screen(game.do("pick", killer="Mime Eternal").game)
    assert "Granny Knit" in on_screen(game.game)


def test_an_event_that_was_stored_earlier_names_the_starter_pack_in_any_language():
    stored = {"kind": "killers.hurt", "damage": {"Granny Knit": 2, "Axe": 2}, "by": "Mime Eternal"}
    said = read_event(stored).words({}).words(PSEUDO)
    assert pseudo("Granny Knit") in said
    assert "Axe" in said


@pytest.mark.parametrize("language", offered_languages(), ids=lambda language: language.tag)
def test_a_copy_of_the_starter_pack_in_any_language_can_be_kept_and_played(language):
    assert Fight(FOUR, pack=read(Pack, starter_pack_in(language).model_dump(), "The pack").model_dump()).view()["pack"]


def test_in_english_an_effect_reads_as_its_notation():
    steps = [Step(verb, aim, amount) for verb in get_args(Verb) for aim in get_args(Aim) for amount in (1, 2)]
    for written in map(str, [*steps, *(Step("cure", status=status) for status in STATUSES)]):
        assert str(effects_in_words(written)) == written


def test_the_usual_counter_is_translated_and_one_that_was_named_is_not():
    usual = Script("open-table").do("count", player="Ana", by=2).do("adjust", player="Ana", figure="Score", by=1)
    assert usual.view()["players"]["Ana"]["counters"] == {"Score": 3}
    assert pseudo("Score") in on_screen(usual.game)
    assert "Score" not in on_screen(usual.game)

    named = Script("open-table", counters=[{"name": "Score"}, {"name": "Life"}]).do("count", player="Ana", by=2)
    seen = on_screen(named.game) + on_screen(named.do("adjust", player="Ana", figure="Life", by=1).game)
    assert pseudo("Score") not in seen
    assert pseudo("Life") not in seen


def test_only_the_teams_that_set_up_offers_are_translated():
    seen = on_screen(Script("basic", deck=54, teams={"Ana": "Red", "Ben": "Players", "Cy": "Red"}).game)
    assert pseudo("Red") in seen
    assert "Players" in seen


class Form(Model):
    size: int = Field(1, ge=1, le=9)
    name: str = Field("", max_length=2)
    parts: list[bool] = Field([], max_length=1)
    verb: Verb = "heal"


@pytest.mark.parametrize(
    "data",
    [
        {"size": 0},
        {"size": 10},
        {"size": "1"},
        {"name": 1},
        {"name": "abc"},
        {"parts": 1},
        {"parts": [1]},
        {"parts": [True] * 2},
        {"verb": "x"},
        {"x": 1},
        [],
    ],
)
def test_a_fault_in_outside_data_is_told_in_the_readers_language(data):
    with pytest.raises(Malformed) as fault:
        read(Form, data, message("The pack"))
    said = fault.value.reason.words(PSEUDO)
    assert not {"The", "should", "takes", "but"} & set(said.split())


def test_an_accented_name_is_sorted_with_its_plain_letter():
    assert sorted(["Zoe", "Émile", "ben", "Änne"], key=alphabetical) == ["Änne", "ben", "Émile", "Zoe"]
