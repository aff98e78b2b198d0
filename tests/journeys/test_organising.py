"""An organiser's whole job in Chromium, against a real `rally serve`."""

from playwright.sync_api import expect

from tests.support.browser import reload_until, sign_in_as_owner
from tests.support.servers import wait_for

NAMES = ("Bea", "Cleo", "Dan", "Eve")
MAKE_PLAYERS = f"""
from accounts import players
from accounts.auth import api_tokens
for name in {NAMES}:
    print(api_tokens.issue(players.get_or_create_verified(name.lower() + "@example.org", name)))
"""


def apply(page, action, why):
    page.get_by_label("Act", exact=True).select_option(action)
    page.get_by_label("Why, or the message").fill(why)
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".notice.success")).to_contain_text("Done")


def once_done(page, text):
    expect(page.locator(".notice.success")).to_contain_text("Done")
    page.reload()
    reload_until(page, "main", text)


def test_an_organiser_runs_an_event_from_setup_to_next_season(start_site, browser):
    site = start_site(RALLY_SWEEP_SECONDS=1)
    tokens = site.rally("shell", "-v", "0", "-c", MAKE_PLAYERS).stdout.split()
    page, errors = browser.new_page(), []
    page.on("pageerror", errors.append)
    sign_in_as_owner(page, site)

    def go(name):
        page.get_by_role("link", name=name, exact=True).first.click()

    go("Events")
    go("Organise an event")
    page.get_by_label("Name").fill("Spring Cup")
    page.get_by_label("Table size").fill("2")
    page.get_by_label("Rounds", exact=True).fill("1")
    page.get_by_label("Days a round").fill("2")
    page.keyboard.press("Tab")
    expect(page.locator("#dates")).to_contain_text("bots would decide")
    page.get_by_label("Days a round").fill("21")
    page.get_by_role("button", name="Make the event").click()

    rows = "".join(f"{name};{name.lower()}@example.org\n" for name in (*NAMES, "Bea"))
    sheet = f"Name;Mail\n{rows}Zoë;zoe at example.org\n".encode("cp1252")
    page.set_input_files("#file", {"name": "club.csv", "mimeType": "text/csv", "buffer": sheet})
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("main")).to_contain_text("Row 7")
    page.get_by_role("button", name="Invite 4").click()
    for token in tokens:
        assert site.api(token, "POST", "tournaments/spring-cup/enter")[1]["my_entry"] == "entered"

    go("Dashboard")
    page.get_by_role("button", name="Draw the first round").click()
    page.wait_for_url("**/seating/")
    moved = page.locator(".sitter").first.inner_text()
    page.locator(".sitter").first.click()
    page.locator(".sitter").last.click()
    page.get_by_role("button", name="Swap the two ticked").click()
    expect(page.locator(".sitter").last).to_have_text(moved)
    page.get_by_role("button", name="Publish round 1").click()
    wait_for(lambda: all(site.api(t, "GET", "games")[1] for t in tokens), "the games to start")

    (game,) = site.api(tokens[0], "GET", "games")[1]
    site.api(
        tokens[0], "POST", f"games/{game['id']}/orders", {"phase": 1, "text": "organiser Help!"}
    )
    page.reload()
    page.get_by_label("Your answer").fill("On my way.")
    page.get_by_role("button", name="Answer").click()
    for action in ("nudge", "extend", "pause", "resume", "force"):
        page.get_by_role("button", name="All playing").click()
        apply(page, action, f"Trying {action}")
    go("Table 1")
    page.get_by_label("Substitute's address").fill("fay@example.org")
    page.get_by_label("Reason").fill("Illness")
    page.get_by_role("button", name="Invite").click()
    go("Dashboard")
    expect(page.locator("#attention")).to_contain_text("A substitute is invited")
    page.get_by_role("button", name="All playing").click()
    apply(page, "void", "The hall flooded")
    once_done(page, "Final is seated")

    go("Results")
    page.get_by_label("Manage Round 1, table 2").click()
    page.wait_for_load_state()
    winner = page.locator("label bdi").last.inner_text()
    page.locator("input.place").first.fill("2")
    page.locator("input.place").last.fill("1")
    page.get_by_label("Why").fill("Replayed on paper")
    page.get_by_role("button", name="Correct the result").click()
    go("Entrants")
    page.get_by_label("Find a name").fill(winner)
    page.locator(".roll label:visible").click()
    page.get_by_label("Act", exact=True).select_option("penalise")
    page.get_by_label("Points").fill("0.25")
    apply(page, "penalise", "Gloating")
    go("Seating")
    page.get_by_role("button", name="Publish final").click()
    page.get_by_label("Announce to everyone").fill("The final is on.")
    page.get_by_role("button", name="Mail it").click()
    once_done(page, "Waiting for")
    page.get_by_role("button", name="All playing").click()
    apply(page, "void", "Flooded again")
    once_done(page, "Champion")

    go("Public page")
    expect(page.locator(".champion")).to_contain_text(winner)
    page.locator(".standing summary").first.click()
    expect(page.locator(".sums").first).to_contain_text("Gloating")
    with page.expect_download() as download:
        go("Download as CSV")
    assert f'"1","{winner}","0.75"' in download.value.path().read_text("utf-8-sig")
    go("Dashboard")
    go("Settings")
    go("Clone this event")
    expect(page.get_by_label("Table size")).to_have_value("2")
    assert errors == []
