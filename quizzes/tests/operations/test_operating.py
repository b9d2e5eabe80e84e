import logging
from ipaddress import ip_network
from types import SimpleNamespace

import ifaddr
import pytest

from dorasite.logs import Formatter
from dorasite.middleware import trust_proxies
from quizzes.visiting.addresses import room_addresses, shared_url


@pytest.mark.parametrize(
    ("peer", "forwarded", "client", "secure"),
    [
        ("127.0.0.1", "192.0.2.7", "192.0.2.7", True),
        ("127.0.0.1", "198.51.100.1, 192.0.2.7", "192.0.2.7", True),
        ("127.0.0.1", "192.0.2.7, 127.0.0.1", "192.0.2.7", True),
        ("192.0.2.9", "192.0.2.7", "192.0.2.9", False),
    ],
)
def test_forwarding_headers_count_only_from_a_configured_proxy(rf, settings, peer, forwarded, client, secure):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    request = rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded, HTTP_X_FORWARDED_PROTO="https")
    seen = trust_proxies(lambda request: request)(request)
    assert (seen.META["REMOTE_ADDR"], seen.is_secure()) == (client, secure)


def test_the_rooms_addresses_come_from_the_adapters_likeliest_first(monkeypatch):
    adapters = {
        "lo": ["127.0.0.1"],
        "docker0": ["172.17.0.1"],
        "wlan0": [("fe80::1", 0, 2), "169.254.1.1", "192.168.1.5"],
    }
    listed = [SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip) for ip in ips]) for n, ips in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    assert room_addresses() == ["192.168.1.5", "172.17.0.1"]


def test_a_link_for_others_never_points_at_localhost_when_there_is_a_better_address(rf, settings):
    request = rf.get("/", HTTP_HOST="localhost:8000")
    settings.ROOM_URLS = ["http://192.168.1.5:8000"]
    assert shared_url(request, "/join/A/") == "http://192.168.1.5:8000/join/A/"
    settings.PUBLIC_URL = "https://dora.example.org"
    assert shared_url(request, "/join/A/") == "https://dora.example.org/join/A/"


def test_an_error_is_logged_without_the_code_in_its_path(rf):
    request = rf.get("/join/SECRET7/")
    request.resolver_match = SimpleNamespace(route="join/<str:code>/", kwargs={"code": "SECRET7"})
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (request.path,), "request": request})
    assert Formatter().format(record) == "Internal Server Error: /join/<str:code>/"
