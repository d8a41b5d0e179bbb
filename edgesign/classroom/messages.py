"""Everything that crosses the network, and who may say it where.

Desks share one password, so a topic cannot vouch for a desk. Its key does, inside each report,
which only the teacher can read. Answers go to a mailbox: the random client id of one run.
"""

from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from edgesign.classroom.errors import ClassroomError
from edgesign.tutor.lessons import Lesson
from edgesign.tutor.progress import Change, Deletion, Id
from edgesign.tutor.texts import Name, Note

FORMAT = 1
TEACHER, DESK = "teacher", "desk"
FROM, TO = "edgesign/from/", "edgesign/to/"
"""Each is followed by a mailbox."""
CALL, CATALOGUE = "edgesign/all/call", "edgesign/all/catalogue"
PARCEL = "edgesign/all/lesson/"
"""Followed by a parcel's id."""
ACL = f"""\
user {TEACHER}
topic read {FROM}+
topic write {TO}+
topic write edgesign/all/#

user {DESK}
topic read edgesign/all/#

# %c is the client's own id.
pattern write {FROM}%c
pattern read {TO}%c
"""

MOST_CHANGES = 200
MOST_PARCELS = 50
LARGEST_REPORT, LARGEST_PARCEL = 2**20, 8 * 2**20
LARGEST_PACKET = LARGEST_PARCEL + 1024
HEARTBEAT_S = 10.0

Count = Annotated[int, Meta(ge=0, le=2**53)]
Notes = Annotated[dict[Id, Note], Meta(max_length=MOST_PARCELS)]
T = TypeVar("T")


class Cursor(Struct, frozen=True):
    """A place in a desk's changes. The id shows up a history that was replaced or wound back."""

    seq: Count = 0
    id: Id | None = None

    @classmethod
    def at(cls, change: Change) -> "Cursor":
        return cls(change.seq, change.learner if isinstance(change, Deletion) else change.id)


class Status(Struct, frozen=True):
    """The parcels that a desk has taken and refused, each with what the teacher should know."""

    host: Note = ""
    taken: Notes = {}
    refused: Notes = {}


class Report(Struct, frozen=True):
    """Changes up to ``inherited`` were there before the key, so a clone may hold them too."""

    key: Id
    number: Count
    status: Status = Status()
    inherited: Count = 0
    after: Cursor = Cursor()
    changes: Annotated[list[Change], Meta(max_length=MOST_CHANGES)] = []


class Receipt(Struct, frozen=True, tag=True):
    """Answers the report of that ``number``, once all up to ``stored`` is on the teacher's disk."""

    number: Count
    name: Name
    stored: Cursor
    delete: list[Id] = []


class Call(Struct, frozen=True, tag=True):
    """Asks for a report at once."""

    show_name: bool = False


class Twin(Struct, frozen=True, tag=True):
    """Answers the report of that ``number``: another running desk has the same key."""

    number: Count


class Catalogue(Struct, frozen=True):
    """The last parcel is the assigned lesson. Desks drop those with a ``withdrawn`` title.

    They keep any that is merely not listed, since the teacher's file may have been lost.
    """

    parcels: Annotated[list[Id], Meta(max_length=MOST_PARCELS)] = []
    withdrawn: Annotated[list[Name], Meta(max_length=MOST_PARCELS)] = []


class Parcel(Struct, frozen=True):
    lesson: Lesson
    pack: bytes = b""


class _Envelope(Struct):
    format: int
    message: msgspec.Raw


def encode(message: Struct) -> bytes:
    return msgspec.msgpack.encode({"format": FORMAT, "message": message})


def decode(payload: bytes, kind: type[T]) -> T:
    try:
        envelope = msgspec.msgpack.decode(payload, type=_Envelope)
        if envelope.format > FORMAT:
            raise ClassroomError("It is from a newer edgesign. Upgrade this one.")
        return msgspec.msgpack.decode(envelope.message, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ClassroomError("It is not a message of edgesign's, or is damaged.") from error
