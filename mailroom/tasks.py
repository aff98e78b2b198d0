"""Celery tasks. Each looks in the database for what is due, so running one twice does no harm."""

from celery import shared_task

from mailroom.inbound import answer_limit, handling
from mailroom.inbound.mailbox import polling
from mailroom.outbound import returned_mail, sending, sent_records
from mailroom.outbound.sending_thread import SendingThread

_sender = SendingThread("mail", sending.send_due)


@shared_task(name="mailroom.send")
def send() -> None:
    _sender.wake_or_send()


@shared_task(name="mailroom.read")
def read() -> None:
    handling.read_due()


@shared_task(name="mailroom.sweep")
def sweep() -> None:
    """Covers lost tasks, retries and mail that was posted for later, and polls the mailbox."""
    handling.read_due()
    _sender.wake_or_send()
    polling.poll_if_due()
    answer_limit.delete_expired()
    sent_records.delete_expired()
    returned_mail.clear_expired()
