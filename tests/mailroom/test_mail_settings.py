import pytest
from django.core.exceptions import ImproperlyConfigured

from rally.config import mail_settings

POSTMARK = {"RALLY_MAIL_PROVIDER": "postmark", "ANYMAIL_WEBHOOK_SECRET": "long:words"}


@pytest.fixture
def read(monkeypatch):
    def read(**env):
        for name, value in env.items():
            monkeypatch.setenv(name, value)
        imap, provider = mail_settings.imap_account(), mail_settings.provider()
        mail_settings.anymail(provider)
        return mail_settings.reply_address(imap), mail_settings.outgoing_mail(provider)

    return read


@pytest.mark.parametrize(
    ("env", "address"),
    [
        ({"RALLY_REPLY_DOMAIN": "play.test"}, "reply@play.test"),
        ({"IMAP_URL": "imaps://Me%40host.test:x@h"}, "me@host.test"),
        ({"IMAP_URL": "imaps://me:x@h", "RALLY_REPLY_DOMAIN": "play.test"}, "me@play.test"),
        ({"IMAP_URL": "imaps://u1:x@h", "RALLY_FROM_EMAIL": "Us <us@host.test>"}, "us@host.test"),
        ({"IMAP_URL": "imaps://u1%40h:x@h", "RALLY_REPLY_ADDRESS": "us@a.test"}, "us@a.test"),
    ],
)
def test_replies_go_to_the_polled_mailbox_or_else_the_reply_domain(read, env, address):
    assert read(**env)[0] == address


def test_a_provider_sends_unless_a_mail_server_is_set_too(read):
    assert "postmark" in read(**POSTMARK, ANYMAIL_POSTMARK_SERVER_TOKEN="t")[1]["EMAIL_BACKEND"]
    assert "smtp" in read(EMAIL_URL="smtp://127.0.0.1")[1]["EMAIL_BACKEND"]


@pytest.mark.parametrize(
    ("env", "named"),
    [
        ({"IMAP_URL": "pop3://me:hunter2@h"}, "IMAP_URL"),
        ({"IMAP_URL": "imaps://me:hunter2#1@h"}, "IMAP_URL"),
        ({"IMAP_URL": "imaps://h"}, "IMAP_URL"),
        ({"IMAP_URL": "imaps://me:hunter2@h"}, "RALLY_REPLY_ADDRESS"),
        ({"RALLY_MAIL_PROVIDER": "pigeon"}, "RALLY_MAIL_PROVIDER"),
        (POSTMARK | {"ANYMAIL_WEBHOOK_SECRET": "hunter2"}, "ANYMAIL_WEBHOOK_SECRET"),
        (POSTMARK, "ANYMAIL_POSTMARK_SERVER_TOKEN"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is(read, env, named):
    with pytest.raises(ImproperlyConfigured, match=named) as failure:
        read(**env)
    assert "hunter2" not in str(failure.value)


def test_the_site_refuses_to_start_with_a_provider_and_no_secret(make_site):
    done = make_site(RALLY_MAIL_PROVIDER="postmark").rally("serve")
    assert done.returncode == 1
    assert "ANYMAIL_WEBHOOK_SECRET" in done.stderr
