"""Send a test mail to the site's own reply address, and see whether it comes back."""

from collections.abc import Iterator

from django.conf import settings

from mailroom import status
from mailroom.inbound import reply_check
from mailroom.inbound.mailbox import imap
from mailroom.outbound import allowance, transport
from operations.doctor.findings import Finding, Verdict
from operations.staff import mail_problems
from operations.staff.mail_problems import ALLOWANCE, IN, OUT


def examine(seconds: float, *, worker_runs: bool) -> Iterator[Finding]:
    yield from (tested := list(_test_mail(seconds, worker_runs=worker_runs)))
    failed = {finding.subject for finding in tested if finding.verdict is Verdict.FAILED}
    # A test can pass while the site fails: it may have older settings, or be blocked for others.
    problems = list(mail_problems.problems(status.current()))
    for problem in (problem for problem in problems if problem.subject not in failed):
        verdict = Verdict.FAILED if problem.stops_mail else Verdict.NOTE
        subject = ALLOWANCE if problem.subject == ALLOWANCE else "mail"
        yield Finding(verdict, subject, problem.text, problem.advice)
    if allowance.budgets() and not any(problem.subject == ALLOWANCE for problem in problems):
        yield Finding(Verdict.OK, ALLOWANCE, f"{mail_problems.allowance_use()}.")


def _test_mail(seconds: float, *, worker_runs: bool) -> Iterator[Finding]:
    if settings.RALLY_LOCAL_MAILBOX:
        yield Finding(
            Verdict.NOTE,
            "mail",
            "None is set up, so none was sent. Mail goes to the Mailbox page, and no further.",
            "For players to get mail, run `rally setup_mail` or set EMAIL_URL.",
        )
        return
    cannot_receive = _mailbox_problem(worker_runs=worker_runs)
    try:
        came_back = reply_check.comes_back(seconds=0 if cannot_receive else seconds)
    except transport.Rejected as error:
        yield Finding(
            Verdict.FAILED, OUT, f"The site's reply address was refused. {error}", _reply_advice()
        )
    except transport.ServerRefusing as error:
        yield Finding(
            Verdict.FAILED, OUT, str(error), "Mail goes by itself once the host takes it."
        )
    except (transport.ServerUnavailable, transport.Deferred) as error:
        advice = "Mend EMAIL_URL or the provider's settings, or run `rally setup_mail` again."
        yield Finding(Verdict.FAILED, OUT, str(error), advice)
    else:
        yield Finding(Verdict.OK, OUT, f"A test mail from {settings.RALLY_FROM_EMAIL} was taken.")
        yield cannot_receive or _arrival(came_back, seconds)
        return
    yield cannot_receive or Finding(Verdict.SKIPPED, IN, "No test mail could be sent.")


def _mailbox_problem(*, worker_runs: bool) -> Finding | None:
    if settings.RALLY_IMAP is None:
        return None
    try:
        with imap.connect(settings.RALLY_IMAP) as session:
            session.open(settings.RALLY_IMAP.folder)
    except imap.Unavailable as error:
        return Finding(Verdict.FAILED, IN, str(error), "Mend IMAP_URL, or run `rally setup_mail`.")
    if worker_runs:
        return None
    return Finding(Verdict.SKIPPED, IN, "The mailbox opens, but no mail worker runs to read it.")


def _arrival(came_back: bool, seconds: float) -> Finding:
    if came_back:
        return Finding(Verdict.OK, IN, "It came back to the site, as a player's reply would.")
    text = f"It did not come back in {seconds:g} s."
    return Finding(
        Verdict.FAILED, IN, text, f"{_reply_advice()} If mail is only slow, raise --wait."
    )


def _reply_advice() -> str:
    domain = settings.RALLY_REPLY_DOMAIN
    if settings.RALLY_IMAP:
        return (
            "Restart the site if its mail settings changed. Check that the mailbox takes "
            "plus-addresses, and that no rule moves them."
        )
    if domain.endswith(".localhost"):
        return (
            f"No player can write to {domain}. Set RALLY_REPLY_DOMAIN to a domain whose mail "
            "reaches this site, or run `rally setup_mail`."
        )
    if provider := settings.RALLY_MAIL_PROVIDER:
        return (
            f"Have {provider} post mail for {domain} to {settings.RALLY_BASE_URL}/anymail/"
            f"{provider}/inbound/, with ANYMAIL_WEBHOOK_SECRET."
        )
    return (
        f"Have the mail server for {domain} pass its mail to port {settings.RALLY_SMTP_PORT}, "
        "and check that `rally serve` or `rally receive_mail` listens there."
    )
