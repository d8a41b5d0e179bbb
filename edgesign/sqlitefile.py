"""A versioned SQLite file of the user's, which any number of threads and processes may use.

Only SQLite may open it: closing any other descriptor of it drops the whole process's locks.
"""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from edgesign.errors import EdgesignError

# EXTRA also syncs the folder, so that a power cut cannot undo a commit. The default journal is
# removed after each change, where a write-ahead log would keep deleted rows.
_SETTINGS = ("foreign_keys=ON", "synchronous=EXTRA", "secure_delete=ON", "temp_store=MEMORY")


@dataclass(frozen=True)
class SqliteFile:
    """Reading never creates the file, and one of a newer ``version`` is never touched.

    Whatever goes wrong with it raises ``error``.
    """

    path: Path
    version: int
    tables: Sequence[str]
    error: Callable[[str], EdgesignError]
    private: bool = True
    wait_s: float = 10.0

    def stamp(self) -> tuple[int, ...] | None:
        """Differs after each change, and is cheap enough for every frame."""
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        # Unlike Path.exists, this does not raise where a service may not look into its home.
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
                if self.private:
                    self.path.chmod(0o600)
                self._create(database)
            yield database
            database.execute("COMMIT")
            if scrub:  # secure_delete misses the copies that are left when pages are rebalanced
                database.execute("VACUUM")
            if database.total_changes:
                with suppress(OSError):  # the kernel may give two quick changes the same time
                    os.utime(self.path, ns=(time.time_ns(),) * 2)

    @contextmanager
    def _connection(self, verb: str) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, self.wait_s, isolation_level=None)) as database:
                for setting in _SETTINGS:
                    database.execute(f"PRAGMA {setting}")
                yield database
        except (sqlite3.Error, OSError, ValueError) as error:  # a damaged blob is a ValueError
            raise self.error(f"Cannot {verb} {self.path}: {error}.") from error

    def _has_tables(self, database: sqlite3.Connection) -> bool:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > self.version:
            raise self.error(f"{self.path} is from a newer edgesign. Upgrade edgesign.")
        return bool(version)

    def _create(self, database: sqlite3.Connection) -> None:
        for statement in (*self.tables, f"PRAGMA user_version = {self.version}"):
            database.execute(statement)
