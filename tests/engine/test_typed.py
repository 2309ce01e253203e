import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine.errors import Malformed
from companion.engine.prompts import Blank
from companion.engine.typed import read_blank, read_number

WHOLE = {"1,500": 1500, "1.250": 1250, "1\u202f500": 1500, "1’500": 1500, "-$5": -5, "$−5": -5, "+7": 7, "１２": 12}
MONEY = {"2,50 €": 250, ".5": 50, "$1,250": 125_000, "1.250,5": 125_050, "1.250.000": 125_000_000, "0,05": 5}


@pytest.mark.parametrize(("numbers", "cents"), [(WHOLE, False), (MONEY, True)])
def test_numbers_are_read_as_people_type_them(numbers, cents):
    assert {typed: read_number(typed, cents=cents) for typed in numbers} == numbers


@pytest.mark.parametrize("cents", [False, True])
@pytest.mark.parametrize(
    "typed",
    ["", "$", "lots", "0,500", "0.500", "1e5", "1,2,3", "1,250,50", "1,250.000", "1$5", "1 5", "2²", "9" * 5000],
)
def test_what_could_give_a_wrong_amount_is_refused(typed, cents):
    with pytest.raises(Malformed):
        read_number(typed, cents=cents)


def test_a_refusal_says_what_to_type():
    with pytest.raises(Malformed, match=r"two ways\. Type 1250, or"):
        read_number("1.250", cents=True)
    with pytest.raises(Malformed, match="not a whole number"):
        read_number("2.50")
    with pytest.raises(Malformed, match=r"from −0\.50 to 1,000\.00\."):
        read_number("1000.01", -50, 100_000, cents=True)


@given(st.integers(0, 10**12), st.sampled_from([",.", ".,", " ,", "'."]))
def test_an_amount_written_in_any_usual_way_is_read_back(amount, signs):
    typed = f"{amount // 100:,}.{amount % 100:02}".translate(str.maketrans(",.", signs))
    assert read_number(typed, cents=True) == amount


def test_lists_are_split_and_counted():
    squares = Blank("texts", ("squares",), "Where?", fewest=1, most=2)
    assert read_blank(squares, "12、 Day care,") == ["12", "Day care"]
    assert read_blank(Blank("numbers", ("hand",), "Which?", high=99), "1, 20 3") == [1, 20, 3]
    with pytest.raises(Malformed, match="Give 1 to 2"):
        read_blank(squares, "1, 2, 3")
