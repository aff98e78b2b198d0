"""Passwords and tasks travel only by TLS that has been checked."""

import subprocess

import pytest
from kombu import Connection
from redis import ConnectionError

from rally.config import environment
from tests.support.servers import free_port, is_listening, wait_for


@pytest.mark.parametrize(
    ("url", "port", "tls"),
    [
        ("smtp://me:x@mail.test:587", 587, "starttls"),
        ("smtp://me:x@mail.test:2525?email_use_tls=0", 2525, "starttls"),
        ("smtp://me:x@mail.test:465", 465, "first"),
        ("smtps://me:x@mail.test", 465, "first"),
        ("smtps://me:x@mail.test:2465", 2465, "first"),
        ("smtps://me:x@mail.test:587", 587, "starttls"),
        ("smtp+tls://me:x@mail.test:465", 465, "first"),
        ("smtp+ssl://me:x@mail.test", 465, "first"),
        ("smtp://relay.test", 25, None),
        ("smtp://me:x@127.0.0.1:1025", 1025, None),
    ],
)
def test_a_mail_url_gets_the_tls_that_its_port_speaks(url, port, tls):
    config = environment.mail_config(url)
    found = config["EMAIL_PORT"], "EMAIL_USE_TLS" in config, "EMAIL_USE_SSL" in config
    assert found == (port, tls == "starttls", tls == "first")


def test_redis_must_show_a_trusted_certificate_for_its_name(tmp_path, monkeypatch, make_site):
    pem, port = tmp_path / "redis.pem", free_port()
    names = ["-subj", "/CN=redis", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", pem, "-out", pem]
    make = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *names, *files]
    subprocess.run(make, check=True, capture_output=True)
    tls = ["--tls-cert-file", pem, "--tls-key-file", pem, "--tls-auth-clients", "no"]
    where = ["--bind", "127.0.0.1", "--port", "0", "--tls-port", str(port), "--save", ""]

    def connect(host):
        url = f"rediss://{host}:{port}/0"
        with Connection(url, ssl=environment.redis_tls(url)) as broker:
            broker.channel()

    with subprocess.Popen(["redis-server", *where, *tls], stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: is_listening(port), "Redis to start")
            report = make_site(REDIS_URL=f"rediss://127.0.0.1:{port}/0").rally("doctor").stdout
            assert "certificate verify failed" in report
            monkeypatch.setenv("SSL_CERT_FILE", str(pem))
            connect("127.0.0.1")
            with pytest.raises(ConnectionError, match="mismatch"):
                connect("localhost")
        finally:
            server.kill()
