from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "operations"
    # Stored databases and backups know this app's tables and migrations by this label.
    label = "rally"
