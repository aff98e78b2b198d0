from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "notifications"

    def ready(self) -> None:
        from django.contrib.auth import user_logged_in, user_logged_out

        from accounts.auth import guests, private_links
        from mailroom.outbound import outbox
        from notifications import account_changes, destinations, kinds, mail_check, own_kinds
        from notifications.push import devices

        kinds.register(destinations.TEST, own_kinds.test)
        kinds.register(own_kinds.STOPPED, own_kinds.stopped)
        outbox.register(own_kinds.STOPPED, own_kinds.stopped_mail)
        outbox.register(mail_check.KIND, mail_check.compose)
        private_links.replaced.connect(account_changes.revoke_addresses)
        guests.merging.connect(account_changes.merge)
        user_logged_in.connect(devices.on_sign_in)
        user_logged_out.connect(devices.unsubscribe)
        private_links.replaced.connect(devices.end_others)
