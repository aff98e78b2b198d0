from django.apps import AppConfig


class MailroomConfig(AppConfig):
    name = "mailroom"

    def ready(self) -> None:
        from mailroom.consent import unsubscribing
        from mailroom.inbound import answer_limit, inbox, intake, reply_check, unsubscribe_mail
        from mailroom.outbound import outbox

        inbox.register(unsubscribing.KIND, unsubscribe_mail.handle)
        inbox.register(reply_check.KIND, reply_check.handle)
        outbox.register(answer_limit.KIND, answer_limit.compose)
        outbox.register(unsubscribe_mail.KIND, unsubscribe_mail.compose)
        outbox.register(intake.KIND, intake.compose)
