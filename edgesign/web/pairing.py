"""Lets in a browser whose user can read the device's display."""

import hashlib
import math
import secrets
import time
from collections.abc import Callable
from contextlib import suppress

from edgesign import paths
from edgesign.jsonfile import JsonFile, Versioned
from edgesign.web.errors import PageError

FILE = "paired.json"
FORMAT = 1
CODE_S = 90.0
TRIES = 5
FIRST_WAIT_S, LONGEST_WAIT_S = 5.0, 600.0
MOST_BROWSERS = 50


class _Paired(Versioned):
    """Only digests are kept, so the file lets nobody in."""

    sha256: list[str]


class Pairing:
    """Each code that goes unused doubles the wait for the next. That stops guessing, and stops a
    stranger from keeping codes on the display.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic, name: str = FILE) -> None:
        self._clock = clock
        self._file = JsonFile(paths.home() / name, _Paired(FORMAT, []), lambda e: PageError(e, 500))
        self._code, self._tries = "", 0
        self._ends = -math.inf
        self._wait_s = 0.0
        self._digests: list[str] = []
        with suppress(PageError):  # then browsers pair again
            self._digests = self._file.load().sha256

    @property
    def notice(self) -> str:
        """For the display alone."""
        return f"Pair {self._code[:4]} {self._code[4:]}" if self._is_open() else ""

    def admits(self, token: str) -> bool:
        return _digest(token) in self._digests

    def begin(self) -> None:
        if self._is_open():
            return
        if (left := self._ends + self._wait_s - self._clock()) > 0:
            raise PageError(f"Wait {math.ceil(left)} seconds, then ask for a new code.", 429)
        self._code, self._tries = f"{secrets.randbelow(10**8):08}", TRIES
        self._ends = self._clock() + CODE_S
        self._wait_s = min(max(2 * self._wait_s, FIRST_WAIT_S), LONGEST_WAIT_S)

    def redeem(self, code: str) -> str:
        """The browser's token. A code serves once."""
        if not self._is_open():
            raise PageError("That code has run out. Ask for a new one.", 403)
        self._tries -= 1
        right = secrets.compare_digest(
            "".join(filter(str.isdigit, code)).encode(), self._code.encode()
        )
        if right or not self._tries:
            self._ends = self._clock()
        if not right:
            raise PageError("That is not the code on the device.", 403)
        self._wait_s = 0.0
        token = secrets.token_urlsafe(32)
        self._digests = [*self._digests, _digest(token)][-MOST_BROWSERS:]
        with suppress(PageError):  # then it lasts until edgesign stops
            self._save()
        return token

    def unpair_all(self) -> None:
        self._digests = []
        self._save()

    def _save(self) -> None:
        self._file.change(lambda _: _Paired(FORMAT, self._digests))

    def _is_open(self) -> bool:
        return self._clock() < self._ends


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
