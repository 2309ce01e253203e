import pytest

from companion.engine.errors import Malformed, Refusal
from companion.engine.words import clean_name, read_sum
from tests.scripts import Script


@pytest.mark.parametrize("twins", [("Sam", "sam "), ("Sam", "SAM"), ("Zoë", "Zoe\u0308"), ("Sam", "S\u200bam")])
def test_two_spellings_of_one_name_are_caught_at_set_up(twins):
    with pytest.raises(Refusal, match="the same name"):
        Script("basic", twins)


@pytest.mark.parametrize("name", ["", " \u200b", "A\x00B", "x" * 61, "\ud800"])
def test_a_name_that_cannot_be_shown_is_refused(name):
    with pytest.raises(Malformed):
        clean_name(name)


@pytest.mark.parametrize(
    ("typed", "cents", "amount"),
    [("$1,250", False, 1250), ("-$5", False, -5), ("2,50 €", True, 250), (".5", True, 50), ("1.250", False, 1250)],
)
def test_money_is_read_as_people_type_it(typed, cents, amount):
    assert read_sum(typed, cents) == amount


@pytest.mark.parametrize("typed", ["", "lots", "2.50", "1e5", "1,2,3"])
def test_what_is_not_a_whole_amount_is_refused(typed):
    with pytest.raises(Malformed):
        read_sum(typed, cents=False)


def test_three_decimals_are_not_taken_for_thousands_where_cents_count():
    with pytest.raises(Malformed):
        read_sum("1.250", cents=True)
