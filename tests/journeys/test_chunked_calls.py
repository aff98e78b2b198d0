"""Only a real web server shows whether a body with no length gets through."""

import json

import requests

from tests.support.servers import free_port

SECRET = ("a" * 16, "b" * 16)


def test_a_chunked_call_from_a_provider_is_read(start_site):
    site = start_site(
        RALLY_MAIL_PROVIDER="sparkpost",
        RALLY_REPLY_DOMAIN="play.test",
        EMAIL_URL=f"smtp://127.0.0.1:{free_port()}",
        ANYMAIL_SPARKPOST_API_KEY="k",
        ANYMAIL_WEBHOOK_SECRET=":".join(SECRET),
    )
    body = json.dumps([{"msys": {}}] * 20_000).encode()
    chunks = (body[start : start + 1_000] for start in range(0, len(body), 1_000))
    url = f"{site.url}/anymail/sparkpost/inbound/"
    assert requests.post(url, chunks, auth=SECRET, timeout=60).status_code == 200
