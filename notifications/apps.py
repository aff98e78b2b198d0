from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "notifications"

    def ready(self) -> None:
        from accounts.auth import guests
        from mailroom.outbound import outbox
        from notifications import account_changes, destinations, kinds, own_kinds

        kinds.register(destinations.TEST, own_kinds.test)
        kinds.register(own_kinds.STOPPED, own_kinds.stopped)
        outbox.register(own_kinds.STOPPED, own_kinds.stopped_mail)
        guests.merging.connect(account_changes.merge)
