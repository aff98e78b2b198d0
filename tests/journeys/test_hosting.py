"""A host's work, on a phone."""

from playwright.sync_api import expect

from games.models import Game
from tests.games.hosting.tables import lobby
from tests.support.browser import fits_the_screen, open_sheet


def test_a_host_puts_a_game_right_and_then_calls_it_off(ada, bea, person, visit):
    game = lobby(ada, person("Cy"), bea)
    host = visit(ada, game)
    host.get_by_text("Show it as a QR code").click()
    expect(host.get_by_role("img", name="A QR code of the link")).to_be_visible()

    host.get_by_text("Remove Cy").click()
    host.get_by_role("button", name="Yes, remove").click()
    expect(host.get_by_text("Ada removed Cy from the table.")).to_be_visible()

    host.get_by_role("link", name="Change the settings").click()
    host.get_by_label("Deadline").select_option("72")
    host.get_by_role("button", name="Save the settings").click()
    host.get_by_text("Start now", exact=True).click()
    host.get_by_role("button", name="Start with 2 players").click()
    expect(host.locator("#standings .chip")).to_have_count(2)
    started = Game.objects.get()
    assert (started.deadline_hours, started.options) == (72, game.options)

    bea.order(game, "inventor curie")
    guest = visit(bea, game)
    open_sheet(host, "menu")
    host.get_by_role("link", name="Pace, or call off").click()
    host.get_by_text("Call the game off").click()
    host.get_by_role("button", name="Yes, ask the table").click()

    expect(guest.locator("#request")).to_contain_text("Ada asks to call the game off")
    assert fits_the_screen(guest)
    guest.get_by_role("button", name="Agree").click()
    for page in (guest, host):
        expect(page.get_by_role("heading", name=f"{game} was called off")).to_be_visible()
