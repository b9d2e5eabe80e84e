"""waitress, arranged so that neither slow work nor idle phones keep a learner waiting."""

import os
import socket
import sys
import threading
from collections.abc import Iterable, Iterator
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import connections
from waitress.adjustments import Adjustments
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher

from quizzes.views.lanes import is_slow

LARGEST_REQUEST = 64 * 1024 * 1024
QUICK_THREADS = 4
SLOW_THREADS = 8
_SPARE_CONNECTIONS = 16  # kept free, so that a newcomer is let in at once


def serve(application: WSGIApplication, listener: socket.socket) -> None:
    # An answer gives up the interpreter at every query. Beside a long export it would wait 5 ms to get it back.
    sys.setswitchinterval(0.001)
    Server(application, listener, _connection_limit()).run()


class Server(TcpWSGIServer):  # type: ignore[misc]
    def __init__(self, application: WSGIApplication, listener: socket.socket, connection_limit: int) -> None:
        adjustments = Adjustments(
            threads=QUICK_THREADS,
            connection_limit=connection_limit,
            asyncore_use_poll=True,
            channel_timeout=60,
            max_request_body_size=LARGEST_REQUEST,
            clear_untrusted_proxy_headers=False,  # dorasite.middleware decides whom to trust
            ident="",
        )
        self._site = application
        self._slow_lane = _SlowLane()
        address = (listener.family, listener.type, listener.proto, listener.getsockname())
        super().__init__(self._respond, _sock=listener, adj=adjustments, sockinfo=address, bind_socket=False)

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
                min(idle, key=lambda channel: channel.last_activity).will_close = True
        super().handle_accept()

    def _respond(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self._slow_lane.has_this_thread():
            return self._slow_lane.in_turns(self._site, environ, start_response)
        return self._site(environ, start_response)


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
