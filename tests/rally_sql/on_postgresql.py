"""Run by `rally shell` for `test_together`, since only PostgreSQL merges statements."""

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from mailroom.models import OutgoingMail, ReplyToken
from rally_sql import at_once, insert, prepared, together, update


def causes():
    return list(OutgoingMail.objects.order_by("pk").values_list("cause", flat=True))


def post(cause):
    insert(OutgoingMail(cause=cause), unless_present=True)


def writes_go_as_one_and_keep_their_order():
    row = ReplyToken.objects.create(token="t", kind="old")
    with transaction.atomic(), CaptureQueriesContext(connection) as sent, together():
        row.kind = "100%s"
        update(row, "kind")
        for cause in "bab":
            post(cause)
        insert(made := ReplyToken(token="u"), with_ids=True)
    assert len(sent) == 1
    assert causes() == ["b", "a"]
    assert dict(ReplyToken.objects.values_list("pk", "kind")) == {row.pk: "100%s", made.pk: ""}


def a_read_and_a_second_change_see_what_was_held():
    row = ReplyToken.objects.create(token="t")
    with transaction.atomic(), together():
        row.kind, row.target = "first", "kept"
        update(row, "kind", "target")
        row.kind = "second"
        update(row, "kind")
        assert ReplyToken.objects.values_list("kind", "target").get() == ("second", "kept")


def a_failure_undoes_only_its_own_block():
    with transaction.atomic(), together():
        post("before")
        for inner in (transaction.atomic, together):
            with pytest.raises(KeyError), transaction.atomic(), inner():  # noqa: PT012
                post("undone")
                raise KeyError
        with pytest.raises(IntegrityError), transaction.atomic(), together():
            insert(OutgoingMail(cause="before"))
        with pytest.raises(IntegrityError), transaction.atomic():
            insert(OutgoingMail(cause="before"))
        post("after")
    assert causes() == ["before", "after"]


def a_constant_in_a_kept_statement_stays_text():
    odd = "%s 100%% $1'; --\\ é"
    for cause in (odd, "plain"):
        post(cause)
    mails = OutgoingMail.objects.values_list("cause", flat=True)
    found = prepared(lambda least: mails.filter(cause=odd, cause__contains="%", pk__gte=least))
    assert found(0) == [odd]


def reads_at_once_get_their_own_rows():
    for cause in "abc":
        post(cause)
    ReplyToken.objects.create(token="t")
    mails = prepared(lambda last: OutgoingMail.objects.filter(cause__lte=last))
    blank = prepared(lambda token: ReplyToken.objects.filter(token=token).values_list("revoked_at"))
    asked = [mails.later("b"), blank.later("t"), blank.later("none"), mails.later("c")]
    with CaptureQueriesContext(connection) as sent:
        at_once(*asked)
        two, one, none, three = (query.rows() for query in asked)
    assert (len(sent), one, none) == (1, [(None,)], [])
    assert [sorted(mail.cause for mail in rows) for rows in (two, three)] == [[*"ab"], [*"abc"]]


def check_all():
    for check in (
        writes_go_as_one_and_keep_their_order,
        a_read_and_a_second_change_see_what_was_held,
        a_failure_undoes_only_its_own_block,
        a_constant_in_a_kept_statement_stays_text,
        reads_at_once_get_their_own_rows,
    ):
        with transaction.atomic():
            check()
            transaction.set_rollback(True)
    print("held")
