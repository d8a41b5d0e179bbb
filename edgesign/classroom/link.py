"""A desk's end: sends the teacher its results, and takes lessons.

It stores no record of what it has sent. Each receipt says how far the teacher has stored, and the
next report goes on from there, so no outage or lost database needs any care of its own.
"""

import logging
import math
import random
import secrets
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import cast

from edgesign import paths
from edgesign.classroom import identity, messages
from edgesign.classroom.errors import ClassroomError
from edgesign.classroom.identity import Identity
from edgesign.classroom.messages import (
    CALL,
    CATALOGUE,
    DESK,
    FROM,
    HEARTBEAT_S,
    MOST_CHANGES,
    PARCEL,
    TO,
    Call,
    Catalogue,
    Cursor,
    Receipt,
    Report,
    Status,
    Twin,
)
from edgesign.classroom.parcels import Unwrapper
from edgesign.classroom.wire import Wire, pause_after
from edgesign.devices.peripheral import TICK_S, Peripheral, Step
from edgesign.errors import EdgesignError
from edgesign.recognition.taught import store
from edgesign.settings import Classroom
from edgesign.tutor import progress
from edgesign.tutor.errors import LessonError
from edgesign.tutor.library import Library
from edgesign.tutor.progress import Change
from edgesign.tutor.texts import LONGEST_NOTE, tidy

NAME_SHOWN_S = 30.0
RETRY_S = 0.8
"""At most. It varies, since Mosquitto drops those past the hundredth that connect at once."""
_Direct = cast(type[Receipt | Call | Twin], Receipt | Call | Twin)
log = logging.getLogger(__name__)


class DeskLink(Peripheral):
    """An outage is its ``state`` and never a fault, which would take a learner's display."""

    name = "Classroom"
    state = "connecting"
    reopen_when_hung = False

    def __init__(
        self, settings: Classroom, home: Path | None = None, board: list[str] | None = None
    ) -> None:
        super().__init__()
        self._settings, self._home, self._board = settings, home or paths.home(), board
        self._mailbox = secrets.token_hex(16)
        self._visit: _Visit | None = None
        self._retry_at = 0.0
        self._confirmed: Cursor | None = None

    @property
    def notice(self) -> str:
        """The desk's name, for a while after the teacher has asked to see it."""
        visit = self._visit
        return visit.name if visit and time.monotonic() < visit.name_shown_until else ""

    @contextmanager
    def connect(self) -> Iterator[Step]:
        def step() -> None:
            self.allow(math.inf)
            self.wake()  # each branch does its own waiting
            try:
                if self._visit:
                    self._visit.turn(0 if self.stopping else TICK_S)
                elif (left_s := self._retry_at - time.monotonic()) > 0:
                    time.sleep(0 if self.stopping else min(left_s, TICK_S))
                elif not self.stopping:
                    self._visit = self._open(stack)
            except EdgesignError as error:
                if self._visit:
                    self._confirmed = self._visit.confirmed
                stack.close()
                self._retry_at = time.monotonic() + pause_after(
                    error, RETRY_S * random.uniform(0.3, 1)
                )
                self._tell(f"working alone. {error}")

        with ExitStack() as stack:
            yield step

    def _open(self, stack: ExitStack) -> "_Visit":
        stack.callback(setattr, self, "_visit", None)
        busy = "Another edgesign on this computer is the desk."
        stack.enter_context(identity.alone(self._home / identity.LOCK, busy))
        wire = stack.enter_context(Wire(self._settings, DESK, self._mailbox))
        board = identity.board_marks() if self._board is None else self._board
        return _Visit(wire, self._mailbox, self._home, board, self._tell, self._confirmed)

    def _tell(self, state: str) -> None:
        if state != self.state:
            self.state = state
            log.info("Classroom: %s", state)


class _Visit:
    """Lasts as long as one connection. At most one report waits for its receipt."""

    def __init__(
        self,
        wire: Wire,
        mailbox: str,
        home: Path,
        board: list[str],
        tell: Callable[[str], None],
        confirmed: Cursor | None,
    ) -> None:
        self.name, self.name_shown_until = "", 0.0
        self._wire, self._mailbox, self._tell = wire, mailbox, tell
        self._progress = progress.Progress(home / progress.FILE)
        self._identity = Identity(home, board, self._progress)
        self._unwrapper = Unwrapper(Library(home), store.Store(home / store.FILE), self._identity)
        self._catalogue = Catalogue()
        self._refused: dict[str, str] = {}
        self.confirmed = confirmed
        """The last receipt's place. After an outage, going on from it saves a round trip."""
        self._answered = False
        self._report = Report(self._identity.key, secrets.randbits(32))
        self._due = 0.0
        self._reached = Cursor()
        """The last place that was found in this desk's history."""
        self._looked: object = None
        wire.subscribe(TO + mailbox)
        wire.subscribe(CALL)
        wire.subscribe(CATALOGUE, retained=True)
        tell("waiting for the teacher")

    def turn(self, wait_s: float) -> None:
        for topic, payload in self._wire.receive(wait_s if self._due else 0):
            try:
                self._hear(topic, payload)
            except ClassroomError as error:
                log.warning("Classroom: a message was refused. %s", error)
        overdue = time.monotonic() > self._due
        if self._answered:
            if self._has_news() or overdue:
                after, changes = self._unconfirmed()
                if changes or overdue or self._status() != self._report.status:
                    self._send(after, changes)
        elif not self._due:
            self._send(*self._unconfirmed())
        elif overdue:
            self._tell("waiting for the teacher")
            self._send(Cursor(), [])

    def _has_news(self) -> bool:
        """Cheaper than asking SQLite four times a second. A heartbeat finds what it misses."""
        now = (self._progress.stamp(), self._report.number, self._status())
        before, self._looked = self._looked, now
        return self._looked != before

    def _hear(self, topic: str, payload: bytes) -> None:
        if topic == CATALOGUE:
            self._order(messages.decode(payload, Catalogue))
        elif topic.startswith(PARCEL):
            self._take(topic.removeprefix(PARCEL), payload)
        else:
            match messages.decode(payload, _Direct):
                case Receipt() as receipt if receipt.number == self._report.number:
                    self._accept(receipt)
                case Call(show_name):
                    self._answered, self._due = False, 0.0
                    if show_name:
                        self.name_shown_until = time.monotonic() + NAME_SHOWN_S
                case Twin(number) if number == self._report.number:
                    self._identity.renew()
                    self._answered, self._due = False, 0.0

    def _accept(self, receipt: Receipt) -> None:
        self.name, self.confirmed, self._answered = receipt.name, receipt.stored, True
        self._tell(f"in class as {receipt.name}")
        for learner in self._progress.learners() if receipt.delete else ():
            if learner.id in receipt.delete:
                self._progress.delete(learner.id)

    def _order(self, catalogue: Catalogue) -> None:
        self._catalogue, self._refused = catalogue, {}
        try:
            self._unwrapper.follow(catalogue)
        except LessonError as error:  # results must go on leaving the desk
            log.warning("Classroom: %s", error)
        for name in catalogue.parcels:
            if name not in self._identity.received.parcels:
                self._wire.subscribe(PARCEL + name, retained=True)

    def _take(self, name: str, payload: bytes) -> None:
        self._wire.unsubscribe(PARCEL + name)
        if name in self._catalogue.parcels and name not in self._identity.received.parcels:
            try:
                self._unwrapper.take(name, payload, self._catalogue)
            except EdgesignError as error:
                self._refused[name] = _note(str(error))
                log.warning("Classroom: a lesson was refused. %s", error)

    def _unconfirmed(self) -> tuple[Cursor, list[Change]]:
        """A place and the changes after it: the start, if the teacher's is not in this history."""
        if (stored := self.confirmed) is None:
            return Cursor(), []
        changes = self._progress.after(stored.seq - 1, MOST_CHANGES + 1)
        # A deletion leaves a gap, which is no sign of another history if it was seen to open.
        deleted = changes and changes[0].seq > stored.seq and stored == self._reached
        if changes and Cursor.at(changes[0]) == stored:
            del changes[0]
        elif stored.seq and not deleted:
            stored, changes = Cursor(), self._progress.after(0, MOST_CHANGES)
        del changes[MOST_CHANGES:]
        self._reached = Cursor.at(changes[-1]) if changes else stored
        return stored, changes

    def _status(self) -> Status:
        parcels = self._identity.received.parcels
        taken = {name: _note(note) for name, (_, note) in parcels.items()}
        return Status(_note(socket.gethostname()), taken, dict(self._refused))

    def _send(self, after: Cursor, changes: list[Change]) -> None:
        own, number = self._identity, self._report.number + 1
        self._report = Report(own.key, number, self._status(), own.inherited, after, changes)
        self._answered, self._due = False, time.monotonic() + HEARTBEAT_S
        self._wire.send(FROM + self._mailbox, messages.encode(self._report))


def _note(text: str) -> str:
    return tidy(text)[:LONGEST_NOTE]
