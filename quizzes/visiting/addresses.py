"""The address to give to other people, in a QR code or a mail."""

from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale")


def shared_url(request: HttpRequest, path: str) -> str:
    """A link that works on somebody else's device, even when the teacher is looking at localhost."""
    here = request.build_absolute_uri("/").rstrip("/")
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if settings.ROOM_URLS and here not in settings.ROOM_URLS:
        return f"{settings.ROOM_URLS[0]}{path}"
    return here + path


def room_addresses() -> list[str]:
    """This machine's IPv4 addresses, likeliest first. They are read from its adapters: nothing is sent anywhere."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL) or "virtual" in adapter.nice_name.lower(), ip_address(own.ip))
        for adapter in ifaddr.get_adapters()
        for own in adapter.ips
        if isinstance(own.ip, str)
    ]
    usable = [(virtual, address) for virtual, address in found if not (address.is_loopback or address.is_link_local)]
    return [str(address) for _, address in sorted(usable, key=lambda pair: (pair[0], not pair[1].is_private))]
