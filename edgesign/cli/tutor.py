"""``edgesign tutor``"""

import argparse
import sys
from typing import TYPE_CHECKING

from edgesign.cli import run as loop

if TYPE_CHECKING:
    from edgesign.tutor.library import Library


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "lesson", nargs="?", metavar="LESSON", help="a title or a file; without one, it asks"
    )
    parser.add_argument("--learner", metavar="NAME", help="who practises; a new name is added")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--list", action="store_true", help="list the lessons, and exit")
    instead.add_argument(
        "--check",
        action="store_true",
        help="show how LESSON is read and which signs are unknown, and exit; needs no camera",
    )
    loop.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from edgesign.tutor.library import Library

    if args.list:
        return _list(Library())
    if args.check:
        return _check(Library(), args.lesson)

    from edgesign.appliance import serve

    tutor = {"start": True, "lesson": args.lesson, "learner": args.learner}
    serve(args.config, loop.flags(args) | {"tutor": tutor})
    return 0


def _list(library: "Library") -> int:
    shelf = library.shelf()
    for lesson in shelf.lessons:
        print(f"{lesson.title} ({len(lesson.items)})" + ", assigned" * (lesson is shelf.assigned))
    for problem in shelf.problems:
        print(f"edgesign: {problem}", file=sys.stderr)
    print(f"Your own lesson files go in {library.folder}", file=sys.stderr)
    return 1 if shelf.problems else 0


def _check(library: "Library", name: str | None) -> int:
    from edgesign.recognition.taught.knowledge import Knowledge
    from edgesign.recognition.taught.store import Store
    from edgesign.tutor.drill import tasks_of
    from edgesign.tutor.errors import LessonError
    from edgesign.tutor.grading import Grader

    if not name:
        raise LessonError("Name the lesson to check, as in `edgesign tutor --check words.csv`.")
    lesson = library.named(name)
    tasks, unknown = tasks_of(lesson, Grader(Knowledge(Store())))
    print(f"Title: {lesson.title}")
    for task in tasks:
        kind = task.target.kind + ", which the avatar cannot show" * (not task.target.has_model)
        print(f"{task.target.name} [{kind}]" + f": {task.note}" * bool(task.note))
    for reason in unknown.values():
        print(f"edgesign: {reason}", file=sys.stderr)
    return 1 if unknown else 0
