"""The races that the benchmarks take turns at."""

_CLASSIC = [{"track": "swiss-alps"}, {"track": "hoverdrome"}]
_FUSION = [{"track": "machu-picchu", "events": "on"}, {"track": "mars", "events": "on"}]
_TRACKS = {"classic": _CLASSIC, "fusion": _FUSION, "atomic": _CLASSIC + _FUSION}

STANDARD = {
    edition: [{"edition": edition, **track} for track in tracks]
    for edition, tracks in _TRACKS.items()
}
WITH_PROJECTS = [race | {"projects": "on"} for race in STANDARD["fusion"]]
EVERY_RACE = [*STANDARD["classic"], *STANDARD["fusion"], *STANDARD["atomic"], *WITH_PROJECTS]
