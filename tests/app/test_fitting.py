"""The estimate of text's width, and names that are shortened to fit."""

from types import SimpleNamespace
from unittest.mock import ANY

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageFont

from companion.app.theme import BOLD, FONTS, SANS
from companion.app.visit import Place
from companion.app.widgets import buttons, words
from companion.app.widgets.buttons import columns_for
from companion.app.widgets.fitting import fitted_name, lines_of, size_to_fit, width_of
from companion.engine.language import ENGLISH
from companion.paths import ASSETS
from tests.browser.crowds import LONG_NAMES


def shortened(names, width=90):
    return [fitted_name(name, names, width, 13.5) for name in names]


@pytest.mark.parametrize("family", [SANS, BOLD])
def test_the_estimate_is_never_short_of_the_apps_own_fonts_and_not_far_over(family):
    font = ImageFont.truetype(ASSETS / FONTS[family].lstrip("/"), 100)
    for text in [*LONG_NAMES, "$1,250,000", "−1,771.41", "444", "WWW MMM", "challenger · 2 staked", "Дмитрий Жуков"]:
        assert 1 <= width_of(text, 100) / font.getlength(text) < 1.3, text


def test_a_shortened_name_keeps_what_tells_it_from_the_others():
    smith, smyth, robin, marlowe, wolfgang, *_ = shortened(LONG_NAMES)
    assert [name.partition("…")[2] for name in (smith, smyth, robin, marlowe)] == ["Smith", "Smyth", "Robin", "Marlowe"]
    assert wolfgang == "Wolfgang…"
    assert shortened(["Ana", "Anastasia"]) == ["Ana", "Anastasia"]


@given(
    st.lists(st.lists(st.sampled_from(["Maximiliane", " ", "-", "W", "i", "李"]), min_size=1).map("".join), unique=True)
)
def test_names_that_differ_look_different_and_fit(names):
    short = shortened(names)
    assert len(set(short)) == len(names)
    assert all(width_of(name, 13.5) <= 90 for name in short)


def test_a_number_is_made_smaller_and_words_wrap():
    assert width_of("$1,250,000", size_to_fit("$1,250,000", 90, 34)) == pytest.approx(90)
    assert size_to_fit("7", 90, 34) == 34
    assert [lines_of(text, 90, 13) for text in ("", "2 staked", "challenger · Green · 2 staked")] == [0, 1, 3]


def test_buttons_share_a_row_only_if_no_word_has_to_break():
    assert columns_for(["Ana", "Tie", "Christina"], 3) == 3
    assert columns_for(["Ana", "Tie", "Oluwadamilola"], 3) == 2
    assert columns_for(["1,250,000.00"] * 3, 3) == 2


@pytest.fixture
def on_a_phone(monkeypatch):
    for module in (buttons, words):
        monkeypatch.setattr(module, "visit", lambda: SimpleNamespace(place=Place(), language=ENGLISH))


def laid_out(labels, columns, chosen=None):
    """The size of each label, row by row."""
    cells = [buttons.button(label, None, "chosen" if label == chosen else "plain") for label in labels]
    return [[cell.content.size for cell in row.controls] for row in buttons.grid(cells, columns).controls]


def test_a_long_word_shrinks_on_its_button_and_a_longer_one_takes_a_column_away(on_a_phone):
    assert laid_out(["Back", "Pause", "Next"], 3) == [[16, 16, 16]]
    [[short, long, _]] = laid_out(["Zurück", "Überspringen", "Weiter"], 3)
    assert short == 16 > long >= 12 and width_of("Überspringen", long) <= 336 / 3 - 16
    assert laid_out(["Zurück", "Spielleitungswechsel", "Weiter"], 3) == [[ANY, ANY], [16]]


def test_choosing_a_button_moves_none(on_a_phone):
    names = ["Venkatanara Venkatanara Venkatanara", "Ben", "Cy"]
    assert laid_out(names, 3, names[0]) == laid_out(names, 3) == [[12, 16, 16]]


def test_a_button_of_a_set_width_widens_for_a_word_but_not_for_a_number(on_a_phone):
    assert buttons.button("Add", None, width=72).width == 72
    assert buttons.button("Hinzufügen", None, width=72).width > width_of("Hinzufügen", 16)
    assert buttons.button("+100", None, width=48).width == 48
