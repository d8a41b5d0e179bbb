"""Reads many files, or the parts of a long video, on all of the processor's cores."""

import functools
import itertools
import math
import os
import threading
import time
import uuid
import warnings
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from edgesign.capture.files import seekable_length
from edgesign.errors import EdgesignError, InputError
from edgesign.transcription.reader import Reader
from edgesign.transcription.transcripts import Part, Result, joined, stitched

PART_S = 90.0
"""The same on every machine, so that the text does not depend on its cores."""
MOST_PARTS = 1000
"""A header can claim any length. The last part runs to the real end."""
FILES_A_WORKER, BYTES_A_WORKER = 40, 1_000_000
"""About a second of work, which is what it costs to start a process."""

Outcome = Result | Part | InputError


@dataclass(frozen=True)
class Job:
    """A whole file, or the seconds of a video from ``start`` to ``end``."""

    file: str
    start: float = 0.0
    end: float = math.inf


@dataclass(frozen=True)
class Batch:
    """The arguments are those of ``Reader`` and its ``read``."""

    mode: str
    words: tuple[str, ...]
    annotate: str | None = None

    def jobs(self, files: Sequence[str]) -> list[Job]:
        jobs = []
        for file in files:
            length = seekable_length(file) if self.annotate is None else 0
            parts = min(int(length // PART_S), MOST_PARTS)
            edges = [0.0, *(PART_S * part for part in range(1, parts)), math.inf]
            jobs += [Job(file, start, end) for start, end in itertools.pairwise(edges)]
        return jobs

    def outcomes(self, jobs: Sequence[Job], cores: int | None) -> Generator[Outcome, None, None]:
        """Each job's, in order."""
        # Drawings take their names in turn, so they are made in turn.
        workers = 1 if self.annotate is not None else min(_worth_starting(jobs), cores or len(jobs))
        work = functools.partial(_do, self, uuid.uuid4(), progress=workers == 1)
        if workers == 1:
            yield from map(work, jobs)
            return
        import joblib

        pool = joblib.Parallel(
            min(workers, joblib.cpu_count()),
            return_as="generator",
            initializer=_end_with,
            initargs=(os.getpid(),),
        )
        outcomes = pool(map(joblib.delayed(work), jobs))
        try:
            for outcome in outcomes:  # noqa: UP028 - it must not be closed before the line below
                yield outcome
        except BrokenExecutor as error:
            raise EdgesignError("A worker was killed. If memory is short, try --jobs 1.") from error
        finally:
            with warnings.catch_warnings(action="ignore"):  # of the jobs that were called off
                outcomes.close()


def by_file(
    jobs: Sequence[Job], outcomes: Iterable[Outcome]
) -> Iterator[tuple[str, Result | InputError]]:
    """A result for each file, as soon as its last part is in."""
    parts: list[Part] = []
    errors: list[InputError] = []
    for job, outcome in zip(jobs, outcomes, strict=True):
        if isinstance(outcome, Result):
            yield job.file, outcome
            continue
        if isinstance(outcome, Part):
            parts.append(outcome)
        else:
            errors.append(outcome)
        if job.end == math.inf:
            yield job.file, errors[0] if errors else joined(stitched(parts))
            parts, errors = [], []


def _worth_starting(jobs: Sequence[Job]) -> int:
    size = 0
    for file in {job.file for job in jobs}:
        with suppress(OSError, ValueError):
            size += Path(file).stat().st_size
    return min(len(jobs), 1 + max(len(jobs) // FILES_A_WORKER, size // BYTES_A_WORKER))


def _end_with(parent: int) -> None:
    """Or the workers of a killed command would live on, and hold its output open."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _do(batch: Batch, run: uuid.UUID, job: Job, progress: bool) -> Outcome:
    reader = _reader(batch, run)
    try:
        if job == Job(job.file):
            return reader.read(job.file, annotate=batch.annotate, progress=progress)
        return reader.read_part(job.file, job.start, job.end)
    except InputError as error:
        return error


@functools.lru_cache(1)
def _reader(batch: Batch, run: uuid.UUID) -> Reader:
    """One for each process, and none left over from an earlier ``run``."""
    return Reader(batch.mode, batch.words)
