"""Tells systemd that the loop is ready and alive."""

import math
import os
import socket
import time
from contextlib import suppress


def is_service() -> bool:
    return bool(os.environ.get("NOTIFY_SOCKET"))


def output_is_log() -> bool:
    """Whether what is printed would be kept in the journal."""
    with suppress(OSError):
        stream = os.fstat(1)
        # A desktop's terminals inherit the variable, so it has to match.
        if os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}":
            return True
    return is_service() and not os.isatty(1)


class Watchdog:
    """Has no thread of its own on purpose: if the loop sticks, the feeding stops."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._interval_s = min(int(os.environ.get("WATCHDOG_USEC") or 4e6) / 4e6, 1.0)
        self._fed = -math.inf
        self._status: str | None = None

    def feed(self, status: str) -> None:
        """``status`` is for ``systemctl status``, and holds no conversation text."""
        now = time.monotonic()
        if status != self._status or now - self._fed >= self._interval_s:
            self._send(f"READY=1\nWATCHDOG=1\nSTATUS={' '.join(status.split())}")
            self._fed, self._status = now, status

    def _send(self, message: str) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.sendto(message.encode(errors="replace"), socket.MSG_DONTWAIT, self._address)
