"""The teacher's end: stores each report before answering it, and keeps lessons on the broker."""

import logging
import secrets
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from typing import Self

from edgesign.classroom import messages
from edgesign.classroom.errors import ClassroomError
from edgesign.classroom.gradebook import MOST_DESKS, Gradebook, digest_of
from edgesign.classroom.messages import (
    CALL,
    CATALOGUE,
    FROM,
    HEARTBEAT_S,
    PARCEL,
    TEACHER,
    TO,
    Call,
    Report,
    Twin,
)
from edgesign.classroom.wire import Wire, pause_after
from edgesign.errors import EdgesignError
from edgesign.settings import Classroom

TURN_S = 0.1
SILENT_S = 3.5 * HEARTBEAT_S
WARNING_S = 3 * HEARTBEAT_S
CLOSE_S = 2.0
log = logging.getLogger(__name__)


@dataclass
class _Seat:
    """The running desk that holds a key, and the last report of each other that has shown it."""

    mailbox: str
    heard: float
    rivals: dict[str, int] = field(default_factory=dict)


class Hub:
    """A context manager, with a thread of its own. Its properties and methods are for any other."""

    def __init__(self, settings: Classroom, gradebook: Gradebook) -> None:
        self.online: frozenset[bytes] = frozenset()
        """The digests of the desks' keys."""
        self._settings, self._gradebook = settings, gradebook
        self._outage = ""
        self._warning, self._warned_at = "", 0.0
        self._seats: dict[bytes, _Seat] = {}
        self._calls: deque[Call] = deque(maxlen=2)
        self._new_lesson, self._closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="Classroom hub", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._thread.join(CLOSE_S)

    @property
    def alerts(self) -> list[str]:
        recent = time.monotonic() < self._warned_at + WARNING_S
        return [alert for alert in (self._outage, self._warning * recent) if alert]

    def call(self, show_names: bool = False) -> None:
        """Has every desk report, and so learn of its name and of deletions."""
        self._calls.append(Call(show_names))

    def offer_lessons(self) -> None:
        """The gradebook has a new one, or has withdrawn one."""
        self._new_lesson.set()

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                # A name that could be guessed would let a desk push the teacher off the broker.
                with Wire(self._settings, TEACHER, secrets.token_hex(16)) as wire:
                    self._serve(wire)
            except Exception as error:  # or the page would go on, looking well
                outage = f"{error} Results wait on the desks meanwhile."
                if outage != self._outage:
                    log.warning("%s", outage, exc_info=not isinstance(error, EdgesignError))
                self._outage, self._seats, self.online = outage, {}, frozenset()
                self._closing.wait(pause_after(error, TURN_S))

    def _serve(self, wire: Wire) -> None:
        if self._outage:
            log.info("Connected to the broker.")
        self._outage = ""
        wire.subscribe(f"{FROM}+")
        self.call()
        self.offer_lessons()  # the broker may have lost them
        offered: list[str] = []
        unsent: list[str] = []
        while not self._closing.is_set():
            while self._calls:
                wire.send(CALL, messages.encode(self._calls.popleft()))
            if self._new_lesson.is_set():
                self._new_lesson.clear()
                catalogue = self._gradebook.catalogue()
                before, offered = offered, catalogue.parcels
                unsent += [name for name in before if name not in offered]
                unsent += [name for name in offered if name not in before]
                wire.send(CATALOGUE, messages.encode(catalogue), retain=True)
            if unsent and wire.idle:  # one at a time and newest first, between the receipts
                name = unsent.pop()
                wire.send(PARCEL + name, self._gradebook.payload(name), retain=True)
            self._answer(wire, wire.receive(0 if unsent and wire.idle else TURN_S))

    def _answer(self, wire: Wire, received: list[tuple[str, bytes]]) -> None:
        reports = []
        for topic, payload in received:
            mailbox = topic.removeprefix(FROM)
            try:
                if not payload:
                    self._unseat(wire, mailbox)
                elif self._seat(wire, mailbox, report := messages.decode(payload, Report)):
                    reports.append((mailbox, report))
            except ClassroomError as error:
                self._warn(f"A desk's message was refused. {error}")
        receipts = self._gradebook.store([report for _, report in reports]) if reports else []
        for (mailbox, _), receipt in zip(reports, receipts, strict=True):
            if receipt:
                wire.send(TO + mailbox, messages.encode(receipt))
            else:
                self._unseat(wire, mailbox)
                self._warn(f"A desk was turned away, as there are {MOST_DESKS}. Remove old ones.")
        for seat in list(self._seats.values()):
            if time.monotonic() > seat.heard + SILENT_S:
                self._unseat(wire, seat.mailbox)
        self.online = frozenset(self._seats)

    def _seat(self, wire: Wire, mailbox: str, report: Report) -> bool:
        """Whether the report is from the desk that holds its key.

        A second with that key is the same desk restarted, or a clone that could not tell. It is a
        clone if the first then answers, and otherwise waits for the first to be missed.
        """
        seat = self._seats.setdefault(digest_of(report.key), _Seat(mailbox, time.monotonic()))
        if seat.mailbox != mailbox:
            seat.rivals[mailbox] = report.number
            wire.send(TO + seat.mailbox, messages.encode(Call()))
            return False
        seat.heard = time.monotonic()
        while seat.rivals:
            rival, number = seat.rivals.popitem()
            wire.send(TO + rival, messages.encode(Twin(number)))
        return True

    def _unseat(self, wire: Wire, mailbox: str) -> None:
        for digest in [digest for digest, seat in self._seats.items() if seat.mailbox == mailbox]:
            for rival in self._seats.pop(digest).rivals:
                wire.send(TO + rival, messages.encode(Call()))

    def _warn(self, warning: str) -> None:
        self._warning, self._warned_at = warning, time.monotonic()
