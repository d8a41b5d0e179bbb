"""Keeps other sites from reading or driving the page through a visitor's browser."""

import ipaddress
import re
import socket
from collections.abc import Mapping

from edgesign.web.errors import PageError

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
TOKEN = "X-Edgesign-Token"
"""Needed even when it is empty: no other site can make a browser add a header."""


def check_host(headers: Mapping[str, str], on_network: bool) -> None:
    """Another site's name can be pointed at this device, so only its own names pass."""
    host = re.sub(r":[0-9]+\Z", "", headers.get("Host", "")).lower()
    name = socket.gethostname().lower()
    try:
        known = ipaddress.ip_address(host.strip("[]")).is_loopback or on_network
    except ValueError:
        known = host == "localhost" or (on_network and host in (name, mdns_name()))
    if not known:
        raise PageError("Open the page by the address that edgesign printed, or its IP.", 403)


def check_origin(headers: Mapping[str, str]) -> None:
    own = f"http://{headers['Host']}".lower()
    if (
        TOKEN not in headers
        or headers.get("Origin", own).lower() != own
        or headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
    ):
        raise PageError("Only the device's own page may do this.", 403)


def mdns_name() -> str:
    return f"{socket.gethostname().lower().split('.')[0]}.local"
