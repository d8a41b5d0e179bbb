"""A lesson, and how a teacher's file becomes one. ``library`` keeps a desk's lessons."""

import io
import re
from pathlib import Path, PurePath
from typing import Annotated

from msgspec import Meta, Struct

from edgesign.tutor import sheets
from edgesign.tutor.errors import LessonError
from edgesign.tutor.sheets import Row
from edgesign.tutor.texts import LONGEST_NAME, LONGEST_NOTE, Name, Note, key, tidy

MOST_SIGNS = 2000
LARGEST_FILE = 1_000_000
TABLES = (".csv", ".tsv")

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


def load(path: Path) -> Lesson:
    try:
        with path.open("rb") as file:
            return parse(file.read(LARGEST_FILE + 1), path.name)
    except OSError as error:
        raise LessonError(f"Cannot read {path}: {error.strerror}.") from error


def parse(content: bytes, file_name: str) -> Lesson:
    """The name's ending tells a spreadsheet from plain text, and the rest is the default title."""
    name = PurePath(file_name)
    is_table = name.suffix.lower() in TABLES
    try:
        text = _decoded(content)
        title, rows = ("", sheets.signs_and_notes(text)) if is_table else _plain(text)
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


def _plain(text: str) -> tuple[str, list[Row]]:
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
    return title, rows[1:] if rows and sheets.are_headings(rows[0][1]) else rows


def _items(rows: list[Row]) -> tuple[Item, ...]:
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
