"""A player reports and blocks, and staff deal with it, each on a phone."""

from playwright.sync_api import expect

from tests.moderation.steps import make_staff, say
from tests.support.tournaments import TournamentDriver


def test_a_player_reports_and_blocks_and_staff_bar_the_speaker(ada, bea, game, person, visit):
    sue = make_staff(person("Sue"))
    say(bea, game, "You play like a toaster")
    TournamentDriver(bea, name="Toaster Cup")

    page = visit(ada, f"/g/{game}/?sheet=chat")
    page.get_by_role("link", name="Report this line by Bea").click()
    page.get_by_label("What is wrong?").fill("Again and again")
    page.get_by_role("button", name="Send the report").click()
    page.get_by_role("button", name="Block Bea").click()
    page.goto(f"/g/{game}/?sheet=chat")
    expect(page.locator("#remarks")).not_to_contain_text("toaster")

    desk = visit(sue, "/")
    desk.get_by_role("link", name="Staff (1)").click()
    expect(desk.locator(".case")).to_contain_text("You play like a toaster")
    expect(desk.locator(".case")).to_contain_text("Again and again")
    assert desk.evaluate("document.documentElement.scrollWidth <= innerWidth")
    desk.get_by_role("link", name="Bar the player").click()
    desk.get_by_label("Reason").fill("Insults")
    desk.get_by_role("button", name="Bar the player").click()
    expect(desk.get_by_role("heading", name="No reports are waiting")).to_be_visible()
    desk.get_by_role("link", name="Log", exact=True).click()
    for line in ("Barred Bea", "Hid 1 line of chat by Bea", "Took down Toaster Cup"):
        expect(desk.get_by_role("link", name=line)).to_be_visible()
    assert game.seats.get(player=bea.player).is_left
