"""Delete an account, and search the database for what it left."""

from django.apps import apps

from mailroom.models import LocalMail, SentWording


def delete(person):
    page = person.browser.post("/profile/delete/", {"word": " Delete"}, follow=True)
    assert "Your account is deleted" in page.text


def tables_holding(text):
    """Mail that others have already received is theirs, and so are the copies of it."""
    models = set(apps.get_models()) - {LocalMail, SentWording}
    return [m.__name__ for m in models if text in str(list(m._base_manager.values()))]
