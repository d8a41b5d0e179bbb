"""Times the tutor on a new desk and on a full one, through the calls that its users reach.

python -m tools.tutor_cost
"""

import contextlib
import io
import itertools
import os
import sqlite3
import string
import tempfile
import time
import uuid
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec
import numpy as np

from edgesign.cli import main as edgesign
from edgesign.devices.screen import Screen
from edgesign.recognition.reading import Action
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.recognition.taught.store import Store
from edgesign.settings import Settings
from edgesign.tutor import lessons
from edgesign.tutor.grading import Grader
from edgesign.tutor.library import Library
from edgesign.tutor.progress import Progress
from edgesign.tutor.session import Session
from edgesign.web import clips
from edgesign.web.avatar import Avatar
from edgesign.web.link import Link
from edgesign.web.page import Page
from edgesign.web.tutoring import Tutoring

DESKS = {"small": (2, 10, 100), "large": (200, 500, 100_000)}
"""Learners, signs in the lesson, and attempts. Half of those are one learner's."""


def _fill(learners: int, signs: list[str], attempts: int) -> None:
    """Attempts go in as one transaction, since each would otherwise wait for the disk."""
    progress = Progress()
    ids = [progress.add(f"Learner {number}").id for number in range(learners)]
    for sign in signs:
        progress.record(ids[0], "Long", sign, "wrong", "A")
    first = progress.head()[1] + 1
    rows = (
        (first + n, uuid.uuid4().hex, ids[n % 2 * (n // 2 % learners)], signs[n % len(signs)], n)
        for n in range(attempts - len(signs))
    )
    with contextlib.closing(sqlite3.connect(progress.path)) as database, database:
        database.executemany(
            "INSERT INTO attempts VALUES (?, ?, ?, 'Long', ?, 'right', '', ?)", rows
        )
        database.execute("UPDATE log SET seq = ?", (first + attempts,))


def _milliseconds(work: Callable[[], object], times: int = 5) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return 1000 * min(once() for _ in range(times))


def _quietly(*arguments: str) -> None:
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        assert edgesign(arguments) == 0


def measure(home: Path, learners: int, length: int, attempts: int) -> dict[str, float]:
    knowledge = Knowledge(Store())
    spelled = map("".join, itertools.product(string.ascii_uppercase, repeat=2))
    signs = [*knowledge.network.vocabulary.words[: length // 2], *spelled][:length]
    content = "\n".join(signs).encode()
    Library().add(lessons.parse(content, "Long.csv"))
    _fill(learners, signs, attempts)
    new_session = partial(Session, Grader(knowledge), Progress(), Library())
    session, page, learner = new_session(), Page(Settings()), Progress().find("Learner 0")
    tutoring = Tutoring(Link(page, deque()), Avatar())

    def show() -> None:
        page.show(Screen(tutor=session.view))
        msgspec.json.encode(tutoring.state())

    def start() -> None:
        session.add_learner(learner.name)
        session.press(Action.CONFIRM)
        assert session.view.prompt

    return {
        "Read the lesson's file": _milliseconds(lambda: lessons.parse(content, "Long.csv")),
        "Open the tutor": _milliseconds(new_session),
        "Send the learners to the page": _milliseconds(show),
        "Choose a learner and start the lesson": _milliseconds(start),
        "Look for new lessons and learners": _milliseconds(session.refresh),
        "Save an attempt": _milliseconds(lambda: Progress().record(learner.id, "L", "A", "right")),
        "`learners`": _milliseconds(lambda: _quietly("learners")),
        "`learners --export`": _milliseconds(
            lambda: _quietly("learners", "--export", str(home / "all.csv")), 2
        ),
        "`learners --delete`": _milliseconds(
            lambda: _quietly("learners", "--delete", learner.name), 1
        ),
    }


def main() -> None:
    results = []
    for size in DESKS.values():
        with tempfile.TemporaryDirectory() as folder:
            os.environ["EDGESIGN_HOME"] = folder
            results.append(measure(Path(folder), *size))
    print("| Milliseconds to |", " | ".join(DESKS), "|")
    for name in results[0]:
        print(f"| {name} |", " | ".join(f"{result[name]:.1f}" for result in results), "|")
    for sign in ("Z", "hello"):
        clip = clips.of_model(Grader().target(sign), ["index"])
        times, began = np.linspace(0.4, clip.seconds, 40), time.perf_counter()
        for t in times:
            clip.picture(t)
        print(f"A picture of {sign}: {1000 * (time.perf_counter() - began) / len(times):.0f} ms")


if __name__ == "__main__":
    main()
