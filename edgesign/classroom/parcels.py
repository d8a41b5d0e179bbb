"""A lesson and its taught signs as one message: wrapped by the teacher, unwrapped by a desk."""

import hashlib
import logging
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

from edgesign.classroom import messages
from edgesign.classroom.errors import ClassroomError
from edgesign.classroom.identity import Identity, Received
from edgesign.classroom.messages import LARGEST_PARCEL, Catalogue, Parcel
from edgesign.recognition.taught import packs
from edgesign.recognition.taught.signs import LONGEST_NAME, Sign, key
from edgesign.recognition.taught.store import Store
from edgesign.tutor.lessons import Lesson
from edgesign.tutor.library import Library

log = logging.getLogger(__name__)


def wrap(lesson: Lesson, signs: Sequence[Sign]) -> bytes:
    pack = b""
    if signs:
        with _scratch_pack() as path:
            packs.write(path, signs, None)
            pack = path.read_bytes()
    payload = messages.encode(Parcel(lesson, pack))
    if len(payload) > LARGEST_PARCEL:
        raise ClassroomError(
            f"With its {len(signs)} taught signs, the lesson is over "
            f"{LARGEST_PARCEL // 2**20} MB. Split it in two."
        )
    return payload


class Unwrapper:
    """Puts what the teacher sends into a desk's library and its store of taught signs."""

    def __init__(self, library: Library, store: Store, identity: Identity) -> None:
        self._library, self._store, self._identity = library, store, identity

    def follow(self, catalogue: Catalogue) -> None:
        """Drops what was withdrawn, and assigns the newest lesson whichever came last."""
        taken = self._identity.received.parcels
        titles = [taken[name][0] for name in catalogue.parcels if name in taken]
        self._library.revise(catalogue.withdrawn, titles[-1] if titles else None)

    def take(self, name: str, payload: bytes, catalogue: Catalogue) -> None:
        """All of it is checked before any is kept. After a power cut, it is taken again."""
        parcel = messages.decode(payload, Parcel)
        note = ""
        if parcel.pack:
            with _scratch_pack() as path:
                path.write_bytes(parcel.pack)
                signs, _ = packs.read(path)
            note = self._learn(signs)
        self._library.add(parcel.lesson)
        received = self._identity.received
        listed = {
            other: each for other, each in received.parcels.items() if other in catalogue.parcels
        }
        listed[name] = (parcel.lesson.title, note)
        self._identity.remember(Received(listed, received.signs))
        self.follow(catalogue)

    def _learn(self, signs: Sequence[Sign]) -> str:
        """A sign that the teacher sent earlier is replaced. The desk's own is renamed."""
        received = self._identity.received
        teachers, new, own = {*received.signs, *map(_digest, signs)}, [], []
        for sign in signs:
            here = self._store.sign(sign.name)
            if not here or _digest(here) != _digest(sign):
                new.append(sign)
            if here and _digest(here) not in teachers:
                own.append(here)
        kept = self._renamed(own, taken={key(sign.name) for sign in signs})
        self._identity.remember(Received(received.parcels, sorted(teachers)))
        if new:
            self._store.add([*kept, *new], replace=True)
        if not kept:
            return ""
        note = f"Signs taught at this desk were kept as: {', '.join(sign.name for sign in kept)}"
        log.warning("The teacher sent signs of the same names. %s", note)
        return note

    def _renamed(self, signs: Sequence[Sign], taken: set[str]) -> list[Sign]:
        renamed = []
        for sign in signs:
            endings = (" (own)" if number == 1 else f" (own {number})" for number in count(1))
            names = (sign.name[: LONGEST_NAME - len(end)].rstrip() + end for end in endings)
            name = next(n for n in names if key(n) not in taken and not self._store.has(n))
            taken.add(key(name))
            renamed.append(replace(sign, name=name))
        return renamed


def _digest(sign: Sign) -> str:
    """The same before and after the store has held it."""
    digest = hashlib.sha256(repr((sign.name, sign.phrase)).encode())
    for example in sign.examples:
        digest.update(example.hands.astype("<f4").tobytes())
    return digest.hexdigest()[:32]


@contextmanager
def _scratch_pack() -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory() as scratch:
            yield Path(scratch, "signs.pack")
    except OSError as error:
        raise ClassroomError(f"Cannot write a temporary file: {error.strerror}.") from error
