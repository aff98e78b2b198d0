"""A pretend internet: a stubbed resolver, and servers on loopback that stand in for public hosts.

While `internet` is in use no name is really looked up, and Python can connect to nothing but the
servers that the test has started.
"""

import datetime
import ipaddress
import socket
import ssl
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from notifications import guard
from tests.support.servers import PATIENCE

HANG = "hang"  # Takes the request and says nothing, until the server stops.
DRIP = "drip"  # Sends its headers a byte at a time, for ever.


@dataclass
class Request:
    path: str
    headers: Message
    body: bytes


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)


class Server:
    """Keeps every request in `requests`. Override `answer` to behave as a service does.

    `script` holds what to do with the next requests instead: a `Reply`, raw bytes, HANG or DRIP.
    `always` is the same for all that follow.
    """

    def __init__(self):
        self.requests, self.script, self.always = [], deque(), None
        self.tls = None
        self.stopping = threading.Event()
        self._http = _Listener(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.port = self._http.server_address[1]
        self.origin = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()

    def answer(self, request):
        return Reply()

    def stop(self):
        self.stopping.set()
        self._http.shutdown()
        self._http.server_close()


class _Listener(ThreadingHTTPServer):
    request_queue_size = 256

    def server_bind(self):
        """Without looking up its own name."""
        self.socket.bind(self.server_address)
        self.server_address = self.socket.getsockname()

    def finish_request(self, request, client_address):
        with suppress(OSError):  # The client gave up, or refused the certificate.
            if tls := self.owner.tls:
                request = tls.wrap_socket(request, server_side=True)
            with request:
                super().finish_request(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server.owner
        body = self.rfile.read(int(self.headers["Content-Length"]))
        request = Request(self.path, self.headers, body)
        server.requests.append(request)
        try:
            reply = server.script.popleft()
        except IndexError:
            reply = server.always or server.answer(request)
        if reply == HANG:
            server.stopping.wait(PATIENCE)
        elif reply == DRIP:
            self.wfile.write(b"HTTP/1.1 2")
            while not server.stopping.wait(0.02):
                self.wfile.write(b"0")
        elif isinstance(reply, bytes):
            self.wfile.write(reply)
        else:
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(reply.body)

    def log_message(self, *args):
        pass


class Internet:
    def __init__(self, folder):
        self.names = {}  # A host's addresses, or a function that gives them.
        self.lookups, self.strays = [], []
        self.trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._folder, self._routes, self._servers = folder, {}, []

    def host(self, name, server=None, *, certified_as=None):
        """Serve https://NAME. Its public address is only a label: connections go to loopback."""
        server = self.local(server)
        address = str(ipaddress.ip_address("11.0.0.0") + len(self._servers))
        self.names[name] = [address]
        self._routes[address, 443] = server.port
        pem = self._folder / f"{address}.pem"
        pem.write_bytes(_certificate(certified_as or name))
        self.trust.load_verify_locations(pem)
        server.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        server.tls.load_cert_chain(pem)
        server.origin = f"https://{name}"
        return server

    def local(self, server=None):
        """Serve plain HTTP at `server.origin`, which the guard refuses unless it is exempt."""
        server = server or Server()
        self._servers.append(server)
        self.permit(server.port)
        return server

    def permit(self, port):
        """Let through another loopback server that the test started, such as its mail server."""
        self._routes["127.0.0.1", port] = port

    def resolve(self, host, port, *args, **kwargs):
        self.lookups.append(host)
        found = self.names.get(host, [host])
        return [
            answer
            for address in (found() if callable(found) else found)
            for answer in _getaddrinfo(
                address, port, type=socket.SOCK_STREAM, flags=socket.AI_NUMERICHOST
            )
        ]

    def route(self, address):
        if address[:2] not in self._routes:
            self.strays.append(address)
            raise ConnectionRefusedError
        return "127.0.0.1", self._routes[address[:2]]

    def stop(self):
        for server in self._servers:
            server.stop()


_getaddrinfo, _connect = socket.getaddrinfo, socket.socket.connect


def _certificate(name):
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    first, last = (datetime.datetime(year, 1, 1, tzinfo=datetime.UTC) for year in (2000, 2200))
    builder = x509.CertificateBuilder(subject, subject, key.public_key(), 1, first, last)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return builder.sign(key, hashes.SHA256()).public_bytes(pem) + private


@pytest.fixture
def internet(monkeypatch, tmp_path):
    net = Internet(tmp_path)
    monkeypatch.setattr(socket, "getaddrinfo", net.resolve)
    monkeypatch.setattr(socket.socket, "connect", lambda sock, to: _connect(sock, net.route(to)))
    monkeypatch.setattr(guard, "tls_context", lambda: net.trust)
    yield net
    net.stop()
    assert not net.strays, "Something tried to connect to a server that the test did not start."
