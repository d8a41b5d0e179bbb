"""Packs: taught signs as one file to share.

A pack is a zip of ``pack.json`` and track files. Nothing in it is run, unpickled or unpacked to
disk, and all of it is checked before any of it is kept.
"""

import io
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np

from edgesign.capture import tracks
from edgesign.capture.files import shown
from edgesign.errors import InputError
from edgesign.recognition.taught.signs import (
    MOST_EXAMPLES,
    MOST_SIGNS,
    Language,
    Sign,
    TeachingError,
    key,
)
from edgesign.recognition.words.track import Track
from edgesign.saving import writing

FORMAT = 1
MANIFEST = "pack.json"
MAX_BYTES = 400 * 2**20
"""Of all the examples, unpacked."""
_MAX_MEMBER_BYTES = 4 * 2**20


class _Entry(msgspec.Struct):
    name: str
    phrase: str
    examples: Annotated[list[str], msgspec.Meta(max_length=MOST_EXAMPLES)]


class _Version(msgspec.Struct):
    format: Annotated[int, msgspec.Meta(ge=1)]


class _Manifest(_Version):
    signs: Annotated[list[_Entry], msgspec.Meta(max_length=MOST_SIGNS)]
    language: Language | None = None


def write(path: Path, signs: Iterable[Sign], language: Language | None) -> int:
    """Writes the whole file or nothing, one sign at a time. Returns the number of signs."""
    try:
        with writing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            entries, size = [], 0
            for number, sign in enumerate(signs):
                members = {f"{number}/{n}.npz": _packed(e) for n, e in enumerate(sign.examples)}
                if (size := size + sum(map(len, members.values()))) > MAX_BYTES:
                    raise TeachingError(
                        f"A pack holds at most {MAX_BYTES // 2**20} MB, which is reached after "
                        f"{number} signs. Put fewer signs in it."
                    )
                for name, content in members.items():
                    archive.writestr(name, content)
                entries.append(_Entry(sign.name, sign.phrase, list(members)))
            if not entries:
                raise TeachingError("There are no signs to put in a pack.")
            manifest = msgspec.json.encode(_Manifest(FORMAT, entries, language))
            archive.writestr(MANIFEST, msgspec.json.format(manifest))
    except OSError as error:
        raise TeachingError(f"Cannot write {shown(path)}: {error.strerror}.") from error
    return len(entries)


def read(path: Path) -> tuple[list[Sign], Language | None]:
    try:
        if not path.is_file():
            raise TeachingError("There is no such file.")
        with zipfile.ZipFile(path) as archive:
            return _Unpacker(archive).contents()
    except (TeachingError, InputError, msgspec.DecodeError) as error:
        raise TeachingError(f"Cannot use the pack {shown(path)}: {error}") from error
    except PermissionError as error:
        raise TeachingError(f"Cannot read {shown(path)}: {error.strerror}.") from error
    except Exception as error:  # Neither zipfile nor numpy has a common exception.
        raise TeachingError(f"{shown(path)} is not a pack, or is cut off or damaged.") from error


def _packed(example: Track) -> bytes:
    content = io.BytesIO()
    np.savez(content, t=example.t, hands=example.hands, mouth=example.mouth)
    return content.getvalue()


class _Unpacker:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, self._spent = archive, 0

    def contents(self) -> tuple[list[Sign], Language | None]:
        text = self._member(MANIFEST).removeprefix(b"\xef\xbb\xbf")
        if (version := msgspec.json.decode(text, type=_Version).format) > FORMAT:
            raise TeachingError(
                f"It is from a newer edgesign (format {version}; this one reads up to {FORMAT}). "
                "Upgrade edgesign."
            )
        manifest = msgspec.json.decode(text, type=_Manifest)
        if len({key(entry.name) for entry in manifest.signs}) < len(manifest.signs):
            raise TeachingError("Two of its signs have the same name.")
        if not manifest.signs:
            raise TeachingError("It has no signs.")
        signs = [
            Sign.checked(entry.name, entry.phrase, tuple(map(self._example, entry.examples)))
            for entry in manifest.signs
        ]
        language = manifest.language
        return signs, language and Language.checked(language.name, language.voice)

    def _member(self, name: str) -> bytes:
        try:
            _check_sizes([self._archive.getinfo(name)])
        except KeyError:
            raise TeachingError(f"It has no {name!r}.") from None
        with self._archive.open(name) as member:
            return member.read(_MAX_MEMBER_BYTES)

    def _example(self, name: str) -> Track:
        file = io.BytesIO(self._member(name))
        with zipfile.ZipFile(file) as arrays:
            self._spent += max(_check_sizes(arrays.infolist()), len(file.getbuffer()))
        if self._spent > MAX_BYTES:
            raise TeachingError(f"Its examples are larger than {MAX_BYTES // 2**20} MB.")
        t, hands = tracks.load(file)
        whole = np.isfinite(hands).all(axis=(2, 3), keepdims=True)
        example = Track.faceless(t, np.where(whole, hands, np.nan).astype(np.float32))
        file.seek(0)
        with np.load(file, allow_pickle=False) as found:
            if "mouth" in found:
                example.mouth[:] = found["mouth"].clip(-20, 20)
        return example


def _check_sizes(members: list[zipfile.ZipInfo]) -> int:
    """Other ways to compress can swell without bound before a byte is read."""
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
        raise TeachingError("It must be compressed with deflate, or not at all.")
    if (size := sum(member.file_size for member in members)) > _MAX_MEMBER_BYTES:
        raise TeachingError(f"A file in it is larger than {_MAX_MEMBER_BYTES // 2**20} MB.")
    return size
