"""A versioned SQLite file, which any number of threads and processes may use."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from edgesign.tutor.errors import ProgressError

WAIT_S = 10.0
# EXTRA also syncs the folder, so that a power cut cannot undo a commit. The default journal is
# removed after each change, where a write-ahead log would keep deleted rows.
_SETTINGS = ("foreign_keys=ON", "synchronous=EXTRA", "secure_delete=ON", "temp_store=MEMORY")


class Database:
    """Reading never creates the file, and one of a newer ``version`` is never touched."""

    def __init__(self, path: Path, version: int, tables: Sequence[str]) -> None:
        self.path, self._version, self._tables = path, version, tables

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        if os.access(self.path, os.F_OK):
            with self._connection("read") as database:
                database.execute("BEGIN")
                if self._has_tables(database):
                    yield database
                    return
        with closing(sqlite3.connect(":memory:")) as empty:
            self._create(empty)
            yield empty

    @contextmanager
    def writing(self, scrub: bool = False) -> Iterator[sqlite3.Connection]:
        """All of it happens, or none. ``scrub`` then rebuilds the file from its live rows alone."""
        with self._connection("change") as database:
            database.execute("BEGIN IMMEDIATE")
            if not self._has_tables(database):
                self.path.chmod(0o600)
                self._create(database)
            yield database
            database.execute("COMMIT")
            if scrub:  # secure_delete misses the copies that are left when pages are rebalanced
                database.execute("VACUUM")

    @contextmanager
    def _connection(self, verb: str) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, WAIT_S, isolation_level=None)) as database:
                for setting in _SETTINGS:
                    database.execute(f"PRAGMA {setting}")
                yield database
        except (sqlite3.Error, OSError) as error:
            raise ProgressError(f"Cannot {verb} {self.path}: {error}.") from error

    def _has_tables(self, database: sqlite3.Connection) -> bool:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > self._version:
            raise ProgressError(f"{self.path} is from a newer edgesign. Upgrade edgesign.")
        return bool(version)

    def _create(self, database: sqlite3.Connection) -> None:
        for statement in (*self._tables, f"PRAGMA user_version = {self._version}"):
            database.execute(statement)
