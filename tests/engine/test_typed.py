import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine.errors import Malformed
from companion.engine.language import ENGLISH, Language
from companion.engine.messages import number
from companion.engine.model import LARGEST_SUM
from companion.engine.prompts import Blank
from companion.engine.typed import EXAMPLE_DAY, as_typed, read_blank, read_days, read_number

# These need no catalogue. Russian and Japanese stand for languages that may be added.
SPOKEN = {tag: Language(tag, tag) for tag in ("en_GB", "de", "es", "fr", "pt_BR", "ru", "ja")}
WHOLE = {
    "1,500": 1500,
    "1.250.000": 1_250_000,
    "1\u202f500": 1500,
    "1’500": 1500,
    "-$5": -5,
    "$−5": -5,
    "+7": 7,
    "１２": 12,
}
MONEY = {"2,50 €": 250, ".5": 50, "$1,250": 125_000, "1.250,5": 125_050, "1.250.000": 125_000_000, "0,05": 5}


@pytest.mark.parametrize(("numbers", "cents"), [(WHOLE, False), (MONEY, True)])
def test_numbers_are_read_as_people_type_them(numbers, cents):
    assert {typed: read_number(typed, ENGLISH, cents=cents) for typed in numbers} == numbers


@pytest.mark.parametrize("cents", [False, True])
@pytest.mark.parametrize(
    "typed",
    ["", "$", "lots", "0,500", "0.500", "1e5", "1,2,3", "1,250,50", "1,250.000", "1$5", "1 5", "2²", "9" * 5000],
)
def test_what_could_give_a_wrong_amount_is_refused(typed, cents):
    with pytest.raises(Malformed):
        read_number(typed, ENGLISH, cents=cents)


def test_a_refusal_says_what_to_type():
    with pytest.raises(Malformed, match="not a whole number"):
        read_number("2.50", ENGLISH)
    with pytest.raises(Malformed, match=r"from −0\.50 to 1,000\.00\."):
        read_number("1000.01", ENGLISH, -50, 100_000, cents=True)


@given(st.integers(0, 10**12), st.sampled_from([",.", ".,", " ,", "'."]))
def test_an_amount_written_in_any_usual_way_is_read_back(amount, signs):
    typed = f"{amount // 100:,}.{amount % 100:02}".translate(str.maketrans(",.", signs))
    assert read_number(typed, ENGLISH, cents=True) == amount


def test_lists_are_split_and_counted():
    squares = Blank("texts", ("squares",), "Where?", fewest=1, most=2)
    assert read_blank(squares, "12、 Day care,", ENGLISH) == ["12", "Day care"]
    assert read_blank(Blank("numbers", ("hand",), "Which?", high=99), "1, 20 3", ENGLISH) == [1, 20, 3]
    with pytest.raises(Malformed, match="Give 1 to 2"):
        read_blank(squares, "1, 2, 3", ENGLISH)


@pytest.mark.parametrize(
    ("tag", "typed", "cents"),
    [
        ("de", "1.500", 150_000),
        ("de", "2,50", 250),
        ("es", "1.500,5", 150_050),
        ("fr", "1 500", 150_000),
        ("pt_BR", "1.500", 150_000),
    ],
)
def test_a_number_follows_the_language(tag, typed, cents):
    assert read_number(typed, SPOKEN[tag], cents=True) == cents


@pytest.mark.parametrize(
    ("tag", "typed", "cents", "large", "small"),
    [
        ("en_GB", "1.250", True, "1250", "as 1.25."),
        ("en_GB", "2.000", False, "2000", "as 2."),
        ("de", "1,500", True, "1500", "as 1,50."),
        ("de", "-1,234", False, "−1234", "between −2 and −1."),
        ("fr", "1.500", False, "1500", "between 1 and 2."),
        ("fr", "1,500", True, "1500", "as 1,50."),
    ],
)
def test_a_number_in_doubt_is_asked_about_with_both_readings(tag, typed, cents, large, small):
    with pytest.raises(Malformed) as asked:
        read_number(typed, SPOKEN[tag], cents=cents)
    said = asked.value.reason.words(SPOKEN[tag])
    assert f"two ways: as {large}" in said
    assert small in said


@given(st.integers(-LARGEST_SUM, LARGEST_SUM) | st.integers(-200_000, 200_000), st.booleans())
def test_what_the_app_writes_reads_back_as_itself_in_every_language(value, cents):
    for tag, language in SPOKEN.items():
        assert read_number(as_typed(value, language, cents), language, cents=cents) == value, tag
        shown = number(value, "money" if cents else ",").words(language)
        assert read_number(shown, language, cents=cents) == value, tag


def test_a_list_is_asked_about_only_where_one_large_number_would_fit():
    small, large = (Blank("numbers", ("sums",), "Which?", high=high) for high in (999, 9999))
    assert read_blank(small, "1,500", ENGLISH) == [1, 500]
    assert read_blank(large, "1.500,20", SPOKEN["de"]) == [1500, 20]
    assert read_blank(large, "1 500; 20", SPOKEN["fr"]) == [1500, 20]
    for typed, language in (("1,500", ENGLISH), ("1 500", SPOKEN["fr"])):
        with pytest.raises(Malformed, match="as 1500, or as 1 and 500"):
            read_blank(large, typed, language)


@pytest.mark.parametrize(
    ("tag", "typed", "first", "last"),
    [
        ("en_GB", "2024", "2024-01-01", "2024-12-31"),
        ("en_GB", "2024/2", "2024-02-01", "2024-02-29"),
        ("en_GB", " 2024-03-09", *["2024-03-09"] * 2),
        ("en_GB", "3/14/2024", *["2024-03-14"] * 2),
        ("de", "9.3.2024", *["2024-03-09"] * 2),
        ("fr", "02/2024", "2024-02-01", "2024-02-29"),
    ],
)
def test_a_date_may_be_a_whole_month_or_year_in_the_languages_own_order(tag, typed, first, last):
    assert tuple(map(str, read_days(typed, SPOKEN[tag]))) == (first, last)


def test_the_example_of_a_date_is_read_in_every_language():
    assert {str(read_days(EXAMPLE_DAY.words(each), each)[0]) for each in SPOKEN.values()} == {"2026-03-14"}


@pytest.mark.parametrize("typed", ["", "soon", "9.3.24", "31.2.2024", "2024-0", "2024-1-0", "0000", "3.14.2024"])
def test_what_is_no_date_is_refused(typed):
    with pytest.raises(Malformed, match="is not a date"):
        read_days(typed, SPOKEN["de"])


def test_an_english_date_in_doubt_is_asked_about():
    with pytest.raises(Malformed, match="as 4 Mar 2026 or as 3 Apr 2026"):
        read_days("3/4/2026", ENGLISH)
