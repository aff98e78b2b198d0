from tests.security.routes.visits import MEMBERS, ROLES, anyone, get, members, post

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

VISITS = [*_SITE, *_APP]
