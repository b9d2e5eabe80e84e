"""A visitor over real HTTP, with cookies and one kept connection."""

import gzip
import html
import re
import ssl
import time
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from pathlib import Path
from urllib.parse import urlencode

PASSWORD = "seven pairs of dora"
PRACTICE = "/practice/?skill=mixed"
LOST = (OSError, HTTPException)


@dataclass
class Reply:
    status: int
    headers: HTTPMessage
    text: str
    seconds: float

    def values(self, attribute: str) -> list[str]:
        return [html.unescape(value) for value in re.findall(rf'\s{attribute}="([^"]*)"', self.text)]

    @property
    def ticket(self) -> str:
        found = re.search(r'name="ticket" value="([^"]*)"', self.text)
        assert found, (self.status, self.text[:300])
        return found[1]


class Browser:
    def __init__(self, port: int, certificate: Path | None = None, source: str = "127.0.0.1") -> None:
        """With a certificate it speaks HTTPS to localhost. `source` is the loopback address that it calls from."""
        self.cookies: dict[str, str] = {}
        self.connection = HTTPConnection("127.0.0.1", port, 60, (source, 0))
        self.origin = f"http://127.0.0.1:{port}"
        if certificate:
            trust = ssl.create_default_context(cafile=certificate)
            self.connection = HTTPSConnection("localhost", port, timeout=60, source_address=(source, 0), context=trust)
            self.origin = f"https://localhost:{port}"

    def fetch(self, path: str, form: dict[str, str] | None = None, headers: dict[str, str] | None = None) -> Reply:
        if form is None:
            return self.send(path, None, headers or {})
        body = urlencode({"csrfmiddlewaretoken": self.cookies.get("csrftoken", ""), **form}).encode()
        return self.send(path, body, {"Content-Type": "application/x-www-form-urlencoded"} | (headers or {}))

    def send(self, path: str, body: bytes | None, headers: dict[str, str]) -> Reply:
        sent = {"Accept-Encoding": "gzip", "Cookie": "; ".join(map("=".join, self.cookies.items()))}
        if body is not None:
            sent["Origin"] = self.origin
        started = time.perf_counter()
        try:
            self.connection.request("GET" if body is None else "POST", path, body, sent | headers)
            response = self.connection.getresponse()
            content = response.read()
        except LOST:
            self.connection.close()
            raise
        seconds = time.perf_counter() - started
        for cookie in response.headers.get_all("Set-Cookie") or []:
            name, _, value = cookie.split(";")[0].strip().partition("=")
            self.cookies[name] = value
        if response.headers["Content-Encoding"] == "gzip":
            content = gzip.decompress(content)
        return Reply(response.status, response.headers, content.decode(errors="replace"), seconds)

    def submit(self, path: str, **form: str) -> Reply:
        self.fetch(path)
        return self.fetch(path, form)

    def sign_up(self, username: str) -> Reply:
        return self.submit("/accounts/signup/", username=username, password=PASSWORD)

    def sign_in(self, username: str, password: str = PASSWORD) -> Reply:
        return self.submit("/accounts/login/", username=username, password=password)

    def ask(self, path: str = PRACTICE) -> Reply:
        return self.fetch(path, headers={"HX-Request": "true"})

    def answer(self, ticket: str, answer: str = "1", path: str = PRACTICE) -> Reply:
        return self.fetch(path, {"ticket": ticket, "answer": answer}, {"HX-Request": "true"})

    def play(self, times: int) -> None:
        for _ in range(times):
            reply = self.answer(self.ask().ticket)
            assert reply.status == 200, reply.text

    def stored(self) -> int:
        return int(self.fetch("/progress/").values("data-attempts")[0])
