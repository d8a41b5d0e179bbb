"""The order in which a lesson's signs are asked for, and how each one went."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from edgesign.tutor.grading import Grader, Target, UnknownSignError
from edgesign.tutor.lessons import Lesson
from edgesign.tutor.progress import Standing, weakest_first
from edgesign.tutor.view import Outcome

PRACTICE = "Weak signs"
"""The lesson under which weak signs are recorded, when no other lesson asked for them."""
MOST_PRACTISED, MOST_REVIEWED = 10, 3
GAP = 3
"""How many other signs come before one that was missed comes back."""
MOST_RETURNS = 2


@dataclass(frozen=True, eq=False)
class Task:
    target: Target
    lesson: str
    note: str = ""


def tasks_of(lesson: Lesson, grader: Grader) -> tuple[list[Task], dict[str, str]]:
    """A task for each sign, however often it is listed, and why each unknown sign has none."""
    tasks: dict[str, Task] = {}
    unknown = {}
    for item in lesson.items:
        try:
            target = grader.target(item.sign)
        except UnknownSignError as error:
            unknown[item.sign] = str(error)
        else:
            tasks.setdefault(target.name, Task(target, lesson.title, item.note))
    return list(tasks.values()), unknown


def practice(signs: Iterable[str], grader: Grader, most: int = MOST_PRACTISED) -> list[Task]:
    tasks: list[Task] = []
    for sign in signs:
        if len(tasks) == most:
            break
        try:
            tasks.append(Task(grader.target(sign), PRACTICE))
        except UnknownSignError:  # a taught sign that has been forgotten
            continue
    return tasks


def planned(tasks: list[Task], standings: Mapping[str, Standing], grader: Grader) -> list[Task]:
    """Signs that the learner knows go last, so a long lesson goes on where it was left.

    A few weak signs of other lessons follow them.
    """
    own = {task.target.name for task in tasks}
    known = {sign for sign, standing in standings.items() if not standing.weak}
    others = (sign for sign in weakest_first(standings) if sign not in own)
    ordered = sorted(tasks, key=lambda task: task.target.name in known)
    return ordered + practice(others, grader, MOST_REVIEWED)


class Drill:
    def __init__(self, title: str, tasks: Iterable[Task]) -> None:
        self.title = title
        self.waiting = deque(tasks)
        self.done = 0
        self.outcomes = {task.target.name: Outcome.SKIPPED for task in self.waiting}
        self._misses: Counter[str] = Counter()

    def settle(self, missed: bool, passed: bool) -> None:
        """End the turn of the first waiting task, in which either or both may have happened."""
        task = self.waiting.popleft()
        name = task.target.name
        self.done += 1
        self._misses[name] += missed
        if passed:
            self.outcomes[name] = Outcome.LEARNED if self._misses[name] else Outcome.KNOWN
        elif missed:
            self.outcomes[name] = Outcome.MISSED
        # With nothing to come between, moving on from a miss would seem to do nothing.
        if missed and self._misses[name] <= MOST_RETURNS and (self.waiting or passed):
            self.waiting.insert(GAP, task)
