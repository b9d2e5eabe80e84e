"""waitress, arranged so that neither slow work nor idle phones keep a learner waiting."""

import gc
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import connections
from waitress.adjustments import Adjustments
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher

from quizzes.views.lanes import is_slow

from .sockets import Sockets

LARGEST_REQUEST = 64 * 1024 * 1024
QUICK_THREADS = 4
SLOW_THREADS = 8
_TURN = 0.03  # seconds for which a quick request has the process to itself
_SPARE_CONNECTIONS = 16  # kept free, so that a newcomer is let in at once


def serve(application: WSGIApplication, listener: socket.socket) -> None:
    # An answer gives up the interpreter at every query. Beside a long export it would wait 5 ms to get it back.
    sys.setswitchinterval(0.001)
    gc.freeze()  # what is loaded by now is never garbage, and a collection that walks it stops every thread
    limit = _connection_limit()
    if sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1:
        _fork_a_twin(application, listener, limit)
    Server(application, listener, limit).run()


def _fork_a_twin(application: WSGIApplication, listener: socket.socket, limit: int) -> None:
    """Python uses one core in a process. The second process ends with the first, however that ends."""
    for connection in connections.all(initialized_only=True):
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]
    # With a listener each, the kernel deals the connections out evenly. A second `serve` still finds the port in use.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    lifeline, held = os.pipe()
    if os.fork():
        os.close(lifeline)
        return
    try:
        os.close(held)
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        address, family = listener.getsockname(), listener.family
        listener.close()
        own = socket.create_server(address, family=family, reuse_port=True, dualstack_ipv6=address[0] == "::")
        threading.Thread(target=Server(application, own, limit).run, daemon=True).start()
        os.read(lifeline, 1)
    finally:
        os._exit(0)


class Server(TcpWSGIServer):  # type: ignore[misc]
    def __init__(self, application: WSGIApplication, listener: socket.socket, connection_limit: int) -> None:
        adjustments = Adjustments(
            threads=QUICK_THREADS,
            connection_limit=connection_limit,
            channel_timeout=60,
            max_request_body_size=LARGEST_REQUEST,
            clear_untrusted_proxy_headers=False,  # dorasite.middleware decides whom to trust
            ident="",
        )
        self._site = application
        self._slow_lane, self._single_file = _SlowLane(), _SingleFile()
        address = (listener.family, listener.type, listener.proto, listener.getsockname())
        super().__init__(self._respond, _sock=listener, adj=adjustments, sockinfo=address, bind_socket=False)
        self._sockets = Sockets(self._map)

    def run(self) -> None:
        try:
            self._sockets.run()
        except (SystemExit, KeyboardInterrupt):
            self.task_dispatcher.shutdown()

    def add_task(self, channel: Any) -> None:
        """Queues a request that has arrived whole. While it waits it holds no thread."""
        request = channel.requests[0]
        slow = not request.error and is_slow(request.command, request.path)
        (self._slow_lane if slow else self.task_dispatcher).add_task(channel)

    def handle_accept(self) -> None:
        """Near the limit, closes the connection that has been idle longest. A browser opens another by itself."""
        if len(self.active_channels) >= self.adj.connection_limit - _SPARE_CONNECTIONS:
            idle = [channel for channel in self.active_channels.values() if channel.readable() and not channel.request]
            if idle:
                oldest = min(idle, key=lambda channel: channel.last_activity)
                oldest.will_close = True
                self._sockets.stir(oldest.socket.fileno())
        super().handle_accept()

    def _respond(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self._slow_lane.has_this_thread():
            return self._slow_lane.in_turns(self._site, environ, start_response)
        with self._single_file.turn():
            return self._site(environ, start_response)


class _SingleFile:
    """Requests that share the interpreter hold SQLite's write lock longer, and its waiters sleep and lose their place.

    So each goes alone, unless the one before it outlasts its turn.
    """

    def __init__(self) -> None:
        self._queue = threading.Lock()
        self._finished, self._ends = threading.Event(), 0.0

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._queue:
            self._finished.wait(self._ends - time.monotonic())
            finished = threading.Event()
            self._finished, self._ends = finished, time.monotonic() + _TURN
        try:
            yield
        finally:
            finished.set()


class _SlowLane(ThreadedTaskDispatcher):  # type: ignore[misc]
    """Only one of its threads works at a time: each more would take as much of the interpreter as a learner's."""

    def __init__(self) -> None:
        super().__init__()
        self._turn = threading.Lock()
        self._own = threading.local()
        self.set_thread_count(SLOW_THREADS)

    def handler_thread(self, number: int) -> None:
        self._own.slow = True
        super().handler_thread(number)

    def has_this_thread(self) -> bool:
        return hasattr(self._own, "slow")

    def in_turns(self, site: WSGIApplication, environ: WSGIEnvironment, start: StartResponse) -> Iterator[bytes]:
        with self._turn:
            response: Any = site(environ, start)
        try:
            chunks = iter(response)
            while (chunk := self._next(chunks)) is not None:
                yield chunk
        finally:
            response.close()
            connections.close_all()  # this thread may now be idle for days

    def _next(self, chunks: Iterator[bytes]) -> bytes | None:
        with self._turn:
            return next(chunks, None)


def _connection_limit() -> int:
    """Every phone keeps connections open, so take as many as the system allows."""
    if os.name == "nt":
        return 500  # select() handles 512 sockets
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = max(soft, 4096 if hard == resource.RLIM_INFINITY else min(4096, hard))
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return min(files, 4096) * 3 // 4
