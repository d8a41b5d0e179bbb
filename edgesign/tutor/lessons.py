"""A lesson, and how a teacher's file becomes one. ``library`` keeps a desk's lessons."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import Annotated

from msgspec import Meta, Struct

from edgesign.tutor.errors import LessonError
from edgesign.tutor.texts import LONGEST_NAME, LONGEST_NOTE, Name, Note, key, tidy

MOST_SIGNS = 2000
LARGEST_FILE = 1_000_000
TABLES = (".csv", ".tsv")

_SIGN_HEADINGS = re.compile(r"(asl )?(signs?|words?|letters?|gloss|vocab(ulary)?|terms?)( list)?")
_NOTE_HEADINGS = re.compile(r"(note|hint|tip|comment|description)s?")
_ALSO_SIGNS = ("sign", "word", "letter")
_BULLET = re.compile(r"^([-*\u2022\u2013\u00b7]|\d+[.)])\s+")
_BEFORE_NOTE = re.compile(r":|\t|\s[-\u2013]\s|\u2014")


class Item(Struct, frozen=True):
    sign: Name
    note: Note = ""


class Lesson(Struct, frozen=True):
    """Its title is its identity. Decoding one with msgspec checks every limit."""

    title: Name
    items: Annotated[tuple[Item, ...], Meta(min_length=1, max_length=MOST_SIGNS)]

    @property
    def signs(self) -> list[str]:
        return [item.sign for item in self.items]


_Row = tuple[int, list[str]]
"""A line's number and its cells."""


def load(path: Path) -> Lesson:
    try:
        with path.open("rb") as file:
            return parse(file.read(LARGEST_FILE + 1), path.name)
    except OSError as error:
        raise LessonError(f"Cannot read {path}: {error.strerror}.") from error


def parse(content: bytes, file_name: str) -> Lesson:
    """The name's ending tells a spreadsheet from plain text, and the rest is the default title."""
    name = PurePath(file_name)
    try:
        text = _decoded(content)
        title, rows = _table(text) if name.suffix.lower() in TABLES else _plain(text)
        return Lesson(tidy(title or name.stem)[:LONGEST_NAME].strip() or "Lesson", _items(rows))
    except LessonError as error:
        raise LessonError(f"{tidy(name.name)}: {error}") from error


def _decoded(content: bytes) -> str:
    if len(content) > LARGEST_FILE:
        raise LessonError("it is larger than 1 MB, so it is not a lesson.")
    advice = 'it is not plain UTF-8 text. Save it as that, or as "CSV UTF-8".'
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise LessonError(advice) from error
    if "\0" in text or text.startswith("{\\rtf"):
        raise LessonError(advice)
    return text


def _plain(text: str) -> tuple[str, list[_Row]]:
    title, rows = "", []
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not tidy(line) or tidy(line).startswith("#"):
            continue
        parts = _BEFORE_NOTE.split(_BULLET.sub("", line.strip().replace("\xa0", " ")), maxsplit=1)
        sign, note = [*map(tidy, parts), ""][:2]
        if key(sign) != "title":
            rows.append((number, [sign, note]))
        elif title or not note:
            raise LessonError(f'line {number}: a lesson has one title, as in "Title: Colours".')
        else:
            title = note
    return title, rows[1:] if rows and all(_columns(rows[0][1]).values()) else rows


def _table(text: str) -> tuple[str, list[_Row]]:
    rows = list(_cells(text))
    for index, (_, cells) in enumerate(rows):
        columns = _columns(cells)
        if not columns["sign"]:
            continue
        sign, note = columns["sign"][0], columns["note"][:1]
        # Further down, a lone "sign" or "word" is one of the signs.
        if index == 0 or note or key(cells[sign]) not in _ALSO_SIGNS:
            if len(columns["sign"]) > 1:
                number = rows[index][0]
                raise LessonError(
                    f'line {number}: keep the heading "Sign" or "Word" on one column.'
                )
            return "", _picked(rows[index + 1 :], [sign, *note])
    return "", _headless(rows)


def _cells(text: str) -> Iterator[_Row]:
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


def _headless(rows: list[_Row]) -> list[_Row]:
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


def _picked(rows: list[_Row], columns: list[int]) -> list[_Row]:
    """Each row as its sign and its note."""
    return [
        (number, [*(cells[i] if i < len(cells) else "" for i in columns), ""][:2])
        for number, cells in rows
    ]


def _items(rows: list[_Row]) -> tuple[Item, ...]:
    items: dict[str, Item] = {}
    for number, (written, note) in rows:
        if not (sign := written.strip('" ')):
            if note:
                raise LessonError(f"line {number}: there is a note but no sign.")
            continue
        if len(sign) > LONGEST_NAME or len(note) > LONGEST_NOTE:
            raise LessonError(
                f"line {number}: a sign has at most {LONGEST_NAME} characters, "
                f"and a note {LONGEST_NOTE}."
            )
        items.setdefault(sign, Item(sign, note))
    if not items:
        raise LessonError("it lists no signs. Write one on each line.")
    if len(items) > MOST_SIGNS:
        raise LessonError(f"it lists {len(items)} signs. Split it into lessons of {MOST_SIGNS}.")
    return tuple(items.values())
