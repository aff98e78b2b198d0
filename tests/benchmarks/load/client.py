"""An HTTP client that costs little, since it shares the cores with the site."""

import socket
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter

from tests.support.servers import PATIENCE

CLIENTS = 4


def request(path, headers, body=None):
    lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", "Host: 127.0.0.1"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    lines += [] if body is None else [f"Content-Length: {len(body)}"]
    return "\r\n".join([*lines, "", ""]).encode() + (body or b"")


class Connection:
    def __init__(self, port):
        self._socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._answers = self._socket.makefile("rb")

    def send(self, raw):
        self._socket.sendall(raw)

    def answer(self, expected):
        status, length = int(self._answers.readline().split()[1]), 0
        while line := self._answers.readline().strip():
            if line[:15].lower() == b"content-length:":
                length = int(line[15:])
        body = self._answers.read(length)
        assert status == expected, f"Got {status}, not {expected}: {body[:300]}"
        return body

    def ask(self, raw, expected=200):
        self.send(raw)
        return self.answer(expected)

    def close(self):
        self._answers.close()
        self._socket.close()


def rate(connections, requests, expected):
    """Requests a second, with each connection taking the next as soon as it is free."""
    waiting = iter(requests)

    def drain(connection):
        for raw in waiting:
            connection.ask(raw, expected)

    with ThreadPoolExecutor(len(connections)) as pool:
        began = perf_counter()
        list(pool.map(drain, connections))
        return len(requests) / (perf_counter() - began)
