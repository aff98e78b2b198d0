"""Record what a tournament owes its people. `mail.compose` and `messages` word it when sent."""

from collections.abc import Iterable, Sequence
from typing import Any

from allauth.account.models import EmailAddress

from accounts.models import FORMER_PLAYER, Player
from games.engines import registry
from games.engines.core.phrases import Phrase, fill, listed, ordinal
from games.notices.mail_parts import name_of
from mailroom.outbound import outbox
from notifications.recording import Owed, record
from tournaments import names
from tournaments.models import Entrant, Organiser, Tournament
from tournaments.wording.log import LOG
from tournaments.wording.next_up import points_in_words
from tournaments.wording.notices import NOTICES, WITHOUT_MAIL, Notice

# The kinds of outbox row.
INVITATION, NOTICE, SUMMARY = "event-invitation", "event", "organiser"


def invite(entrants: Sequence[Entrant], by: Player, **more: int) -> None:
    """`more` marks a later mail: a `reminder`, or the logged `action` whose words it carries."""
    known = EmailAddress.objects.filter(email__in=[e.invited for e in entrants], verified=True)
    accounts = {row.email: row.user for row in known.select_related("user")}
    record(
        *(
            Owed(
                kind=INVITATION,
                cause=f"{INVITATION}:{entrant.pk}:{entrant.reminders}",
                facts={"entrant": entrant.pk, "by": by.pk, **more},
                player=accounts.get(entrant.invited),
                mail_to=entrant.invited,
            )
            for entrant in entrants
        )
    )


def to_player(tournament: Tournament, player: Player, cause: str, notice: Phrase) -> None:
    """A player is told once for each `cause`, however often this is called."""
    record(_notice(tournament, player, cause, notice))


def _notice(tournament: Tournament, player: Player, cause: str, notice: Phrase) -> Owed:
    facts = {"event": tournament.pk, "player": player.pk, "notices": [notice]}
    cause = f"event:{tournament.pk}:{player.pk}:{cause}"
    return Owed(kind=NOTICE, cause=cause, facts=facts, player=player, mail_to=player.email)


def to_entrants(
    tournament: Tournament, entrants: Iterable[Entrant], cause: str, notice: Phrase
) -> None:
    record(*(_notice(tournament, e.player, cause, notice) for e in entrants if e.player))


def to_organisers(tournament: Tournament, cause: str, notice: Phrase) -> None:
    for organiser in tournament.organisers.select_related("player"):
        to_player(tournament, organiser.player, cause, notice)


def summary(organiser: Organiser, cause: str, *, weekly: bool) -> None:
    """The mail that lists what needs an organiser's attention."""
    outbox.post(
        kind=SUMMARY,
        cause=f"{SUMMARY}:{organiser.pk}:{cause}",
        to=organiser.player.email,
        facts={"organiser": organiser.pk, "player": organiser.player_id, "weekly": weekly},
    )


def worded(
    tournament: Tournament, notice: Phrase | str, *, by_mail: bool = True, **more: Any
) -> Notice:
    """A string, such as a refusal, is worded already. People are stored by id."""
    if isinstance(notice, str):
        return Notice(notice)
    blanks: dict[str, Any] = {"later": "", "next": ""} | notice["arguments"] | more
    kind = registry.find(tournament.title).kind(tournament.options)
    blanks |= {"tournament": tournament.name, "kind": kind.sentence if kind else ""}
    if isinstance(blanks.get("by"), int):
        blanks["by"] = name_of(blanks["by"])
    if people := [b for b in ("winners", "former") if isinstance(blanks.get(b), list)]:
        named = names.in_events([tournament.pk])
        for blank in people:
            blanks[blank] = listed(named.get(pk, FORMER_PLAYER) for pk in blanks[blank]) or "Nobody"
    if "points" in blanks:
        blanks["points"] = points_in_words(blanks["points"])
    if "rank" in blanks:
        blanks["rank"] = ordinal(blanks["rank"])
    text, subject, buttons = NOTICES[notice["kind"]]
    text = text if by_mail else WITHOUT_MAIL.get(notice["kind"], text)
    return Notice(fill(text, blanks, LOG).rstrip(), fill(subject, blanks, LOG), buttons)
