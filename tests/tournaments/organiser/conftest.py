import pytest
from django.utils import timezone

from tests.support.tournaments import TournamentDriver
from tournaments import entries


@pytest.fixture
def cup(calendar, ada, bea):
    """Ada's event for tables of three, which Bea and four others have entered."""
    cup = TournamentDriver(ada, 4, table_size=3, round_count=2, deadline_hours=24)
    entries.enter(cup.row, bea.player, timezone.now())
    return cup


@pytest.fixture
def table(cup, bea):
    """Bea's, in the first round."""
    (table,) = cup.start().tables(assignments__entrant__player=bea.player)
    return table
