"""A desk's lessons: those that were sent to it, the files in its folder, and the starter course.

Any number of threads and processes may use it. A release that changes the file of sent lessons
must raise ``FORMAT`` and go on reading every earlier one.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from edgesign import paths
from edgesign.jsonfile import JsonFile, Versioned
from edgesign.tutor import lessons
from edgesign.tutor.errors import LessonError
from edgesign.tutor.lessons import Lesson
from edgesign.tutor.texts import key

COURSE = Path(__file__).with_name("course")
FOLDER = "lessons"
FILE = "sent-lessons.json"
FORMAT = 1
MOST_SENT = 200


class _Sent(Versioned):
    lessons: list[Lesson]
    assigned: str = ""


@dataclass(frozen=True)
class Shelf:
    """The ``assigned`` lesson leads the ``lessons``. ``problems`` say which files are unusable."""

    lessons: tuple[Lesson, ...] = ()
    assigned: Lesson | None = None
    problems: tuple[str, ...] = ()


class Library:
    def __init__(self, home: Path | None = None) -> None:
        home = home or paths.home()
        self.folder = home / FOLDER
        self._sent = JsonFile(home / FILE, _Sent(FORMAT, []), LessonError)

    def stamp(self) -> list[tuple[int, int]]:
        """Differs after each change."""
        stamps = []
        for path in (self._sent.path, *_files(self.folder)):
            with suppress(OSError):
                status = path.stat()
                stamps.append((status.st_ino, status.st_ctime_ns))
        return stamps

    def shelf(self) -> Shelf:
        """A sent lesson stands in for any other of its title, and a desk's own for a starter."""
        problems, sent = [], _Sent(FORMAT, [])
        try:
            sent = self._sent.load()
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

    def named(self, name: str) -> Lesson:
        """The lesson with that title, or else the one in that file."""
        for lesson in self.shelf().lessons:
            if key(lesson.title) == key(name):
                return lesson
        for path in (Path(name), self.folder / name):
            if os.access(path, os.F_OK):
                return lessons.load(path)
        raise LessonError(f"No lesson or file is named {name!r}. `edgesign tutor --list` has them.")

    def add(self, lesson: Lesson) -> None:
        """Keep a lesson in place of any with its title, and make it the assigned one.

        Adding the assigned lesson again changes nothing. Past ``MOST_SENT``, the oldest goes.
        """

        def added(sent: _Sent) -> _Sent:
            others = [other for other in sent.lessons if key(other.title) != key(lesson.title)]
            return _Sent(FORMAT, [lesson, *others][:MOST_SENT], lesson.title)

        self._sent.change(added)

    def revise(self, withdrawn: Iterable[str], assigned: str | None) -> None:
        """Drop the sent lessons with these titles, and assign another if it is given."""
        gone = set(map(key, withdrawn))

        def revised(sent: _Sent) -> _Sent:
            kept = [lesson for lesson in sent.lessons if key(lesson.title) not in gone]
            title = assigned or sent.assigned
            return _Sent(FORMAT, kept, "" if key(title) in gone else title)

        self._sent.change(revised)


def _files(folder: Path) -> list[Path]:
    """Without the hidden, lock and backup files that editors leave."""
    with suppress(OSError):
        return sorted(
            path
            for path in folder.iterdir()
            if path.is_file() and not path.name.startswith((".", "~")) and path.name[-1] != "~"
        )
    return []
