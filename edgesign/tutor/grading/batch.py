"""Grades many files against one sign, on all of the processor's cores."""

from collections.abc import Generator, Sequence
from functools import cached_property

from edgesign.cores import on_cores
from edgesign.errors import InputError
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.recognition.taught.store import Store
from edgesign.tutor.grading.grade import Grade
from edgesign.tutor.grading.grader import Grader
from edgesign.tutor.grading.targets import Target


def grades(
    name: str, files: Sequence[str], cores: int | None = None
) -> Generator[Grade | InputError, None, None]:
    """In order, with the user's taught signs. Raises ``UnknownSignError`` before any is read."""
    return on_cores(_Marker(Grader(Knowledge(Store())).target(name)), files, files, cores)


class _Marker:
    """Each process loads a grader of its own."""

    def __init__(self, target: Target) -> None:
        self._target = target

    @cached_property
    def _grader(self) -> Grader:
        return Grader(Knowledge(Store()))

    def __call__(self, file: str) -> Grade:
        return self._grader.grade_file(self._target, file)
