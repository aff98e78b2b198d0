from tests.security.routes.visits import (
    HOOK,
    HOST,
    MEMBERS,
    PLAYER,
    anyone,
    get,
    host,
    members,
    post,
)


def _organise(path, **fields):
    answers = host(302, 401, others=403)
    return post(f"/events/{{event}}/dashboard/{path}", answers, [HOST], why="Because", **fields)


def _reach_across(path, status, **fields):
    """The other organiser names the host's rows on their own event's pages."""
    answers = (401, 403, 403, status, 403)
    return post(f"/events/{{other}}/dashboard/{path}", answers, why="Because", **fields)


_EVENT = {
    "name": "Renamed",
    "format": "swiss",
    "table_size": "2",
    "round_count": "1",
    "starts_on": "{next_week}",
    "deadline_hours": "24",
    "round_days": "30",
    "capacity": "8",
    "least_reliability": "0",
}
VISITS = [
    *(get(f"/events/{{event}}/{p}", anyone()) for p in ("", "tables/", "log/", "standings.csv")),
    get("/events/new/?like={event}", members()),
    get("/events/new/dates/", members()),
    post("/events/new/", members(302, 401), MEMBERS, **_EVENT),
    post("/events/{event}/entry/", (401, 302, 404, 404, 404), [PLAYER], action="withdraw"),
    post("/events/{event}/entry/", members(302, 401), MEMBERS, action="call", text="Hello"),
    *(
        get(f"/events/{{event}}/dashboard/{page}", host(others=403))
        for page in ("", "tables/{table}/", "entrants/", "seating/", "settings/")
    ),
    _organise("act/", action="announce"),
    _organise("act/", action="answer", call="{call}"),
    _organise("act/", action="hard-end", days="2"),
    _organise("tables/", action="extend", table="{table}", hours="2"),
    _organise("tables/", action="void", table="{table}", sure="void"),
    _organise("tables/", action="announce", table="{table}"),
    _organise("tables/{table}/", action="substitute", seat="0", email="x@example.org"),
    _organise("entrants/", action="penalise", entrant="{entrant}", points="1"),
    _organise("entrants/", action="invite", entrant="{invitee}"),
    _organise("entrants/", action="announce", entrant="{invitee}"),
    _organise("entrants/", action="remove", entrant="{invitee}", sure="remove"),
    _organise("act/", dismiss="call:{call}"),
    # Until it is confirmed, it only asks.
    post("/events/{event}/dashboard/tables/", host(200, 401, others=403), action="void",
         table="{table}", why="Because"),
    _organise("import/", text="x@example.org X", confirm="1"),
    _organise("seating/", action="redraw", round="{draft}"),
    _organise("settings/", **_EVENT),
    _organise("channel/", action="connect", webhook=HOOK),
    _organise("organisers/", action="add", email="{organiser_address}"),
    _organise("organisers/", action="cancel", sure="cancel"),
    get("/events/{other}/dashboard/tables/{table}/", (302, 403, 403, 404, 403)),
    _reach_across("act/", 404, action="answer", call="{call}"),
    _reach_across("tables/", 302, action="void", table="{table}"),
    _reach_across("tables/{table}/", 404, action="restore"),
    _reach_across("entrants/", 302, action="remove", entrant="{entrant}"),
    _reach_across("entrants/", 302, action="invite", entrant="{invitee}"),
    _reach_across("act/", 302, dismiss="call:{call}"),
    _reach_across("entrants/", 302, reunite="{pair}"),
    _reach_across("seating/", 302, action="publish", round="{draft}"),
    _reach_across("seating/", 302, action="move", round="{other_draft}", chair="{chair}", to="1"),
    post("/events/{other}/dashboard/organisers/", (401, 403, 403, 302, 403),
         remove="{post}", sure="remove"),
]  # fmt: skip
