import re

import pytest
from django.test import Client

pytestmark = pytest.mark.django_db


def test_each_page_has_another_token_and_django_takes_them_all():
    browser = Client(enforce_csrf_checks=True)
    pages = [browser.get("/rules/").text for _ in range(4)]
    tokens = {re.search(r'csrfmiddlewaretoken" value="(\w+)', page)[1] for page in pages}
    assert len(tokens) == 4
    for token in tokens:
        assert browser.cookies["csrftoken"].value not in token
        assert browser.post("/theme/", {"csrfmiddlewaretoken": token}).status_code == 302
        assert browser.post("/theme/", {"csrfmiddlewaretoken": token[::-1]}).status_code == 403
