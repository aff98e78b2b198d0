"""The filters and global functions that templates use to show games."""

import re
from datetime import datetime

import segno
from django.conf import settings
from django.utils import timezone
from django.utils.text import capfirst
from markupsafe import Markup

from accounts.hours import Hours
from accounts.models import Player
from games.clock import cover, periods, vacations
from games.engines import registry
from games.engines.core.contract import Title
from games.engines.core.options import Options, described
from games.lobby import chat_channel
from games.models import Absence, Game
from games.pace import span_in_words, zone_in_words
from games.presenters.registry import folder
from games.queries import absences, access, listings
from games.queries.table import TableView
from mailroom.consent import opt_outs
from notifications import policy
from notifications.categories import Category


def all_titles() -> list[Title]:
    return list(registry.TITLES.values())


def count_waiting(user: object) -> int:
    """How many games are waiting for this visitor's move."""
    return access.awaited_hands(user).count() if isinstance(user, Player) else 0


def listing_of(table: TableView, viewer: Player) -> listings.Listing:
    return listings.listing_by_id(table.id, viewer.pk)


def settings_of(title: Title, options: Options) -> list[tuple[str, str]]:
    return described(title.options, options)


def settings_line(table: TableView) -> str:
    """A game's title, size, options and pace."""
    size = ", solo" if table.solo else f" for {len(table.seats)}"
    parts = [table.title.name + size]
    parts += [f"{label}: {value}" if value else label for label, value in table.settings]
    if table.pack_name:
        parts.append(f"Pack: {table.pack_name}")
    if not table.solo:
        parts.append(capfirst(table.pace.in_words()))
    return " · ".join(parts)


def absences_of(player: Player) -> dict[str, object]:
    """What the player has booked, and may book."""
    now = timezone.now()
    covers = player.covers.filter(ends_at__gt=now).exclude(game__status=Game.Status.FINISHED)
    booked = vacations.booked(player, now)
    return {
        "now": now,
        "zone": zone_in_words(player.time_zone),
        "vacations": booked.both,
        "days_used": vacations.days_used(booked.running, player, now) if booked.running else 0,
        "covers": list(covers.select_related("game").order_by("starts_at")),
        "days_left": vacations.days_left(player, now),
        "max_days": vacations.MAX_DAYS,
        "max_cover_days": cover.MAX_DAYS,
    }


def absence_now(player: Player) -> dict[str, object]:
    """The player's running vacation, and running cover of all games."""
    now = timezone.now()
    vacation = vacations.booked(player, now).running
    return {
        "vacation": vacation,
        "ignored_in": vacations.games_that_ignore(player) if vacation else "",
        "cover": cover.booked(player, None, now).running,
    }


def dates_for(absence: Absence, player: Player) -> str:
    return periods.in_words(absence, player, timezone.now())


def who_is_away(table: TableView, viewer: object) -> list[str]:
    return absences.of_seated(table.id, viewer if isinstance(viewer, Player) else None)


def gets_turn_mail(player: Player) -> bool:
    can_be_mailed = player.has_real_address and not settings.RALLY_LOCAL_MAILBOX
    wants_it = policy.is_mailed(player, Category.TURN)
    return can_be_mailed and wants_it and not opt_outs.is_stopped(player.email, "games")


def with_absence(name: str, seat: absences.MayBeAway, viewer: Player) -> str:
    return absences.with_note(name, seat, Hours.of(viewer))


def is_past(when: datetime) -> bool:
    return when <= timezone.now()


def on_clock_of(when: datetime, player: Player) -> str:
    return Hours.of(player).in_words(when, timezone.now())


def qr_code(link: str) -> Markup:
    """Black on white in both themes, since some cameras cannot read it the other way round."""
    drawing = segno.make_qr(link, error="m").svg_inline(
        omitsize=True, dark="#000", light="#fff", svgclass=None, lineclass=None
    )
    return Markup(drawing)


def single_blank_lines(text: str) -> str:
    """Close the gaps that a text mail's empty sections leave."""
    return re.sub(r"\n{3,}", "\n\n", text)


def split_at(text: str, words: str) -> list[str]:
    """The text and the whole words that match a pattern, by turns, so that those can be drawn."""
    return re.split(rf"\b({words})\b", text)


def title_name(title_id: str) -> str:
    return registry.find(title_id).name


GLOBALS = {
    "absence_now": absence_now,
    "absences_of": absences_of,
    "all_titles": all_titles,
    "channel_setup": chat_channel.setup,
    "count_waiting": count_waiting,
    "gets_turn_mail": gets_turn_mail,
    "has_moved_and_plays_people": access.has_moved_and_plays_people,
    "listing_of": listing_of,
    "settings_line": settings_line,
    "settings_of": settings_of,
    "who_is_away": who_is_away,
}
FILTERS = {
    "dates_for": dates_for,
    "folder": folder,
    "in_words": span_in_words,
    "is_past": is_past,
    "on_clock_of": on_clock_of,
    "qr_code": qr_code,
    "single_blank_lines": single_blank_lines,
    "split_at": split_at,
    "title_name": title_name,
    "with_absence": with_absence,
}
