"""Keeps taught signs in SQLite. Each change is one transaction: all of it happens, or none.

Examples are kept as the joints that were seen, so no change of model can spoil them. A release
that changes the tables must raise ``FORMAT`` and go on reading every earlier one.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from edgesign import paths
from edgesign.recognition.taught.signs import (
    LONGEST_NAME,
    MOST_SIGNS,
    Language,
    Sign,
    TeachingError,
    checked_text,
    key,
)
from edgesign.recognition.words.track import Track
from edgesign.sqlitefile import SqliteFile

FILE = "taught.sqlite"
FORMAT = 1
_TABLES = (
    "CREATE TABLE signs (key TEXT PRIMARY KEY, name TEXT NOT NULL, phrase TEXT NOT NULL)",
    "CREATE TABLE examples (sign TEXT NOT NULL REFERENCES signs ON UPDATE CASCADE"
    " ON DELETE CASCADE, t BLOB NOT NULL, hands BLOB NOT NULL, mouth BLOB NOT NULL)",
    "CREATE INDEX examples_by_sign ON examples (sign)",
    "CREATE TABLE language (name TEXT NOT NULL, voice TEXT)",
)
_COLUMNS = (("<f8", ()), ("<f4", (2, 21, 3)), ("<f4", (2,)))
"""The type of ``t``, ``hands`` and ``mouth``, and the shape of one frame of each."""


class Store:
    """Reading never creates the file."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or paths.home() / FILE
        self._file = SqliteFile(self.path, FORMAT, _TABLES, TeachingError, private=False, wait_s=30)

    def stamp(self) -> tuple[int, ...] | None:
        """Differs after each change."""
        return self._file.stamp()

    def signs(self, longest_name: int = LONGEST_NAME) -> Iterator[Sign]:
        """In the order of their names, one at a time, since a large set outweighs the networks.

        Nobody can change the store until the last has been taken, so do slow work afterwards.
        """
        with self._file.reading() as database:
            query = "SELECT key, name, phrase FROM signs WHERE length(name) <= ? ORDER BY key"
            for row in database.execute(query, (longest_name,)):
                yield _sign(database, *row)

    def sign(self, name: str) -> Sign | None:
        with self._file.reading() as database:
            query = "SELECT key, name, phrase FROM signs WHERE key = ?"
            row = database.execute(query, (key(name),)).fetchone()
            return _sign(database, *row) if row else None

    def has(self, name: str) -> bool:
        with self._file.reading() as database:
            return _has(database, name)

    def language(self) -> Language | None:
        with self._file.reading() as database:
            row = database.execute("SELECT name, voice FROM language").fetchone()
        return Language(*row) if row else None

    def add(
        self, signs: Sequence[Sign], language: Language | None = None, replace: bool = False
    ) -> None:
        with self._file.writing() as database:
            if not replace and (taken := [s.name for s in signs if _has(database, s.name)]):
                raise already_taught(taken)
            for sign in signs:
                name = key(sign.name)
                database.execute("DELETE FROM signs WHERE key = ?", (name,))
                database.execute(
                    "INSERT INTO signs VALUES (?, ?, ?)", (name, sign.name, sign.phrase)
                )
                rows = [(name, *_blobs(example)) for example in sign.examples]
                database.executemany("INSERT INTO examples VALUES (?, ?, ?, ?)", rows)
            if database.execute("SELECT count(*) FROM signs").fetchone()[0] > MOST_SIGNS:
                raise TeachingError(f"At most {MOST_SIGNS} signs can be taught. Forget some first.")
            if language:
                database.execute("DELETE FROM language")
                database.execute(
                    "INSERT INTO language VALUES (?, ?)", (language.name, language.voice)
                )

    def rename(self, old: str, new: str) -> None:
        """A sign that said its own name says the new one."""
        new = checked_text(new, "A sign's name", LONGEST_NAME)
        with self._file.writing() as database:
            _require(database, old)
            if key(new) != key(old) and _has(database, new):
                raise TeachingError(f"There is a sign named {new!r} already.")
            database.execute(
                "UPDATE signs SET phrase = CASE phrase WHEN name THEN :new ELSE phrase END,"
                " name = :new, key = :key WHERE key = :old",
                {"new": new, "key": key(new), "old": key(old)},
            )

    def forget(self, name: str) -> None:
        """With the last sign goes the language, or nothing at all could be read."""
        with self._file.writing() as database:
            _require(database, name)
            database.execute("DELETE FROM signs WHERE key = ?", (key(name),))
            database.execute("DELETE FROM language WHERE NOT EXISTS (SELECT * FROM signs)")

    def return_to_asl(self) -> None:
        with self._file.writing() as database:
            database.execute("DELETE FROM language")


def already_taught(names: Sequence[str]) -> TeachingError:
    more = f" and {len(names) - 5} more" if len(names) > 5 else ""
    listed = ", ".join(map(repr, names[:5]))
    return TeachingError(f"Already taught: {listed}{more}. Add --replace to overwrite.")


def not_taught(name: str) -> TeachingError:
    return TeachingError(f"No taught sign is named {name!r}. `edgesign teach --list` has them.")


def _has(database: sqlite3.Connection, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM signs WHERE key = ?", (key(name),)).fetchone())


def _require(database: sqlite3.Connection, name: str) -> None:
    if not _has(database, name):
        raise not_taught(name)


def _sign(database: sqlite3.Connection, found: str, name: str, phrase: str) -> Sign:
    query = "SELECT t, hands, mouth FROM examples WHERE sign = ? ORDER BY rowid"
    return Sign(name, phrase, tuple(map(_track, database.execute(query, (found,)))))


def _blobs(example: Track) -> list[bytes]:
    arrays = (example.t, example.hands, example.mouth)
    return [array.astype(kind).tobytes() for array, (kind, _) in zip(arrays, _COLUMNS, strict=True)]


def _track(blobs: Sequence[bytes]) -> Track:
    frames = len(blobs[0]) // 8
    columns = zip(blobs, _COLUMNS, strict=True)
    return Track(*(np.frombuffer(b, kind).reshape(frames, *shape) for b, (kind, shape) in columns))
