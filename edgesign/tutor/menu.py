"""The lists from which a learner and a lesson are chosen."""

from collections.abc import Iterable, Mapping, Sequence

from edgesign.tutor.drill import PRACTICE
from edgesign.tutor.lessons import Lesson
from edgesign.tutor.progress import Learner, Standing, weakest_first
from edgesign.tutor.view import Option

NEW_LEARNER = Option("new", "New learner")
GUEST = Option("guest", "Guest", "Nothing is saved")
WEAK_SIGNS = ""
"""The key of that option. No title is empty."""
LEAP = 10
_LISTED = 10


class Menu:
    def __init__(self, options: Iterable[Option] = (), at: Sequence[str | None] = ()) -> None:
        """The cursor starts on the first of the keys ``at`` that is on offer."""
        self.options = tuple(options)
        self.keys = [option.key for option in self.options]
        self.cursor = next((self.keys.index(key) for key in at if key in self.keys), 0)

    @property
    def key(self) -> str | None:
        return self.keys[self.cursor] if self.keys else None

    def move(self, by: int) -> None:
        """It stops on the last option before it comes round to the first."""
        last = len(self.options) - 1
        self.cursor = 0 if self.cursor == last else min(self.cursor + by, last)


def of_learners(learners: Iterable[Learner]) -> list[Option]:
    return [*(Option(learner.id, learner.name) for learner in learners), NEW_LEARNER, GUEST]


def of_lessons(
    lessons: Iterable[Lesson], assigned: Lesson | None, standings: Mapping[str, Standing]
) -> list[Option]:
    options = [
        Option(each.title, each.title, some(each.signs), assigned=each is assigned)
        for each in lessons
    ]
    if weak := weakest_first(standings):
        options.insert(bool(assigned), Option(WEAK_SIGNS, PRACTICE, some(weak)))
    return options


def some(signs: list[str]) -> str:
    more = f" and {len(signs) - _LISTED} more" if len(signs) > _LISTED else ""
    return ", ".join(signs[:_LISTED]) + more
