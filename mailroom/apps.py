from django.apps import AppConfig


class MailroomConfig(AppConfig):
    name = "mailroom"

    def ready(self) -> None:
        from mailroom import cap_notice, consent_mail, inbox, intake, outbox, probe, unsubscribing

        inbox.register(unsubscribing.KIND, consent_mail.handle)
        inbox.register(probe.KIND, probe.handle)
        outbox.register(cap_notice.KIND, cap_notice.compose)
        outbox.register(consent_mail.KIND, consent_mail.compose)
        outbox.register(intake.KIND, intake.compose)
