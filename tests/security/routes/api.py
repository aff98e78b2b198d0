from tests.security.routes.visits import (
    HOST,
    MEMBERS,
    ORGANISER,
    PLAYER,
    ROLES,
    SEATED,
    SPECTATOR,
    anyone,
    get,
    host,
    members,
    post,
    seated,
)

VISITS = [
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
