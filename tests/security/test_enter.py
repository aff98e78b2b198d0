"""Enter in a field does what that field is for, or nothing.

The walk of every route checks each page that it gets. These are the forms that it does not reach.
"""

import pytest

from tests.support.enter import unsafe_forms
from tests.support.pages import every_sheet
from tests.support.tournaments import TournamentDriver
from tournaments.models import Table

TWO = "<button>Draw again</button><button>Move</button>"


@pytest.mark.parametrize(
    ("page", "faults"),
    [
        (f"<form><input name=to>{TWO}</form>", 1),
        (f"<form><input type=checkbox>{TWO}</form>", 1),
        (f"<form id=f>{TWO}</form><input form=f>", 1),
        (
            "<button form=f>Void</button><form id=f><input><button>Say</button></form>",
            1,
        ),
        ("<form><input readonly><button>Replace</button></form>", 1),
        ("<form><input><button class=grave data-enter>Delete</button></form>", 1),
        (f"<form><input type=hidden>{TWO}</form>", 0),
        (f"<form><input><button disabled hidden></button>{TWO}</form>", 0),
        (f"<form><input><button data-enter>Move</button>{TWO}</form>", 0),
        ("<form><button type=button>Copy</button><input><button>Say</button></form>", 0),
    ],
)
def test_the_check_finds_the_button_that_a_browser_would_press(page, faults):
    assert len(list(unsafe_forms(page))) == faults


def test_enter_is_safe_in_a_games_sheets_and_on_pages_that_have_more_to_show(ada, game):
    pages = [
        ada.browser.get(game.get_absolute_url(), {"sheet": s}).text for s in every_sheet(ada, game)
    ]
    pages.append(ada.browser.post("/notifications/", {"action": "make_calendar"}, follow=True).text)
    assert "Replace the address" in pages[-1]
    event = TournamentDriver(ada, 2).start()
    Table.objects.update(settled=True)
    pages.append(event.get(f"tables/{event.tables()[0].pk}/"))
    assert [fault for page in pages for fault in unsafe_forms(page)] == []
