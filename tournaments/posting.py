"""Record each reason to write to someone about an event, and what its organisers did."""

from collections.abc import Collection, Sequence
from datetime import datetime
from decimal import Decimal

from accounts.models import Player
from mailroom.enqueue import after_commit
from mailroom.outbound import outbox
from tournaments.models import Act, Entrant, Organiser, Tournament


def wake() -> None:
    after_commit("tournaments.sweep")


def look_soon(event: Tournament, now: datetime) -> None:
    Tournament.objects.filter(pk=event.pk).update(look_at=now)
    wake()


def invitation(entrant: Entrant, by: Player) -> None:
    facts = {"entrant": entrant.pk, "by": by.name}
    cause = f"event-invitation:{entrant.pk}"
    outbox.post(kind="event-invitation", cause=cause, to=entrant.invited, facts=facts)


def notice(
    event: Tournament, player: Player, cause: str, news: str, text: str, offers: Sequence[str] = ()
) -> None:
    """`offers` are replies to make buttons of."""
    facts = {"event": event.pk, "player": player.pk, "news": news, "text": text, "offers": offers}
    cause = f"event:{event.pk}:{player.pk}:{cause}"
    outbox.post(kind="event", cause=cause, to=player.email, facts=facts)


def notify(
    event: Tournament, entrants: Collection[Entrant], cause: str, news: str, text: str
) -> None:
    for entrant in entrants:
        if entrant.player:
            notice(event, entrant.player, cause, news, text)


def round_up(organiser: Organiser, cause: str, *, weekly: bool) -> None:
    outbox.post(
        kind="organiser",
        cause=f"organiser:{organiser.pk}:{cause}",
        to=organiser.player.email,
        facts={"organiser": organiser.pk, "player": organiser.player_id, "weekly": weekly},
    )


def log(
    event: Tournament,
    by: Player,
    what: str,
    why: str,
    affected: Collection[Entrant],
    now: datetime,
    *,
    for_everyone: bool = False,
    penalty: Decimal = Decimal(0),
    mail: bool = True,
    touches_play: bool = True,
    own_table: bool = False,
) -> Act:
    own = own_table or (touches_play and any(entrant.player_id == by.pk for entrant in affected))
    act = event.acts.create(
        by=by, what=what, why=why, for_everyone=for_everyone, own_table=own, penalty=penalty, at=now
    )
    act.affected.add(*affected)
    if mail:
        others = [entrant for entrant in affected if entrant.player_id != by.pk]
        notify(event, others, f"act:{act.pk}", what[0].lower() + what[1:], in_words(act))
    return act


def in_words(act: Act) -> str:
    who = f"{act.by.name if act.by else 'An organiser'}"
    who += ", who plays here too" if act.own_table else ""
    return f"{act.what}, by {who}." + (f"\n\n{act.why}" if act.why else "")
