"""A reverse proxy on loopback that does what a tunnel does: https outside, http inside."""

import http.client
import ssl
import subprocess
import threading
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.servers import PATIENCE


class Tunnel:
    """Some tunnels pass on the visitor's Host header, and some put the site's own in its place."""

    def __init__(self, folder, site_port, *, keep_host):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Relay)
        self._server.site_port, self._server.keep_host = site_port, keep_host
        self._server.tls = _self_signed(folder)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Relay(BaseHTTPRequestHandler):
    def handle(self):
        # A browser drops connections freely, the first above all on seeing the certificate.
        with suppress(OSError), self.server.tls.wrap_socket(self.request, server_side=True) as tls:
            self.rfile, self.wfile = tls.makefile("rb"), tls.makefile("wb")
            with self.rfile, self.wfile:
                super().handle()

    def do_GET(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        earlier = headers.get("x-forwarded-for")
        headers["x-forwarded-for"] = ", ".join(filter(None, [earlier, self.client_address[0]]))
        headers["x-forwarded-proto"] = "https"
        if not self.server.keep_host:
            headers["x-forwarded-host"] = headers.pop("host")
        body = self.rfile.read(int(headers.get("content-length", 0)))
        site = http.client.HTTPConnection("127.0.0.1", self.server.site_port, timeout=PATIENCE)
        with closing(site):
            site.request(self.command, self.path, body, headers)
            answer = site.getresponse()
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() not in ("connection", "transfer-encoding"):
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(answer.read())

    do_POST = do_GET


def _self_signed(folder):
    pem = folder / "tunnel.pem"
    options = ["-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=tunnel.test"]
    command = ["openssl", "req", *options, "-keyout", pem, "-out", pem]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    return context
