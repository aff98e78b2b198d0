"""What staff can do, a class for each act. One view asks first and runs any of them."""

from typing import Any

from django.db.models import Model

from accounts.models import Player
from moderation.acts import access, chat, dismissal, events, games, names
from moderation.acts.base import Act
from moderation.models import Report

_ALL: tuple[type[Act[Any]], ...] = (
    chat.HideLine,
    chat.ShowLine,
    names.Rename,
    names.UnlockName,
    chat.HideChat,
    chat.ShowChat,
    access.Bar,
    access.LiftBar,
    access.MakeStaff,
    access.RemoveStaff,
    games.CallOff,
    events.EraseWords,
    events.TakeDown,
    events.TakeOver,
    dismissal.Dismiss,
)
BY_SLUG = {act.slug: act for act in _ALL}


def offered(target: Model, by: Player) -> list[Act[Any]]:
    return _allowed([act(target, by) for act in _ALL if isinstance(target, act.model)])


def offered_for_report(report: Report, by: Player) -> list[Act[Any]]:
    fitting: list[Act[Any]] = []
    if report.tournament:
        fitting = offered(report.tournament, by)
    elif report.author and report.remark:
        fitting = [chat.HideLine(report.remark, by), chat.HideChat(report.author, by)]
    elif report.author:
        fitting = [names.Rename(report.author, by)]
    if report.author:
        fitting.append(access.Bar(report.author, by))
    return _allowed([*fitting, dismissal.Dismiss(report, by)])


def _allowed(acts: list[Act[Any]]) -> list[Act[Any]]:
    return [act for act in acts if not act.refusal()]
