"""Shares work on files among the processor's cores."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from tqdm import tqdm

from edgesign.errors import EdgesignError, InputError

JOBS_A_WORKER, BYTES_A_WORKER = 40, 1_000_000
"""About a second of work, which is what it costs to start a process."""

Job = TypeVar("Job")
Done = TypeVar("Done")
_work: Callable[[Any], Any]


def on_cores(
    work: Callable[[Job], Done], jobs: Sequence[Job], files: Iterable[str], cores: int | None = None
) -> Generator[Done | InputError, None, None]:
    """Each job's result or ``InputError``, in order, with a progress bar on a terminal.

    ``work`` is pickled once for each process, so it can keep what it loads on first use. The
    ``files`` tell how many processes are worth starting.
    """
    worth = 1 + max(len(jobs) // JOBS_A_WORKER, _size(files) // BYTES_A_WORKER)
    workers = min(worth, len(jobs), cores or len(jobs))
    outcomes = _in_pool(work, jobs, workers) if workers > 1 else (_tried(work, j) for j in jobs)
    with closing(outcomes):
        yield from tqdm(outcomes, total=len(jobs), leave=False, disable=len(jobs) == 1 or None)


def _size(files: Iterable[str]) -> int:
    size = 0
    for file in set(files):
        with suppress(OSError, ValueError):
            size += Path(file).stat().st_size
    return size


def _in_pool(
    work: Callable[[Job], Done], jobs: Sequence[Job], workers: int
) -> Generator[Done | InputError, None, None]:
    import joblib

    if (workers := min(workers, joblib.cpu_count())) == 1:  # joblib would skip the initializer
        yield from (_tried(work, job) for job in jobs)
        return
    pool = joblib.Parallel(
        workers, return_as="generator", initializer=_start, initargs=(work, os.getpid())
    )
    # Workers inherit this, so that Ctrl-C reaches only the command, which then ends them.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        outcomes = pool(map(joblib.delayed(_do), jobs))
    finally:
        signal.signal(signal.SIGINT, handler)
    try:
        for outcome in outcomes:  # noqa: UP028 - it must not be closed before the line below
            yield outcome
    except BrokenExecutor as error:
        raise EdgesignError("A worker was killed. If memory is short, try --jobs 1.") from error
    finally:
        with warnings.catch_warnings(action="ignore"):  # of the jobs that were called off
            outcomes.close()


def _start(work: Callable[[Any], Any], parent: int) -> None:
    global _work
    _work = work
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """Or the workers of a killed command would live on, and hold its output open."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def _do(job: object) -> object:
    return _tried(_work, job)


def _tried(work: Callable[[Job], Done], job: Job) -> Done | InputError:
    try:
        return work(job)
    except InputError as error:
        return error
