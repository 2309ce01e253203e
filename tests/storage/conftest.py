import pytest

from tests.storage import nights


@pytest.fixture
def fixed_seeds():
    with nights.fixed_seeds():
        yield
