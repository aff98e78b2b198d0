"""Tell entrants that they are through, knocked out or short of the final: once for each change."""

from django.db.models import QuerySet

from games.engines.core.phrases import phrase
from tournaments import notices
from tournaments.models import Entrant, Round, Tournament
from tournaments.news.outlook import NextUp
from tournaments.wording.next_up import SUBJECTS, State


def is_due(tournament: Tournament) -> bool:
    return any(entrants.exists() for entrants in _untold(tournament).values())


def tell(tournament: Tournament) -> None:
    """Call it once a round is drawn or published. The caller holds the lock."""
    for mark, untold in _untold(tournament).items():
        entrants = list(untold.select_related("player"))
        # A change of who goes on always comes of a new draw.
        cause = f"next-up:{tournament.draws}:{mark}"
        notices.to_entrants(tournament, entrants, cause, phrase("next-up"))
        Entrant.objects.filter(pk__in=[e.pk for e in entrants]).update(told_next=mark)


def _untold(tournament: Tournament) -> dict[str, QuerySet[Entrant]]:
    """By the mark of what they are to be told."""
    rounds = list(tournament.rounds.order_by("-number")[:2])
    if tournament.redraw_at or len(rounds) < 2:
        return {}
    latest, before = rounds
    field = tournament.entrants.filter(status=Entrant.Status.ENTERED)
    if tournament.format == Tournament.Format.KNOCKOUT:
        field = field.filter(assignments__round=before)
    elif not latest.is_final:
        return {}
    seated = latest.assignments.values("entrant")
    groups = {_mark(before.number, is_out=True): field.exclude(pk__in=seated)}
    if latest.status == Round.Status.DRAFT:  # Otherwise their first turn's mail says it.
        groups[_mark(before.number, is_out=False)] = field.filter(pk__in=seated)
    return {mark: entrants.exclude(told_next=mark) for mark, entrants in groups.items()}


def note_told(next_up: NextUp) -> None:
    """Another mail has said this, so `tell` need not. If it left things open, `tell` must."""
    if next_up.state == State.BETWEEN_GAMES:
        Entrant.objects.filter(pk=next_up.entrant.pk).exclude(told_next="").update(told_next="")
    if next_up.state in SUBJECTS:
        mark = _mark(next_up.after_round, is_out=next_up.state != State.THROUGH)
        Entrant.objects.filter(pk=next_up.entrant.pk).update(told_next=mark)


def _mark(round_number: int, *, is_out: bool) -> str:
    return f"{'out' if is_out else 'through'}:{round_number}"
