"""An organiser's whole job on a phone, by touch."""

from playwright.sync_api import expect

from tests.support.browser import settle
from tournaments import tasks

NAMES = ("Bea", "Cleo", "Dan", "Eve", "Fay")


def test_an_organiser_runs_an_event_from_setup_to_next_season(ada, person, visit, short_races):
    short_races(1)
    entrants, page = [person(name) for name in NAMES], visit(ada, "/events/new/")

    def go(name):
        page.get_by_role("link", name=name, exact=True).first.tap()

    def press(name, answer=None):
        page.get_by_role("button", name=name).first.tap()
        if answer:
            expect(page.locator("main > .notice[role=status]")).to_contain_text(answer)
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def choose(act, why):
        page.get_by_label("Act", exact=True).select_option(act)
        page.get_by_label("Why, or the message").fill(why)

    def void_all():
        press("All playing")
        choose("void", "The hall flooded")
        press("Apply")
        press("Yes, void it", "Voided")
        tasks.sweep()
        ada.worker.run()

    def seating():
        settle(page)
        return page.locator(".event-tables > li").all_inner_texts()

    page.get_by_label("Name").fill("Spring Cup")
    page.get_by_label("Table size").fill("3")
    page.get_by_label("Rounds", exact=True).fill("1")
    page.get_by_label("Days a round").fill("2")
    page.keyboard.press("Tab")
    expect(page.locator("#dates")).to_contain_text("bots would decide")
    page.get_by_label("Days a round").fill("21")
    press("Make the event")

    rows = "".join(f"{name};{name.lower()}@example.org\n" for name in NAMES)
    sheet = f"Name;Mail\n{rows}Zoë;zoe at example.org\n".encode("cp1252")
    page.set_input_files("#file", {"name": "club.csv", "mimeType": "text/csv", "buffer": sheet})
    press("Preview")
    expect(page.locator("main")).to_contain_text("Row 7")
    press("Invite 5", "5 invitations")
    press("Tick all invited")
    choose("invite", "")
    press("Apply", "sent again to 5 people")
    for one in entrants:
        one.api("POST", "tournaments/spring-cup/enter")

    go("Dashboard")
    press("Draw the first round")
    press("Yes, start", "drawn for 5 entrants")
    small, large = sorted((1, 2), key=lambda number: seating()[number - 1].count("\n"))
    mover = page.locator(".event-tables > li").nth(large - 1).locator(".sitter").first
    name = mover.inner_text().strip()
    mover.tap()
    page.get_by_label("Or move to table").fill(str(small))
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text(f"Moved {name} to table {small}")
    changed = seating()
    press("Draw again")
    press("No, go back", "Nothing was done")
    assert (seating(), name in changed[small - 1]) == (changed, True)
    press("Publish round 1", "published")

    (game,) = entrants[0].api("GET", "games").json()
    entrants[0].api("POST", f"games/{game['id']}/orders", {"phase": 1, "text": "organiser Help!"})
    page.reload()
    page.get_by_label("Your answer").fill("On my way.")
    press("Answer", "Answer sent to Bea")
    press("All playing")
    choose("extend", "")
    press("Apply", "say why")
    page.get_by_label("Why, or the message").fill("Bank holiday")
    page.keyboard.press("Enter")
    press("Apply", "by 24 hours at 2 tables")
    go("Table 1")
    page.get_by_label("For", exact=True).select_option(index=1)
    page.get_by_label("Substitute's address").fill("gus@example.org")
    page.get_by_label("Reason").fill("Illness")
    press("Invite", "gus@example.org is invited")
    go("Dashboard")
    void_all()

    go("Results")
    page.get_by_label(f"Manage Round 1, table {large}").tap()
    places = page.locator("input.place")
    places.first.fill("2")
    places.last.fill("1")
    winner = page.locator("label bdi").last.inner_text()
    page.get_by_label("Why").fill("Replayed on paper")
    page.get_by_role("button", name="Correct the result").tap()
    expect(page.locator("#are-you-sure")).to_contain_text("be in the final")
    press("Yes, correct it", "Result corrected")
    go("Entrants")
    page.get_by_label("Find a name").fill(winner)
    page.locator(".roll label:visible").tap()
    choose("penalise", "Gloating")
    page.get_by_label("Points").fill("0.25")
    press("Apply", f"Took 0.25 points from {winner}")
    go("Dashboard")
    go("Look it over")
    press("Publish final", "published")
    page.reload()
    void_all()

    go("Public page")
    expect(page.locator(".champion")).to_contain_text(winner)
    page.locator(".standing summary").first.tap()
    expect(page.locator(".sums").first).to_contain_text("Gloating")
    with page.expect_download() as download:
        go("Download as CSV")
    assert f'"1","{winner}","1.75"' in download.value.path().read_text("utf-8-sig")
    go("Dashboard")
    go("Settings")
    go("Clone this event")
    expect(page.get_by_label("Table size")).to_have_value("3")
