"""The teacher's end within the test's process, where a test needs no page."""

from contextlib import contextmanager

from edgesign.classroom import overview
from edgesign.classroom.gradebook import Gradebook
from edgesign.classroom.hub import Hub
from tools.classroom_room import rows_of


@contextmanager
def teaching(broker, path):
    book = Gradebook(path)
    with Hub(broker.settings_of("teacher"), book) as hub:
        yield book, hub


def results(book):
    return rows_of(b"".join(overview.as_csv(book)))


def ids(book):
    return sorted(row["attempt"][1:] for row in results(book))


def desks(book, hub=None):
    return overview.summary(book, "", hub.online if hub else frozenset())["desks"]


def learners(book):
    """Each learner's desk, name and number of results."""
    return [
        (desk["name"], learner["name"], learner["attempts"])
        for desk in desks(book)
        for learner in desk["learners"]
    ]


def practise(desk, name, times=1):
    learner = desk.progress.add(name)
    return [desk.progress.record(learner.id, "Fists", "A", "wrong", "S").id for _ in range(times)]
