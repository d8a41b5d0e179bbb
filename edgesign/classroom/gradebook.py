"""The teacher's SQLite file: desks, their learners and results, and the lessons that were sent.

A release that changes the tables must raise ``FORMAT`` and go on reading every earlier one.
"""

import hashlib
import secrets
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec

from edgesign import paths
from edgesign.classroom.errors import ClassroomError
from edgesign.classroom.messages import MOST_PARCELS, Catalogue, Cursor, Receipt, Report
from edgesign.sqlitefile import SqliteFile
from edgesign.tutor.progress import RECENT, Attempt, Deletion, Learner
from edgesign.tutor.texts import key, tidy

FILE = "classroom.sqlite"
FORMAT = 1
MOST_DESKS = 1000
LONGEST_DESK_NAME = 32
_OF_LEARNER = "learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE"
_TABLES = (
    "CREATE TABLE desks (number INTEGER PRIMARY KEY AUTOINCREMENT, digest BLOB NOT NULL UNIQUE,"
    " name TEXT NOT NULL, status BLOB NOT NULL, inherited INTEGER NOT NULL,"
    " seq INTEGER NOT NULL DEFAULT 0, id TEXT)",
    # Clones share learners' ids, so an id means someone only at one desk.
    "CREATE TABLE learners (number INTEGER PRIMARY KEY AUTOINCREMENT, desk INTEGER NOT NULL"
    " REFERENCES desks ON DELETE CASCADE, id TEXT NOT NULL, attempts INTEGER NOT NULL DEFAULT 0,"
    " UNIQUE (desk, id))",
    # Apart, so that a deletion can write this small table afresh.
    f"CREATE TABLE names ({_OF_LEARNER} PRIMARY KEY, name TEXT NOT NULL)",
    "CREATE TABLE to_delete (desk INTEGER NOT NULL REFERENCES desks ON DELETE CASCADE,"
    " id TEXT NOT NULL, PRIMARY KEY (desk, id)) WITHOUT ROWID",
    f"CREATE TABLE attempts (number INTEGER PRIMARY KEY, id BLOB NOT NULL UNIQUE, {_OF_LEARNER},"
    " inherited INTEGER NOT NULL, lesson TEXT NOT NULL, sign TEXT NOT NULL, verdict TEXT NOT NULL,"
    " read_as TEXT NOT NULL, time REAL NOT NULL)",
    "CREATE INDEX attempts_by_learner ON attempts (learner)",
    # What the attempts add up to. The page reads only these, so it does not slow as they grow.
    f"CREATE TABLE standings (lesson TEXT NOT NULL COLLATE NOCASE, {_OF_LEARNER},"
    " sign TEXT NOT NULL, tries INTEGER NOT NULL, rights INTEGER NOT NULL, recent TEXT NOT NULL,"
    " unseen INTEGER NOT NULL, PRIMARY KEY (lesson, learner, sign)) WITHOUT ROWID",
    "CREATE INDEX standings_by_learner ON standings (learner)",
    f"CREATE TABLE misses (lesson TEXT NOT NULL COLLATE NOCASE, {_OF_LEARNER},"
    " sign TEXT NOT NULL, read_as TEXT NOT NULL, times INTEGER NOT NULL,"
    " PRIMARY KEY (lesson, sign, read_as, learner)) WITHOUT ROWID",
    "CREATE INDEX misses_by_learner ON misses (learner)",
    f"""CREATE TRIGGER add_up AFTER INSERT ON attempts BEGIN
        UPDATE learners SET attempts = attempts + 1 WHERE number = new.learner;
        INSERT INTO standings VALUES (new.lesson, new.learner, new.sign,
            new.verdict != 'unseen', new.verdict = 'right',
            iif(new.verdict = 'unseen', '', new.verdict = 'right'), new.verdict = 'unseen')
            ON CONFLICT DO UPDATE SET tries = tries + excluded.tries,
            rights = rights + excluded.rights, unseen = unseen + excluded.unseen,
            recent = substr(recent || excluded.recent, -{RECENT});
        INSERT INTO misses SELECT new.lesson, new.learner, new.sign, new.read_as, 1
            WHERE new.verdict = 'wrong' ON CONFLICT DO UPDATE SET times = times + 1;
    END""",
    # A lesson that was withdrawn has an empty payload.
    "CREATE TABLE parcels (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,"
    " key TEXT NOT NULL UNIQUE, title TEXT NOT NULL, signs BLOB NOT NULL, payload BLOB NOT NULL)",
)


class Gradebook:
    """For any thread. ``version`` rises with each change."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or paths.home() / FILE
        self.version = 0
        self._database = SqliteFile(self.path, FORMAT, _TABLES, ClassroomError)
        self._turn = threading.Lock()  # SQLite would make threads take turns by sleeping

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._turn, self._database.reading() as database:
            yield database

    def store(self, reports: Sequence[Report]) -> list[Receipt | None]:
        """All are on the disk when this returns. A desk past ``MOST_DESKS`` gets None."""
        with self._writing() as database:
            return [_store(database, report) for report in reports]

    def rename_desk(self, desk: int, name: str) -> None:
        if not 0 < len(name := tidy(name)) <= LONGEST_DESK_NAME:
            raise ClassroomError(f"A desk's name has 1 to {LONGEST_DESK_NAME} characters.")
        with self._writing() as database:
            if key(name) in _desk_names(database, but=desk):
                raise ClassroomError(f"Another desk is named {name!r}.")
            database.execute("UPDATE desks SET name = ? WHERE number = ?", (name, desk))

    def remove_desk(self, desk: int) -> None:
        """With its learners. A desk that took over its card then sends their results again."""
        with self._writing() as database:
            database.execute("DELETE FROM desks WHERE number = ?", (desk,))
            database.execute("UPDATE desks SET seq = 0, id = NULL WHERE inherited")
            _scrub_names(database)

    def delete_learner(self, learner: int) -> None:
        """Here at once, and at the desk when it is next online."""
        with self._writing() as database:
            query = "INSERT OR IGNORE INTO to_delete SELECT desk, id FROM learners WHERE number = ?"
            database.execute(query, (learner,))
            database.execute("DELETE FROM learners WHERE number = ?", (learner,))
            _scrub_names(database)

    def add_parcel(self, title: str, signs: Sequence[str], payload: bytes) -> None:
        """In place of any with its title. Past ``MOST_PARCELS``, the oldest goes."""
        row = (secrets.token_hex(16), key(title), title, msgspec.json.encode(signs), payload)
        with self._writing() as database:
            database.execute("INSERT OR REPLACE INTO parcels VALUES (NULL, ?, ?, ?, ?, ?)", row)
            database.execute(
                "DELETE FROM parcels WHERE number NOT IN"
                " (SELECT number FROM parcels ORDER BY number DESC LIMIT ?)",
                (MOST_PARCELS,),
            )

    def withdraw(self, title: str) -> None:
        """Desks drop the lesson when they are next online. Its results stay."""
        with self._writing() as database:
            database.execute("UPDATE parcels SET payload = x'' WHERE key = ?", (key(title),))

    def catalogue(self) -> Catalogue:
        query = "SELECT id, title, length(payload) FROM parcels ORDER BY number"
        with self.reading() as database:
            rows = database.execute(query).fetchall()
        return Catalogue(
            parcels=[name for name, _, size in rows if size],
            withdrawn=[title for _, title, size in rows if not size],
        )

    def payload(self, parcel: str) -> bytes:
        """Empty if it has been replaced or withdrawn."""
        with self.reading() as database:
            row = database.execute("SELECT payload FROM parcels WHERE id = ?", (parcel,)).fetchone()
        return row[0] if row else b""

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._turn, self._database.writing() as database:
            yield database
            self.version += bool(database.total_changes)


def digest_of(desk_key: str) -> bytes:
    """Only digests are kept, so the file lets nobody pose as a desk."""
    return hashlib.sha256(desk_key.encode()).digest()


def _store(database: sqlite3.Connection, report: Report) -> Receipt | None:
    if not (found := _desk(database, report)):
        return None
    desk, name, stored = found
    # Anything else would leave a gap. The receipt then tells the desk where to go on from.
    if report.changes and report.after in (stored, Cursor()):
        _apply(database, desk, report)
        stored = Cursor.at(report.changes[-1])
        query = "UPDATE desks SET seq = ?, id = ? WHERE number = ?"
        database.execute(query, (stored.seq, stored.id, desk))
    return Receipt(report.number, name, stored, _to_delete(database, desk))


def _desk(database: sqlite3.Connection, report: Report) -> tuple[int, str, Cursor] | None:
    digest, status = digest_of(report.key), msgspec.json.encode(report.status)
    query = "SELECT number, name, status, seq, id FROM desks WHERE digest = ?"
    if row := database.execute(query, (digest,)).fetchone():
        desk, name, before, *place = row
        if status != before:
            database.execute("UPDATE desks SET status = ? WHERE number = ?", (status, desk))
        return desk, name, Cursor(*place)
    if len(taken := _desk_names(database)) >= MOST_DESKS:
        return None
    name = next(f"Desk {n}" for n in range(1, MOST_DESKS + 1) if f"desk {n}" not in taken)
    query = "INSERT INTO desks (digest, name, status, inherited) VALUES (?, ?, ?, ?)"
    added = database.execute(query, (digest, name, status, report.inherited))
    return added.lastrowid or 0, name, Cursor()


def _desk_names(database: sqlite3.Connection, but: int = 0) -> set[str]:
    rows = database.execute("SELECT name FROM desks WHERE number != ?", (but,))
    return {name.casefold() for (name,) in rows}


def _to_delete(database: sqlite3.Connection, desk: int) -> list[str]:
    return [
        each for (each,) in database.execute("SELECT id FROM to_delete WHERE desk = ?", (desk,))
    ]


def _apply(database: sqlite3.Connection, desk: int, report: Report) -> None:
    deleted = {change.learner for change in report.changes if isinstance(change, Deletion)}
    unwanted = deleted.union(_to_delete(database, desk))
    attempts = [c for c in report.changes if isinstance(c, Attempt) and c.learner not in unwanted]
    names = {attempt.learner: attempt.name for attempt in attempts}
    names |= {c.id: c.name for c in report.changes if isinstance(c, Learner)}
    numbers = {
        learner: _learner(database, desk, learner, name)
        for learner, name in names.items()
        if learner not in unwanted
    }
    rows = [
        (
            *(bytes.fromhex(a.id), numbers[a.learner], a.seq <= report.inherited),
            *(a.lesson, a.sign, a.verdict, a.read_as, a.time),
        )
        for a in attempts
    ]
    query = "INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
    if database.executemany(query, rows).rowcount < len(rows):
        _take_from_clones(database, [row[0] for row in rows if not row[2]])
        database.executemany(query, rows)
    for learner in deleted:
        database.execute("DELETE FROM to_delete WHERE desk = ? AND id = ?", (desk, learner))
        query = "DELETE FROM learners WHERE desk = ? AND id = ?"
        if database.execute(query, (desk, learner)).rowcount:
            _scrub_names(database)


def _learner(database: sqlite3.Connection, desk: int, learner: str, name: str) -> int:
    query = (
        "SELECT number, name FROM learners JOIN names ON learner = number WHERE desk = ? AND id = ?"
    )
    number, before = database.execute(query, (desk, learner)).fetchone() or (None, None)
    if number is None:
        query = "INSERT INTO learners (desk, id) VALUES (?, ?)"
        number = database.execute(query, (desk, learner)).lastrowid or 0
    if name != before:
        database.execute("INSERT OR REPLACE INTO names VALUES (?, ?)", (number, name))
        if before:
            _scrub_names(database)
    return number


def _take_from_clones(database: sqlite3.Connection, attempts: Sequence[object]) -> None:
    """They belong to the desk where they were made, even if a clone of it sent them first."""
    query = "DELETE FROM attempts WHERE id = ? AND inherited RETURNING learner"
    losers = {row for each in attempts for row in database.execute(query, (each,)).fetchall()}
    for learner in losers:  # what is left is entered again, for the trigger to add up
        query = "DELETE FROM attempts WHERE learner = ? RETURNING *"
        rest = sorted(database.execute(query, learner))
        database.execute("DELETE FROM standings WHERE learner = ?", learner)
        database.execute("DELETE FROM misses WHERE learner = ?", learner)
        database.execute("UPDATE learners SET attempts = 0 WHERE number = ?", learner)
        database.executemany("INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rest)


def _scrub_names(database: sqlite3.Connection) -> None:
    """secure_delete misses the copies that are left when pages are rebalanced."""
    names = database.execute("SELECT * FROM names").fetchall()
    database.execute("DELETE FROM names")
    database.executemany("INSERT INTO names VALUES (?, ?)", names)
