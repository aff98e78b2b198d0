"""Celery tasks. Each looks in the database for what is due, so running one twice does no harm."""

from celery import current_task, shared_task

from mailroom.inbound import answer_limit, handling
from mailroom.inbound.mailbox import polling
from mailroom.outbound import returned_mail, sending, sending_thread, sent_records


@shared_task(name="mailroom.send")
def send() -> None:
    _send_due()


@shared_task(name="mailroom.read")
def read() -> None:
    handling.read_due()


@shared_task(name="mailroom.sweep")
def sweep() -> None:
    """Covers lost tasks, retries and mail that was posted for later, and polls the mailbox."""
    handling.read_due()
    _send_due()
    polling.poll_if_due()
    answer_limit.delete_expired()
    sent_records.delete_expired()
    returned_mail.clear_expired()


def _send_due() -> None:
    """A worker leaves it to its sending thread. Any other caller expects the mail to have gone."""
    if current_task and not current_task.request.called_directly:
        sending_thread.wake()
    else:
        sending.send_due()
