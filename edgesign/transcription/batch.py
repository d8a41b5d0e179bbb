"""Reads many files, or the parts of a long video, at once."""

import itertools
import math
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property

from edgesign.capture.files import seekable_length
from edgesign.cores import on_cores
from edgesign.errors import InputError
from edgesign.transcription.reader import Reader
from edgesign.transcription.transcripts import Part, Result, joined, stitched

PART_S = 90.0
"""The same on every machine, so that the text does not depend on its cores."""
MOST_PARTS = 1000
"""A header can claim any length. The last part runs to the real end."""


@dataclass(frozen=True)
class Job:
    """A whole file, or the seconds of a video from ``start`` to ``end``."""

    file: str
    start: float = 0.0
    end: float = math.inf


@dataclass(eq=False)
class Batch:
    """The other arguments are those of ``Reader`` and its ``read``."""

    files: Sequence[str]
    mode: str
    words: Sequence[str]
    annotate: str | None = None

    def results(self, cores: int | None) -> Generator[Result | InputError, None, None]:
        """Each file's, in order, as soon as its last part is in."""
        jobs = [job for file in self.files for job in self._jobs(file)]
        parts: list[Part] = []
        errors: list[InputError] = []
        # Drawings take their names in turn, so they are made in turn.
        cores = cores if self.annotate is None else 1
        with closing(on_cores(self._do, jobs, self.files, cores)) as outcomes:
            for job, outcome in zip(jobs, outcomes, strict=True):
                if isinstance(outcome, Result):
                    yield outcome
                    continue
                if isinstance(outcome, Part):
                    parts.append(outcome)
                else:
                    errors.append(outcome)
                if job.end == math.inf:
                    yield errors[0] if errors else joined(stitched(parts))
                    parts, errors = [], []

    def _jobs(self, file: str) -> list[Job]:
        length = seekable_length(file) if self.annotate is None else 0
        parts = min(int(length // PART_S), MOST_PARTS)
        edges = [0.0, *(PART_S * part for part in range(1, parts)), math.inf]
        return [Job(file, start, end) for start, end in itertools.pairwise(edges)]

    @cached_property
    def _reader(self) -> Reader:
        return Reader(self.mode, self.words)

    def _do(self, job: Job) -> Result | Part:
        if job != Job(job.file):
            return self._reader.read_part(job.file, job.start, job.end)
        return self._reader.read(job.file, annotate=self.annotate, progress=len(self.files) == 1)
