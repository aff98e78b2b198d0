import pytest


@pytest.fixture(autouse=True)
def _still_time(calendar):
    """So that a receipt which waits for the next turn's mail can be waited out."""


@pytest.fixture
def cy(person):
    return person("Cy")
