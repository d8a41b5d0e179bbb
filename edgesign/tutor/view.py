"""What the tutor shows. The page and the character displays each draw it in their own way."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # a device that never tutors does not load the grader
    from edgesign.tutor.grading import Grade, Target


class Step(StrEnum):
    LEARNER = "learner"
    LESSON = "lesson"
    LEFT_OUT = "left-out"
    SIGN = "sign"
    SUMMARY = "summary"


class Phase(StrEnum):
    """The values are what the learner is told."""

    LOWER = "Lower your hand, then try."
    READY = "Your turn."
    WATCHING = "Watching..."
    CLOSING = "Moving on..."


class Outcome(StrEnum):
    KNOWN = "right first time"
    LEARNED = "right in the end"
    MISSED = "to practise"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    detail: str = ""
    assigned: bool = False


@dataclass(frozen=True)
class Prompt:
    """``how`` says in words how to make the sign. ``grade`` is that of the last attempt at it."""

    target: "Target"
    note: str
    how: str
    number: int
    total: int
    phase: Phase
    grade: "Grade | None" = None


@dataclass(frozen=True)
class View:
    """Each step fills in what it needs.

    ``problems`` are lesson files that cannot be used, and ``left_out`` the signs of the lesson
    that cannot be graded, each with the reason.
    """

    step: Step
    learner: str = ""
    lesson: str = ""
    notice: str = ""
    options: tuple[Option, ...] = ()
    cursor: int = 0
    problems: tuple[str, ...] = ()
    left_out: tuple[tuple[str, str], ...] = ()
    prompt: Prompt | None = None
    outcomes: tuple[tuple[str, Outcome], ...] = ()
