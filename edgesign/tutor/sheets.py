"""Finds the signs and their notes in a list that was saved from a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from edgesign.tutor.errors import LessonError
from edgesign.tutor.texts import key, tidy

_SIGN_HEADINGS = re.compile(r"(asl )?(signs?|words?|letters?|gloss|vocab(ulary)?|terms?)( list)?")
_NOTE_HEADINGS = re.compile(r"(note|hint|tip|comment|description)s?")
_ALSO_SIGNS = ("sign", "word", "letter")
_MOST_TITLES = 5

Row = tuple[int, list[str]]
"""A line's number and its cells."""


def signs_and_notes(text: str) -> list[Row]:
    rows = list(_cells(text))
    for index, (number, cells) in enumerate(rows):
        columns = _columns(cells)
        if not columns["sign"]:
            continue
        sign, note = columns["sign"][0], columns["note"][:1]
        if note or _is_heading(rows, index, sign):
            if len(columns["sign"]) > 1:
                raise LessonError(
                    f'line {number}: keep the heading "Sign" or "Word" on one column.'
                )
            return _picked(rows[index + 1 :], [sign, *note])
    return _headless(rows)


def are_headings(cells: list[str]) -> bool:
    """Whether they head both the signs and the notes."""
    return all(_columns(cells).values())


def _is_heading(rows: list[Row], index: int, column: int) -> bool:
    """Whether a cell such as "Word", with no "Note" beside it, heads the signs or is one."""
    number, cells = rows[index]
    written = cells[column]
    if any(cells[:column]) or sum(map(bool, cells)) > 2 or " " in written:
        return True
    if index > _MOST_TITLES or not all(_is_title(above) for _, above in rows[:index]):
        return False
    below = [sign for _, (sign, _) in _picked(rows[index + 1 :], [column]) if len(sign) > 1]
    capitalised = sum(sign[0].isupper() and sign[1].islower() for sign in below)
    stands_out = written.istitle() and capitalised <= len(below) / 4
    # Any word in capitals may be there to be spelled.
    if stands_out or not (written.isupper() or key(written) in _ALSO_SIGNS):
        return True
    raise LessonError(
        f'line {number}: "{written}" could be a heading or a sign. If it is the heading, '
        'change it to "Signs". If it is a sign, put a row with "Signs" above it.'
    )


def _is_title(cells: list[str]) -> bool:
    first = next(filter(None, cells))
    return first[0].isupper() and " " in first


def _cells(text: str) -> Iterator[Row]:
    """The rows that hold anything."""
    unquoted = re.sub(r'"[^"]*"', "", text).splitlines()
    firsts = Counter(mark[0] for line in unquoted if (mark := re.search(r"[,;\t]", line)))
    delimiter = firsts.most_common(1)[0][0] if firsts else ","
    # A space after a closing quote is a slip that the strict reader would refuse.
    text = re.sub(rf'" +(?=[{delimiter}\r\n]|\Z)', '"', text)
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in reader:
            cells = [tidy(cell) for cell in row]
            if any(cells) and not cells[0].startswith(("# ", "sep=")):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise LessonError(f"line {number}: a quotation mark is not closed properly.") from error


def _columns(cells: list[str]) -> dict[str, list[int]]:
    """Which cells are headings of each kind."""
    return {
        kind: [index for index, cell in enumerate(cells) if headings.fullmatch(key(cell))]
        for kind, headings in (("sign", _SIGN_HEADINGS), ("note", _NOTE_HEADINGS))
    }


def _headless(rows: list[Row]) -> list[Row]:
    used = sorted({index for _, cells in rows for index, cell in enumerate(cells) if cell})
    picked = _picked(rows, used[:2])
    numbered = len(used) == 2 and all(cells[0].isdigit() and cells[1] for _, cells in picked)
    if len(used) > 2 or numbered:
        number = next(n for n, cells in rows if any(cells[used[-1] :]))
        raise LessonError(
            f"line {number}: it is not clear which column holds the signs. "
            'Add a first row with "Sign" above that column, and "Note" above any notes.'
        )
    return picked


def _picked(rows: list[Row], columns: list[int]) -> list[Row]:
    """Each row as its sign and its note."""
    return [
        (number, [*(cells[i] if i < len(cells) else "" for i in columns), ""][:2])
        for number, cells in rows
    ]
