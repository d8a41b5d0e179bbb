"""A desk's lessons: those that were sent to it, the files in its folder, and the starter course.

Any number of threads and processes may use it. A release that changes the file of sent lessons
must raise ``FORMAT`` and go on reading every earlier one.
"""

import fcntl
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from edgesign import paths
from edgesign.saving import save
from edgesign.tutor import lessons
from edgesign.tutor.errors import LessonError
from edgesign.tutor.lessons import Lesson
from edgesign.tutor.texts import key

COURSE = Path(__file__).with_name("course")
FOLDER = "lessons"
FILE = "sent-lessons.json"
FORMAT = 1
MOST_SENT = 200


class _Version(msgspec.Struct):
    format: int


class _Sent(_Version):
    lessons: list[Lesson]
    assigned: str = ""


@dataclass(frozen=True)
class Shelf:
    """The ``assigned`` lesson leads the ``lessons``. ``problems`` say which files are unusable."""

    lessons: tuple[Lesson, ...] = ()
    assigned: Lesson | None = None
    problems: tuple[str, ...] = ()

    def find(self, title: str) -> Lesson:
        for lesson in self.lessons:
            if key(lesson.title) == key(title):
                return lesson
        raise LessonError(f"There is no lesson {title!r}. `edgesign tutor --list` has them.")


class Library:
    def __init__(self, home: Path | None = None) -> None:
        home = home or paths.home()
        self.folder, self._file = home / FOLDER, home / FILE

    def stamp(self) -> list[tuple[int, int]]:
        """Differs after each change."""
        stamps = []
        for path in (self._file, *_files(self.folder)):
            with suppress(OSError):
                status = path.stat()
                stamps.append((status.st_ino, status.st_ctime_ns))
        return stamps

    def shelf(self) -> Shelf:
        """A sent lesson stands in for any other of its title, and a desk's own for a starter."""
        problems, sent = [], _Sent(FORMAT, [])
        try:
            sent = self._sent()
        except LessonError as error:
            problems.append(str(error))
        found = {key(lesson.title): lesson for lesson in sent.lessons}
        for folder in (self.folder, COURSE):
            files: dict[str, str] = {}
            for path in _files(folder):
                try:
                    lesson = lessons.load(path)
                except LessonError as error:
                    problems.append(str(error))
                    continue
                if (first := files.setdefault(key(lesson.title), path.name)) != path.name:
                    problems.append(f"{path.name}: it has the title of {first}. Give it its own.")
                found.setdefault(key(lesson.title), lesson)
        assigned = found.get(key(sent.assigned))
        ordered = sorted(found.values(), key=lambda lesson: lesson is not assigned)
        return Shelf(tuple(ordered), assigned, tuple(problems))

    def add(self, lesson: Lesson) -> None:
        """Keep a lesson in place of any with its title, and make it the assigned one.

        Adding the assigned lesson again changes nothing. Past ``MOST_SENT``, the oldest goes.
        """

        def added(sent: _Sent) -> _Sent:
            others = [other for other in sent.lessons if key(other.title) != key(lesson.title)]
            return _Sent(FORMAT, [lesson, *others][:MOST_SENT], lesson.title)

        self._change(added)

    def _sent(self) -> _Sent:
        try:
            content = self._file.read_bytes()
            if msgspec.json.decode(content, type=_Version).format > FORMAT:
                raise LessonError(f"{self._file} is from a newer edgesign. Upgrade edgesign.")
            return msgspec.json.decode(content, type=_Sent)
        except FileNotFoundError:
            return _Sent(FORMAT, [])
        except OSError as error:
            raise LessonError(f"Cannot read {self._file}: {error.strerror}.") from error
        except (UnicodeDecodeError, msgspec.DecodeError) as error:
            raise LessonError(f"{self._file} is damaged ({error}). Mend or move it.") from error

    def _change(self, change: Callable[[_Sent], _Sent]) -> None:
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            folder = os.open(self._file.parent, os.O_RDONLY)
            try:
                fcntl.flock(folder, fcntl.LOCK_EX)
                if (after := change(before := self._sent())) != before:
                    save(self._file, msgspec.json.encode(after))
            finally:
                os.close(folder)
        except OSError as error:
            raise LessonError(f"Cannot save {self._file}: {error.strerror}.") from error


def _files(folder: Path) -> list[Path]:
    """Without the hidden, lock and backup files that editors leave."""
    with suppress(OSError):
        return sorted(
            path
            for path in folder.iterdir()
            if path.is_file() and not path.name.startswith((".", "~")) and path.name[-1] != "~"
        )
    return []
