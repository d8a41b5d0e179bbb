"""Attempts as a CSV file that a spreadsheet opens with every name intact."""

import csv
import io
import re
import time
from collections.abc import Iterable, Sequence
from functools import lru_cache

from edgesign.tutor.progress import Attempt

COLUMNS = ("learner", "lesson", "sign", "verdict", "read_as", "time", "attempt")
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(rf"[\W\d_]|(true|false)\Z|({_MONTH})[a-z]*\W*\d", re.IGNORECASE)
# Where lists are parted by semicolons, a spreadsheet starts a cell after each.
_INNER_FORMULA = re.compile(r';(?=[\s"]*[-=+@])')


def row_of(attempt: Attempt) -> tuple[str, ...]:
    """The cells under ``COLUMNS``. The time is UTC."""
    texts = (attempt.name, attempt.lesson, attempt.sign, attempt.verdict, attempt.read_as)
    when = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(attempt.time))
    return (*map(as_text, texts), when, f"a{attempt.id}")  # an id may look like 12e345


@lru_cache(4096)
def as_text(text: str) -> str:
    """With an apostrophe in front if a spreadsheet would otherwise run it or change it."""
    text = _INNER_FORMULA.sub(";'", text)
    return f"'{text}" if _NOT_TEXT.match(text) else text


def as_csv(rows: Iterable[Sequence[str]], columns: Sequence[str] = COLUMNS) -> bytes:
    """Any cell that is not from ``row_of`` must have been through ``as_text``."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(columns)
    writer.writerows(rows)
    return sheet.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles other scripts
