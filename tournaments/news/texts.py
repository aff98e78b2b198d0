"""Word a notice for its reader, and a logged act's reason, as they are shown or sent."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime

from accounts.models import FORMER_PLAYER, Player
from games.engines import registry
from games.engines.core.phrases import Phrase, listed, ordinal
from tournaments import entries, names, notices
from tournaments.forms import TournamentForm
from tournaments.models import Entrant, LoggedAction, Tournament
from tournaments.news import next_up, progress
from tournaments.results import Results
from tournaments.schedule import date_in_words
from tournaments.standings.points import format_points
from tournaments.wording.log import RULINGS
from tournaments.wording.next_up import SUBJECTS, State, points_in_words, say
from tournaments.wording.notices import NOTICES, Notice

# These notices are dropped if the reader's state has moved on before they are sent.
_ONLY_WHILE: dict[str, Collection[State]] = {
    "check-in": [State.CHECK_IN],
    "next-up": SUBJECTS,
    "round-begun": [State.PLAYING],
}


def reason(logged: LoggedAction, named: Mapping[int, str] | None = None) -> str:
    """The organiser's own words, and which places or settings changed. `named` saves a query."""
    if logged.places:
        named = named or names.in_events([logged.tournament_id])
        places = (
            f"{ordinal(place)} {named.get(entrant, FORMER_PLAYER)}"
            + (f" (was {ordinal(former)})" if former not in (None, place) else "")
            for entrant, place, former in logged.places
        )
        return f"{logged.why}\nPlaces: {', '.join(places)}.".strip()
    arguments = {} if isinstance(logged.what_phrase, str) else logged.what_phrase["arguments"]
    if "fields" not in arguments:
        return logged.why
    tournament = logged.tournament
    # Only for its labels, which depend on the title and not on the player.
    form = TournamentForm(registry.find(tournament.title), Player(), None, tournament)
    labels = {field.name: str(field.label).lower() for field in form}
    text = f"Changed: {listed(labels.get(name, name) for name in arguments['fields'])}."
    if "pace" in arguments:
        start = date_in_words(tournament, datetime.fromisoformat(arguments["starts_at"]))
        pace = replace(tournament.pace, **arguments["pace"])
        text += f" It starts on {start}, at {pace.in_words()}."
    if "options" in arguments and (kind := form.title.kind(arguments["options"])):
        text += f" {kind.sentence}"
    return text


def standing_in_words(results: Results, entrant: Entrant | None) -> str:
    """Empty until they have a result."""
    row = next((row for row in results.standings if entrant and row.entrant == entrant.pk), None)
    if row is None or not row.lines:
        return ""
    over = results.tournament.status == Tournament.Status.FINISHED
    own = {"rank": ordinal(row.rank), "entrants": len(results.standings)}
    if not results.is_ranked_by_points(row.entrant):
        return say("final-rank" if over else "rank", **own)
    points = points_in_words(format_points(row.points))
    return say("final-standing" if over else "standing", points=points, **own)


def notice(
    tournament: Tournament,
    stored: Phrase | str,
    reader: Player | None,
    *,
    invited: str = "",
    by_mail: bool = True,
) -> Notice | None:
    """None if it is out of date. `invited` is the address of a reader who has no account."""
    if isinstance(stored, str):
        return Notice(stored)
    kind, blanks = stored["kind"], {}
    if "action" in stored["arguments"]:
        logged = tournament.log.get(pk=stored["arguments"]["action"])
        by = logged.by_id or "An organiser"
        blanks = {"what": logged.what, "by": by, "why": reason(logged)}
        if reader and (entrant := logged.affected.filter(player=reader).first()):
            blanks["next"] = _consequence(logged, entrant, by_mail=by_mail)
    elif any(blank in NOTICES[kind].text for blank in ("{next}", "{later}")):
        entrant = entries.entry_of(tournament, reader) if reader else None
        entrant = entrant or (
            tournament.entrants.filter(invited=invited).first() if invited else None
        )
        found = next_up.of_entrant(entrant, reader)
        if kind in _ONLY_WHILE and not (found and found.state in _ONLY_WHILE[kind]):
            return None
        blanks = {"next": say("not-entered")}
        if found:
            blanks = {
                "next": found.text,
                "later": found.later,
                "news": SUBJECTS.get(found.state, ""),
            }
        if kind == "status":
            blanks["standing"] = _outcome(Results(tournament), entrant)
    return notices.worded(tournament, stored, by_mail=by_mail, **blanks)


def _consequence(logged: LoggedAction, entrant: Entrant, *, by_mail: bool) -> str:
    """What an act at a table means for one of its entrants."""
    if isinstance(what := logged.what_phrase, str):
        return ""
    is_offer = what["kind"] == "substitute-invited"
    if not (is_offer or what["kind"] in RULINGS):
        return ""
    if (found := next_up.of_entrant(entrant, entrant.player)) is None:
        return ""
    if is_offer:
        playing = [table for table in found.tables if table.name == what["arguments"]["table"]]
        theirs = entrant.assignments.filter(table__in=playing, seat=what["arguments"]["seat"] - 1)
        return say("your-seat") if theirs.exists() else ""
    if found.state == State.FINISHED:
        return _outcome(Results(logged.tournament), entrant)
    if by_mail:
        progress.note_told(found)
    return found.text


def _outcome(results: Results, entrant: Entrant | None) -> str:
    winners = listed(champion.name for champion in results.champions)
    won = say("won", winners=winners) if winners else ""
    return f"{won} {standing_in_words(results, entrant)}".strip()
