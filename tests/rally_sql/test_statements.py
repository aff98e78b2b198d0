"""Prepared statements give what Django's own would."""

from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.db.models import Count
from django.utils import timezone

from mailroom.models import IncomingMail, OutgoingMail, ReplyToken
from rally_sql import insert, prepared, update

pytestmark = pytest.mark.django_db
HOSTILE = "%s'; DROP TABLE x; --\\ é"


def fields(row):
    return {field.name: field.value_from_object(row) for field in row._meta.concrete_fields}


def token(name):
    return ReplyToken(token=name, kind="seat", target=name, facts={"said": [name, None]})


def test_rows_come_back_as_they_were_inserted_and_updated():
    made = [token("a"), token(HOSTILE)]
    insert(*made, with_ids=True)
    made[1].revoked_at, made[1].facts, made[1].kind = timezone.now(), {"n": 1}, "not saved"
    update(made[1], "revoked_at", "facts")
    made[1].kind = "seat"
    assert list(map(fields, ReplyToken.objects.order_by("pk"))) == list(map(fields, made))


def test_a_repeat_is_refused_unless_it_is_expected():
    for to in ("first", "second"):
        insert(OutgoingMail(cause="one", to=to), unless_present=True)
    with pytest.raises(IntegrityError), transaction.atomic():
        insert(OutgoingMail(cause="one"))
    assert OutgoingMail.objects.get().to == "first"


@pytest.mark.parametrize(
    "shape",
    [
        lambda mails: mails,
        lambda mails: mails.select_related("token").annotate(n=Count("token__replies")),
        lambda mails: mails.values_list("token__facts", "received_at", "finished_at"),
        lambda mails: mails.values_list("received_at", flat=True)[:1],
    ],
)
def test_a_query_matches_djangos_for_each_set_of_values(shape):
    now = timezone.now()
    for days, name in enumerate(("a", "b", HOSTILE)):
        insert(made := token(name), with_ids=True)
        received = now - timedelta(days)
        insert(IncomingMail(fingerprint=name, token=made, raw=b"\0", received_at=received))

    def build(names, before):
        found = IncomingMail.objects.filter(token__token__in=names, received_at__lt=before)
        return shape(found.order_by("pk"))

    def told(row):
        if isinstance(row, IncomingMail):
            return fields(row), fields(row.token), getattr(row, "n", None)
        return row

    query, sizes = prepared(build), set()
    for names in ([], ["b"], ["a"], [HOSTILE, "b"], ["a", "b", "c"]):
        for before in (now, now + timedelta(1)):
            rows = query(names, before)
            assert list(map(told, rows)) == list(map(told, build(names, before)))
            sizes.add(len(rows))
    assert sizes >= {0, 1}


ON_POSTGRESQL = """
from django.db import connection
from accounts import tokens
tokens.authenticate("one"), tokens.authenticate("two")
cursor = connection.cursor()
cursor.execute("SELECT count(*) FROM pg_prepared_statements")
print(cursor.fetchone()[0], connection.connection.prepare_threshold)
"""


@pytest.mark.parametrize(("switch", "kept"), [(None, "1"), (0, "0")])
def test_postgresql_keeps_only_our_statements_unless_told_not_to(
    make_site, postgres_server, migrated_database, switch, kept
):
    database = postgres_server.new_database(migrated_database)
    site = make_site(DATABASE_URL=database, RALLY_PREPARE=switch)
    done = site.rally("shell", "--no-imports", "-c", ON_POSTGRESQL)
    assert done.stdout.split() == [kept, "None"], done.stderr
