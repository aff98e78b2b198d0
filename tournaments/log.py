"""Record what an organiser did, and mail the entrants whom it affects."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal

from accounts.models import Player
from games.engines.core.phrases import Phrase, phrase
from tournaments import channel, notices
from tournaments.models import Entrant, LoggedAction, Tournament


@dataclass(frozen=True)
class Action:
    """Who is acting on a tournament, and why. Whoever makes one holds the tournament's lock."""

    tournament: Tournament
    by: Player
    why: str
    now: datetime


def record(
    action: Action,
    what: Phrase,
    affected: Collection[Entrant] = (),
    *,
    for_everyone: bool = False,
    penalty: Decimal = Decimal(0),
    mail: bool = True,
    own_table: bool | None = None,
) -> LoggedAction:
    """`what` is of a kind in `wording.LOG`. By default, `own_table` is whether it affects `by`."""
    others = [entrant for entrant in affected if entrant.player_id != action.by.pk]
    logged = action.tournament.log.create(
        by=action.by,
        what_phrase=what,
        why=action.why,
        at=action.now,
        for_everyone=for_everyone,
        own_table=len(others) < len(affected) if own_table is None else own_table,
        penalty=penalty,
    )
    logged.affected.add(*affected)
    channel.post_if_public(logged, affects_anyone=bool(affected))
    if mail:
        notice = phrase("action-at-own-table" if logged.own_table else "action", action=logged.pk)
        notices.to_entrants(action.tournament, others, f"act:{logged.pk}", notice)
    return logged


def record_routine(action: Action, what: Phrase, *, for_everyone: bool = True) -> None:
    """For a step that needs no reason and no mail, such as publishing a round."""
    record(replace(action, why=""), what, for_everyone=for_everyone)
