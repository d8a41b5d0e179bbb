"""What a desk remembers of the classroom: its key, and what the teacher has sent it.

The key is tied to the board and the folder that it was made in, so a copy makes its own.
"""

import fcntl
import hashlib
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec

from edgesign.classroom.errors import ClassroomError
from edgesign.jsonfile import JsonFile, Versioned
from edgesign.tutor.progress import Progress

FILE, LOCK = "classroom-desk.json", "classroom.lock"
FORMAT = 1


class Received(msgspec.Struct):
    """``parcels`` are the title and note of each by its id; ``signs`` are digests."""

    parcels: dict[str, tuple[str, str]] = {}
    signs: list[str] = []


class _Kept(Versioned):
    key: str = ""
    folder: str = ""
    board: list[str] = msgspec.field(default_factory=list)
    inherited: int = 0
    received: Received = msgspec.field(default_factory=Received)


def board_marks(sys: Path = Path("/sys")) -> list[str]:
    """A Pi's serial number, or else the addresses that a PC's network ports were made with."""
    marks = []
    with suppress(OSError):
        marks.append((sys / "firmware/devicetree/base/serial-number").read_bytes())
    for port in [] if marks else sorted(sys.glob("class/net/*")):
        with suppress(OSError):
            if (port / "device").exists() and int((port / "addr_assign_type").read_text()) == 0:
                marks.append((port / "address").read_bytes())
    return [hashlib.sha256(mark).hexdigest()[:16] for mark in marks]


class Identity:
    def __init__(self, home: Path, board: list[str], progress: Progress) -> None:
        self._folder, self._board, self._progress = home.resolve().as_uri(), board, progress
        self._file = JsonFile(home / FILE, _Kept(FORMAT), ClassroomError)
        self._kept = self._file.load()
        # A port may come or go, so any mark in common will do.
        moved = board and self._kept.board and not set(board) & set(self._kept.board)
        if moved or self._kept.folder != self._folder:
            self.renew()

    @property
    def key(self) -> str:
        return self._kept.key

    @property
    def inherited(self) -> int:
        return self._kept.inherited

    @property
    def received(self) -> Received:
        return self._kept.received

    def renew(self) -> None:
        _, newest = self._progress.head()
        key = secrets.token_hex(16)
        self._keep(_Kept(FORMAT, key, self._folder, self._board, newest, self.received))

    def remember(self, received: Received) -> None:
        self._keep(msgspec.structs.replace(self._kept, received=received))

    def _keep(self, kept: _Kept) -> None:
        self._file.change(lambda _: kept)
        self._kept = kept


@contextmanager
def alone(lock: Path, otherwise: str) -> Iterator[None]:
    """Two programs on one folder would each take the other for a clone."""
    with ExitStack() as stack:
        try:
            lock.parent.mkdir(parents=True, exist_ok=True)
            fcntl.flock(stack.enter_context(lock.open("ab")), fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise ClassroomError(otherwise) from error
        except OSError as error:
            raise ClassroomError(f"Cannot write {lock}: {error.strerror}.") from error
        yield
