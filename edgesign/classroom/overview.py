"""What the teacher reads from the gradebook: the page's summary of one lesson, and the CSV."""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from itertools import chain
from typing import Any

import msgspec

from edgesign.classroom.gradebook import Gradebook
from edgesign.classroom.messages import Status
from edgesign.tutor import export
from edgesign.tutor.progress import Attempt, Standing, weakest_first
from edgesign.tutor.texts import key

MOST_CONFUSIONS = 10
ROWS_AT_ONCE = 5000
COLUMNS = ("desk", *export.COLUMNS, "learner_id")
_SENT = "SELECT title FROM parcels WHERE length(payload) ORDER BY number DESC"
# Skips from one title to the next, where DISTINCT would read every row.
_PRACTISED = """WITH RECURSIVE titles (title) AS (SELECT min(lesson) FROM standings UNION ALL
    SELECT (SELECT min(lesson) FROM standings WHERE lesson > title) FROM titles WHERE title NOTNULL)
    SELECT title FROM titles WHERE title NOTNULL"""
_CONFUSIONS = """SELECT sign, read_as, sum(times), count(*) FROM misses WHERE lesson = ?
    GROUP BY sign, read_as ORDER BY 4 DESC, 3 DESC, 1, 2 LIMIT ?"""
_ROWS = """SELECT attempts.*, names.name, desks.name FROM attempts
    CROSS JOIN learners ON learners.number = attempts.learner
    JOIN names USING (learner) JOIN desks ON desks.number = desk
    WHERE attempts.number > ? ORDER BY attempts.number LIMIT ?"""


def summary(
    gradebook: Gradebook, title: str = "", online: Set[bytes] = frozenset()
) -> dict[str, Any]:
    """Of that lesson; without a title, of the one that was sent last."""
    with gradebook.reading() as database:
        titles: dict[str, str] = {}
        for (each,) in chain(database.execute(_SENT), database.execute(_PRACTISED)):
            titles.setdefault(key(each), each)
        shown = titles.get(key(title)) or next(iter(titles.values()), "")
        query = "SELECT id, signs FROM parcels WHERE key = ? AND length(payload)"
        parcel, listed = database.execute(query, (key(shown),)).fetchone() or ("", b"[]")
        signs = msgspec.json.decode(listed, type=set[str])
        confusions = database.execute(_CONFUSIONS, (shown, MOST_CONFUSIONS))
        fields = ("sign", "read_as", "times", "learners")
        return {
            "titles": list(titles.values()),
            "title": shown,
            "sent": bool(parcel),
            "confusions": [dict(zip(fields, row, strict=True)) for row in confusions],
            "desks": _desks(database, parcel, online, _learners(database, shown, signs)),
        }


def as_csv(gradebook: Gradebook) -> Iterator[bytes]:
    """In pieces, so that neither memory nor the desks' wait grows with the number of results."""
    heading = export.as_csv([], COLUMNS)
    yield heading
    last = 0
    while True:
        with gradebook.reading() as database:
            rows = database.execute(_ROWS, (last, ROWS_AT_ONCE)).fetchall()
        if not rows:
            return
        last = rows[-1][0]
        yield export.as_csv(map(_cells, rows), COLUMNS).removeprefix(heading)


def _cells(row: tuple[Any, ...]) -> tuple[str, ...]:
    number, identity, learner, _, *facts, name, desk = row
    attempt = Attempt(number, identity.hex(), "", name, *facts)
    return export.as_text(desk), *export.row_of(attempt), f"L{learner}"


def _learners(database: sqlite3.Connection, title: str, signs: set[str]) -> dict[int, list[Any]]:
    """By desk. A lesson that was not sent from here counts whichever signs were tried in it."""
    standings: dict[int, dict[str, Standing]] = defaultdict(dict)
    unseen: Counter[int] = Counter()
    query = "SELECT learner, sign, tries, rights, recent, unseen FROM standings WHERE lesson = ?"
    for learner, sign, tries, rights, recent, missed in database.execute(query, (title,)):
        unseen[learner] += missed
        if tries and (not signs or sign in signs):
            standings[learner][sign] = Standing(tries, rights, recent, 0)
    learners = defaultdict(list)
    query = "SELECT desk, number, name, attempts FROM learners JOIN names ON learner = number"
    for desk, number, name, attempts in database.execute(query):
        own = standings[number]
        weak = weakest_first(own)
        learners[desk].append(
            {
                "number": number,
                "name": name,
                "attempts": attempts,
                "tries": sum(standing.tries for standing in own.values()),
                "rights": sum(standing.rights for standing in own.values()),
                "unseen": unseen[number],
                "learnt": len(own) - len(weak),
                "of": len(signs or own),
                "weak": weak,
            }
        )
    return learners


def _desks(
    database: sqlite3.Connection, parcel: str, online: Set[bytes], learners: dict[int, list[Any]]
) -> list[Any]:
    desks = []
    query = "SELECT number, digest, name, status FROM desks"
    for number, digest, name, encoded in database.execute(query):
        status = msgspec.json.decode(encoded, type=Status)
        desks.append(
            {
                "number": number,
                "online": digest in online,
                "name": name,
                "host": status.host,
                "has_lesson": parcel in status.taken,
                "note": status.taken.get(parcel, ""),
                "refusal": status.refused.get(parcel, ""),
                "learners": sorted(learners[number], key=_by_name),
            }
        )
    return sorted(desks, key=_by_name)


def _by_name(entry: dict[str, Any]) -> str:
    """Puts 2 before 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), entry["name"].casefold())
