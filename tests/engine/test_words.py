import pytest

from companion.engine.errors import Malformed, Refusal
from companion.engine.names import clean_name
from tests.scripts import Script


@pytest.mark.parametrize("twins", [("Sam", "sam "), ("Sam", "SAM"), ("Zoë", "Zoe\u0308"), ("Sam", "S\u200bam")])
def test_two_spellings_of_one_name_are_caught_at_set_up(twins):
    with pytest.raises(Refusal, match="the same name"):
        Script("basic", twins)


@pytest.mark.parametrize("name", ["", " \u200b", "A\x00B", "x" * 61, "\ud800"])
def test_a_name_that_cannot_be_shown_is_refused(name):
    with pytest.raises(Malformed):
        clean_name(name)
