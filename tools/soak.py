"""Runs the real loop and pipeline for many frames while parts fail, and watches the memory.

    MALLOC_ARENA_MAX=1 python -m tools.soak [--frames 200000]

The parts are the tests' doubles, so it needs the `test` extra. A rendered hand spells a word, the
room stands empty, and so on. It exits with 1 if memory grows or passes the limit, or if a part
does not come back.
"""

import argparse
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import psutil
from pytest import MonkeyPatch
from tqdm import tqdm

from edgesign import settings
from edgesign.avatar.spelling import spell
from edgesign.capture.frame import Frame
from edgesign.capture.live import LiveSource
from edgesign.conversation.conversation import Conversation
from edgesign.devices.rig import Rig
from edgesign.devices.screen import Outcome
from edgesign.loop import Loop
from edgesign.pipeline import Pipeline
from tests.devices import doubles

SIZE, FPS = (640, 480), 30
WORDS = ("HELLO", "WORLD", "JAZ")
EMPTY_FRAMES = 400
FRAMES_PER_FAULT = 2000
SAMPLES = 100
RECOVERY_S = 20.0
LIMIT_MB, MOST_GROWTH_MB = 200, 3
BUTTONS = {"delete": 5, "next": 6, "confirm": 13, "repeat": 19}


class Sample(NamedTuple):
    megabytes: float
    threads: int
    files: int

    @classmethod
    def now(cls) -> "Sample":
        """Memory is the resident sets of this process, its renderer and its player, added up."""
        process = psutil.Process()
        resident = process.memory_info().rss
        for child in process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                # Between fork and exec, a child reports this process's memory as its own.
                if child.cmdline() != process.cmdline():
                    resident += child.memory_info().rss
        return cls(resident / 1e6, threading.active_count(), process.num_fds())


def pictures() -> Iterator[np.ndarray]:
    """For ever. Kept as JPEG, so that the film itself takes little memory."""
    film: list[bytes] = []
    for word in WORDS:
        film += [cv2.imencode(".jpg", f.image)[1].tobytes() for f in spell(word, size=SIZE)]
        film += film[-1:] * EMPTY_FRAMES
    for content, repeats in itertools.groupby(itertools.cycle(film)):
        image = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR)
        yield from (image.copy() for _ in repeats)


class Camera(doubles.Plug):
    """Gives a picture as soon as the last was taken, so that the soak runs at full speed."""

    def __init__(self, film: Iterator[np.ndarray]) -> None:
        super().__init__()
        self.wanted = threading.Event()
        self._film = film

    def read(self) -> Frame:
        self.wanted.wait(0.1)
        self.wanted.clear()
        self.touch()
        return Frame(0.0, next(self._film))


class Soak(LiveSource):
    """The loop's source. Between frames it breaks and mends the parts, and takes samples."""

    def __init__(self, frames: int, parts: dict[str, Any], rig: Rig) -> None:
        self.count = 0
        self.samples: list[Sample] = []
        self.noticed: Counter[str] = Counter()
        self.said = 0
        self._frames, self._parts, self._rig = frames, parts, rig
        self._film = pictures()
        next(self._film)
        self._troubles = itertools.cycle(itertools.product(("unplug", "hang"), ["camera", *parts]))
        self._faulty: set[str] = set()
        self._last_said = -1
        self._recovery_ends = float("inf")
        self._progress = tqdm(total=frames, unit="frame", disable=None)
        self._camera = Camera(self._film)
        super().__init__(self._reopen, clock=lambda: self.count / FPS)

    @property
    def faulty(self) -> set[str]:
        faults = {part.name for part in self._rig.hardware if part.check()}
        return faults | ({"Camera"} if self.fault else set())

    def next_frame(self, timeout: float) -> Frame | None:
        self._keep_score()
        if self.count >= self._frames:
            self._recovery_ends = min(self._recovery_ends, time.monotonic() + RECOVERY_S)
            self._mend()
            if not self._faulty or time.monotonic() > self._recovery_ends:
                raise EOFError
        self._camera.wanted.set()
        if (frame := super().next_frame(timeout)) is not None:
            self.count += 1
            self._progress.update()
            if self.count % max(self._frames // SAMPLES, 1) == 0:
                self.samples.append(Sample.now())
                self._parts["serial"].received()
            if self.count % FRAMES_PER_FAULT == 0 and self.count < self._frames:
                self._break_something()
        return frame

    def _reopen(self) -> Camera:
        self._camera = Camera(self._film)
        return self._camera

    def _keep_score(self) -> None:
        faulty = self.faulty
        self.noticed.update(faulty - self._faulty)
        self._faulty = faulty
        for utterance in self._rig.speaker.utterances[-4:]:
            if utterance.outcome is Outcome.SAID and utterance.number > self._last_said:
                self.said, self._last_said = self.said + 1, utterance.number

    def _mend(self) -> None:
        for part in self._parts.values():
            part.plug()
        for name in ("lcd", "oled"):  # the kernel times a hung bus out in the end
            self._parts[name].close()

    def _break_something(self) -> None:
        self._mend()
        if "Buttons" not in self._faulty:
            pins = list(BUTTONS.values())
            self._parts["pins"].press(pins[self.count // FRAMES_PER_FAULT % len(pins)])
        trouble, name = next(self._troubles)
        getattr(self._parts.get(name, self._camera), trouble)()


def soak(frames: int, folder: Path, patch: MonkeyPatch) -> tuple[Soak, set[str]]:
    """The finished run, and the parts that did not come back."""
    parts = {
        "serial": doubles.Pty(folder / "port"),
        "lcd": doubles.I2cHd44780(patch),
        "oled": doubles.Ssd1306(patch),
        "pins": doubles.Pins(patch),
        "speaker": doubles.SoundCard(patch, folder),
    }
    displays = [f"serial:{folder / 'port'}", "hd44780-i2c", "ssd1306"]
    chosen = settings.override(settings.Settings(), {"displays": displays, "buttons": BUTTONS})
    with Rig(chosen, streams=False) as rig, closing(Soak(frames, parts, rig)) as source:
        Loop(source, Pipeline(), Conversation(), rig).run()
        return source, source.faulty


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--frames", type=int, default=200_000)
    frames = parser.parse_args().frames
    if os.environ.get("MALLOC_ARENA_MAX") != "1":
        parser.error("set MALLOC_ARENA_MAX=1, as the service does")
    # Converting the networks happens once and takes memory, so another process does it.
    subprocess.run([sys.executable, "-m", "edgesign", "setup"], check=True)
    with tempfile.TemporaryDirectory() as folder, MonkeyPatch.context() as patch:
        run, lost = soak(frames, Path(folder), patch)

    tenths = np.array_split(np.array(run.samples), 10)
    megabytes = [statistics.median(tenth[:, 0]) for tenth in tenths]
    peak = max(sample.megabytes for sample in run.samples)
    growth = megabytes[-1] - megabytes[2]
    print(f"{run.count} frames of {SIZE[0]}x{SIZE[1]}; {run.said} utterances said")
    print("Faults noticed:", ", ".join(f"{part} {n}" for part, n in sorted(run.noticed.items())))
    for column, name in enumerate(("MB", "Threads", "Open files")):
        print(f"{name} in each tenth:", *(f"{np.median(t[:, column]):.0f}" for t in tenths))
    print(f"Peak {peak:.0f} MB; growth from the third tenth to the last {growth:+.1f} MB")
    problems = [f"{part} did not come back" for part in lost]
    problems += ["memory passed the limit"] * (peak >= LIMIT_MB)
    problems += ["memory grew"] * bool(growth > MOST_GROWTH_MB)
    problems += ["nothing was said"] * (not run.said)
    print("FAILED: " + "; ".join(problems) if problems else "Passed")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
