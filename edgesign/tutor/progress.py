"""Learners and their attempts, in SQLite. No joints or pictures are kept.

Every change takes the next number of one sequence, so ``after`` can serve as an outbox, and no
order depends on a clock. A release that changes the tables must raise ``FORMAT`` and go on
reading every earlier one.
"""

import heapq
import sqlite3
import time
import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from edgesign import paths
from edgesign.sqlitefile import SqliteFile
from edgesign.tutor.errors import ProgressError
from edgesign.tutor.texts import LONGEST_NAME, Name, Note, key, tidy

FILE = "progress.sqlite"
FORMAT = 1
MOST_LEARNERS = 2000
RECENT = 5
_TABLES = (
    "CREATE TABLE log (id TEXT NOT NULL, seq INTEGER NOT NULL)",
    "INSERT INTO log VALUES (lower(hex(randomblob(16))), 0)",
    "CREATE TABLE learners (seq INTEGER NOT NULL UNIQUE, id TEXT PRIMARY KEY,"
    " name TEXT NOT NULL, key TEXT NOT NULL UNIQUE)",
    "CREATE TABLE deletions (seq INTEGER PRIMARY KEY, learner TEXT NOT NULL)",
    "CREATE TABLE attempts (seq INTEGER PRIMARY KEY, id TEXT NOT NULL,"
    " learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE, lesson TEXT NOT NULL,"
    " sign TEXT NOT NULL, verdict TEXT NOT NULL, read_as TEXT NOT NULL, time REAL NOT NULL)",
    "CREATE INDEX attempts_by_learner ON attempts (learner)",
    # What the attempts add up to, so that starting a lesson takes no longer after years of them.
    "CREATE TABLE standings (learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,"
    " sign TEXT NOT NULL, tries INTEGER NOT NULL, rights INTEGER NOT NULL, recent TEXT NOT NULL,"
    " seq INTEGER NOT NULL, PRIMARY KEY (learner, sign)) WITHOUT ROWID",
)
_ATTEMPTS = (
    "SELECT attempts.seq, attempts.id, learner, name, lesson, sign, verdict, read_as, time"
    " FROM attempts JOIN learners ON learners.id = learner"
)

Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Seq = Annotated[int, Meta(ge=1, le=2**53)]
Verdict = Literal["right", "wrong", "unseen"]


class Learner(Struct, frozen=True, tag="learner"):
    """``seq`` is that of the change which gave them this name."""

    seq: Seq
    id: Id
    name: Name


class Attempt(Struct, frozen=True, tag="attempt"):
    """``learner`` is an id, and ``name`` their name now. ``time`` is the desk's, and may be off."""

    seq: Seq
    id: Id
    learner: Id
    name: Name
    lesson: Name
    sign: Name
    verdict: Verdict
    read_as: Note
    time: Annotated[float, Meta(ge=0, le=1e11)]


class Deletion(Struct, frozen=True, tag="deletion"):
    """All that is left of a learner."""

    seq: Seq
    learner: Id


Change = Learner | Attempt | Deletion


@dataclass(frozen=True)
class Standing:
    """How a learner does at one sign, without the attempts that were unseen.

    ``recent`` has "1" for each right attempt and "0" for each wrong one, the newest last.
    """

    tries: int
    rights: int
    recent: str
    seq: int

    @property
    def weak(self) -> bool:
        """A miss is made good by two right attempts in a row."""
        return "0" in self.recent[-2:]


def weakest_first(standings: Mapping[str, Standing]) -> list[str]:
    """The weak signs. Of two with as many recent misses, the one left for longer leads."""
    weak = {sign: standing for sign, standing in standings.items() if standing.weak}
    return sorted(weak, key=lambda sign: (-weak[sign].recent.count("0"), weak[sign].seq))


class Progress:
    """Holds no connection, so one object serves every thread."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or paths.home() / FILE
        self._database = SqliteFile(self.path, FORMAT, _TABLES, ProgressError)

    def stamp(self) -> tuple[int, ...] | None:
        """Differs after each change."""
        return self._database.stamp()

    def head(self) -> tuple[str, int]:
        """The log's id and its newest number, or ("", 0) before the first change.

        A cursor is good for one id only: a file that is made anew counts from 1 again.
        """
        with self._database.reading() as database:
            log, seq = database.execute("SELECT id, seq FROM log").fetchone()
        return (log, seq) if seq else ("", 0)

    def after(self, seq: int, limit: int = 500) -> list[Change]:
        """The next changes in order. There are gaps where learners were renamed or deleted."""
        queries: dict[type[Change], str] = {
            Learner: "SELECT seq, id, name FROM learners WHERE seq > ?",
            Attempt: f"{_ATTEMPTS} WHERE attempts.seq > ?",
            Deletion: "SELECT seq, learner FROM deletions WHERE seq > ?",
        }
        with self._database.reading() as database:
            kinds = [
                [
                    kind(*row)
                    for row in database.execute(f"{query} ORDER BY 1 LIMIT ?", (seq, limit))
                ]
                for kind, query in queries.items()
            ]
        return list(islice(heapq.merge(*kinds, key=lambda change: change.seq), limit))

    def learners(self) -> list[Learner]:
        with self._database.reading() as database:
            rows = database.execute("SELECT seq, id, name FROM learners ORDER BY key")
            return [Learner(*row) for row in rows]

    def find(self, name: str) -> Learner:
        with self._database.reading() as database:
            if learner := _named(database, name):
                return learner
        raise ProgressError(f"No learner is named {name!r}. `edgesign learners` lists them.")

    def add(self, name: str | None = None) -> Learner:
        """The learner of that name, made if need be. With no name, a new "Learner N"."""
        with self._database.writing() as database:
            numbered = (f"Learner {number}" for number in count(1))
            if name is None:
                name = next(each for each in numbered if not _named(database, each))
            if learner := _named(database, name := _checked(name)):
                return learner
            if database.execute("SELECT count(*) FROM learners").fetchone()[0] >= MOST_LEARNERS:
                raise ProgressError(f"A desk keeps at most {MOST_LEARNERS} learners. Delete some.")
            learner = Learner(_next(database), uuid.uuid4().hex, name)
            row = (learner.seq, learner.id, name, key(name))
            database.execute("INSERT INTO learners VALUES (?, ?, ?, ?)", row)
        return learner

    def rename(self, learner: str, name: str) -> None:
        name = _checked(name)
        with self._database.writing(scrub=True) as database:
            _name_of(database, learner)
            if (other := _named(database, name)) and other.id != learner:
                raise ProgressError(f"There is a learner named {other.name!r} already.")
            database.execute(
                "UPDATE learners SET seq = ?, name = ?, key = ? WHERE id = ?",
                (_next(database), name, key(name), learner),
            )

    def delete(self, learner: str) -> None:
        with self._database.writing(scrub=True) as database:
            _name_of(database, learner)
            database.execute("DELETE FROM learners WHERE id = ?", (learner,))
            database.execute("INSERT INTO deletions VALUES (?, ?)", (_next(database), learner))

    def record(
        self, learner: str, lesson: str, sign: str, verdict: Verdict, read_as: str = ""
    ) -> Attempt:
        """It is on the disk when this returns."""
        with self._database.writing() as database:
            name, seq = _name_of(database, learner), _next(database)
            identity, facts = uuid.uuid4().hex, (lesson, sign, verdict, read_as, time.time())
            database.execute(
                "INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (seq, identity, learner, *facts),
            )
            if verdict != "unseen":
                database.execute(
                    "INSERT INTO standings VALUES (:learner, :sign, 1, :right, :right, :seq)"
                    " ON CONFLICT DO UPDATE SET tries = tries + 1, rights = rights + :right,"
                    f" recent = substr(recent || :right, -{RECENT}), seq = :seq",
                    {"learner": learner, "sign": sign, "right": verdict == "right", "seq": seq},
                )
        return Attempt(seq, identity, learner, name, *facts)

    def attempts(self, learner: str | None = None) -> list[Attempt]:
        """One learner's or everyone's, oldest first."""
        where, values = ("WHERE learner = ?", (learner,)) if learner else ("", ())
        with self._database.reading() as database:
            rows = database.execute(f"{_ATTEMPTS} {where} ORDER BY 1", values).fetchall()
        return [Attempt(*row) for row in rows]

    def standings(self, learner: str) -> dict[str, Standing]:
        query = "SELECT sign, tries, rights, recent, seq FROM standings WHERE learner = ?"
        with self._database.reading() as database:
            return {sign: Standing(*rest) for sign, *rest in database.execute(query, (learner,))}


def _checked(name: str) -> str:
    if not 0 < len(name := tidy(name)) <= LONGEST_NAME:
        raise ProgressError(f"A learner's name has 1 to {LONGEST_NAME} characters.")
    return name


def _named(database: sqlite3.Connection, name: str) -> Learner | None:
    query = "SELECT seq, id, name FROM learners WHERE key = ?"
    row = database.execute(query, (key(name),)).fetchone()
    return Learner(*row) if row else None


def _name_of(database: sqlite3.Connection, learner: str) -> str:
    if row := database.execute("SELECT name FROM learners WHERE id = ?", (learner,)).fetchone():
        return row[0]
    raise ProgressError("That learner has been deleted.")


def _next(database: sqlite3.Connection) -> int:
    return database.execute("UPDATE log SET seq = seq + 1 RETURNING seq").fetchall()[0][0]
