"""Measures how far the teacher's page lags a room of simulated desks.

    python -m tools.classroom_load [--desks 200] [--history 500000]

A watcher makes the requests that the page makes. A result's lag runs from its commit at the desk,
or from the broker's return if that is later, to the watcher's reading of it.
"""

import argparse
import logging
import os
import random
import secrets
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import psutil
from paho.mqtt import client as mqtt

from edgesign.classroom import gradebook
from edgesign.classroom.messages import MOST_CHANGES, Cursor, Report
from edgesign.tutor.progress import Attempt, Change, Verdict
from tools.classroom_room import Broker, Desk, Teacher, running, until

TITLE, SIGNS = "Letters", "ABCDEFGHIKLMNOPQRSTUVWXY"
LOOK_ALIKES = dict(zip("ASEMNTURVKDXGHIYCO", "SASNMNRUKVXDHGYIOC", strict=True))
LESSONS_A_YEAR = 40


def made_up(chance: random.Random) -> tuple[str, Verdict, str]:
    """A sign, its verdict and what it was read as."""
    sign = chance.choice(SIGNS)
    if sign in LOOK_ALIKES and chance.random() < 0.3:
        return sign, "wrong", LOOK_ALIKES[sign]
    return sign, "right", sign


def write_history(home: Path, results: int, desks: int) -> None:
    """As if other desks had reported a year of lessons, with this one among them."""
    book, chance = gradebook.Gradebook(home / gradebook.FILE), random.Random(0)
    for desk in range(desks if results else 0):
        key, learner, each = secrets.token_hex(16), secrets.token_hex(16), results // desks
        changes: list[Change] = []
        for seq in range(1, each + 1):
            week = seq * LESSONS_A_YEAR // each
            facts = (f"Week {week}" if week else TITLE, *made_up(chance), time.time())
            changes.append(Attempt(seq, secrets.token_hex(16), learner, f"Earlier {desk}", *facts))
        starts = range(0, each, MOST_CHANGES)
        book.store(
            [Report(key, 0, after=Cursor(), changes=changes[n:][:MOST_CHANGES]) for n in starts]
        )


class Watcher(threading.Thread):
    """``seen`` has, for each learner, the moment at which each of their results was first read."""

    def __init__(self, teacher: Teacher) -> None:
        super().__init__(daemon=True)
        self.seen: dict[str, list[float]] = defaultdict(list)
        self.answers_s: list[float] = []
        self.watching = True
        self._teacher = teacher

    def run(self) -> None:
        stamp = ""
        while self.watching:
            stamp = self._teacher.ask(f"state?seen={stamp}")["stamp"]
            asked = time.monotonic()
            learners, now = self._teacher.learners(), time.monotonic()
            self.answers_s.append(now - asked)
            for learner in learners:
                seen = self.seen[learner["name"]]
                seen += [now] * (learner["attempts"] - len(seen))


class Pupils:
    """One learner at each desk. ``made`` has the moment of each result, as ``seen`` has."""

    def __init__(self, desks: list[Desk], every_s: float) -> None:
        self.made: dict[str, list[float]] = defaultdict(list)
        self.ids: list[str] = []
        self._pupils = [(d, d.progress.add(f"Learner {n}")) for n, d in enumerate(desks, 1)]
        self._gap_s, self._chance = every_s / len(desks), random.Random(1)

    def practise(self, seconds: float) -> None:
        start = time.monotonic()
        for turn in range(round(seconds / self._gap_s)):
            time.sleep(max(0, start + turn * self._gap_s - time.monotonic()))
            desk, learner = self._chance.choice(self._pupils)
            self.ids.append(desk.progress.record(learner.id, TITLE, *made_up(self._chance)).id)
            self.made[learner.name].append(time.monotonic())


@contextmanager
def pinned(cores: list[int]) -> Iterator[None]:
    """The threads and programs that start meanwhile stay on these cores."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def measure(args: argparse.Namespace, folder: Path, stack: ExitStack) -> None:
    write_history(folder / "teacher", args.history, args.desks)
    broker, cores = Broker(folder / "classroom"), sorted(os.sched_getaffinity(0))
    # Real desks have processors of their own. These threads must not take the teacher's.
    teachers, others = cores[:1], cores[1:] or cores
    with pinned(teachers):
        stack.enter_context(broker)
        teacher = stack.enter_context(Teacher(broker, folder / "teacher"))
    teacher.ask("send-typed", {"title": TITLE, "text": "\n".join(SIGNS)})
    desks = [Desk(broker.settings_of("desk"), folder / str(n)) for n in range(args.desks)]
    pupils, watcher = Pupils(desks, args.every), Watcher(teacher)
    with pinned(others):
        stack.enter_context(running(desks))
    until(lambda: sum(desk["has_lesson"] for desk in teacher.desks()) == len(desks))
    watcher.start()

    pupils.practise(args.seconds)
    time.sleep(2)  # so that no result belongs to two phases
    down = time.monotonic()
    broker.stop()
    pupils.practise(args.seconds)
    back = time.monotonic()
    with pinned(teachers):
        broker.start()
    pupils.practise(args.seconds)
    until(lambda: all(len(watcher.seen[name]) >= len(made) for name, made in pupils.made.items()))
    watcher.watching = False

    phases = defaultdict(list)
    for name, moments in pupils.made.items():
        for made, seen in zip(moments, watcher.seen[name], strict=True):
            phase = "before" if made < down else "during" if made < back else "after"
            phases[phase].append(seen - (back if phase == "during" else made))
    for phase in ("before", "during", "after"):
        middle, high, worst = np.percentile(phases[phase], [50, 99, 100])
        lags = f"median {middle:.2f} s, 99% {high:.2f} s, worst {worst:.2f} s"
        print(f"Made {phase} the outage: {len(phases[phase])} results; lag {lags}")
    print(f"The class's summary: median {1000 * np.median(watcher.answers_s):.0f} ms")

    started = time.monotonic()
    teacher.request("results")
    print(f"Export: {time.monotonic() - started:.1f} s")
    ids = [row["attempt"][1:] for row in teacher.results()]
    lost, doubled = len(set(pupils.ids) - set(ids)), len(ids) - len(set(ids))
    print(f"{len(ids)} results in the CSV: {lost} lost, {doubled} doubled")
    print(f"The teacher's memory: {psutil.Process(teacher.process.pid).memory_info().rss >> 20} MB")
    teacher.ask("delete-learner", {"number": 1})  # also ends the watcher's wait
    watcher.join()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--desks", type=int, default=200)
    parser.add_argument("--history", type=int, default=0, help="results stored beforehand")
    parser.add_argument("--every", type=float, default=5, help="seconds between a desk's results")
    parser.add_argument("--seconds", type=float, default=10, help="of each of the three phases")
    args = parser.parse_args()
    logging.disable(logging.INFO)
    # Selenium brings PySocks, which desks lack. With it, paho looks for proxies at each attempt.
    vars(mqtt)["socks"] = None
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        measure(args, Path(folder), stack)


if __name__ == "__main__":
    main()
