"""What each route answers to whom, and who may change anything by it. Add a new route here.

The names in braces are those of `club.Club.names`. Everything named is the host's, except
`other...`, which is the other organiser's.
"""

from typing import NamedTuple

from django.urls import resolve

# `player` sits at the host's tables and has entered her event. `spectator` watches her listed
# game. `organiser` runs another event. The host shows that each request is one that works.
ROLES = STRANGER, PLAYER, SPECTATOR, ORGANISER, HOST = (
    "stranger",
    "player",
    "spectator",
    "organiser",
    "host",
)
SEATED, MEMBERS = (PLAYER, HOST), ROLES[1:]


class Visit(NamedTuple):
    method: str
    path: str
    answers: tuple[int, ...]  # by role
    writers: tuple[str, ...]
    fields: dict


def get(path, answers):
    return Visit("GET", path, answers, (), {})


def post(path, answers, writers=(), /, **fields):
    return Visit("POST", path, answers, writers, fields)


def anyone(status=200):
    return (status,) * 5


def members(status=200, stranger=302):
    return (stranger, status, status, status, status)


def seated(status=200, stranger=302, others=404):
    return (stranger, status, others, others, status)


def host(status=200, stranger=302, others=404):
    return (stranger, others, others, others, status)


_ACCOUNTS = [
    get("/sign-in/", members(302, stranger=200)),
    post("/sign-in/", anyone(302), [STRANGER], email="{host_address}"),
    get("/sign-in/code/", anyone(302)),
    post("/sign-in/code/", anyone(302), code="AAAA-AAAA"),
    get("/sign-in/name/", anyone(302)),
    post("/sign-in/name/", anyone(302), name="Mallory"),
    get("/sign-in/owner/?key=owner", anyone(403)),
    get("/sign-in/link/?key={host_id}-" + "0" * 32, anyone(403)),
    post("/sign-in/link/?key={host_id}-" + "0" * 32, anyone(403)),
    get("/sign-out/", members()),
    post("/sign-out/", anyone(302)),
    post("/theme/", anyone(302), theme="dark", next="/"),
    get("/profile/", members()),
    post("/profile/", anyone(302), MEMBERS, action="rename", name="Mallory"),
    post("/profile/", anyone(302), MEMBERS, action="add_address", email="new@example.org"),
    post("/profile/", anyone(302), [HOST], action="use_address", email="{spare_address}"),
    post("/profile/", anyone(302), [HOST], action="remove_address", email="{spare_address}"),
    post("/profile/", anyone(302), [HOST], action="revoke_token", token="{token_id}"),
    post("/profile/", anyone(302), MEMBERS, action="replace_link"),
    get("/profile/code/", anyone(302)),
    post("/profile/code/", anyone(302), code="AAAA-AAAA"),
    get("/profile/export.json", members()),
    get("/profile/delete/", members()),
    post("/profile/delete/", members(302, 401), MEMBERS, word="delete"),
    post("/vacation/", members(302, 401), MEMBERS, days="3"),
    get("/players/{host_id}/", members()),
    get("/notifications/", members()),
    get("/notifications/places/mail/", members(stranger=286)),
    *(
        post("/notifications/", anyone(302), MEMBERS, action=a)
        for a in ("make_calendar", "stop_mail")
    ),
    *(post("/notifications/", anyone(302), action=a, place="0") for a in ("test", "remove")),
    post("/notifications/", anyone(302), MEMBERS, action="save_times", zone="Paris"),
    post("/notifications/", anyone(302), MEMBERS, action="save_handles", telegram="mallory"),
    get("/calendar.ics?key=" + "0" * 48, anyone(404)),
]

_SITE = [
    get("/healthz", anyone()),
    get("/healthz/all", anyone(503)),  # No worker runs here.
    *(get(path, anyone()) for path in ("/", "/tables/", "/tables/?show=running", "/events/")),
    *(get(f"/{page}/", anyone()) for page in ("rules", "leaderboards")),
    *(get(f"/{page}/steam-works/", anyone()) for page in ("rules", "leaderboards")),
    # A whole catalogue is slow to draw, so each is searched.
    *(get(f"/cards/{title}?q=kettle", anyone()) for title in ("", "steam-works/")),
    get("/sets/steampunk-rally/classic.csv", anyone()),
    get("/staff/", members(403)),
    post("/staff/retry/games/", members(403, 401), id="all"),
    get("/mailbox/", anyone(403)),
    get("/mailbox/{mail}/", anyone(403)),
    post("/mailbox/{mail}/", anyone(403), words="resign"),
    get("/mailbox/{mail}/answer/1/", anyone(403)),
    # Holding one of these links is the only proof asked for. A reply token is not one.
    get("/unsubscribe/{way_out}/", anyone()),
    post("/unsubscribe/{way_out}/", anyone(), ROLES),
    post("/unsubscribe/{reply_token}/", anyone(404)),
    post("/anymail/mailgun/inbound/", anyone(404)),
]

_APP = [
    *(get(path, anyone()) for path in ("/manifest.webmanifest", "/service-worker.js", "/offline/")),
    get("/push/", members(stranger=401)),
    post("/push/subscribe/", members(422, 401), endpoint="nowhere", p256dh="", auth=""),
    *(post(f"/push/{act}/", members(200, 401), MEMBERS) for act in ("unsubscribe", "decline")),
]

_HOOK = "https://chat.example/hook"  # The `internet` fixture knows no such host.
_ORDER = {"phase": "2", "revision": "0"}
_GAMES = [
    *(get(path, members()) for path in ("/new/", "/solo/", "/new/length/", "/waiting/")),
    get("/next/", anyone(302)),
    post("/play-now/", members(302, 401), MEMBERS, title="steampunk-rally"),
    post("/new/", members(302, 401), MEMBERS, friends="", open_seats="1", bots="0", bot="random"),
    post("/new/", (401, 200, 200, 200, 302), [HOST], pack="{pack}", open_seats="1", bots="0",
         bot="random"),
    post("/solo/", (401, 200, 200, 200, 302), [HOST], pack="{pack}"),
    *(get(f"/g/{{private}}/{page}", seated()) for page in ("", "poll/", "log/", "cards/?q=kettle")),
    *(get(f"/g/{{listed}}/{page}", members()) for page in ("", "poll/", "log/")),
    get("/g/{private_id}/", seated()),
    get("/g/{lobby}/", host()),
    get("/g/{open}/", members()),
    get("/g/{private}/replay/", seated(409)),
    get("/g/{listed}/replay/", members(409)),
    *(get(f"/g/{{{game}}}/record.json", members(404)) for game in ("private", "listed")),
    *(get(f"/g/{{finished}}/{page}", host()) for page in ("", "replay/", "record.json")),
    post("/g/{private}/orders/", seated(302, 401), [PLAYER], text="sell a cogs", **_ORDER),
    post("/g/{listed}/orders/", seated(302, 401), SEATED, say="hello", **_ORDER),
    post("/g/{private}/queue/", seated(302, 401), edit="plan 0 0", version="0", **_ORDER),
    post("/g/{private}/note/", seated(302, 401), SEATED, note="mine"),
    post("/g/{listed}/note/", members(302, 401), MEMBERS, note="mine"),
    post("/g/{private}/guide/", seated(302, 401), SEATED, lesson="goal"),
    post("/g/{listed}/guide/", seated(302, 401), SEATED, action="off"),
    post("/g/{private}/table/", seated(302, 401), SEATED, action="resign"),
    post("/g/{listed}/table/", members(302, 401), SEATED, action="resign"),
    post("/g/{listed}/table/", members(302, 401), SEATED, action="pause", days="2"),
    *(post("/g/{listed}/table/", members(302, 401), action=a) for a in ("resume", "back")),
    post("/g/{listed}/table/", members(302, 401), action="invite", email="x@example.org", seat="0"),
    post("/g/{listed}/channel/", host(302, 401), [HOST], action="connect", webhook=_HOOK),
    post("/g/{listed}/channel/", members(302, 401), action="disconnect"),
    post("/g/{private}/channel/", seated(302, 401), action="disconnect"),
    post("/g/{finished}/rematch/", host(302, 401), [HOST], bot="random"),
    post("/g/{listed}/rematch/", members(302, 401)),
    post("/g/{lobby}/seats/", host(302, 401), action="join"),
    post("/g/{listed}/seats/", members(302, 401), action="join"),
    post("/g/{open}/seats/", members(302, 401), [PLAYER, SPECTATOR, ORGANISER], action="join"),
    post("/g/{open}/seats/", members(302, 401), [HOST], action="cancel"),
    post("/g/{open}/seats/", host(302, 401), [HOST], action="leave"),
    post("/g/{open}/seats/", members(302, 401), [HOST], action="bot", seat="1", bot="random"),
    post("/g/{open}/seats/", members(302, 401), [HOST], action="invite", seat="1",
         email="x@example.org"),
    get("/join/{lobby_key}/", (200, 200, 200, 200, 302)),
    get("/join/{lobby_key}/cards/?q=kettle", anyone()),
    post("/join/{lobby_key}/", anyone(302), ROLES[:-1], name="Guest"),
    get("/join/{lobby}/", anyone(404)),
    post("/join/{lobby}/", anyone(404), name="Guest"),
    # A link is no use once its game has begun.
    get("/join/{private_key}/cards/", anyone(404)),
    post("/join/{private_key}/", seated(302, 200, others=200), name="Guest"),
]  # fmt: skip

_PACKS = [
    get("/packs/", members()),
    post("/packs/", members(200, 401), name="No file"),
    *(get(f"/packs/{{pack}}/{page}", host()) for page in ("?q=kettle", "replace/", "pack.csv")),
    post("/packs/{pack}/replace/", host(200, 401), name="No file"),
    post("/packs/{pack}/delete/", host(302, 401), [HOST]),
]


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
_EVENTS = [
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
    _organise("tables/", action="void", table="{table}"),
    _organise("tables/{table}/", action="substitute", seat="0", email="x@example.org"),
    _organise("entrants/", action="penalise", entrant="{entrant}", points="1"),
    _organise("import/", text="x@example.org X", confirm="1"),
    _organise("seating/", action="redraw", round="{draft}"),
    _organise("settings/", **_EVENT),
    _organise("channel/", action="connect", webhook=_HOOK),
    _organise("organisers/", action="add", email="{organiser_address}"),
    _organise("organisers/", action="cancel"),
    get("/events/{other}/dashboard/tables/{table}/", (302, 403, 403, 404, 403)),
    _reach_across("act/", 404, action="answer", call="{call}"),
    _reach_across("tables/", 302, action="void", table="{table}"),
    _reach_across("tables/{table}/", 404, action="restore"),
    _reach_across("entrants/", 302, action="remove", entrant="{entrant}"),
    _reach_across("entrants/", 302, reunite="{pair}"),
    _reach_across("seating/", 302, action="publish", round="{draft}"),
    _reach_across("seating/", 302, action="move", round="{other_draft}", chair="{chair}", to="1"),
    post("/events/{other}/dashboard/organisers/", (401, 403, 403, 302, 403), [ORGANISER],
         remove="{post}"),
]  # fmt: skip

_API = [
    get("/api/v1/", anyone(404)),
    *(get(f"/api/v1/{path}", anyone()) for path in ("docs", "openapi.json")),
    *(
        get(f"/api/v1/{path}", members(200, 401))
        for path in ("games", "titles", "packs", "bests", "leaderboards/steam-works")
    ),
    post("/api/v1/games", members(201, 401), MEMBERS, seats=[{}, {}]),
    post("/api/v1/games", host(201, 401, others=422), [HOST], seats=[{}, {}], pack="{pack}"),
    *(get(f"/api/v1/games/{{private_id}}{part}", seated(200, 401)) for part in ("", "/content")),
    get("/api/v1/games/{listed}", members(200, 401)),
    get("/api/v1/games/{lobby}", host(200, 401)),
    get("/api/v1/games/{private}/record", seated(409, 401)),
    get("/api/v1/games/{listed}/record", members(409, 401)),
    get("/api/v1/games/{finished}/record", host(200, 401)),
    post("/api/v1/games/{lobby}/join", host(200, 401)),
    post("/api/v1/games/{lobby}/join", members(200, 401), ROLES[1:-1], key="{lobby_key}"),
    post("/api/v1/games/{listed}/join", seated(200, 401, others=409)),
    post("/api/v1/games/{private}/orders", seated(200, 401), SEATED, phase=2, text="sell a cogs"),
    post("/api/v1/games/{listed}/orders", seated(200, 401, others=403), SEATED, phase=2,
         text="say hello"),
    *(get(f"/api/v1/tournaments{which}", members(200, 401)) for which in ("", "/{event}")),
    post("/api/v1/tournaments", members(201, 401), MEMBERS, name="Mine"),
    post("/api/v1/tournaments/{event}/enter", members(200, 401), [SPECTATOR, ORGANISER, HOST]),
    post("/api/v1/tournaments/{event}/withdraw", (401, 200, 409, 409, 409), [PLAYER]),
]  # fmt: skip

VISITS = [*_ACCOUNTS, *_SITE, *_APP, *_GAMES, *_PACKS, *_EVENTS, *_API]
# django-ninja's own pages, which only read, answer any method alike.
ANY_METHOD = {"api/v1/", "api/v1/docs", "api/v1/openapi.json"}

# These are proven by a token of their own, and never by a cookie.
NO_CSRF = ("/api/", "/unsubscribe/", "/anymail/")


def route_of(path):
    return resolve(path.partition("?")[0]).route
