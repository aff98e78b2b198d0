"""Find the addresses that players removed before those were recorded, by the mail that went there.

Their unsent mail follows the player, and accounts that are already deleted are gone over again.
"""

from typing import Any

from django.db import migrations
from django.utils import timezone

# Which part of a cause is the reader's id.
READER_AT = {
    "digest": 1,
    "turn": 2,
    "result": 2,
    "reminder": 2,
    "notice": 2,
    "event": 2,
    "receipt": 3,
}


def record_removed(apps: Any, schema_editor: Any) -> None:
    mail = apps.get_model("mailroom", "OutgoingMail").objects
    formers = apps.get_model("accounts", "FormerAddress").objects
    email_of = dict(apps.get_model("accounts", "Player").objects.values_list("pk", "email"))
    holder = dict(apps.get_model("account", "EmailAddress").objects.values_list("email", "user"))
    holder |= {email: pk for pk, email in email_of.items()}
    removed, unsent = {}, []
    rows = mail.exclude(to="").order_by("pk")
    for row in rows.values("pk", "cause", "to", "status", "created_at", "finished_at").iterator():
        parts, address = row["cause"].split(":"), row["to"]
        reader = "".join(parts[READER_AT.get(parts[0], len(parts)) :][:1])
        if (
            reader.isdecimal()
            and (player := int(reader)) in email_of
            and holder.get(address) != player
        ):
            last = row["finished_at"] or row["created_at"]
            removed[player, address] = last if address in holder else timezone.now()
            if row["status"] in ("waiting", "set_aside"):
                unsent.append((row["pk"], email_of[player]))
    for pk, address in unsent:
        mail.filter(pk=pk).update(to=address)
    for (player, address), when in removed.items():
        formers.create(player_id=player, address=address, removed_at=when)
        if email_of[player].endswith("@deleted.invalid"):
            apps.get_model("games", "Deletion").objects.get_or_create(player_id=player)


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0001_initial"),
        ("accounts", "0003_former_addresses"),
        ("games", "0007_announcements_from_prose"),
    ]

    operations = [migrations.RunPython(record_removed)]
