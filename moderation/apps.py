from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "moderation"

    def ready(self) -> None:
        from accounts.auth import guests
        from games import account_deletion
        from mailroom.outbound import outbox
        from moderation import account_changes, notices
        from notifications import kinds

        outbox.register(notices.NOTICE, notices.notice_mail)
        outbox.register(notices.REPORTS, notices.reports_mail)
        kinds.register(notices.NOTICE, notices.notice_message)
        kinds.register(notices.REPORTS, notices.reports_message)
        account_deletion.deleting.connect(account_changes.forget)
        account_deletion.exporting.connect(account_changes.export)
        guests.merging.connect(account_changes.merge)
