from datetime import UTC, datetime

import pytest

from companion.engine.errors import Refusal
from companion.engine.language import ENGLISH, PSEUDO_TAG, best_language, languages
from companion.engine.messages import dated, first_few, in_words, joined, listed, message, number, plural, recalled

PSEUDO = best_language([PSEUDO_TAG])


@pytest.mark.parametrize(
    ("phrase", "english"),
    [
        (message("{a} {a:,} {b:+} {c:+} {a:money}", a=150000, b=2, c=-2), "150000 150,000 +2 −2 1,500.00"),
        (number(-5, "money"), "−0.05"),
        (number(2.56, "0.0"), "2.6"),
        (plural("{count} card", "{count} cards", 1), "1 card"),
        (plural("{count} card", "{count} cards", -1), "−1 card"),
        (plural("{count} card", "{count} cards", 0), "0 cards"),
        (listed(["Ana", "Ben", "Cy"]), "Ana, Ben and Cy"),
        (listed(["Ana", "Ben"], "or"), "Ana or Ben"),
        (first_few("ABCDEF"), "A, B, C, D and 2 others"),
        (joined(["one", "", None, listed([]), "two"], ", "), "one, two"),
        (dated(datetime(2026, 3, 3, 20, 15, tzinfo=UTC), "yMMMd"), "3 Mar 2026"),
        (recalled("stored {long} ago"), "stored {long} ago"),
    ],
)
def test_english(phrase, english):
    assert str(phrase) == english


@pytest.mark.parametrize("language", [ENGLISH, PSEUDO])
def test_what_people_typed_is_never_translated_or_taken_for_a_part(language):
    names = ["{player}", "{0} and {1}", "100% Ana"]
    said = in_words(message("{player} meets {others}.", player=names[0], others=listed(names[1:])), language)
    assert all(name in said for name in names)


def test_the_pseudo_language_leaves_no_plain_letter_of_a_message():
    assert in_words(message("{who} win", who=listed(["1", "2"])), PSEUDO) == "1 áñð 2 ŵíñ"


def test_a_refusal_is_english_to_a_program_and_a_message_to_a_screen():
    refusal = Refusal(message("No."))
    assert (str(refusal), in_words(refusal.reason, PSEUDO)) == ("No.", "Ñó.")


def test_the_first_language_that_the_app_speaks_is_chosen():
    assert [best_language(tags).tag for tags in (["xx", "EN-xa"], ["en-US", PSEUDO_TAG], [])] == [
        PSEUDO_TAG,
        "en",
        "en",
    ]


@pytest.mark.parametrize(("between", "french"), [(": ", "Ana\xa0: Ben"), ("; ", "Ana\xa0; Ben"), (", ", "Ana, Ben")])
def test_the_marks_between_facts_are_spaced_as_the_language_spaces_them(between, french):
    facts = joined(["Ana", "Ben"], between)
    assert (str(facts), facts.words(languages()["fr"])) == (f"Ana{between}Ben", french)
