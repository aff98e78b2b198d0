from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts.auth import codes
        from mailroom.outbound import outbox

        outbox.register("account", codes.compose)
