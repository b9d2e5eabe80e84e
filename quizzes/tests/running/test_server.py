"""What `serve` adds to waitress, around an application that the tests control."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from django.http import StreamingHttpResponse
from django.urls import path

from dorasite.server import SLOW_THREADS, Server
from quizzes.views.lanes import is_slow, slow
from scripts.load.browser import Browser

pytestmark = pytest.mark.urls(__name__)
urlpatterns = [path("export/", slow("GET")(lambda request: None)), path("puzzle/", lambda request: None)]


@contextmanager
def serving(export, connection_limit=500):
    def application(environ, start_response):
        start_response("200 OK", [] if environ["PATH_INFO"] == "/export/" else [("Content-Length", "6")])
        return StreamingHttpResponse(export()) if environ["PATH_INFO"] == "/export/" else [b"puzzle"]

    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = Server(application, listener, connection_limit)
        loop = threading.Thread(target=server.run, daemon=True)
        loop.start()
        yield listener.getsockname()[1]
        server.trigger.pull_trigger(lambda: server.asyncore.close_all(server._map))
        loop.join()


def test_a_request_is_slow_by_its_view_and_its_method():
    asked = [("GET", "/export/"), ("HEAD", "/export/"), ("POST", "/export/"), ("GET", "/puzzle/"), ("GET", "/absent/")]
    assert [is_slow(*request) for request in asked] == [True, True, False, False, False]


def test_any_number_of_exports_leave_practice_its_threads_and_work_one_at_a_time(transactional_db):
    started, may_finish, working = threading.Event(), threading.Event(), []

    def export():
        working.append(1)
        started.set()
        may_finish.wait(60)
        at_once = len(working)
        working.pop()
        yield str(at_once)

    with serving(export) as port, ThreadPoolExecutor(2 * SLOW_THREADS) as pool:
        exports = [pool.submit(Browser(port).fetch, "/export/") for _ in range(2 * SLOW_THREADS)]
        started.wait(60)
        assert {Browser(port).fetch("/puzzle/").text for _ in range(20)} == {"puzzle"}
        assert not any(export.done() for export in exports)
        may_finish.set()
        assert {export.result().text for export in exports} == {"1"}


def test_a_quick_request_that_hangs_does_not_hold_up_the_others():
    started, may_finish = threading.Event(), threading.Event()

    def hang():
        started.set()
        may_finish.wait(60)
        return ["done"]

    with serving(hang) as port, ThreadPoolExecutor(1) as pool:
        hanging = pool.submit(Browser(port).fetch, "/export/", {})  # only its GET is slow
        started.wait(60)
        assert Browser(port).fetch("/puzzle/").text == "puzzle"
        assert not hanging.done()
        may_finish.set()
        assert hanging.result().text == "done"


def test_a_reply_larger_than_the_sockets_buffers_arrives_whole(transactional_db):
    with serving(lambda: ["x" * 100_000] * 300) as port:
        assert len(Browser(port).fetch("/export/").text) == 30_000_000


def test_idle_connections_make_way_for_new_ones():
    with (
        serving(None, connection_limit=30) as port,
        closing(socket.create_connection(("127.0.0.1", port))) as slow_phone,
    ):
        slow_phone.sendall(b"GET /puzzle/ HTTP/1.1\r\n")
        phones = [Browser(port) for _ in range(100)]
        assert {phone.fetch("/puzzle/").text for phone in phones} == {"puzzle"}
        assert phones[0].connection.sock.recv(1) == b""
        assert phones[-1].fetch("/puzzle/").text == "puzzle"
        slow_phone.sendall(b"\r\n")
        assert slow_phone.recv(12) == b"HTTP/1.1 200"
