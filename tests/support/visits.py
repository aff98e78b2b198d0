"""Chromium on the site in the test's own process. A pytest plugin.

Unlike `site`, this needs no start-up, and the test's players, mail and calendar work beside it.
"""

import threading
from socketserver import ThreadingMixIn
from types import SimpleNamespace
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from django.db.transaction import Atomic

from tests.support.browser import PHONE


class _Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True  # Chromium opens connections that it never uses.


class _Quiet(WSGIRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture
def one_at_a_time(committing_db, monkeypatch):
    """A lock on the one connection, held by each request, transaction and statement."""
    connection, lock = connections["default"], threading.RLock()
    # Django keeps a connection for each thread, and another while Playwright's event loop runs.
    monkeypatch.setattr(connections, "_connections", SimpleNamespace(default=connection))
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    enter, leave = Atomic.__enter__, Atomic.__exit__

    def begin(block):
        lock.acquire()
        enter(block)

    def end(block, *error):
        try:
            leave(block, *error)
        finally:
            lock.release()

    def statement(execute, *args):
        with lock:
            return execute(*args)

    connection.inc_thread_sharing()
    with connection.execute_wrapper(statement), pytest.MonkeyPatch.context() as patch:
        patch.setattr(Atomic, "__enter__", begin)
        patch.setattr(Atomic, "__exit__", end)
        yield lock
    connection.dec_thread_sharing()


@pytest.fixture
def visit(worker, one_at_a_time, settings, request):
    """`visit(ada, "/")` opens a page on her phone. With None for her, it is a stranger's.

    Tasks run after each form, before its answer is sent. A script's error fails the test.
    """
    django, errors = WSGIHandler(), []

    def application(environ, start_response):
        with one_at_a_time:
            response = django(environ, start_response)
            body = b"".join(response)
            response.close()
            if environ["REQUEST_METHOD"] == "POST":
                worker.run()
        return [body]

    def open_page(person, path, device=PHONE, **options):
        page = browser.new_page(base_url=url, **device, **options)
        page.on("pageerror", errors.append)
        if person:
            name = settings.SESSION_COOKIE_NAME
            cookie = {"name": name, "value": person.browser.cookies[name].value, "url": url}
            page.context.add_cookies([cookie])
        page.goto(path if isinstance(path, str) else path.get_absolute_url())
        pages.append(page)
        return page

    with make_server("127.0.0.1", 0, application, _Server, _Quiet) as server:
        url = settings.RALLY_BASE_URL = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        browser, pages = request.getfixturevalue("browser"), []
        yield open_page
        for page in pages:
            page.context.close()
        server.shutdown()
    with one_at_a_time:
        assert not errors
