"""Store each note as a kind and its arguments. A sentence that had blanks is kept verbatim."""

from typing import Any

from django.db import migrations, models

PROSE_FIELDS = {
    "outgoingmail": "note",
    "incomingmail": "note",
    "outage": "note",
    "polledmailbox": "note",
    "trouble": "reason",
}
KINDS = {
    "It went to the Mailbox page.": "SENT_LOCALLY",
    "It waits for the daily allowance.": "OVER_ALLOWANCE",
    "It no longer mattered.": "OBSOLETE",
    "Sent as part of another mail.": "MERGED",
    "The address is a placeholder.": "PLACEHOLDER",
    "Its address was removed.": "ADDRESS_REMOVED",
    "It was sent afresh to its reader's new address.": "READDRESSED",
    "Its reader joined another account.": "ACCOUNT_MERGED",
    "Its reader deleted their account.": "ACCOUNT_DELETED",
    "It was sent by a machine.": "AUTOMATIC",
    "Its token was revoked while it lay unread.": "TOKEN_REVOKED",
    "The mail came back with no reason given.": "BOUNCED_UNEXPLAINED",
    "A mail from this site was reported as spam.": "REPORTED_AS_SPAM",
}


def verbatim(text: str) -> dict[str, Any]:
    return {"note_kind": "VERBATIM", "note_args": {"text": text}}


def convert(apps: Any, schema_editor: Any) -> None:
    for model, field in PROSE_FIELDS.items():
        rows = apps.get_model("mailroom", model).objects
        for sentence, kind in KINDS.items():
            rows.filter(**{field: sentence}).update(note_kind=kind)
        for pk, text in rows.filter(note_kind="").exclude(**{field: ""}).values_list("pk", field):
            rows.filter(pk=pk).update(**verbatim(text))
    mail = apps.get_model("mailroom", "OutgoingMail").objects
    for pk, facts in mail.filter(kind="not-taken").values_list("pk", "facts"):
        if "reason" in facts:
            mail.filter(pk=pk).update(facts=facts | {"reason": verbatim(facts["reason"])})
    if schema_editor.connection.vendor == "postgresql":
        # It alters no table that has deferred checks pending, as these have during a restore.
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("mailroom", "0005_returned_mail")]

    operations = [
        *(
            migrations.AddField(model, "note_kind", models.CharField(blank=True, max_length=40))
            for model in PROSE_FIELDS
        ),
        *(
            migrations.AddField(model, "note_args", models.JSONField(blank=True, default=dict))
            for model in PROSE_FIELDS
        ),
        migrations.RunPython(convert),
        *(migrations.RemoveField(model, field) for model, field in PROSE_FIELDS.items()),
    ]
