import pytest

from tests.moderation.steps import make_staff


@pytest.fixture
def sue(person):
    """One of the staff, and no superuser."""
    return make_staff(person("Sue"))


@pytest.fixture
def olive(person):
    return make_staff(person("Olive"), is_superuser=True, is_owner=True)
