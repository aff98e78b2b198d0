from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from games import account_deletion
        from ratings import account_changes

        account_deletion.deleting.connect(account_changes.forget)
        account_deletion.exporting.connect(account_changes.export)
