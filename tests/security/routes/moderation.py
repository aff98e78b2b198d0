from tests.security.routes.visits import HOST, MEMBERS, get, members, post

# The player has reported the host's line, so is sent on to the thanks page.
_REPORTING = [
    get("/report/name/{host_id}/", (302, 200, 200, 200, 404)),
    post("/report/name/{host_id}/", (401, 302, 302, 302, 404), MEMBERS[:-1], why="Rude"),
    get("/report/chat/{remark}/", (302, 302, 404, 404, 404)),
    post("/report/chat/{remark}/", (401, 302, 404, 404, 404)),
    get("/report/event/{event_id}/", members()),
    post("/report/event/{event_id}/", members(302, 401), MEMBERS, why="Rude"),
    get("/report/sent/{report}/", (302, 200, 404, 404, 404)),
    post("/notices/{notice}/read/", members(302, 401), (HOST,)),
]

_PAGES = [
    *(f"/staff/{page}/" for page in ("reports", "log", "access", "find")),
    "/staff/players/{host_id}/",
    "/staff/games/{private_id}/",
    "/staff/events/{event_id}/",
]
_ACTS = [
    "/staff/act/hide-line/{remark}/",
    "/staff/act/call-off/{private_id}/",
    "/staff/act/dismiss/{report}/",
    *(f"/staff/act/{act}/{{event_id}}/" for act in ("erase-words", "take-down", "take-over")),
    *(f"/staff/act/{act}/{{host_id}}/" for act in ("rename", "hide-chat", "bar", "make-staff")),
]
_FIELDS = {"why": "Rude", "name": "Player"}

VISITS = [
    *_REPORTING,
    *(get(path, members(403)) for path in (*_PAGES, _ACTS[0])),
    *(post(path, members(403, 401), **_FIELDS) for path in ("/staff/access/", _ACTS[0])),
]

# What a superuser is answered. Each POST changes something, and no GET does.
STAFF_VISITS = [
    *(get(path, (200,)) for path in ("/staff/", *_PAGES, *_ACTS)),
    *(post(path, (302,), **_FIELDS) for path in ("/staff/access/", *_ACTS)),
    # Being staff opens no table and no dashboard.
    *(get(f"/g/{{private}}/{page}", (404,)) for page in ("", "log/")),
    get("/events/{event}/dashboard/", (403,)),
]
