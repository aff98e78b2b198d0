"""Put mail about a tournament in the outbox. `mail.compose` writes it when it is sent."""

from collections.abc import Iterable
from typing import Any

from accounts.models import Player
from games.engines import registry
from games.engines.core.phrases import Phrase, fill, listed, ordinal
from games.notices.mail_parts import name_of
from mailroom.outbound import outbox
from tournaments.models import Entrant, Organiser, Tournament
from tournaments.wording import LOG, NOTICES, Notice

# The kinds of outbox row.
INVITATION, NOTICE, SUMMARY = "event-invitation", "event", "organiser"


def invite(entrant: Entrant, by: Player) -> None:
    facts = {"entrant": entrant.pk, "by": by.pk}
    outbox.post(
        kind=INVITATION, cause=f"{INVITATION}:{entrant.pk}", to=entrant.invited, facts=facts
    )


def to_player(tournament: Tournament, player: Player, cause: str, notice: Phrase) -> None:
    """A player gets one mail for each `cause`, however often this is called."""
    facts = {"event": tournament.pk, "player": player.pk, "notices": [notice]}
    cause = f"event:{tournament.pk}:{player.pk}:{cause}"
    outbox.post(kind=NOTICE, cause=cause, to=player.email, facts=facts)


def to_entrants(
    tournament: Tournament, entrants: Iterable[Entrant], cause: str, notice: Phrase
) -> None:
    for entrant in entrants:
        if entrant.player:
            to_player(tournament, entrant.player, cause, notice)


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


def worded(tournament: Tournament, notice: Phrase | str, **more: Any) -> Notice:
    """A string, such as a refusal, is worded already. People are stored by id."""
    if isinstance(notice, str):
        return Notice(notice)
    blanks: dict[str, Any] = notice["arguments"] | more | {"tournament": tournament.name}
    kind = registry.find(tournament.title).kind(tournament.options)
    blanks["kind"] = kind.sentence if kind else ""
    if isinstance(blanks.get("by"), int):
        blanks["by"] = name_of(blanks["by"])
    if isinstance(ids := blanks.get("winners"), list):
        entrants = tournament.entrants.select_related("player").in_bulk(ids)
        blanks["winners"] = listed(entrants[pk].name for pk in ids) or "Nobody"
    if "rank" in blanks:
        blanks["rank"] = ordinal(blanks["rank"])
    text, subject, buttons = NOTICES[notice["kind"]]
    return Notice(fill(text, blanks, LOG).rstrip(), fill(subject, blanks, LOG), buttons)
