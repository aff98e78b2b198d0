from django.apps import AppConfig


class MailroomConfig(AppConfig):
    name = "mailroom"

    def ready(self) -> None:
        from mailroom.consent import consent_mail, unsubscribing
        from mailroom.inbound import cap_notice, inbox, intake, probe
        from mailroom.outbound import outbox

        inbox.register(unsubscribing.KIND, consent_mail.handle)
        inbox.register(probe.KIND, probe.handle)
        outbox.register(cap_notice.KIND, cap_notice.compose)
        outbox.register(consent_mail.KIND, consent_mail.compose)
        outbox.register(intake.KIND, intake.compose)
